"""Checks an imported log, which is trusted no more than any other input."""

import re
from dataclasses import dataclass
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from campaigns.files.spooled import SpooledList
from campaigns.log.events import KINDS, Redone, Revealed, Undone
from campaigns.models import EVERYTHING
from rules.expressions import MAX_SIDES
from sheets.core.rows import PromptRow
from sheets.models import ItemKind, PromptKind
from sheets.resolution.events.checks import CheckRolled, RollRequested
from sheets.resolution.events.harm import DamageGiven, StressGiven
from sheets.resolution.events.items import FavourAsked
from sheets.resolution.events.opponents import NpcDamaged, NpcSetByHand
from sheets.resolution.events.recovery import Asked, LaidLow
from sheets.transfer.campaign.change_checks import check_change, check_wounds_can_return
from sheets.transfer.campaign.event_checks import CheckedData, is_known
from sheets.transfer.campaign.file import CampaignFile, EventRow
from sheets.transfer.campaign.row_checks import Rows, check_moment
from sheets.transfer.errors import dangling, impossible

_SUBJECT = re.compile(r"([a-z]+):(0|[1-9][0-9]{0,9})")
_HARM = (StressGiven.kind, DamageGiven.kind)
# The kinds of event that raise each prompt, and the links that its answer relies on.
_PROMPTS = {
    PromptKind.COST: ([CheckRolled.kind, FavourAsked.kind], ["character"]),
    PromptKind.ATTACK: ([CheckRolled.kind], ["character", "npc"]),
    PromptKind.ROLL_REQUEST: ([RollRequested.kind], ["character"]),
    PromptKind.ASK: ([Asked.kind], ["character"]),
    PromptKind.FATE: ([NpcDamaged.kind, NpcSetByHand.kind], ["npc"]),
    PromptKind.WORLD_NOTE: ([LaidLow.kind], []),
}


@dataclass(slots=True)
class Logged:
    """A checked event, the entry that it is part of, and the Refs in its data."""

    event: EventRow
    entry: int
    refs: list[dict[str, Any]]


def check_log(file: CampaignFile, rows: Rows) -> SpooledList[Logged]:
    """A long log does not fit into memory, so this goes through it only once."""
    log = SpooledList.of(Logged)
    undone: set[int] = set()
    bearing_on_wounds = []
    for index, event in enumerate(file.events):
        log.append(_checked(event, log, rows, f"events[{index}]"))
        if event.kind == Undone.kind:
            undone.update(convert(event.data, Undone).events)
        on_wounds = any(change.object == "wound" for change in event.changes)
        if on_wounds or event.follows:
            changes = event.changes if on_wounds else []
            bearing_on_wounds.append(replace(event, data={}, rolled=[], changes=changes))
    for index, prompt in enumerate(file.prompts):
        _check_prompt(prompt, log[prompt.origin - 1].event, f"prompts[{index}]")
    for index, fallout in enumerate(file.fallout):
        bond = rows["item"].get(fallout.bond)
        if bond and (bond.kind, bond.character) != (ItemKind.BOND, fallout.character):
            raise impossible(f"fallout[{index}].bond")
    check_wounds_can_return(bearing_on_wounds, undone, rows)
    return log


def _checked(event: EventRow, earlier: SpooledList[Logged], rows: Rows, place: str) -> Logged:
    if event.seq != len(earlier) + 1:
        raise impossible(f"{place}.seq")
    if event.kind not in KINDS:
        raise impossible(f"{place}.kind")
    check_moment(event.at, f"{place}.at")
    for field, seat in (("actor", event.actor), ("insider", event.insider)):
        if seat and seat not in rows["member"]:
            raise dangling(f"{place}.{field}")
    if not all(1 <= die.face <= die.sides <= MAX_SIDES for die in event.rolled):
        raise impossible(f"{place}.rolled")
    for subject in event.touched:
        named = _SUBJECT.fullmatch(subject)
        if not (is_known(named[1], int(named[2]), rows) if named else subject == EVERYTHING):
            raise dangling(f"{place}.touched")
    for index, change in enumerate(event.changes):
        check_change(change, event, rows, f"{place}.changes[{index}]")
    checked = CheckedData(event.kind, event.data, rows, f"{place}.data")
    event.data = checked.data
    return Logged(event, _entry_of(event, earlier, place), checked.refs)


def _entry_of(event: EventRow, earlier: SpooledList[Logged], place: str) -> int:
    """Also checks its other links to earlier events."""

    def linked(seq: int | None, field: str) -> Logged:
        if seq is None or seq >= event.seq:
            raise dangling(f"{place}.{field}")
        return earlier[seq - 1]

    must_follow = event.kind in (Undone.kind, Revealed.kind)
    entry = linked(event.follows, "follows").entry if event.follows or must_follow else event.seq
    if event.kind == Undone.kind:
        for seq in convert(event.data, Undone).events:
            if linked(seq, "data.events").entry != entry:
                raise impossible(f"{place}.data.events")
    if corrects := convert(event.data, Redone).corrects:
        alike = _HARM if event.kind in _HARM else (event.kind,)
        if linked(corrects, "data.corrects").event.kind not in alike:
            raise impossible(f"{place}.data.corrects")
    return entry


def _check_prompt(prompt: PromptRow, origin: EventRow, place: str) -> None:
    kinds, links = _PROMPTS[prompt.kind]
    if origin.kind not in kinds:
        raise impossible(f"{place}.origin")
    if prompt.kind == PromptKind.ATTACK:
        attack = convert(origin.data, CheckRolled)
        if not (attack.weapon and attack.npc):
            raise impossible(f"{place}.origin")
    for link in links:
        if getattr(prompt, link) is None:
            raise impossible(f"{place}.{link}")
