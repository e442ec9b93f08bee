"""The words by which a pasted list, in English or German, says what its things are."""

import re
from typing import Any

from campaigns import limits
from campaigns.models import Campaign, TraitKind
from rules.checks import MAX_DIFFICULTY
from rules.gear import parse_weapon
from rules.npcs import PRESETS
from sheets.library.models import BOND, Kind
from sheets.transfer.character.terms import OwnTracks, Terms, key_of


def _table(**words: str) -> dict[str, str]:
    return {key_of(word): term for term, listed in words.items() for word in listed.split()}


KINDS = _table(
    **{"class": "class classes klasse klassen"},
    background="background backgrounds durance durances hintergrund hintergründe",
    ability="ability abilities class-abilities advance advances talent talente klassentalente "
    "fähigkeiten aufstieg aufstiege",
    equipment="equipment gear items ausrüstung gegenstände",
    weapon="weapon weapons waffe waffen",
    fallout="fallout fallouts konsequenz konsequenzen",
    opponent="opponent opponents enemies adversaries npcs gegner nsc nscs",
)
LABELS = _table(
    skills="skill skills fertigkeit fertigkeiten",
    domains="domain domains kompetenz kompetenzen",
    masteries="mastery masteries knack knacks auszeichnung auszeichnungen",
    bonds="bond bonds bindung bindungen",
    refresh="refresh erquickung",
    armour="armour armor rüstung",
    free_slots="resistance resistances free-slots widerstand widerstände freie-kästchen",
    gear="equipment gear weapon weapons ausrüstung waffe waffen",
    toughness="toughness hp zähigkeit zähigkeitspunkte zp",
    difficulty="difficulty schwierigkeit schwierigkeitsstufe",
)
_TIERS = _table(
    core="core kern kerntalent kerntalente",
    low="low klein kleine kleiner niedrig niedrige",
    medium="medium mittel mittlere mittlerer",
    high="high groß große großer hoch hohe",
)
_SEVERITIES = _table(
    minor="minor gering geringe geringere",
    moderate="moderate mittel mittlere",
    severe="severe major größer größere schwer schwere",
)
_EFFECTS = _table(
    mastery="mastery auszeichnung",
    harder="harder schwerer erschwert",
    easier="easier leichter erleichtert",
    blocks="blocks blockiert sperrt",
)
_PERIODS = _table(scene="scene szene", session="session sitzung spielabend")
_PRESETS = _table(weak="weak schwach", normal="normal", tough="tough zäh")
_ONCE = _table(**{"1": "once einmal", "2": "twice zweimal"})
_FILLERS = _table(filler="per pro je a x for the für die den with mit on auf")
_NPC_NUMBERS = {
    "toughness": ("toughness", 1, limits.NPC_TOUGHNESS),
    "free_slots": ("toughness", 1, limits.NPC_TOUGHNESS),
    "skills": ("skill", 0, MAX_DIFFICULTY),
    "difficulty": ("skill", 0, MAX_DIFFICULTY),
    "armour": ("armour", 0, limits.BOXES),
}
AMOUNTS = {"d3", "d6", "d8", *map(str, range(1, limits.AMOUNT + 1))}

Values = dict[str, Any]


def number_in(word: str, lowest: int, highest: int) -> int | None:
    is_number = re.fullmatch(r"[0-9]{1,3}", word) and lowest <= int(word) <= highest
    return int(word) if is_number else None


