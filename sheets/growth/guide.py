"""The guided path to a new character. Its address holds every answer, so it survives a reload."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property

from django.utils.http import urlencode

from campaigns.models import Campaign
from campaigns.names import name_key
from sheets.growth.gains import Gains, Granter, Holdings
from sheets.growth.spread import SPREAD_FIELDS, Spread
from sheets.library.models import ITEM_KINDS, Kind, LibraryEntry, open_entries_in
from sheets.models import Item

GUIDED_KINDS = (Kind.CLASS, Kind.BACKGROUND)
_NONE = "none"


@dataclass
class Option:
    """`itself` is the line that the entry becomes, and `gains` all that comes with it."""

    entry: LibraryEntry
    itself: Item | None
    gains: Gains


def option_for(granter: Granter, entry: LibraryEntry, held: Holdings) -> Option:
    gains = granter.gain([entry], deepcopy(held))
    itself = gains.items.pop(0) if entry.kind in ITEM_KINDS and gains.items else None
    return Option(entry, itself, gains)


@dataclass
class Step:
    key: str
    title: str
    entries: list[LibraryEntry]
    chosen: LibraryEntry | None = None
    # The query that asks this step again.
    again: str = ""


class Guide:
    """`step` is the first that has no answer yet. An answer that no longer fits counts as none."""

    def __init__(self, campaign: Campaign, query: Mapping[str, str]) -> None:
        self._campaign, self._granter, self._query = campaign, Granter(campaign), query
        # The numbers of the last step travel through the others, like any answer.
        self.answers = {field: query[field] for field in SPREAD_FIELDS if field in query}
        self.done: list[Step] = []
        self.step: Step | None = None
        every = sorted(open_entries_in(campaign).filter(kind__in=GUIDED_KINDS), key=_by_name)
        for kind in GUIDED_KINDS:
            self._ask(Step(kind.value, str(kind.label), [e for e in every if e.kind == kind]))
        for entry in self.chosen:
            for number, choice in enumerate(entry.offered):
                self._ask(Step(f"{entry.kind}{number}", choice.name, self._open(choice.entries)))
        for step in self.done:
            others = {key: value for key, value in self.answers.items() if key != step.key}
            step.again = urlencode({"name": query.get("name", ""), **others})

    def _open(self, keys: list[str]) -> list[LibraryEntry]:
        things, held = self._granter.things, self._held()
        offered = [things[key] for key in dict.fromkeys(keys) if key in things]
        return [each for each in offered if each not in self.chosen and not held.has_ability(each)]

    def _ask(self, step: Step) -> None:
        if not step.entries:
            return
        answer = self._query.get(step.key)
        step.chosen = next((entry for entry in step.entries if str(entry.pk) == answer), None)
        if answer and (step.chosen or answer == _NONE):
            self.answers[step.key] = answer
            self.done.append(step)
        elif self.step is None:
            self.step = step

    @property
    def chosen(self) -> list[LibraryEntry]:
        return [step.chosen for step in self.done if step.chosen]

    def _held(self) -> Holdings:
        held = Holdings()
        self._granter.gain(self.chosen, held)
        return held

    def options(self) -> list[Option]:
        held, entries = self._held(), self.step.entries if self.step else []
        return [option_for(self._granter, entry, held) for entry in entries]

    @cached_property
    def result(self) -> Gains:
        return self._granter.gain(self.chosen, Holdings())

    def spread(self) -> Spread:
        return Spread(self._campaign.base_toughness, self.result.abilities, self._query)


def _by_name(entry: LibraryEntry) -> str:
    return name_key(entry.name)
