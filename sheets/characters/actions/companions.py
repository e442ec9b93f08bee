"""Companions and their temporary states."""

from typing import Any

from campaigns import limits
from campaigns.actions.editing import save_fields
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.inputs import EditInput, Input, Name, Number
from campaigns.log.events import Added, Dropped, ref
from campaigns.models import Event
from campaigns.stored import ensure_room_for
from sheets.core.access import (
    CHARACTER,
    COMPANION,
    COMPANION_OR_DELETED,
    COMPANION_STATE,
    STATE_OR_DELETED,
    owner,
)
from sheets.core.guards import at_most, ensure_deleted, ensure_toughness
from sheets.core.toughness import left_after_resize, lost_after_resize
from sheets.models import Character, Companion, CompanionState


class NewCompanionInput(Input):
    name = Name()
    max_toughness = Number(1, limits.AMOUNT, default=3)


class CompanionInput(EditInput):
    name = Name(required=False)
    max_toughness = Number(1, limits.AMOUNT, required=False)


class NewStateInput(Input):
    name = Name()
    maximum = Number(1, limits.AMOUNT, default=3)


class StateInput(EditInput):
    name = Name(required=False)
    value = Number(0, limits.AMOUNT, required=False)
    maximum = Number(1, limits.AMOUNT, required=False)


@action(on=CHARACTER, by=owner, takes=NewCompanionInput)
def add_companion(play: Play, character: Character, **values: Any) -> Event:
    """Give a character a companion."""
    ensure_toughness(play)
    ensure_room_for(Companion, character)
    return play.record(Added(ref(play.add(Companion(character=character, **values)))))


@action(on=COMPANION, by=owner, takes=CompanionInput)
def edit_companion(
    play: Play, companion: Companion, *, versions: dict[str, str] | None = None, **values: Any
) -> Event:
    """Change a companion's name or maximum toughness."""
    if "max_toughness" in values:
        values["toughness_lost"] = lost_after_resize(play, companion, values["max_toughness"])
    return play.record(save_fields(play, companion, values, versions))


@action(on=COMPANION, by=owner)
def remove_companion(play: Play, companion: Companion) -> Event:
    """Remove a companion. It can be restored."""
    play.save_final(companion, removed=True)
    return play.record(Dropped(ref(companion)))


@action(on=COMPANION_OR_DELETED, by=owner)
def restore_companion(play: Play, companion: Companion) -> Event:
    """Restore a removed companion."""
    ensure_deleted(companion)
    ensure_room_for(Companion, companion.character)
    play.save_final(companion, removed=False)
    return play.record(Added(ref(companion)))


@action(on=COMPANION, by=owner, takes=NewStateInput)
def add_state(play: Play, companion: Companion, *, name: str, maximum: int) -> Event:
    """Give a companion a temporary state, which starts full."""
    ensure_room_for(CompanionState, companion)
    state = CompanionState(companion=companion, name=name, value=maximum, maximum=maximum)
    return play.record(Added(ref(play.add(state))))


@action(on=COMPANION_STATE, by=owner, takes=StateInput)
def edit_state(
    play: Play, state: CompanionState, *, versions: dict[str, str] | None = None, **values: Any
) -> Event:
    """Change a temporary state's name, value or maximum."""
    maximum = values.get("maximum", state.maximum)
    if "value" in values:
        at_most("value", values["value"], maximum)
    elif "maximum" in values and (left := left_after_resize(play, state, maximum)) != state.value:
        values["value"] = left
    return play.record(save_fields(play, state, values, versions))


@action(on=COMPANION_STATE, by=owner)
def remove_state(play: Play, state: CompanionState) -> Event:
    """Remove a temporary state. It can be restored."""
    play.save_final(state, removed=True)
    return play.record(Dropped(ref(state)))


@action(on=STATE_OR_DELETED, by=owner)
def restore_state(play: Play, state: CompanionState) -> Event:
    """Restore a removed temporary state."""
    ensure_deleted(state)
    ensure_room_for(CompanionState, state.companion)
    play.save_final(state, removed=False)
    return play.record(Added(ref(state)))
