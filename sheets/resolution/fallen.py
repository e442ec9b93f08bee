"""Characters who are out, on the screens of play."""

from campaigns.log.events import of_kind
from campaigns.models import Campaign
from sheets.core.access import may_edit
from sheets.models import Character
from sheets.resolution.earlier_scenes import last_scene_since
from sheets.resolution.events.fates import FateNamed
from sheets.web.panels import Context, PanelContext, by_player


def _has_player(character: Character) -> bool:
    player = character.owner
    return bool(player and not (player.removed or player.is_gm or character.absent))


def open_fates(view: PanelContext) -> Context:
    """A GM gets them all. A player is offered a new character in place of a fallen one."""
    own = [c for c in view.table.characters.values() if may_edit(view.viewer, c)]
    out = [c for c in own if c.is_out]
    needs_another = out == own or any(c.pk == view.character_id for c in out)
    return {
        "unnamed": [(c.pk, c.name, _has_player(c)) for c in out if not c.fate],
        "offers_another": out and needs_another and not view.viewer.is_gm,
    }


def open_fates_shared_by(view: PanelContext) -> object:
    return by_player(view), None if view.viewer.is_gm else view.character_id


def _named_in_this_scene(campaign: Campaign) -> set[int]:
    session = campaign.game_sessions.last()
    started = session.first_seq if session else 0
    began = last_scene_since(campaign, started) or started
    scene = campaign.events.filter(seq__gt=began, kind=FateNamed.kind)
    return {named.character.id for _e, named in of_kind(scene, FateNamed) if not named.corrects}


def fallen_in_scene(view: PanelContext) -> Context:
    """Their cards are folded away, so the scene shows their fates until the next one begins."""
    fallen = [c for c in view.table.characters.values() if c.is_out and c.fate]
    if view.viewer.is_gm or not fallen:
        return {}
    recent = view.table.once(_named_in_this_scene)
    return {"fallen": [c for c in fallen if c.pk in recent]}
