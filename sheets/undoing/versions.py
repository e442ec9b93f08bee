"""The versions of a corrected check or harm. What one of them had no use for is found again here.

A list of versions is in the order in which they count: the one that is redone comes first.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import msgspec

from campaigns.log.events import (
    Redone,
    Ref,
    Undone,
    changes_of,
    data_of,
    of_kind,
)
from campaigns.log.queries import chain_of
from campaigns.log.visibility import is_revealed, undone_in
from campaigns.models import Audience, Campaign, Event
from rules.dice import Die, Purpose
from rules.stress import Severity, Track
from sheets.core.queries import descriptions_in
from sheets.models import Character, Prompt, PromptKind
from sheets.resolution.events.checks import TOUGHNESS, CheckRolled
from sheets.resolution.events.harm import (
    DamageGiven,
    FalloutTraded,
    StressGiven,
)
from sheets.resolution.events.opponents import (
    NpcDamaged,
    NpcSetByHand,
    NpcWounded,
)

# A prompt's kind, and for a fate the NPC's id or for a cost the character's.
Question = tuple[str, int | None]


def versions_of(campaign: Campaign, event: Event) -> list[Event]:
    """The event, then the one that it corrects, and so on. The original comes last."""
    versions = [event]
    while corrects := data_of(versions[-1], Redone).corrects:
        versions.append(campaign.events.get(seq=corrects))
    return versions


def dice_of(versions: Iterable[Event]) -> list[Die]:
    """The dice of the first, and then those that only the others have used."""
    dice: list[Die] = []
    for event in versions:
        dice += (Counter(msgspec.convert(event.rolled, list[Die])) - Counter(dice)).elements()
    return dice


def _stresses(versions: list[Event]) -> list[StressGiven]:
    return [stress for _event, stress in of_kind(versions, StressGiven)]


def _is_waivable(stress: StressGiven) -> bool:
    return stress.fallout_waived or bool(stress.fallout and stress.tested_total == 1)


def may_waive(versions: list[Event]) -> bool:
    """Whether one of them had the fallout of a 1 against a total of 1."""
    return any(map(_is_waivable, _stresses(versions)))


def harm_choices(versions: list[Event]) -> dict[str, Any]:
    """What the GM chose for stress or damage, each from the first version where it mattered."""
    first, stresses = harm_in(versions[0]), _stresses(versions)
    return {
        "track": first.track.value if isinstance(first, StressGiven) else TOUGHNESS,
        "amount": first.hit.given,
        "pierce": next((s.pierced for s in stresses if s.track is Track.BLOOD), False),
        "waive_fallout": next((s.fallout_waived for s in stresses if _is_waivable(s)), False),
        "spread": stresses[0].spread if stresses else {},
    }


def harm_in(event: Event) -> StressGiven | DamageGiven:
    return (
        data_of(event, StressGiven)
        if event.kind == StressGiven.kind
        else data_of(event, DamageGiven)
    )


def fallout_of(versions: list[Event]) -> list[Ref]:
    return [stress.fallout for stress in _stresses(versions) if stress.fallout]


def wounds_of(versions: list[Event]) -> list[Ref]:
    return [damage.wound for _event, damage in of_kind(versions, DamageGiven) if damage.wound]


def descriptions_of(rows: list[Ref]) -> list[str]:
    texts = descriptions_in(msgspec.to_builtins(rows))
    return [texts[row.object, row.id] for row in rows]


def last_attack(versions: list[Event]) -> CheckRolled | None:
    """A check without an opponent records no weapon, so an earlier version's counts."""
    return next((check for _event, check in of_kind(versions, CheckRolled) if check.npc), None)


def malus_dice_of(versions: list[Event]) -> dict[int, Die]:
    """Each wound's own die, by the wound's id."""
    dice: dict[int, Die] = {}
    for event in reversed(versions):
        rolled = (die for die in dice_of([event]) if die.purpose is Purpose.MALUS)
        maluses = data_of(event, CheckRolled).maluses
        dice |= {malus.wound.id: die for malus, die in zip(maluses, rolled, strict=False)}
    return dice


