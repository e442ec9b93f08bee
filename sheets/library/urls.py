from django.urls import path

from campaigns.api.body_limits import limited_to
from campaigns.api.endpoints import does, endpoint
from campaigns.api.responses import created
from sheets.library import actions, filling, undoing, using, views
from sheets.library import api as reads
from sheets.library.packs import PACK_FILE

_LIBRARY = "campaigns/<int:id>/library/"
_ENTRY = "library/<int:id>/"
_SAVED_FROM = {
    "items": using.save_item_to_library,
    "fallout": using.save_fallout_to_library,
    "npcs": using.save_npc_to_library,
    "characters": using.save_class_to_library,
}

api = [
    *endpoint(
        _LIBRARY,
        get=reads.list_library,
        post=does(actions.create_library_entry, created, status=201),
    ),
    *endpoint(_LIBRARY + "export/", get=reads.export_library),
    *endpoint(_LIBRARY + "import/", body_limit=PACK_FILE, post=filling.import_pack),
    *endpoint(_LIBRARY + "import/preview/", body_limit=PACK_FILE, post=reads.preview_pack),
    *endpoint(_LIBRARY + "paste/", post=filling.paste_list),
    *endpoint(_LIBRARY + "paste/preview/", post=reads.preview_list),
    *endpoint(_LIBRARY + "undo-import/", post=undoing.undo_library_import),
    *endpoint(_LIBRARY + "starter/", post=filling.add_starter_pack),
    *endpoint(_LIBRARY + "remove-pack/", post=actions.remove_pack),
    *endpoint(_LIBRARY + "restore-pack/", post=actions.restore_pack),
    *endpoint(
        _ENTRY,
        get=reads.get_library_entry,
        patch=actions.edit_library_entry,
        delete=actions.delete_library_entry,
    ),
    *endpoint(_ENTRY + "restore/", post=actions.restore_library_entry),
    *endpoint(_ENTRY + "enter/", post=does(using.bring_opponent, created, status=201)),
    *endpoint("fallout/<int:id>/from-library/", post=using.name_fallout_from_library),
    *(
        route
        for rows, save in _SAVED_FROM.items()
        for route in endpoint(f"{rows}/<int:id>/to-library/", post=does(save, created, status=201))
    ),
    *endpoint("campaigns/<int:id>/copy/", post=reads.copy_campaign),
]

pages = [
    path(_LIBRARY, views.library, name="library"),
    path(_LIBRARY + "shelf/", views.shelf, name="library_shelf"),
    path(_LIBRARY + "opponents/", views.opponents, name="library_opponents"),
    path(
        _LIBRARY + "pack-preview/", limited_to(PACK_FILE, views.pack_preview), name="pack_preview"
    ),
    path(_LIBRARY + "list-preview/", views.list_preview, name="list_preview"),
    path(_ENTRY + "dialog/", views.entry_dialog, name="entry_dialog"),
    path("fallout/<int:id>/library/dialog/", views.fallout_dialog, name="library_fallout_dialog"),
]
