from django.urls import path
from django.utils.translation import gettext_lazy as _

from campaigns import limits
from campaigns.api.body_limits import BodyLimit
from campaigns.api.endpoints import does, endpoint
from campaigns.api.responses import created
from sheets.characters import api as reads
from sheets.characters import views
from sheets.characters.actions import characters, companions, items, portraits

_CHARACTER = "characters/<int:id>/"
_PORTRAIT_FILE = BodyLimit(
    limits.PORTRAIT_FILE, _("That portrait is too large: the limit is %(megabytes)s MB.")
)

api = [
    *endpoint(
        _CHARACTER,
        get=reads.get_character,
        patch=characters.edit_character,
        delete=characters.delete_character,
    ),
    *endpoint(_CHARACTER + "restore/", post=characters.restore_character),
    *endpoint(_CHARACTER + "claim/", post=characters.claim_character),
    *endpoint(_CHARACTER + "owner/", post=characters.give_character),
    *endpoint(_CHARACTER + "traits/", post=characters.set_trait),
    *endpoint(_CHARACTER + "items/", post=does(items.add_item, created, status=201)),
    *endpoint(_CHARACTER + "companions/", post=does(companions.add_companion, created, status=201)),
    *endpoint(
        _CHARACTER + "portrait/",
        body_limit=_PORTRAIT_FILE,
        get=reads.get_portrait,
        post=portraits.set_portrait,
        delete=portraits.remove_portrait,
    ),
    *endpoint("items/<int:id>/", patch=items.edit_item, delete=items.remove_item),
    *endpoint("items/<int:id>/restore/", post=items.restore_item),
    *endpoint(
        "companions/<int:id>/", patch=companions.edit_companion, delete=companions.remove_companion
    ),
    *endpoint("companions/<int:id>/restore/", post=companions.restore_companion),
    *endpoint("companions/<int:id>/states/", post=does(companions.add_state, created, status=201)),
    *endpoint("states/<int:id>/", patch=companions.edit_state, delete=companions.remove_state),
    *endpoint("states/<int:id>/restore/", post=companions.restore_state),
]

pages = [
    path("characters/<int:id>/", views.sheet, name="sheet"),
    path("characters/<int:id>/print/", views.print_sheet, name="print"),
    path("characters/<int:id>/card/", views.card, name="card"),
    path("table/<slug:code>/portraits/<int:id>/", views.table_portrait, name="table_portrait"),
]
