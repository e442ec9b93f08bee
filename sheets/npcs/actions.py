"""Preparing NPCs, and moving them into and out of the scene."""

from itertools import count, islice
from typing import Any

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.access import CAMPAIGN, gm
from campaigns.actions.editing import Base, TextEditInput, save_fields
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict
from campaigns.inputs import Choice, Flag, Input, LongText, Name, Number, short_text
from campaigns.log.events import (
    Added,
    Undone,
    data_of,
    ref,
)
from campaigns.log.visibility import undone_in
from campaigns.models import Audience, Campaign, Event
from campaigns.stored import ensure_room_for
from campaigns.stored.secrecy import for_gms
from rules.checks import MAX_DIFFICULTY
from sheets.characters.inputs import NpcWeaponField
from sheets.core.access import NPC, NPC_OR_DELETED, npcs_of
from sheets.core.events import Deleted, Restored
from sheets.core.guards import ensure_deleted
from sheets.core.prompts import close_those_against
from sheets.core.toughness import lost_after_resize, marked_after_resize
from sheets.models import Npc
from sheets.npcs.events import NpcsPlaced, Place
from sheets.npcs.gangs import gang_key, gang_name

_COPIED_FIELDS = ("max_toughness", "skill", "armour", "relevant", "gm_notes", "weapon")


class NpcFields(Input):
    is_slow = True

    skill = Number(0, MAX_DIFFICULTY, required=False)
    armour = Number(0, limits.BOXES, required=False)
    relevant = Flag(required=False, help_text="A relevant NPC can take one severe wound.")
    gm_notes = LongText()
    weapon = NpcWeaponField()


class NewNpcInput(NpcFields):
    name = Name()
    toughness = Number(1, limits.NPC_TOUGHNESS)
    hidden = Flag(default=True)
    ready = Flag(default=False, help_text="A hidden one waits on the dashboard.")


class NpcInput(NpcFields, TextEditInput):
    name = Name(required=False)
    max_toughness = Number(1, limits.NPC_TOUGHNESS, required=False)
    wound_description = short_text()


class CopiesInput(Input):
    copies = Number(1, limits.GANG, default=1)
    hidden = Flag(required=False, help_text="Left out, they are hidden unless it is in the scene.")


class PlaceInput(Input):
    place = Choice(Place)
    gang = Flag(default=False, help_text="Also its numbered copies that are where it is.")


def audience_for(npc: Npc) -> Audience:
    return Audience.ALL if npc.in_scene else Audience.GM


def ensure_room_for_npcs(campaign: Campaign, adding: int) -> None:
    ensure_room_for(Npc, campaign, adding=adding)


def names_taken(campaign: Campaign, *, for_hidden: bool) -> set[str]:
    """One that the players do not see takes no name from them, or the gap would give it away."""
    others = campaign.npcs.filter(removed=False, put_away=False)
    others = others if for_hidden else others.filter(hidden=False)
    return set(others.values_list("name", flat=True))


def _add(play: Play, npcs: list[Npc]) -> Event:
    ensure_room_for_npcs(play.campaign, len(npcs))
    refs = [ref(play.add(npc)) for npc in npcs]
    if npcs[0].hidden:
        return play.record(Added(refs[0]), audience=Audience.GM)
    return play.record(NpcsPlaced(refs, True, Place.SCENE))


@action(on=CAMPAIGN, by=gm, takes=NewNpcInput)
def create_npc(play: Play, campaign: Campaign, *, toughness: int, **values: Any) -> Event:
    """Prepare an NPC. Toughness is 3 for a weak one, 6 for a normal one and 10 for a tough one."""
    return _add(play, [Npc(campaign=campaign, max_toughness=toughness, **values)])


@action(on=NPC, by=gm, takes=CopiesInput)
def copy_npc(play: Play, npc: Npc, *, copies: int, hidden: bool | None = None) -> Event:
    """Make a gang: unhurt, numbered copies."""
    hidden = not npc.in_scene if hidden is None else hidden
    stem = gang_name(npc.name)[: limits.NAME - 5]
    taken = set(play.campaign.npcs.filter(removed=False).values_list("name", flat=True))
    names = (name for number in count(2) if (name := f"{stem} {number}") not in taken)
    values = {field: getattr(npc, field) for field in _COPIED_FIELDS}
    values["ready"] = npc.ready or npc.in_scene
    gang = [
        Npc(campaign=play.campaign, name=name, hidden=hidden, **values)
        for name in islice(names, copies)
    ]
    return _add(play, gang)


