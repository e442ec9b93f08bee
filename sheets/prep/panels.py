"""The session's prep and the present scene's notes, on the dashboard."""

from sheets.scenes.models import scenes_of
from sheets.scenes.visibility import stored_setting
from sheets.sessions.models import next_session_of
from sheets.web.panels import Context, PanelContext


def prep_context(view: PanelContext) -> Context:
    if session := view.table.running_session:
        return {"kind": "session", "id": session.pk, "text": session.prep}
    return {
        "kind": "campaign",
        "id": view.table.campaign.pk,
        "text": view.table.once(next_session_of).prep,
        "last_session": next(iter(view.table.sessions), None),
    }


def notes_context(view: PanelContext) -> Context:
    scene_id = view.table.once(stored_setting).present.scene_id
    scene = scenes_of(view.viewer).filter(pk=scene_id).first() if scene_id else None
    return {"kind": "scene", "id": scene.pk, "text": scene.gm_text} if scene else {}
