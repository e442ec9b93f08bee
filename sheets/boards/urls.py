from django.urls import path

from campaigns.api.endpoints import does, endpoint
from campaigns.api.responses import created
from sheets.boards import api as reads
from sheets.boards import pins, relations, revealing, views

_PAGE, _PIN, _RELATION = "pages/<int:id>/", "pins/<int:id>/", "relations/<int:id>/"
_CHARACTER = "characters/<int:id>/relations/"

api = [
    *endpoint(_PAGE + "board/", get=reads.get_board),
    *endpoint(_PAGE + "pins/", post=does(pins.add_pin, created, status=201)),
    *endpoint(_PIN, patch=pins.move_pin, delete=pins.remove_pin),
    *endpoint(_PIN + "restore/", post=pins.restore_pin),
    *endpoint(_PIN + "reveal/", post=revealing.reveal_pin),
    *endpoint(_PIN + "hide/", post=revealing.hide_pin),
    *endpoint(
        "campaigns/<int:id>/relations/",
        get=reads.list_relations,
        post=does(relations.create_relation, created, status=201),
    ),
    *endpoint(_RELATION, patch=relations.edit_relation, delete=relations.remove_relation),
    *endpoint(_RELATION + "reverse/", post=relations.reverse_relation),
    *endpoint(_RELATION + "restore/", post=relations.restore_relation),
    *endpoint(_RELATION + "reveal/", post=revealing.reveal_relation),
    *endpoint(_RELATION + "hide/", post=revealing.hide_relation),
]

pages = [
    path(_PAGE + "board/data/", views.board_data, name="board_data"),
    path(_PAGE + "board/list/", views.board_list, name="board_list"),
    path(_PAGE + "board/dialogs/<slug:name>/", views.board_dialog, name="board_dialog"),
    path(_PIN + "dialogs/<slug:name>/", views.pin_dialog, name="pin_dialog"),
    path(_RELATION + "dialogs/<slug:name>/", views.relation_dialog, name="relation_dialog"),
    path(_CHARACTER, views.character_relations, name="character_relations"),
    path(_CHARACTER + "part/", views.character_part, name="character_part"),
    path("table/<slug:code>/boards/<int:id>/", views.table_board, name="table_board"),
]