@action(on=NPC, by=gm, takes=NpcInput)
def edit_npc(
    play: Play,
    npc: Npc,
    *,
    versions: dict[str, str] | None = None,
    base: Base | None = None,
    **values: Any,
) -> Event:
    """Change any fields of an NPC."""
    if "armour" in values:
        values["armour_marked"] = marked_after_resize(
            play, npc, "armour_marked", of=npc.armour, to=values["armour"]
        )
    if "max_toughness" in values:
        values["toughness_lost"] = lost_after_resize(play, npc, values["max_toughness"])
    edited = save_fields(play, npc, values, versions, base)
    public = [field for field in values if field not in for_gms(npc)]
    if not (npc.in_scene and public):
        return play.record(edited, audience=Audience.GM)
    # A version is a digest, from which a small number is easily guessed.
    edited.versions = {name: edited.versions[name] for name in public}
    edited.clashed = []
    return play.record(edited)


@action(on=NPC, by=gm, takes=PlaceInput)
def place_npc(play: Play, npc: Npc, *, place: Place, gang: bool) -> Event:
    """Reveal an NPC in the scene, hide it, or put it away.

    If it is there already, nothing happens, and the answer is the event that put it there.
    """
    is_there = all(getattr(npc, field) == value for field, value in _values_at(place).items())
    earlier = _last_placing(play, npc) if is_there else None
    if earlier and data_of(earlier, NpcsPlaced).place is place:
        return earlier
    in_scene = place is Place.SCENE
    audience = Audience.ALL if in_scene else audience_for(npc)
    npcs = _gang_of(play, npc) if gang else [npc]
    for member in npcs:
        move_npc(play, member, place)
    return play.record(NpcsPlaced([ref(each) for each in npcs], in_scene, place), audience=audience)


def move_npc(play: Play, npc: Npc, place: Place) -> None:
    """Revealing keeps what waits, such as the GM's own attack on it while it was hidden."""
    is_hiding = npc.in_scene and place is Place.HIDDEN
    if is_hiding or npc.put_away or place is Place.AWAY:
        close_those_against(play, npc)
    play.save_undoable(npc, **_values_at(place))


def _values_at(place: Place) -> dict[str, bool]:
    return {
        "hidden": place is not Place.SCENE,
        "put_away": place is Place.AWAY,
        "ready": place is Place.HIDDEN,
    }


def _last_placing(play: Play, npc: Npc) -> Event | None:
    kinds = (NpcsPlaced.kind, Undone.kind)
    events = play.campaign.events.filter(kind__in=kinds, about__contains=f" {npc.subject} ")
    newest_first = list(events.order_by("-seq"))
    undone = undone_in(newest_first)
    return next(
        (e for e in newest_first if e.kind == NpcsPlaced.kind and e.seq not in undone), None
    )


def _touch_open_fate(play: Play, npc: Npc) -> None:
    """It goes and returns with a deleted NPC, also for a player who is not told of that."""
    for prompt in npc.prompts.filter(removed=False):
        play.touch(prompt.subject)


def _gang_of(play: Play, npc: Npc) -> list[Npc]:
    alike = npcs_of(play.viewer).filter(hidden=npc.hidden, put_away=npc.put_away)
    if npc.hidden:
        # The dashboard counts only those that are ready, and the others are no part of its gang.
        alike = alike.filter(ready=npc.ready)
    return [other for other in alike if gang_key(other) == gang_key(npc)]


@action(on=CAMPAIGN, by=gm)
def put_npcs_away(play: Play, campaign: Campaign) -> Event:
    """Put away every NPC in the scene."""
    npcs = list(campaign.npcs.filter(removed=False, hidden=False, put_away=False))
    if not npcs:
        raise Conflict(_("No opponent is in the scene."))
    for npc in npcs:
        move_npc(play, npc, Place.AWAY)
    return play.record(NpcsPlaced([ref(npc) for npc in npcs], False, Place.AWAY))


@action(on=NPC, by=gm)
def delete_npc(play: Play, npc: Npc) -> Event:
    """Delete an NPC. It can be restored."""
    audience = audience_for(npc)
    close_those_against(play, npc)
    _touch_open_fate(play, npc)
    play.save_undoable(npc, removed=True)
    return play.record(Deleted(ref(npc)), audience=audience)


@action(on=NPC_OR_DELETED, by=gm)
def restore_npc(play: Play, npc: Npc) -> Event:
    """Restore a deleted NPC, hidden."""
    ensure_deleted(npc)
    ensure_room_for_npcs(play.campaign, 1)
    close_those_against(play, npc)
    _touch_open_fate(play, npc)
    play.save_undoable(npc, removed=False, hidden=True, put_away=False, ready=True)
    return play.record(Restored(ref(npc)), audience=Audience.GM)
