from django.urls import URLPattern

from campaigns.api.endpoints import does, endpoint
from campaigns.api.responses import created
from sheets.scenes import actions, preparing
from sheets.scenes import api as reads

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
]

pages: list[URLPattern] = []
