"""Reads a pasted list: one thing to a line or heading. What is not understood stays as text."""

import re
import unicodedata
from dataclasses import dataclass

import msgspec
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.errors import Invalid
from campaigns.inputs import is_visible
from campaigns.models import Campaign
from campaigns.names import name_key
from rules.gear import parse_weapon
from sheets.library.list_words import LABELS, Values, Vocabulary
from sheets.library.models import FIELDS_OF, Kind
from sheets.library.packs import PackEntry
from sheets.transfer.character.terms import key_of

MOST_PASTED = 500

_UNSEEN = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a"))
_MARK = re.compile(r"(?:(#{1,6}) ?|([-*+\u2013\u2014] |[•·▪◦●‣] ?|[0-9]{1,3}[.)] ))?(.*)")
_BOLD = re.compile(r"(\*\*|__)(.{1,200}?)\1(.*)")
_AFTER_NAME = re.compile(r"[:\uff1a](?= |$)|(?<=\D)[:\uff1a]| [-\u2013\u2014] |\u2014")
_SHOUTED = re.compile(r"([^.]{3,100})\. (.*)")
_SENTENCE_WORDS = 6
_GRANTING = (Kind.CLASS, Kind.BACKGROUND)


@dataclass(frozen=True)
class PastedLine:
    """`level` is that of a heading, or 0. `cells` are the further columns of a table's row."""

    text: str
    level: int
    is_listed: bool
    is_indented: bool
    cells: list[str]


def _lines(text: str) -> list[PastedLine]:
    lines = []
    for raw in unicodedata.normalize("NFC", text.translate(_UNSEEN)).splitlines():
        row = re.sub(r"^(\W|[0-9]{1,3}[.)])\t", r"\1 ", raw.strip())
        parts = row.strip("|").split("|") if row.startswith("|") else row.split("\t")
        first, *cells = (" ".join(part.split()) for part in parts)
        if any(map(str.isalnum, row)) and not row.startswith(("```", "~~~")):
            marked = _MARK.fullmatch(first)
            assert marked
            level, is_indented = len(marked[1] or ""), raw[0].isspace()
            words = marked[3].rstrip("# ") if level else marked[3]
            lines.append(
                PastedLine(words, level, bool(marked[2]), is_indented, list(filter(None, cells)))
            )
    return lines


def _outside_brackets(text: str) -> str:
    """Of the same length, with everything in brackets blanked out."""
    depth, shown = 0, []
    for character in text:
        depth += character in "(["
        shown.append("\0" if depth else character)
        depth -= depth > 0 and character in ")]"
    return "".join(shown)


def _parts(text: str) -> list[str]:
    cuts = [-1, *(found.start() for found in re.finditer("[,;]", _outside_brackets(text)))]
    parts = (text[a + 1 : b] for a, b in zip(cuts, [*cuts[1:], None], strict=True))
    return [part for each in parts if (part := each.strip(" ."))]


def _name_and_text(line: str) -> tuple[str, str]:
    if bold := _BOLD.fullmatch(line):
        name, rest = bold[2].strip(" .:"), bold[3].strip()
        outside = _outside_brackets(rest)
        bracket = len(outside) - len(outside.lstrip("\0"))
        return f"{name} {rest[:bracket]}".strip(), rest[bracket:].lstrip(" .:-\u2013\u2014")
    outside = _outside_brackets(line)
    if (shouted := _SHOUTED.fullmatch(outside)) and shouted[1].isupper() and ":" not in shouted[1]:
        return line[: shouted.end(1)], line[shouted.start(2) :]
    if (cut := _AFTER_NAME.search(outside)) and 0 < cut.start() <= 2 * limits.NAME:
        return line[: cut.start()].strip(), line[cut.end() :].strip()
    return line, ""


