from django.urls import path

from campaigns.api.endpoints import does, endpoint
from campaigns.api.responses import created
from sheets.scenes import actions, parts, preparing
from sheets.scenes import api as reads
from sheets.scenes.models import SCENE
from sheets.web.dialogs import dialog_view

_CAMPAIGN = "campaigns/<int:id>/"
_SCENE = "scenes/<int:id>/"

api = [
    *endpoint(_CAMPAIGN + "scene/", get=reads.get_present_scene, patch=actions.change_scene),
    *endpoint(_CAMPAIGN + "new-scene/", post=actions.new_scene),
    *endpoint(
        _CAMPAIGN + "scenes/",
        get=reads.list_scenes,
        post=does(preparing.prepare_scene, created, status=201),
    ),
    *endpoint(
        _SCENE, get=reads.get_scene, patch=preparing.edit_scene, delete=preparing.delete_scene
    ),
    *endpoint(_SCENE + "restore/", post=preparing.restore_scene),
    *endpoint(_SCENE + "begin/", post=actions.begin_scene),
    *endpoint(_SCENE + "add/", post=parts.add_to_scene),
    *endpoint("scene-parts/<int:id>/", patch=parts.edit_scene_part, delete=parts.remove_scene_part),
]

pages = [path(_SCENE + "dialogs/<slug:name>/", dialog_view(SCENE), name="scene_dialog")]
