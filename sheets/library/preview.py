"""What a pack or a pasted list would add and replace. Nothing is stored."""

from dataclasses import dataclass, field
from functools import cached_property
from types import SimpleNamespace
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from campaigns.inputs import validated
from campaigns.models import Campaign
from sheets.library.filling import PackInput, PastedListInput, merge_of_list
from sheets.library.merging import Merge, Outcome, Step
from sheets.library.models import entries_in
from sheets.library.packs import PackEntry, holders_in
from sheets.transfer.text.ledger import Ledger
from sheets.transfer.text.places import Question, SourceLine, questions_of, source_lines


class Change(msgspec.Struct):
    before: Any
    after: Any


class PreviewedEntry(msgspec.Struct):
    """`changes` has the fields in which it differs from the library's entry of that name."""

    id: str
    kind: str
    name: str
    text: str
    outcome: Outcome
    changes: dict[str, Change]


class LibraryPreview(msgspec.Struct):
    """`notes` is what a list has for no entry. It goes onto a hidden page of the journal."""

    added: int
    replaced: int
    unchanged: int
    entries: list[PreviewedEntry]
    warnings: list[str]
    notes: str
    source_lines: list[SourceLine]
    questions: list[Question]


@dataclass
class Row:
    """A step for a template. Its entries know the names of those that they refer to."""

    ids: list[str]
    outcome: Outcome
    entry: SimpleNamespace
    stored: SimpleNamespace | None

    @property
    def id(self) -> str:
        return self.ids[0]


@dataclass
class Previewed:
    merge: Merge
    ids: list[list[str]]
    ledger: Ledger = field(default_factory=Ledger)
    warnings: list[str] = field(default_factory=list)
    notes: str = ""

    @cached_property
    def seen(self) -> LibraryPreview:
        merge = self.merge
        entries = [
            PreviewedEntry(
                ids[0], str(s.entry.kind), s.entry.name, s.entry.text, s.outcome, _changes(s)
            )
            for ids, s in zip(self.ids, merge.steps, strict=True)
        ]
        counts = merge.count("added"), merge.count("replaced"), merge.count("unchanged")
        return LibraryPreview(
            *counts,
            entries,
            self.warnings + merge.warnings,
            self.notes,
            source_lines(self.ledger),
            questions_of(self.ledger),
        )

    @cached_property
    def rows(self) -> list[Row]:
        names = dict(entries_in(self.merge.campaign).values_list("key", "name"))
        names |= {step.entry.key: step.entry.name for step in self.merge.steps}
        return [
            Row(
                ids,
                s.outcome,
                _shown(s.entry, names),
                _shown(s.stored, names) if s.stored else None,
            )
            for ids, s in zip(self.ids, self.merge.steps, strict=True)
        ]


def pack_preview(campaign: Campaign, data: object) -> Previewed:
    values = validated(PackInput, data)
    merge = Merge(campaign, values["file"], replace=not values["keep"])
    return Previewed(merge, [[str(place)] for place in range(len(merge.steps))])


def list_preview(campaign: Campaign, data: object) -> Previewed:
    read = PastedListInput.for_target(validated(PastedListInput, data), None, campaign)["read"]
    merge, matches = merge_of_list(campaign, read)
    message = _("What belongs to no entry goes onto a hidden page of the journal.")
    warnings = read.warnings + [message] * bool(read.notes)
    return Previewed(merge, [match.ids for match in matches], read.ledger, warnings, read.notes)


def _changes(step: Step) -> dict[str, Change]:
    if step.stored is None:
        return {}
    before, after = msgspec.to_builtins((step.stored, step.entry))
    fields = (name for name in before | after if before.get(name) != after.get(name))
    return {name: Change(before.get(name), after.get(name)) for name in fields}


def _shown(entry: PackEntry, names: dict[str, str]) -> SimpleNamespace:
    keys = [entry.class_key, *(key for holder in holders_in(entry) for key in holder.entries)]
    named = [SimpleNamespace(id=key, name=names[key]) for key in keys if key in names]
    return SimpleNamespace(**msgspec.structs.asdict(entry), class_id=entry.class_key, named=named)