class _Reader:
    def __init__(self, campaign: Campaign, kind: Kind) -> None:
        self.entries: list[Values] = []
        self._words = Vocabulary(campaign)
        self._kind = kind
        self._section: Values = {}
        # The thing that further lines add to, and the level of its heading if it has one.
        self._last: Values | None = None
        self._last_level = 0
        self._class: Values | None = None
        self._class_level = 0

    def read(self, line: PastedLine) -> None:
        name, text = _name_and_text(line.text)
        if line.level and self._class and line.level <= self._class_level:
            self._class, self._section = None, {"kind": Kind.CLASS}
        if line.cells and key_of(name) == "name":
            return
        may_be_title = line.level or not (
            line.cells or line.is_listed or self._is_label(name, text)
        )
        if may_be_title and (section := self._words.section(f"{name} {text}", self._kind_now)):
            self._enter(section)
        elif line.level:
            self._begin(name, text, line)
        elif self._last and self._takes_label(self._last, name, text):
            return
        elif self._last and self._continues(self._last, line, name, text):
            joint = " " if line.text[:1].islower() and not line.is_listed else "\n"
            addition = " ".join([f"- {line.text}" if line.is_listed else line.text, *line.cells])
            self._last["text"] = f"{self._last['text']}{joint}{addition}".strip()
        else:
            self._begin(name, text, line)

    def _is_label(self, name: str, text: str) -> bool:
        return bool(text) and key_of(name) in LABELS

    @property
    def _kind_now(self) -> str:
        return str(self._section.get("kind", self._kind))

    def _enter(self, section: Values) -> None:
        narrows = section["kind"] == self._kind_now == Kind.FALLOUT and len(section) > 1
        self._section = self._section | section if narrows else section
        self._last = None
        if section["kind"] not in (Kind.ABILITY, Kind.EQUIPMENT, Kind.WEAPON):
            self._class = None

    def _continues(self, last: Values, line: PastedLine, name: str, text: str) -> bool:
        if self._last_level or (line.is_indented and not last["indented"]):
            return True
        if line.is_listed or line.cells:
            return False
        is_prose = line.text.endswith((".", "!", "?")) and len(name.split()) >= _SENTENCE_WORDS
        is_wrapped = bool(last["text"]) and (line.text[:1].islower() or last["text"][-1] == ",")
        is_long = len(_outside_brackets(name).replace("\0", "")) > limits.NAME
        return is_wrapped or is_long or (is_prose and not text and not last["is_prose"])

    def _begin(self, name: str, text: str, line: PastedLine) -> None:
        kind = self._kind_now
        if kind == Kind.CLASS and self._class and line.level > self._class_level > 0:
            kind = Kind.ABILITY
        entry = self._add(self._section | {"kind": kind}, name, text, line.cells)
        entry |= {"indented": line.is_indented, "is_prose": not text and name.endswith(".")}
        self._last, self._last_level = entry, line.level
        if kind == Kind.CLASS:
            self._class, self._class_level = entry, line.level
        elif self._class:
            if kind == Kind.ABILITY:
                entry["class"] = self._class["key"]
            is_gear = kind != Kind.ABILITY and self._class_level
            if is_gear or (kind == Kind.ABILITY and entry.get("tier", "core") == "core"):
                self._class["grants"].setdefault("entries", []).append(entry["key"])

    def _add(self, values: Values, name: str, text: str, cells: list[str]) -> Values:
        if len(self.entries) >= MOST_PASTED:
            message = _("One list holds at most %(limit)s things. Paste it in parts.")
            raise Invalid("text", message % {"limit": MOST_PASTED})
        entry = values | {"key": str(len(self.entries)), "grants": {}, "effects": []}
        self.entries.append(entry)
        name = self._without_details(entry, name.strip("*_ "))
        rest = [cell for cell in (text, *cells) if cell and not self._takes_details(entry, cell)]
        if len(name) > limits.NAME:
            name, rest = name[: limits.NAME - 1] + "…", [name, *rest]
        entry |= {"name": name if is_visible(name) else "?", "text": " ".join(rest)}
        return entry

    def _without_details(self, entry: Values, name: str) -> str:
        stem = name[: len(_outside_brackets(name.rstrip(".")).rstrip("\0"))]
        inside = name.rstrip(".")[len(stem) + 1 : -1]
        if stem.strip() and inside and self._takes_details(entry, inside):
            return stem.strip()
        return name

    def _takes_details(self, entry: Values, text: str) -> bool:
        """Only if it understands all of them."""
        if len(text) > 3 * limits.NAME:
            return False
        details = {part: self._words.detail(part, entry["kind"]) for part in _parts(text)}
        if entry["kind"] in (Kind.WEAPON, Kind.EQUIPMENT) and not all(details.values()):
            rest = [part for part in _parts(text) if not details[part]]
            weapon = parse_weapon(f"? ({', '.join(rest)})")
            is_plain = all(len(tag.split()) <= 3 for tag in weapon.tags)
            if is_plain and (weapon.damage or (weapon.tags and entry["kind"] == Kind.WEAPON)):
                details = {part: found for part, found in details.items() if found}
                entry["kind"], entry["tags"] = Kind.WEAPON, [*entry.get("tags", ()), *weapon.tags]
                details[""] = {"damage": weapon.damage or entry.get("damage", "1")}
        if not details or not all(details.values()):
            return False
        for found in filter(None, details.values()):
            entry["effects"] += found.pop("effects", [])
            entry |= found
        return True

    def _takes_label(self, entry: Values, name: str, text: str) -> bool:
        """A line such as "Skills: Fight, Sneak" below a class, or "Armour: 2" below an opponent."""
        label, grants, parts = LABELS.get(key_of(name)), entry["grants"], _parts(text)
        if not (label and parts):
            return False
        if entry["kind"] == Kind.OPPONENT:
            return self._takes_details(entry, f"{name}: {text}")
        if entry["kind"] not in _GRANTING or label in ("toughness", "difficulty"):
            return False
        if label in ("armour", "free_slots"):
            found = [self._words.slots(f"{name} {p}" if label == "armour" else p) for p in parts]
            if not all(found):
                return False
            slots = {track: n for each in filter(None, found) for track, n in each.items()}
            grants["armour"] = slots.pop("armour", grants.get("armour", 0))
            grants["free_slots"] = grants.get("free_slots", {}) | slots
        elif label == "refresh":
            grants[label] = text
        elif label == "gear":
            keys = [self._add({"kind": Kind.EQUIPMENT}, part, "", [])["key"] for part in parts]
            grants.setdefault("entries", []).extend(keys)
        elif any(len(part) > limits.NAME for part in ([text] if label == "bonds" else parts)):
            return False
        else:
            grants.setdefault(label, []).extend([text] if label == "bonds" else parts)
        return True


