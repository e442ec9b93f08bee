"""What an entry's brackets and text say about its die, its uses, or a bond's level and stress."""

import re

from rules.bonds import Level
from rules.gear import Per, parse_weapon
from sheets.core.rows import ItemLine
from sheets.models import ItemKind
from sheets.transfer.character.draft import Draft

_TIMES = {"once": 1, "twice": 2, "thrice": 3, "three times": 3}
_TIMES |= {"einmal": 1, "zweimal": 2, "dreimal": 3}
_PER = dict.fromkeys(["scene", "situation", "szene"], Per.SCENE)
_PER |= dict.fromkeys(["session", "sitzung", "spielsitzung", "spielabend"], Per.SESSION)
_USES = re.compile(
    rf"\b({'|'.join(_TIMES)}|[1-9](?= ?[/x×]| (?:times?|uses?|mal|per|pro)\b|-mal))"
    r"(?: ?[x×]| times?| uses?|[ -]mal)?(?: ?/ ?| (?:per|a|each|every|pro|je) )"
    rf"({'|'.join(_PER)})\b"
)
_LEVELS = {level.value: level for level in Level}
_LEVELS |= {"einzelperson": Level.INDIVIDUAL, "person": Level.INDIVIDUAL}
_LEVELS |= {"strasse": Level.STREET, "stadt": Level.CITY}
_LEVEL = re.compile(rf"(?:(?:level|stufe|ebene):? )?({'|'.join(_LEVELS)})(?:[ -]level)?(?: bond)?")
_STRESS = re.compile(r"(?:stress|belastung):? ([0-9]{1,2})|([0-9]{1,2}) (?:stress|belastung)")
_LAST_BRACKET = re.compile(r" ?[(\[]([^()\[\]]*)[)\]]$")


def add_item(draft: Draft, kind: ItemKind, name: str, text: str) -> None:
    if kind == ItemKind.BOND:
        _add_bond(draft, name, text)
        return
    if kind == ItemKind.CLASS_ABILITY and (bracket := _LAST_BRACKET.search(name)):
        name, text = name[: bracket.start()], f"{bracket[0].strip()} {text}"
    elif kind in (ItemKind.WEAPON, ItemKind.EQUIPMENT):
        name, text = _with_brackets(name, text)
    item = draft.add_item(kind, name, text)
    if item and item.kind in (ItemKind.CLASS_ABILITY, ItemKind.EQUIPMENT):
        _set_uses(item, f"{name} {text}".casefold())


def _with_brackets(name: str, text: str) -> tuple[str, str]:
    """ "Sabre: D6, Brutal" and "Sabre, D6, Brutal" say the same as "Sabre (D6, Brutal)"."""
    first, _break, rest = text.partition("\n")
    parts = first.strip("().").split(",")
    is_tags = all(len(part.split()) <= 2 for part in parts)
    if is_tags and _has_die(bracketed := f"{name} ({','.join(parts)})") and not _has_die(name):
        return bracketed, rest
    if inner := re.fullmatch(r"([^()]+?),? (1?[dDwW][368](?:,[^()]*)?)", name[:200]):
        return f"{inner[1]} ({inner[2]}){name[200:]}", text
    if (after := re.fullmatch(r"([^()]*\([^()]*\))[,.]? (.+)", name)) and _has_die(after[1]):
        return after[1], f"{after[2]}\n{text}"
    return name, text


def _has_die(text: str) -> bool:
    return len(text) < 500 and (parse_weapon(text).damage or "").startswith("d")


def _set_uses(item: ItemLine, text: str) -> None:
    """A text that names two different limits sets none."""
    found = {(_TIMES.get(times) or int(times), _PER[per]) for times, per in _USES.findall(text)}
    if len(found) == 1:
        item.uses, item.per = found.pop()


def _add_bond(draft: Draft, name: str, text: str) -> None:
    """Its level and stress count where they stand apart: in brackets, or on a line of their own."""
    said: dict[str, str] = {}

    def is_all_values(phrase: str) -> bool:
        parts = [part.strip(" -.") for part in re.split("[,;–]", phrase.casefold())]
        values = {
            name: found[found.lastindex or 0]
            for part in parts
            for name, pattern in (("level", _LEVEL), ("stress", _STRESS))
            if (found := pattern.fullmatch(part))
        }
        is_whole = len(parts) == len(values) and not said.keys() & values.keys()
        said.update(values if is_whole else {})
        return is_whole

    if (bracket := _LAST_BRACKET.search(name)) and bracket.start() and is_all_values(bracket[1]):
        name = name[: bracket.start()]
    lines = [line for line in text.split("\n") if not is_all_values(line)]
    if item := draft.add_item(ItemKind.BOND, name, "\n".join(lines)):
        item.level = _LEVELS[said.get("level", Level.INDIVIDUAL)]
        item.stress = int(said.get("stress", 0))
