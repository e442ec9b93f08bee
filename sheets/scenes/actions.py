"""Changing the present scene, and beginning a new one."""

from typing import Any

from django.utils.translation import gettext as _

from campaigns.access import CAMPAIGN, gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict
from campaigns.inputs import Input, OptionalName
from campaigns.log.events import Edited, data_of, ref
from campaigns.models import Audience, Campaign, Event
from sheets.clocks.actions import place_clock
from sheets.clocks.events import ClockPlace
from sheets.core.conflicts import ensure_not_done_since, since_field
from sheets.journal.models import pages_of
from sheets.journal.sharing import share_pages
from sheets.npcs.actions import move_npc
from sheets.npcs.events import NpcsPlaced, Place
from sheets.resolution.actions.scenes import open_scene
from sheets.resolution.events.recovery import NewScene
from sheets.scenes.events import PreparationUsed, SceneChanged
from sheets.scenes.inputs import chosen, people_field, place_field
from sheets.scenes.models import SCENE, Scene
from sheets.scenes.prepared import standing_parts
from sheets.scenes.setting import Setting
from sheets.scenes.staging import change_clocks, change_npcs, make_opponents


class BeginInput(Input):
    since = since_field()


class PresentSceneInput(BeginInput):
    name = OptionalName()
    page = place_field()
    enter = people_field("The pages of people who come in, without numbers.")
    leave = people_field("The pages of people who go, unless `enter` names them too.")


class NewSceneInput(PresentSceneInput):
    name = OptionalName(help_text="It also divides the log, and the session’s recap.")


def _setting(play: Play, values: dict[str, Any]) -> Setting:
    """With the place and the people that a request names."""
    setting, pages = Setting(play), pages_of(play.viewer).without_texts()
    if "page" in values:
        setting.move_to(values["page"] and chosen(pages, [values["page"]], "page")[0])
    setting.move_people(chosen(pages, values.get("enter", ()), "enter"), values.get("leave", ()))
    return setting


def _is_new_name_or_place(event: Event) -> bool:
    changed = data_of(event, SceneChanged)
    return changed.name is not None or bool(changed.place or changed.former_place)


@action(on=CAMPAIGN, by=gm, takes=PresentSceneInput)
def change_scene(
    play: Play, campaign: Campaign, *, since: int | None = None, **values: Any
) -> Event:
    """Change the present scene's name, place or people. It shares no page.

    Players learn only of the pages that they may see.
    """
    # A form that was filled in for another name or place would bring those back.
    ensure_not_done_since(play, since, NewScene)
    ensure_not_done_since(play, since, SceneChanged, is_same=_is_new_name_or_place)
    setting = _setting(play, values)
    if "name" in values:
        setting.rename(values["name"])
    # Saving a form that says nothing new is no mistake, and needs no line in the log.
    return setting.record() or play.record(Edited(ref(campaign), {}), audience=Audience.GM)


@action(on=CAMPAIGN, by=gm, takes=NewSceneInput)
def new_scene(
    play: Play, campaign: Campaign, *, name: str = "", since: int | None = None, **values: Any
) -> Event:
    """Clear all armour and refill a scene's uses. Offers of help and a scene's fallout end.

    The scene gets this name or none. Its place, people, opponents and clocks stay unless changed.
    """
    ensure_not_done_since(play, since, NewScene)
    setting = _setting(play, values)
    setting.begin(name, None)
    began = open_scene(play, name)
    setting.announce(began)
    return began


@action(on=SCENE, by=gm, takes=BeginInput)
def begin_scene(play: Play, scene: Scene, *, since: int | None = None) -> Event:
    """Begin a prepared scene: a new scene with its place, people, opponents and clocks alone.

    Its opponents and clocks are revealed, unless it marks them as hidden. It shares only the
    pages that it marks as shared.
    """
    ensure_not_done_since(play, since, NewScene)
    setting = Setting(play)
    if setting.scene_id == scene.pk and _has_only_just_begun(play.campaign):
        raise Conflict(_("That scene has already begun."))
    parts = list(standing_parts().filter(scene=scene))
    place = scene.place
    to_share = [part.page for part in parts if part.page and part.shared]
    shared = share_pages(play, [place, *to_share] if place and scene.shares_page else to_share)
    setting.move_to(place)
    people = [part.page for part in parts if part.page]
    setting.move_people(people, [page.pk for page in setting.people])
    # What the log does not announce is part of the start itself, where no player can count it.
    npcs = change_npcs(play, parts, setting.scene_id)
    clocks = change_clocks(play, parts)
    setting.begin(scene.name, scene.pk)
    began = open_scene(play, scene.name)
    setting.announce(began)
    for npc in npcs:
        move_npc(play, npc, Place.SCENE)
    npcs += make_opponents(play, parts, hidden=False)
    if npcs:
        play.record(NpcsPlaced([ref(npc) for npc in npcs], True, Place.SCENE), follows=began)
    for clock in clocks:
        place_clock(play, clock, ClockPlace.SHOWN, new_scene=began)
    make_opponents(play, parts, hidden=True)
    play.save_undoable(scene, played=True)
    used = PreparationUsed(ref(scene), [ref(page) for page in shared])
    play.record(used, audience=Audience.GM, follows=began)
    return began


def _has_only_just_begun(campaign: Campaign) -> bool:
    return campaign.events.filter(seq=campaign.last_seq, kind=PreparationUsed.kind).exists()