def _as_entry(values: Values) -> PackEntry:
    known = ("key", "kind", "name", "text", "class", *FIELDS_OF[values["kind"]])
    fields = {name: values[name] for name in known if values.get(name) not in (None, "", "core")}
    fields |= {"kind": str(values["kind"]), "name": values["name"], "text": values["text"]}
    try:
        return msgspec.convert(fields, PackEntry)
    except msgspec.ValidationError as error:
        message = _(
            "“%(name)s” is too much for one entry. A text holds at most %(characters)s "
            "characters, and a thing has at most %(count)s effects or tags."
        )
        numbers = {"characters": limits.DESCRIPTION, "count": limits.EFFECTS}
        raise Invalid("text", message % {"name": values["name"], **numbers}) from error


def read_list(campaign: Campaign, text: str, kind: Kind) -> list[PackEntry]:
    """A thing that stands there twice in the same words comes once."""
    reader = _Reader(campaign, kind)
    for line in _lines(text):
        reader.read(line)
    firsts: dict[bytes, PackEntry] = {}
    keys = {}
    for entry in map(_as_entry, reader.entries):
        nameless = msgspec.structs.replace(entry, key="", name=name_key(entry.name))
        keys[entry.key] = firsts.setdefault(msgspec.json.encode(nameless), entry).key
    for entry in firsts.values():
        entry.grants.entries = [keys[key] for key in entry.grants.entries]
        entry.class_key = keys.get(entry.class_key, "")
    return list(firsts.values())
