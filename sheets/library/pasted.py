"""Makes entries of a pasted list. What fits no field stays in a text, or is noted."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import chain

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.errors import Invalid
from campaigns.inputs import is_visible
from campaigns.models import Campaign
from campaigns.names import name_key
from campaigns.stored.values import one_line
from rules.toughness import ABILITIES
from sheets.core import labels
from sheets.library.models import FIELDS_OF, MOST_CHOICES, MOST_GRANTED, entries_in
from sheets.library.sorting import ListSorter
from sheets.library.titles import COUNTED, GRANTS, OWNERS
from sheets.transfer.character.draft import shortened
from sheets.transfer.text.cutting import lines_of
from sheets.transfer.text.entries import Entry, entries_of, names_in
from sheets.transfer.text.ledger import Ledger, Thing, as_written
from sheets.transfer.text.lines import Line, Values, masked, split
from sheets.transfer.text.numbers import counts_of
from sheets.transfer.text.traits import traits_in
from sheets.transfer.text.words import GEAR, TRACKS, TRAITS, Words, says_nothing, term_of

MOST_PASTED = 500

_OR = "(?i)^(?:either|entweder) |(?: or| oder) "
# The details that each kind can hold. Gear gives its armour as a grant.
_MORE = {"ability": ["class"], "weapon": ["armour"], "equipment": ["armour"]}
_FIELDS = {
    kind: {*fields, *_MORE.get(kind, ()), "kind", "source"} for kind, fields in FIELDS_OF.items()
}


@dataclass(eq=False)
class Pasted:
    """`values` has only what the list states. `id` is that of its line, and a number.

    Its class, its grants and its choices hold other Pasted, until they are all given keys.
    """

    id: str
    values: Values
    owner: "Pasted | str" = ""
    grants: Values = field(default_factory=dict)
    choices: dict[str, dict[str, list["Pasted"]]] = field(default_factory=dict)

    @property
    def parts(self) -> list["Pasted"]:
        """All that it grants or offers, also within a kit."""
        offered = (each for kits in self.choices.values() for kit in kits.values() for each in kit)
        given = [*self.grants.get("entries", ()), *offered]
        return [each for part in given for each in (part, *part.parts)]

    def add_text(self, text: str) -> bool:
        whole = f"{self.values.get('text', '')}\n{text}".strip()
        if fits := len(whole) <= limits.DESCRIPTION:
            self.values["text"] = whole
        return fits


class ListReader:
    """`notes` is what belongs to no entry, or what its entry has no room for."""

    def __init__(
        self, campaign: Campaign, text: str, kind: str, ledger: Ledger, source: str
    ) -> None:
        self._campaign, self._ledger = campaign, ledger
        self._words = Words(campaign.track_names, campaign.traits.all())
        self.entries: list[Pasted] = []
        gear = entries_in(campaign).filter(kind__in=GEAR).values_list("name", flat=True)
        self._gear = set(map(name_key, gear))
        ledger.lines = lines_of(self._words, text, is_list=True)
        ListSorter(self._words, ledger, kind).sort()
        things = [thing for thing in ledger.things if not says_nothing(thing.text)]
        self._owners: dict[str, Pasted] = {}
        # A line can be moved to a class that comes later.
        for thing in (thing for thing in things if thing.to in OWNERS):
            thing.to = "class" if thing.to == "class" else "background"
            self._add_entries(thing)
        for thing in things:
            self._build(thing)
        order = {line.id: at for at, line in enumerate(ledger.lines)}
        self.entries.sort(
            key=lambda e: (order[e.id.partition("-")[0]], e.values["kind"] != "class")
        )
        self.source = source
        self.notes = self._settle()

    def _owner_of(self, thing: Thing) -> Pasted | None:
        return self._owners.get(
            thing.moved.get("class") or (thing.owner.line.id if thing.owner else "")
        )

    def _build(self, thing: Thing) -> None:
        owner = self._owner_of(thing)
        if thing.to in _FIELDS.keys() - OWNERS:
            self._add_entries(thing)
        elif owner and thing.to == "text" and owner.add_text(thing.text):
            thing.result.append(thing.text)
        elif owner and thing.to in GRANTS:
            self._grant(thing, owner.grants)
        elif thing.to in GRANTS | {"text", "name"}:
            thing.note()

    def _add_entries(self, thing: Thing) -> None:
        owner, said = self._owner_of(thing), thing.said
        texts, is_choice = self._gear_in(thing) if owner and thing.to in GEAR else ([], False)
        found = [
            Entry(self._words, thing.to, _FIELDS).read(text, thing.line.lead) for text in texts
        ]
        found = found or list(entries_of(self._words, thing, _FIELDS))
        said = {"choice": thing.line.id, "kit": ""} if is_choice else said
        for values in chain.from_iterable(map(self._for_each_track, found)):
            entry = self._add(thing, values)
            if entry.values["kind"] == "ability":
                entry.owner = owner or thing.moved.get("class") or self._named_class(thing, values)
            if thing.to in OWNERS:
                self._owners[thing.line.id] = entry
                self._grant_from_text(entry)
            elif (
                owner
                and "choice" in said
                and len(owner.choices) < MOST_CHOICES + (said["choice"] in owner.choices)
            ):
                kits = owner.choices.setdefault(said["choice"], defaultdict(list))
                kits[said["kit"] or entry.id].append(entry)
            elif (
                owner
                and entry.values["kind"] in GEAR | {"ability"}
                and not entry.values.get("tier")
            ):
                owner.grants.setdefault("entries", []).append(entry)

    def _gear_in(self, thing: Thing) -> tuple[list[str], bool]:
        """The things that one line of a class's gear names, and whether they are a choice."""
        if len(thing.texts) > 1:
            return [], False
        options = [each.strip(",") for each in split(thing.text, _OR)]
        if len(options) > 1 and all(masked(each).count(" ") < 5 for each in options):
            return [self._bare(each) or each for each in options], True
        parts = [
            [self._bare(part) for part in split(name, " and | und ")] for name in names_in(thing)
        ]
        pairs = zip(names_in(thing), parts, strict=True)
        return [each for name, known in pairs for each in (known if all(known) else [name])], False

    def _bare(self, text: str) -> str:
        """The library's "Boat hook" for "a boat hook", or nothing."""
        article, _space, rest = text.partition(" ")
        names = (text, rest if term_of("small", article) else "")
        return next((name for name in names if name_key(name) in self._gear), "")

    def _grant_from_text(self, entry: Pasted) -> None:
        """A list of backgrounds says "ACOLYTE: +2 Mind, Religion. You swept a temple."."""
        found = re.match(
            r"(?s)(?:Bonus: |\()?([^.()\n]{1,200})\)?\.?\s*(.*)", entry.values.get("text", "")
        )
        parts = split(found[1]) if found else []
        traits = {part: kind for part in parts if (kind := self._words.trait_kind(part))}
        numbers = [part for part in parts if part not in traits]
        if found and len(parts) <= MOST_GRANTED and all("+" in each for each in numbers):
            granted = Thing("slots", [Line("", "")], [", ".join(numbers)])
            grants: Values = {}
            self._grant_boxes(granted, grants)
            if not granted.is_noted:
                for name, kind in traits.items():
                    grants.setdefault(f"{kind}s", []).append(name)
                entry.grants, entry.values["text"] = grants, found[2]

    def _for_each_track(self, values: Values) -> list[Values]:
        """An entry has one track, so the fallout of "[Blood/Mind]" becomes two."""
        found = re.match(r"(?s)[(\[](.{1,100}?)[)\]] ?(.*)", values["text"])
        tracks = (
            {self._words.meaning(name) for name in split(found[1], "[,/]| or | oder ")}
            if found
            else set()
        )
        if not found or values["kind"] != "fallout" or not set() < tracks <= TRACKS:
            return [values]
        return [values | {"track": track, "text": found[2]} for track in sorted(tracks)]

    def _named_class(self, thing: Thing, values: Values) -> Pasted | str:
        """That of a column "Class". The library's own is meant, if it has one of that name."""
        if not (name := values.get("class")):
            return ""
        if name not in self._owners:
            self._owners[name] = self._add(thing, {"kind": "class", "name": name, "text": ""})
            thing.made.reverse()
        return self._owners[name]

    def _add(self, thing: Thing, values: Values) -> Pasted:
        if len(self.entries) >= MOST_PASTED:
            message = _("One list holds at most %(limit)s things. Paste it in parts.")
            raise Invalid("text", message % {"limit": MOST_PASTED})
        known = {"name", "text", *_FIELDS[values["kind"]]} - {"class"}
        values = {
            key: value for key, value in (thing.said | values | thing.moved).items() if key in known
        }
        name, text = one_line(values["name"]), values.pop("text")
        if len(name) > limits.NAME:
            name, text = shortened(name, limits.NAME), f"{name}\n{text}".strip()
        values["name"] = name if is_visible(name) else "?"
        values |= {"tier": ""} if values.get("tier") == "core" else {}
        entry = Pasted(f"{thing.line.id}-{len(thing.made)}", values)
        if text and not entry.add_text(text):
            entry.add_text(shortened(text, limits.DESCRIPTION))
            thing.note()
        if values["kind"] in GEAR and "armour" in values:
            entry.grants["armour"] = values.pop("armour")
        self.entries.append(entry)
        thing.made.append(entry)
        thing.result.append(name)
        thing.place = values["kind"] if len(thing.made) == 1 else ""
        return entry

    def _grant(self, thing: Thing, grants: Values) -> None:
        if thing.to in TRAITS:
            for each in traits_in(self._words, thing):
                thing.is_noted |= each.is_starred or each.is_mastered or bool(thing.line.dropped)
                if each.mark is not False:
                    _append(thing, grants, f"{each.kind}s", each.name)
        elif thing.to in COUNTED:
            self._grant_boxes(thing, grants)
        elif thing.to == "refresh":
            whole = f"{grants.get('refresh', '')}\n{thing.text}".strip()
            grants["refresh"] = shortened(whole, limits.DESCRIPTION)
            thing.is_noted |= len(whole) > limits.DESCRIPTION
            thing.result.append(thing.text)
        else:
            for name in names_in(thing) if len(thing.texts) == 1 else [thing.text]:
                _append(
                    thing, grants, "bonds" if thing.to == "bond" else "masteries", one_line(name)
                )

    def _grant_boxes(self, thing: Thing, grants: Values) -> None:
        counts, is_whole = counts_of(self._words, thing)
        thing.is_noted |= not is_whole or bool(thing.line.dropped)
        thing.place = "numbers" if any(each.subject in ABILITIES for each in counts) else "slots"
        for count in counts:
            number, subject, most = count.number, count.subject, limits.BOXES
            if subject in TRACKS:
                held = grants.setdefault("free_slots", {})
                name = labels.track_name(self._campaign, subject)
            elif subject in ABILITIES:
                held = grants.setdefault("abilities", {})
                name, most = str(labels.ABILITY[subject]), limits.ABILITY
            else:
                held, name = grants, _("Armour")
            if (
                subject not in {*TRACKS, *ABILITIES, "armour"}
                or count.measure == "stress"
                or number is None
                or number > most
                or held.setdefault(subject, number) != number
            ):
                thing.note()
            else:
                thing.result.append(f"{name} +{number}")

    def _settle(self) -> str:
        # A column "Source" names the list, if all its cells agree.
        sources = {
            entry: entry.values.pop("source") for entry in self.entries if "source" in entry.values
        }
        if not self.source and len({*sources.values()}) == 1:
            self.source = shortened(next(iter(sources.values())), limits.NAME)
        for entry, source in sources.items():
            if source != self.source:
                entry.add_text(f"{_('Source')}: {source}")
        result = [
            [e.values, {k: v for k, v in e.grants.items() if k != "entries"}] for e in self.entries
        ]
        rest = []
        for thing in self._ledger.settle(self._words, [result, self.source]):
            # A comment must not reach the players through a class's text.
            is_apart = (
                thing.made or thing.moved.get("by_hand") or thing.line.to in ("notes", "secret")
            )
            owner = None if is_apart else self._owner_of(thing)
            label = f"{thing.title}: " if thing.is_inline and thing.title else ""
            text = as_written([thing]) if thing.to == "heading" else label + thing.text
            if owner and owner.add_text(text.lstrip("# ")):
                thing.is_noted = False
                thing.place = thing.place if thing.result else "text"
                thing.result.append(_("also in the class’s text") if thing.result else thing.text)
            else:
                rest.append(thing)
        return as_written(rest)


def _append(thing: Thing, grants: Values, field: str, name: str) -> None:
    names = grants.setdefault(field, [])
    thing.is_noted |= len(name) > limits.NAME or len(names) >= MOST_GRANTED
    if len(names) < MOST_GRANTED and is_visible(name):
        names.append(shortened(name, limits.NAME))
        thing.result.append(names[-1])