class Vocabulary:
    """Each method gives the values that a phrase states, or None unless it knows every word."""

    def __init__(self, campaign: Campaign) -> None:
        terms, self._own = Terms(), OwnTracks(campaign.track_names)
        self.tracks = {key: t.value for key, t in (terms.tracks | self._own.by_key).items()}
        self._traits = {
            key: (kind, n) for kind in TraitKind for key, n in terms.traits[kind].items()
        }
        self._traits |= {key_of(t.name): (TraitKind(t.kind), t.name) for t in campaign.traits.all()}

    def _words(self, text: str) -> list[str]:
        """The table's name for a track counts as one word."""
        joined = self._own.pattern.sub(lambda name: key_of(name[0]), text)
        found = (key_of(word) for word in re.findall(r"[dwDW][0-9]+|[0-9]+|[^\W\d_]+", joined))
        return [word for word in found if word not in _FILLERS]

    def section(self, title: str, kind: str) -> Values | None:
        """A heading such as "Weapons", "Low advances" or "Minor blood fallout"."""
        if key_of(title) in KINDS:
            return {"kind": KINDS[key_of(title)]}
        words = self._words(title)
        named = next((KINDS[word] for word in words if word in KINDS), None)
        rest = [word for word in words if word not in KINDS]
        if (named or kind) == Kind.FALLOUT:
            placed = self._place(rest)
            return placed and placed | {"kind": Kind.FALLOUT}
        has_tiers = (named or kind) in (Kind.ABILITY, Kind.CLASS)
        if has_tiers and len(rest) == 1 and rest[0] in _TIERS:
            return {"kind": Kind.ABILITY, "tier": _TIERS[rest[0]]}
        return None

    def _place(self, words: list[str]) -> Values | None:
        values = {}
        for word in words:
            if word in _SEVERITIES:
                values["severity"] = _SEVERITIES[word]
            elif word in self.tracks or LABELS.get(word) == "bonds":
                values["track"] = self.tracks.get(word, BOND)
            else:
                return None
        return values or None

    def detail(self, phrase: str, kind: str) -> Values | None:
        """One part of a bracket, such as "low", "1/scene", "harder Fight" or "toughness 6"."""
        words = self._words(phrase)
        if not words:
            return None
        if kind == Kind.OPPONENT:
            return self._of_opponent(phrase, words)
        if kind in (Kind.CLASS, Kind.BACKGROUND):
            return None
        if words[0] in _EFFECTS:
            return self._effect(_EFFECTS[words[0]], words[1:])
        if kind == Kind.FALLOUT:
            is_period = len(words) == 1 and words[0] in _PERIODS
            return {"lasts": _PERIODS[words[0]]} if is_period else self._place(words)
        if kind == Kind.ABILITY and len(words) == 1 and words[0] in _TIERS:
            return {"tier": _TIERS[words[0]]}
        return None if kind == Kind.WEAPON else self._of_use(words)

    def _effect(self, kind: str, words: list[str]) -> Values | None:
        if not words:
            return None if kind == "blocks" else {"effects": [{"kind": kind}]}
        trait = self._traits.get("".join(words))
        return {"effects": [{"kind": kind, trait[0].value: trait[1]}]} if trait else None

    def _of_use(self, words: list[str]) -> Values | None:
        words = words[1:] if words[0] in ("price", "preis") else words
        if len(words) != 2:
            return None
        amount, unit = _ONCE.get(words[0], words[0]).replace("w", "d"), words[1]
        if unit in _PERIODS and (uses := number_in(amount, 1, limits.AMOUNT)):
            return {"uses": uses, "per": _PERIODS[unit]}
        if unit in self.tracks and amount in AMOUNTS:
            given = int(amount) if amount.isdigit() else amount
            return {"price": {"track": self.tracks[unit], "amount": given}}
        return None

    def _of_opponent(self, phrase: str, words: list[str]) -> Values | None:
        if words == ["relevant"]:
            return {"relevant": True}
        if len(words) == 1 and words[0] in _PRESETS:
            return {"toughness": PRESETS[_PRESETS[words[0]]]}
        if len(words) == 2 and LABELS.get(words[0]) in _NPC_NUMBERS:
            field, lowest, highest = _NPC_NUMBERS[LABELS[words[0]]]
            number = number_in(words[1], lowest, highest)
            return None if number is None else {field: number}
        weapon = parse_weapon(phrase.rpartition(":")[2], AMOUNTS)
        if weapon.damage is None:
            return None
        damage = int(weapon.damage) if weapon.damage.isdigit() else weapon.damage
        return {"weapon": {"name": weapon.name, "damage": damage, "tags": list(weapon.tags)}}

    def slots(self, phrase: str) -> Values | None:
        """Such as "Blood +2"."""
        words = sorted(self._words(phrase), key=str.isdigit)
        if len(words) != 2 or (count := number_in(words[1], 0, limits.BOXES)) is None:
            return None
        if LABELS.get(words[0]) == "armour":
            return {"armour": count}
        return {self.tracks[words[0]]: count} if words[0] in self.tracks else None
