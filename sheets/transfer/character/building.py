"""Writes sorted things onto a sheet. What does not fit its field as it stands is noted."""

import re

import msgspec
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.models import Campaign
from campaigns.names import name_key
from campaigns.stored.values import one_line
from rules.stress import Severity, Track
from rules.toughness import CHARACTER_DIE_SIZES
from sheets.core import labels
from sheets.core.rows import FalloutLine, ItemLine
from sheets.models import ItemKind
from sheets.transfer.character import names
from sheets.transfer.character.counting import write_numbers
from sheets.transfer.character.draft import Draft, shortened
from sheets.transfer.character.file import MOST_FALLOUT
from sheets.transfer.character.ticking import write_traits
from sheets.transfer.sheet_checks import most_toughness
from sheets.transfer.text.details import detail
from sheets.transfer.text.entries import entries_of, names_in
from sheets.transfer.text.ledger import Ledger, Thing
from sheets.transfer.text.lines import Values, is_sentence, is_shouted, natural_case
from sheets.transfer.text.words import (
    ITEMS,
    MEASURES,
    NUMBERS,
    TRAITS,
    Words,
    is_prompt,
    says_nothing,
    term_of,
)

_FIELDS = {
    "mastery": (),
    "weapon": ("damage", "tags", "effects"),
    "equipment": ("uses", "per", "price", "effects"),
    "ability": ("uses", "per", "price", "effects"),
    "bond": ("level", "stress"),
}
_NAMED = {"name": "name", "class": "character_class", "durance": "background"}
_TOUGHNESS = re.compile(r"(?:([0-9]{1,3}) ?(?:/|of|von) ?)?([0-9]{1,3})")
_DICE = re.compile(r"[dw]([0-9]{1,2})[ ,/]+[dw]([0-9]{1,2})[ ,/]+[dw]([0-9]{1,2})", re.IGNORECASE)
_ARMOUR = re.compile(r"\b(?:armou?r|rüstung) \+?[0-9]", re.IGNORECASE)


