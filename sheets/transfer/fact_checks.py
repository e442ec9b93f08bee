"""Checks the facts of an imported event. Their types allow more than play can record."""

from collections.abc import Container
from functools import cache
from typing import Any, get_args

import msgspec

from campaigns import limits
from campaigns.facts import KINDS, Added, Dropped, Edited, Facts, FreeRoll
from campaigns.models import Role
from rules.checks import MAX_DIFFICULTY, MAX_EXTRA_DICE
from rules.dice import AMOUNT_DICE
from rules.expressions import MAX_SIDES
from rules.toughness import WOUND_PLACES
from sheets.facts import Deleted, Restored, SetByHand, StressGiven
from sheets.models import Fate, PromptKind
from sheets.transfer.campaign_file import GONE
from sheets.transfer.flaws import converted, dangling, impossible
from sheets.transfer.row_checks import Rows
from sheets.transfer.values import LARGEST_NUMBER

# What a Ref may name, by the field that holds it.
REF_FIELDS = {
    **dict.fromkeys(
        ("character", "characters", "patient", "healer", "attacker", "causer"), ("character",)
    ),
    **dict.fromkeys(("npc", "npcs"), ("npc",)),
    **dict.fromkeys(("member", "owner", "players"), ("member",)),
    **dict.fromkeys(("request", "cost", "attack"), ("prompt",)),
    "wound": ("wound",),
    "fallout": ("fallout",),
    "companion": ("companion",),
    "session": ("gamesession",),
    "who": ("character", "companion"),
}
_MADE = ("trait", "item", "npc", "companion", "companionstate")
TARGETS = {
    Added.kind: (*_MADE, "campaign"),
    Dropped.kind: _MADE,
    Edited.kind: (*_MADE, "campaign", "member", "character", "fallout", "wound", "gamesession"),
    SetByHand.kind: ("character", "fallout", "wound", "companion"),
    Deleted.kind: ("character", "npc"),
    Restored.kind: ("character", "npc"),
}
DELETED_FOR_GOOD = ("trait", "item")

_REF_KEYS = {"object", "id", "name"}
_AMOUNT_FIELDS = ("given", "damage", "amount")
_NUMBER_OR_WORD = (*_AMOUNT_FIELDS, "before", "after")
_MOST_DICE = limits.FREE_ROLL_DICE
_ANY_COUNT = range(100_000)
_SIGNED = range(-LARGEST_NUMBER, LARGEST_NUMBER)
_NUMBERS = {
    "difficulty": range(MAX_DIFFICULTY + 1),
    "pool": range(1 - MAX_DIFFICULTY, _MOST_DICE),
    "given": range(1, limits.AMOUNT + 1),
    "damage": range(1, limits.AMOUNT + 1),
    "amount": range(limits.MARKS),
    "bonus_damage": range(_MOST_DICE),
    **dict.fromkeys(("dice", "sides", "face"), range(1, MAX_SIDES + 1)),
    **dict.fromkeys(("corrects", "events"), range(1, LARGEST_NUMBER)),
}
_WORDS: dict[str, Container[str]] = {
    **dict.fromkeys(_AMOUNT_FIELDS, AMOUNT_DICE),
    "role": Role.values,
    "fate": Fate.values,
    "prompt_kind": PromptKind.values,
}
_LENGTHS = {"extra_dice": MAX_EXTRA_DICE, "maluses": WOUND_PLACES, "dice": _MOST_DICE}


@cache
def _nulls_of(facts: type[Facts]) -> dict[str, None]:
    fields = msgspec.structs.fields(facts)
    return {field.name: None for field in fields if type(None) in get_args(field.type)}


class CheckedFacts:
    """`data` is rebuilt from the kind's own fields, and `refs` are the Refs in it."""

    def __init__(self, kind: str, data: dict[str, Any], rows: Rows, place: str) -> None:
        self._kind, self._rows, self._place = kind, rows, place
        self.refs: list[dict[str, Any]] = []
        facts = converted(_nulls_of(KINDS[kind]) | data, KINDS[kind], place)
        if isinstance(facts, StressGiven) and facts.fallout:
            self._ensure(None not in (facts.severity, facts.tested_total), "fallout")
        self.data: dict[str, Any] = self._checked("", msgspec.to_builtins(facts))

    def _checked(self, field: str, value: Any) -> Any:
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, dict):
            if value.keys() == _REF_KEYS:
                return self._ref(field, value)
            if field == "versions":  # Its keys name a row's fields, and its values are digests.
                return value
            return {name: self._checked(name, each) for name, each in value.items()}
        if isinstance(value, list):
            self._ensure(len(value) <= _LENGTHS.get(field, len(value)), field)
            return [self._checked(field, each) for each in value]
        if field in _NUMBER_OR_WORD and isinstance(value, str) and value.isdecimal():
            value = converted(value, int, f"{self._place}.{field}")
        if isinstance(value, int):
            usual = _SIGNED if self._kind == FreeRoll.kind else _ANY_COUNT
            self._ensure(value in _NUMBERS.get(field, usual), field)
        elif field in _WORDS:
            self._ensure(value in _WORDS[field], field)
        else:
            self._ensure(len(value) <= limits.NOTES, field)
        return value

    def _ref(self, field: str, ref: dict[str, Any]) -> dict[str, Any]:
        allowed = TARGETS.get(self._kind, ()) if field == "target" else REF_FIELDS.get(field, ())
        self._ensure(ref["object"] in allowed and len(ref["name"]) <= limits.NAME, field)
        if not is_known(ref["object"], ref["id"], self._rows):
            raise dangling(f"{self._place}.{field}")
        self.refs.append(ref)
        return ref

    def _ensure(self, holds: bool, field: str) -> None:
        if not holds:
            raise impossible(f"{self._place}.{field}")


def is_known(name: str, row_id: int, rows: Rows) -> bool:
    return row_id in rows.get(name, ()) or (row_id == GONE and name in DELETED_FOR_GOOD)