def bonuses_then(campaign: Campaign, versions: list[Event]) -> dict[int, int]:
    """The wound bonus that an NPC had when the dice fell, for each whose bonus is another now."""
    later = campaign.events.filter(seq__gt=min(event.seq for event in versions))
    undone = undone_in(later.filter(kind=Undone.kind))
    return {
        change.id: int(change.before or 0)
        for event in later.filter(kind__in=(NpcWounded.kind, NpcSetByHand.kind)).order_by("-seq")
        for change in changes_of(event)
        if change.field == "wound_bonus" and event.seq not in undone
    }


def _is_secret(campaign: Campaign, check: Event) -> bool:
    return check.audience == Audience.SECRET and not is_revealed(chain_of(campaign, check.seq))


def _hid_its_opponent(campaign: Campaign, check: Event) -> bool:
    return check.insider_id is None and _is_secret(campaign, check)


def insider_of(campaign: Campaign, versions: list[Event], gm_id: int | None) -> int | None:
    """Whose secret a check is. One that only a hidden opponent made secret is public again."""
    for check in sorted(versions, key=lambda event: -event.seq):
        if not _hid_its_opponent(campaign, check):
            return check.insider_id if _is_secret(campaign, check) else None
    return gm_id


def unaware_helpers(versions: list[Event], helpers: list[Character]) -> set[int]:
    """Those that have gone to a player who has seen no version."""
    # One that only a hidden opponent made secret has no insider, and told no helper's player.
    checks = [check for event, check in of_kind(versions, CheckRolled) if event.insider_id]
    told = {None, *(player.id for check in checks for player in check.players)}
    helped = {helper.character.id for check in checks for helper in check.helpers}
    return {helper.pk for helper in helpers if helper.pk in helped and helper.owner_id not in told}


def known_opponent(campaign: Campaign, versions: list[Event], npc_id: int) -> Ref | None:
    """The opponent as a version has named it while it was in the scene."""
    for check in versions:
        npc = data_of(check, CheckRolled).npc
        if npc and npc.id == npc_id and not _hid_its_opponent(campaign, check):
            return npc
    return None


def question_of(prompt: Prompt) -> Question:
    if prompt.kind == PromptKind.COST:
        return prompt.kind, prompt.character_id
    return prompt.kind, prompt.npc_id if prompt.kind == PromptKind.FATE else None


def _steps_with(campaign: Campaign, version: Event) -> list[Event]:
    """The steps of its entry that stood when it was corrected, or stand now."""
    chain = chain_of(campaign, version.seq)
    undos = (undo.events for _event, undo in of_kind(chain, Undone))
    apart = {seq for undone in undos if version.seq not in undone for seq in undone}
    return [event for event in chain if event.kind != Undone.kind and event.seq not in apart]


def step_after(campaign: Campaign, version: Event, *kinds: str) -> Event | None:
    """What followed from it, unless that was undone by itself."""
    steps = _steps_with(campaign, version)
    return next((e for e in steps if e.follows == version.seq and e.kind in kinds), None)


def trade_of(campaign: Campaign, versions: list[Event]) -> FalloutTraded | None:
    """What the GM gave in place of their fallout. Minor fallout had no use for a split."""
    passed_minor = False
    for version, stress in of_kind(versions, StressGiven):
        if not stress.fallout:
            continue
        if step := step_after(campaign, version, FalloutTraded.kind):
            trade = data_of(step, FalloutTraded)
            return None if trade.raised and passed_minor else trade
        if stress.severity is not Severity.MINOR:
            return None
        passed_minor = True
    return None


def answers_to(campaign: Campaign, check: Event) -> dict[Question, Event | None]:
    """How the prompts of a check stood answered when it was corrected, or stand answered now."""
    steps = _steps_with(campaign, check)
    origins = [e.seq for e in steps if e.kind in (CheckRolled.kind, NpcDamaged.kind)]
    closed_by = {
        (event.follows, change.id): event
        for event in steps
        for change in changes_of(event)
        if change.object == "prompt" and change.after
    }
    return {
        question_of(prompt): closed_by.get((prompt.origin, prompt.pk))
        for prompt in campaign.prompts.filter(origin__in=origins)
    }