class SheetBuilder:
    def __init__(self, campaign: Campaign, words: Words, ledger: Ledger, draft: Draft) -> None:
        self._campaign, self._words, self._ledger = campaign, words, ledger
        self._draft, self._sheet = draft, draft.sheet
        # The lists that a table ticks.
        self._ticked = {t.to for t in ledger.things if t.line.mark and "in_table" in t.said}

    def _things(self, *terms: str) -> list[Thing]:
        """Those that the user has moved come first, and then the terms in their order."""
        things = (t for t in self._ledger.things if t.to in terms and not says_nothing(t.text))
        return sorted(things, key=lambda t: (not t.moved.get("by_hand"), terms.index(t.to)))

    def build(self) -> None:
        words, ledger, sheet = self._words, self._ledger, self._sheet
        # Where a sheet has both, its "background" is the story of a life.
        for thing in self._things("class", "durance", "background"):
            self._write_name(thing, _NAMED.get(thing.to, thing.to), thing.text)
        for thing in sorted(self._things("name"), key=lambda thing: "is_title" in thing.said):
            self._name(thing)
        write_traits(words, ledger, self._draft, self._things(*TRAITS))
        counted = [thing for thing in ledger.things if thing.to in NUMBERS | MEASURES]
        write_numbers(self._campaign, words, ledger, self._draft, counted)
        writers = dict.fromkeys(ITEMS, self._items) | dict.fromkeys(
            ["fallout", "resolved"], self._fallouts
        )
        writers |= {"refresh": self._refresh, "toughness": self._toughness, "dice": self._dice}
        for thing in ledger.things:
            if thing.to in (*writers, "aside") and not says_nothing(thing.text):
                writers.get(thing.to, Thing.note)(thing)
        if not sheet.armour and any(_ARMOUR.search(item.name) for item in sheet.items):
            self._draft.warn(_("Some equipment names armour, but the sheet has none. Check it."))

    def _fitted(self, thing: Thing, text: str, most: int) -> str:
        if len(text) > most:
            thing.note()
            message = _("“%(label)s” was too long for its field. The whole text is in the notes.")
            self._draft.warn(message % {"label": shortened(one_line(text), 40)})
        return shortened(text, most)

    def _write_name(self, thing: Thing, field: str, text: str) -> None:
        """Of two values for one field, the first counts."""
        text, before = re.sub(r'^"([^"]*)"$', r"\1", one_line(text)), getattr(self._sheet, field)
        is_prose = len(text) > limits.NAME or (is_sentence(text) and not thing.is_inline)
        is_story = is_prose and not thing.line.to and not thing.moved
        if is_prompt(text) or is_story or (before and name_key(before) != name_key(text)):
            thing.note()
        elif text:
            setattr(self._sheet, field, before or self._fitted(thing, text, limits.NAME))
            thing.result.append(getattr(self._sheet, field))

    def _name(self, thing: Thing) -> None:
        if thing.said.get("is_field"):
            return self._write_name(thing, "name", thing.text)
        name, pronouns = names.name_and_pronouns(thing.text[: 3 * limits.NAME])
        if "is_title" in thing.said and (halves := names.halves(name)):
            name = self._without_class(thing, name, *halves)
        self._write_name(thing, "name", name)
        # A text that is no sheet stays whole.
        thing.is_noted |= bool(thing.line.to) and not thing.said
        if pronouns and not thing.is_noted:
            self._draft.note(_("Pronouns"), pronouns)
        thing.line.dropped = names.caption_in(thing.text[: 3 * limits.NAME])
        return None

    def _without_class(self, thing: Thing, title: str, first: str, second: str) -> str:
        """A book's ready-made character is headed "FERRYWOMAN – Ilse Dawn"."""
        known = name_key(self._sheet.character_class)
        if known:
            return {name_key(first): second, name_key(second): first}.get(known, title)
        is_book = (
            is_shouted(first) and not is_shouted(second) and first.count(" ") <= second.count(" ")
        )
        answer = "first" if is_book else self._ledger.ask("title", thing.line)
        if answer not in ("first", "second"):
            return title
        character_class, name = (first, second) if answer == "first" else (second, first)
        self._write_name(thing, "character_class", natural_case(character_class))
        return name

    def _refresh(self, thing: Thing) -> None:
        whole = f"{self._sheet.refresh_action}\n{thing.text}".strip()
        if is_prompt(thing.text):
            return thing.note()
        self._sheet.refresh_action = self._fitted(thing, whole, limits.DESCRIPTION)
        return thing.result.append(thing.text)

    def _toughness(self, thing: Thing) -> None:
        """The maximum follows from the abilities, so a sheet's own must be the same."""
        found = _TOUGHNESS.fullmatch(thing.text)
        most = most_toughness(self._sheet, self._campaign.base_toughness)
        if not found or int(found[2]) != most or not 0 < int(found[1] or most) <= most:
            return thing.note()
        self._sheet.toughness_lost = most - int(found[1] or most)
        return thing.result.append(f"{most - self._sheet.toughness_lost}/{most}")

    def _dice(self, thing: Thing) -> None:
        found, sheet = _DICE.fullmatch(thing.text), self._sheet
        sides = sorted(map(int, found.groups())) if found else []
        if not sides or not set(sides) <= set(CHARACTER_DIE_SIZES):
            return thing.note()
        sheet.smallest_die, sheet.middle_die, sheet.largest_die = sides
        return thing.result.append(thing.text)

    def _items(self, thing: Thing) -> None:
        is_blank = thing.line.mark is None and "in_table" in thing.said and thing.to in self._ticked
        is_lacking = thing.line.mark is False or is_blank
        if is_lacking and thing.to in ("ability", "mastery") and not thing.moved:
            return thing.note()
        # A table's "no" may mean that one has it, and does not carry it.
        thing.is_noted |= thing.line.mark is False and "in_table" in thing.said
        for values in entries_of(self._words, thing, _FIELDS):
            if is_prompt(values["name"]) or (says_nothing(values["name"]) and values["text"]):
                thing.note()
            elif len(self._sheet.items) >= limits.ITEMS:
                thing.note()
                message = _("The lists on a sheet hold %(limit)s lines. The rest is in the notes.")
                self._draft.warn(message % {"limit": limits.ITEMS})
            elif not says_nothing(values["name"]):
                self._item(thing, values)
        return None

    def _item(self, thing: Thing, values: Values) -> None:
        name, text, kind = one_line(values.pop("name")), values.pop("text"), values.pop("kind")
        if kind == "bond" and "level" not in values:
            levels = {
                term_of("level", each)
                for each in re.findall(r"(?i)\b\w{1,12}(?:[- ]level|ebene)", thing.text)
            }
            values |= {"level": levels.pop()} if len(levels - {""}) == len(levels) == 1 else {}
        text = f"{name}\n{text}".strip() if len(name) > limits.NAME else text
        values |= {"kind": ItemKind.CLASS_ABILITY if kind == "ability" else ItemKind(kind)}
        values |= {
            "name": shortened(name, limits.NAME),
            "description": self._fitted(thing, text, limits.DESCRIPTION),
        }
        item, items = msgspec.convert(values, ItemLine), self._sheet.items
        # A bond may stand in a table of stress, and again under a heading with its story.
        same = (each for each in items if (each.kind, each.name) == (item.kind, item.name))
        earlier = next(same, None) if kind in ("bond", "ability") else None
        if earlier and (not earlier.description or not text):
            for field in values:
                setattr(earlier, field, getattr(item, field) or getattr(earlier, field))
        else:
            items.append(earlier := item)
        thing.made.append(earlier)
        thing.place = "" if thing.result else kind
        thing.result.append(item.name)

    def _fallouts(self, thing: Thing) -> None:
        texts = names_in(thing)
        is_many = len(texts) > 1 and all(text.endswith((")", "]")) for text in texts)
        for text in texts if is_many and len(thing.texts) == 1 else [thing.text]:
            self._fallout(thing, text)

    def _fallout(self, thing: Thing, text: str) -> None:
        """It needs a severity and a track that stand apart: "Minor Blood: …", not "never mind"."""
        phrases = re.split(r"[^\w ]", self._words.with_short_tracks(text))[:50]
        said = [found for each in phrases if (found := detail(self._words, each, "fallout"))]
        values = thing.said | {"resolved": thing.to == "resolved"}
        for field in ("severity", "track", "resolved"):
            if stated := {each[field] for each in said if field in each}:
                values[field] = stated.pop() if len(stated) == 1 else ""
        values |= thing.moved
        if (
            values.get("severity")
            and values.get("track") in list(Track)
            and len(self._sheet.fallout) < MOST_FALLOUT
        ):
            severity, track = Severity(values["severity"]), Track(values["track"])
            line = FalloutLine(severity=severity, track=track, resolved=values["resolved"])
            line.description = self._fitted(thing, text, limits.DESCRIPTION)
            self._sheet.fallout.append(line)
            thing.result += [_("Resolved fallout")] * line.resolved
            thing.result += [
                str(labels.FALLOUT[severity]),
                labels.track_name(self._campaign, track),
            ]
        else:
            thing.note()
            self._draft.warn(
                _(
                    "Fallout that does not name its severity and its track is in the notes. "
                    "The GM can write it on the sheet by hand."
                )
            )
