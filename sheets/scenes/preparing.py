"""Preparing scenes. Every event here is for GMs only."""

from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.access import CAMPAIGN, gm
from campaigns.actions.editing import Base, TextEditInput, save_fields
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict
from campaigns.inputs import Flag, Id, Input, LongText, Many, Name
from campaigns.log.events import ref
from campaigns.models import Audience, Campaign, Event
from campaigns.stored import ensure_room_for
from sheets.clocks.models import clocks_of
from sheets.core.access import npcs_of
from sheets.core.guards import ensure_deleted
from sheets.journal.models import pages_of
from sheets.scenes.events import ScenePrepared
from sheets.scenes.inputs import chosen, people_field, place_field
from sheets.scenes.models import SCENE, SCENE_OR_DELETED, Scene, ScenePart
from sheets.scenes.prepared import PART_LISTS, standing_parts


class SceneFields(Input):
    is_slow = True

    page = place_field()
    shares_page = Flag(required=False, help_text="Its start shares that page with everybody.")
    people = people_field("The pages of people who are in it without numbers.")
    npcs = Many(Id(), limits.SCENE_NPCS, help_text="They are revealed when it begins.")
    clocks = Many(Id(), limits.CLOCKS, help_text="They are revealed when it begins.")
    hidden_npcs = Many(Id(), limits.SCENE_NPCS, help_text="They stand ready, hidden.")
    hidden_clocks = Many(Id(), limits.CLOCKS, help_text="They are not revealed.")
    gm_text = LongText()


class NewPreparationInput(SceneFields):
    name = Name()


class PreparationInput(SceneFields, TextEditInput):
    name = Name(required=False)


def _save_parts(play: Play, scene: Scene, values: dict[str, Any]) -> None:
    """Takes the place and the lists out of `values`. What stands in two lists stays hidden."""
    rows: dict[str, QuerySet[Any]] = {
        "page": pages_of(play.viewer).without_texts(),
        "npc": npcs_of(play.viewer),
        "clock": clocks_of(play.viewer),
    }
    if "page" in values:
        place = values.pop("page")
        # The leave to share one page is none to share another.
        values.setdefault("shares_page", scene.shares_page and place == scene.page_id)
        play.save_final(scene, page=place and chosen(rows["page"], [place], "page")[0])
    shared = {part.page for part in scene.parts.filter(shared=True)}
    for name, (column, hidden) in PART_LISTS.items():
        if name in values:
            wanted = chosen(rows[column], values.pop(name), name)
            parts = scene.parts.exclude(**{column: None})
            parts.filter(Q(hidden=hidden) | Q(**{f"{column}__in": wanted})).delete()
            ScenePart.objects.bulk_create(
                ScenePart(scene=scene, hidden=hidden, shared=row in shared, **{column: row})
                for row in wanted
            )
            ensure_within_limits(scene)


def ensure_within_limits(scene: Scene) -> None:
    parts = standing_parts().filter(scene=scene)
    if parts.exclude(page=None).count() > limits.SCENE_PEOPLE:
        message = _("A scene holds at most %(limit)s people.")
        raise Conflict(message % {"limit": limits.SCENE_PEOPLE})
    opponents = parts.filter(Q(npc__isnull=False) | Q(entry__isnull=False))
    for hidden in (False, True):
        if sum(opponents.filter(hidden=hidden).values_list("count", flat=True)) > limits.SCENE_NPCS:
            message = _("A scene holds at most %(limit)s opponents, and as many hidden ones.")
            raise Conflict(message % {"limit": limits.SCENE_NPCS})


def record_prepared(play: Play, scene: Scene) -> Event:
    play.touch(scene.subject)
    return play.record(ScenePrepared(ref(scene)), audience=Audience.GM)


@action(on=CAMPAIGN, by=gm, takes=NewPreparationInput)
def prepare_scene(play: Play, campaign: Campaign, *, name: str, **values: Any) -> Event:
    """Prepare a scene. No player learns anything of it until it begins."""
    ensure_room_for(Scene, campaign)
    scene = Scene.objects.create(campaign=campaign, name=name)
    _save_parts(play, scene, values)
    save_fields(play, scene, values, None)
    return record_prepared(play, scene)


@action(on=SCENE, by=gm, takes=PreparationInput)
def edit_scene(
    play: Play,
    scene: Scene,
    *,
    versions: dict[str, str] | None = None,
    base: Base | None = None,
    **values: Any,
) -> Event:
    """Change any fields of a prepared scene. A list takes the place of the earlier one.

    The present scene stays as it is, even if it began from this one.
    """
    _save_parts(play, scene, values)
    return play.record(save_fields(play, scene, values, versions, base), audience=Audience.GM)


@action(on=SCENE, by=gm)
def delete_scene(play: Play, scene: Scene) -> Event:
    """Delete a prepared scene, but none of its pages, NPCs or clocks. It can be restored."""
    play.save_final(scene, removed=True)
    return record_prepared(play, scene)


@action(on=SCENE_OR_DELETED, by=gm)
def restore_scene(play: Play, scene: Scene) -> Event:
    """Restore a deleted scene."""
    ensure_deleted(scene)
    ensure_room_for(Scene, play.campaign)
    play.save_final(scene, removed=False)
    return record_prepared(play, scene)
