"""Fits a pack to a campaign, finds what it adds and replaces, and stores that."""

from collections import defaultdict, deque
from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import cache
from typing import Literal

import msgspec
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.errors import Invalid
from campaigns.models import Campaign, TraitKind
from campaigns.names import name_key
from campaigns.stored import ensure_room_for
from sheets.library.models import ITEM_KINDS, Kind, LibraryEntry, new_key
from sheets.library.packs import Pack, PackEntry, as_exported, as_pack_entry, holders_in
from sheets.transfer.text.words import match_trait

_BATCH = 500
_MOST_WARNINGS = 20
_COLUMNS = [field for field in PackEntry.__struct_fields__ if field != "key"]

Outcome = Literal["added", "replaced", "unchanged"]
Speller = Callable[[TraitKind, str], str]


@dataclass
class Step:
    """`row` is the stored entry that `entry` meets, which may be a deleted one.

    `stored` is that row as a pack would have it, if it is there and differs.
    """

    entry: PackEntry
    row: LibraryEntry | None = None
    outcome: Outcome = "added"
    stored: PackEntry | None = None


def _is_lasting(key: str) -> bool:
    """A key with a slash names one entry everywhere. Any other counts only within its file."""
    return "/" in key


def _identity(entry: PackEntry | LibraryEntry) -> tuple[str, ...]:
    return str(entry.kind), name_key(entry.name), entry.class_key, entry.track, entry.severity


class Merge:
    """Changes the pack's entries in place. Nothing is stored before `store`."""

    def __init__(
        self,
        campaign: Campaign,
        pack: Pack,
        *,
        replace: bool | Container[str] = True,
        field: str = "file",
    ) -> None:
        """`replace` says whether stored entries give way, or has the keys of those that do."""
        self.campaign, self.name, self._field = campaign, pack.name, field
        distinct = {msgspec.json.encode(entry): entry for entry in pack.entries}
        self.steps = [Step(entry) for entry in distinct.values()]
        self._rows = {row.key: row for row in LibraryEntry.objects.filter(campaign=campaign)}
        self._present = [row for row in self._rows.values() if not row.removed]
        gone = (row for row in self._rows.values() if row.removed)
        self._once_hidden = {(row.kind, name_key(row.name)) for row in gone if row.hidden}
        self._lacking: dict[str, None] = {}
        self._targets = self._possible_targets()
        self._meet_rows()
        self._keys = {each.key for each in self._present} | {each.key for each in distinct.values()}
        spelled = cache(self._speller())
        for step in self.steps:
            self._fit(step.entry, spelled)
            step.outcome = self._outcome(
                step, replace if isinstance(replace, bool) else step.entry.key in replace
            )
        ensure_room_for(LibraryEntry, campaign, adding=self.count("added"))

    def count(self, outcome: Outcome) -> int:
        return sum(step.outcome == outcome for step in self.steps)

    @property
    def returning(self) -> list[LibraryEntry]:
        """The deleted entries that it brings back."""
        return [step.row for step in self.steps if step.row and step.row.removed]

    @property
    def warnings(self) -> list[str]:
        message = _("“%(name)s” is not on this campaign’s lists. It counts once you add it there.")
        return [message % {"name": name} for name in list(self._lacking)[:_MOST_WARNINGS]]

    def _possible_targets(self) -> dict[tuple[bool, str], PackEntry | LibraryEntry]:
        """By whether it is a class, and a key or a name. Keys beat names, the pack the library."""
        every: list[PackEntry | LibraryEntry] = [step.entry for step in self.steps]
        every += self._present
        targets: dict[tuple[bool, str], PackEntry | LibraryEntry] = {}
        for by_key in (True, False):
            for each in every:
                if each.kind == Kind.CLASS or each.kind in ITEM_KINDS:
                    word = each.key if by_key else name_key(each.name)
                    targets.setdefault((each.kind == Kind.CLASS, word), each)
        return targets

    def _key_for(self, entry: PackEntry, word: str, *, is_class: bool = False) -> str:
        found = self._targets.get((is_class, word)) or self._targets.get((is_class, name_key(word)))
        if not word or found is None:
            message = _("“%(name)s” refers to “%(other)s”, which is not there or does not fit.")
            raise Invalid(self._field, message % {"name": entry.name, "other": word})
        return found.key

    def _meet_rows(self) -> None:
        """Give each entry its key in this library."""
        taken = {step.entry.key for step in self.steps if _is_lasting(step.entry.key)}
        alike: dict[tuple[str, ...], deque[LibraryEntry]] = defaultdict(deque)
        for row in (row for row in self._present if row.key not in taken):
            alike[_identity(row)].append(row)
        # Classes go first, because an ability is known by its class too.
        for step in sorted(self.steps, key=lambda step: step.entry.kind != Kind.CLASS):
            entry = step.entry
            if entry.class_key:
                entry.class_key = self._key_for(entry, entry.class_key, is_class=True)
            keyed = self._rows.get(entry.key) if _is_lasting(entry.key) else None
            if keyed and keyed.kind != entry.kind:
                keyed, entry.key = None, ""
            namesakes = alike[_identity(entry)]
            prefers_name = namesakes and (keyed is None or keyed.removed)
            step.row = namesakes.popleft() if prefers_name else keyed
            if step.row:
                entry.key = step.row.key
            elif not _is_lasting(entry.key):
                entry.key = new_key()

    def _speller(self) -> Speller:
        traits = list(self.campaign.traits.all())

        def spelled(kind: TraitKind, name: str) -> str:
            trait = match_trait(traits, kind, name) if name else None
            if name and not trait:
                self._lacking[name] = None
            return trait.name if trait else name

        return spelled

    def _fit(self, entry: PackEntry, spelled: Speller) -> None:
        grants = entry.grants
        grants.skills = [spelled(TraitKind.SKILL, name) for name in grants.skills]
        grants.domains = [spelled(TraitKind.DOMAIN, name) for name in grants.domains]
        for effect in entry.effects:
            effect.skill = spelled(TraitKind.SKILL, effect.skill)
            effect.domain = spelled(TraitKind.DOMAIN, effect.domain)
        for holder in holders_in(entry):
            keys = (self._key_for(entry, word) for word in holder.entries)
            holder.entries = [key for key in dict.fromkeys(keys) if key != entry.key]

    def _outcome(self, step: Step, replace: bool) -> Outcome:
        """An import never shows the players what the GM has hidden, even if that was deleted."""
        entry, row = step.entry, step.row
        if row is None:
            entry.hidden |= (entry.kind, name_key(entry.name)) in self._once_hidden
            return "added"
        stored = as_exported(row, self._keys)
        entry.hidden |= stored.hidden
        if not row.removed:
            step.stored = stored if stored != entry else None
            return "replaced" if replace and step.stored else "unchanged"
        # The same key from another pack, such as a translation, is not the one that was edited.
        if not replace and row.pack == self.name:
            step.entry = as_pack_entry(row)
        return "added"

    def store(self) -> None:
        rows = []
        for step in (step for step in self.steps if step.outcome != "unchanged"):
            is_new = step.outcome == "added"
            values = {name: msgspec.to_builtins(getattr(step.entry, name)) for name in _COLUMNS}
            values["pack"] = self.name[: limits.NAME] if is_new or not step.row else step.row.pack
            rows.append(LibraryEntry(campaign=self.campaign, key=step.entry.key, **values))
        LibraryEntry.objects.bulk_create(
            rows,
            batch_size=_BATCH,
            update_conflicts=True,
            unique_fields=["campaign", "key"],
            update_fields=[*_COLUMNS, "pack", "removed"],
        )
