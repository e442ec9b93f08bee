"""What one phrase says about an entry: "low", "1/scene", "harder Fight" or "toughness 6"."""

import re

from campaigns import limits
from rules.checks import MAX_DIFFICULTY
from rules.gear import parse_weapon, split_tags
from rules.npcs import PRESETS
from sheets.transfer.text.labels import rank_of
from sheets.transfer.text.lines import Values
from sheets.transfer.text.words import GEAR, TRACKS, Words, keys_in, term_of

_AMOUNTS = {"d3", "d6", "d8", *map(str, range(1, limits.AMOUNT + 1))}
_KINDS = GEAR | {"class", "background", "ability", "fallout", "opponent"}
# For each label, its field and the range of its number.
_NUMBERS = {
    "toughness": ("toughness", 1, limits.NPC_TOUGHNESS),
    "resistances": ("toughness", 1, limits.NPC_TOUGHNESS),
    "skills": ("skill", 0, MAX_DIFFICULTY),
    "difficulty": ("skill", 0, MAX_DIFFICULTY),
    "armour": ("armour", 0, limits.BOXES),
    "stress": ("stress", 0, limits.MARKS),
}
_SHAPES = {"times": "x", "per": "/", "each": "e"}


def detail(words: Words, phrase: str, kind: str) -> Values | None:
    """None unless it knows every word."""
    head, _colon, value = (part.strip() for part in phrase.partition(":"))
    label = words.meaning(head) if value else ""
    if label in ("class", "source", "tags"):
        return {label: split_tags(value) if label == "tags" else value}
    if label == "kind" and words.meaning(value) in _KINDS:
        return {"kind": words.meaning(value)}
    if label in ("detail", "kind", "weapon") or (label == "resistances" and kind == "fallout"):
        phrase = value
    keys = [key for key in keys_in(words.with_short_tracks(phrase)) if not term_of("filler", key)]
    if not keys:
        return None
    if len(keys) == 2 and (number := _number(words, *sorted(keys, key=str.isdigit))):
        return number
    if kind == "opponent":
        return _of_opponent(phrase)
    if kind == "weapon" and (weapon := parse_weapon(f"? ({phrase})")).damage and not weapon.tags:
        return {"damage": weapon.damage}
    if kind == "bond":
        level = term_of("level", "".join(key for key in keys if words.meaning(key) != "bond"))
        return {"level": level} if level else None
    if kind == "fallout" and (placed := _of_fallout(words, " ".join(keys))):
        return placed
    if kind == "ability" and (rank := rank_of(words, " ".join(keys), kind)):
        return rank[1]
    if effect := term_of("effect", keys[0]):
        return _effect(words, effect, phrase.partition(" ")[2].strip())
    return _of_use(words, *keys) if len(keys) == 2 else None


def uses_in(text: str) -> Values:
    """From a sentence such as "Once per session, …". One that names two limits sets none."""
    keys = keys_in(text.replace("/", " per ").replace("×", " x "))
    shape = "".join(map(_shape, keys))
    found = {
        (
            int(term_of("times", keys[at.start()]) or keys[at.start()]),
            term_of("period", keys[at.end() - 1]),
        )
        for at in re.finditer("(?:o|1x)[/e]p|1/p", shape)
    }
    return dict(zip(("uses", "per"), found.pop(), strict=True)) if len(found) == 1 else {}


def _shape(key: str) -> str:
    if re.fullmatch("[1-9]", key):
        return "1"
    plain = "o" if term_of("times", key) else "p" if term_of("period", key) else "."
    return _SHAPES.get(term_of("filler", key), plain)


def _number(words: Words, label: str, digits: str) -> Values | None:
    field, lowest, highest = _NUMBERS.get(words.meaning(label), ("", 1, 0))
    is_number = re.fullmatch("[0-9]{1,3}", digits) and lowest <= int(digits) <= highest
    return {field: int(digits)} if is_number else None


def _of_opponent(phrase: str) -> Values | None:
    if preset := term_of("opponent", phrase):
        return {"toughness": PRESETS[preset]} if preset in PRESETS else {preset: True}
    weapon = parse_weapon(phrase, _AMOUNTS)
    fits = (
        len(weapon.tags) <= limits.TAGS
        and max(map(len, [weapon.name, *weapon.tags])) <= limits.NAME
    )
    if weapon.damage is None or not fits:
        return None
    damage = int(weapon.damage) if weapon.damage.isdigit() else weapon.damage
    return {"weapon": {"name": weapon.name, "damage": damage, "tags": list(weapon.tags)}}


def _of_fallout(words: Words, phrase: str) -> Values | None:
    if period := term_of("period", phrase):
        return {"lasts": period}
    if words.meaning(phrase) == "resolved":
        return {"resolved": True}
    rank = rank_of(words, phrase, "fallout")
    return rank[1] if rank else None


def _effect(words: Words, effect: str, name: str) -> Values | None:
    first, _space, rest = name.partition(" ")
    name = rest if term_of("filler", first) else name
    if kind := words.trait_kind(name):
        return {"effects": [{"kind": effect, kind.value: name}]}
    return None if name or effect == "blocks" else {"effects": [{"kind": effect}]}


def _of_use(words: Words, amount: str, unit: str) -> Values | None:
    amount = term_of("times", amount) or amount.replace("w", "d")
    if amount not in _AMOUNTS:
        return None
    if amount.isdigit() and (period := term_of("period", unit)):
        return {"uses": int(amount), "per": period}
    if (track := words.meaning(unit)) in TRACKS:
        return {"price": {"track": track, "amount": int(amount) if amount.isdigit() else amount}}
    return None
