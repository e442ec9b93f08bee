"""Fits a pasted list or a sheet to the library. A name that it has refers to that entry."""

from collections import defaultdict
from dataclasses import dataclass

import msgspec
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.errors import Invalid
from campaigns.models import Campaign
from campaigns.names import name_key
from sheets.core.rows import ItemLine, ItemRuleValues
from sheets.library.models import (
    ITEM_KINDS,
    MOST_GRANTED,
    Kind,
    LibraryEntry,
    entries_in,
    open_entries_in,
)
from sheets.library.packs import PackEntry, as_exported, as_pack_entry, cut_to_kind
from sheets.library.pasted import Pasted
from sheets.transfer.character.draft import shortened
from sheets.transfer.text.lines import Values
from sheets.transfer.text.words import GEAR

_PLACING = ("class", "track", "severity")


@dataclass
class Match:
    """What the list has `stated` of one thing under these `ids`, and the library's `row` for it."""

    ids: list[str]
    stated: Values
    row: LibraryEntry | None
    key: str


class Matcher:
    def __init__(self, campaign: Campaign, class_key: str) -> None:
        """`class_key` is for the abilities for which the list names no class."""
        self._class_key, rows = class_key, list(entries_in(campaign))
        self._class_keys = {str(row.pk): row.key for row in rows if row.kind == Kind.CLASS}
        self._library_keys = {row.key for row in rows}
        self._rows: dict[tuple[str, str], list[LibraryEntry]] = defaultdict(list)
        for row in rows:
            self._rows[_identity(row.kind, row.name)].append(row)

    def match(self, entries: list[Pasted]) -> list[Match]:
        """A thing that the list names twice, and says nothing else of, comes once."""
        self._alike: dict[tuple[str, str], list[Match]] = defaultdict(list)
        self._matches: dict[Pasted, Match] = {}
        # Classes go first, because an ability is known by its class too.
        for entry in sorted(entries, key=lambda entry: entry.values["kind"] != Kind.CLASS):
            self._matches[entry] = self._match(entry)
        return list({id(self._matches[e]): self._matches[e] for e in entries}.values())

    def _match(self, entry: Pasted) -> Match:
        stated = dict(entry.values)
        if stated["kind"] == Kind.ABILITY and (entry.owner or self._class_key):
            stated["class"] = self._key_of_class(entry.owner)
        alike = self._alike[identity := _identity(stated["kind"], stated["name"])]
        for match in alike:
            is_same = all(match.stated.get(each) == stated.get(each) for each in _PLACING)
            others = stated.keys() - {"name", "kind"}
            if is_same and all(
                match.stated.get(each, stated[each]) == stated[each] for each in others
            ):
                match.ids.append(entry.id)
                match.stated = (
                    stated | match.stated | ({"kind": "weapon"} if "damage" in stated else {})
                )
                return match
        taken = [match.row for match in alike]
        rows = [row for row in self._rows[identity] if row not in taken and _fits(row, stated)]
        row = min(rows, key=lambda row: row.kind != stated["kind"], default=None)
        alike.append(match := Match([entry.id], stated, row, row.key if row else entry.id))
        return match

    def _key_of_class(self, owner: Pasted | str) -> str:
        if isinstance(owner, Pasted):
            # A background's ability is not that of some class, whatever its name.
            return self._matches[owner].key if owner.values["kind"] == Kind.CLASS else ""
        if owner and owner not in self._class_keys:
            raise Invalid("moves", _("That is no class of this library."))
        return self._class_keys.get(owner, self._class_key)

    def pack_entries(self, matches: list[Match]) -> list[PackEntry]:
        """What is stated, laid over what is stored.

        What refers to an entry that is not among these refers to the library's own, if any.
        """
        keys = self._library_keys | {match.key for match in matches}
        pasted, entries = defaultdict(list), []
        for entry, match in self._matches.items():
            pasted[match.key].append(entry)
        # The gear that a hidden class brings along must not give it away.
        hidden = (entry for entry, match in self._matches.items() if match.row and match.row.hidden)
        secret = {self._matches[part].key for entry in hidden for part in entry.parts}
        for match in matches:
            row, stated = match.row, dict(match.stated)
            stored = msgspec.to_builtins(as_exported(row, self._library_keys)) if row else {}
            # "Boat hook" among a class's equipment is the library's weapon.
            stated |= {"name": row.name} if row else {}
            stated |= {"kind": row.kind} if row and "damage" not in stated else {}
            grants, choices = dict(stored.get("grants", {})), []
            for entry in pasted[match.key]:
                grants |= entry.grants
                choices += [[kit[0] for kit in kits.values()] for kits in entry.choices.values()]
                if "entries" in entry.grants:
                    grants["entries"] = self._keys(entry.grants["entries"], keys)
            if choices:
                stated["choices"] = [
                    {"name": _("Your kit"), "entries": self._keys(each, keys)} for each in choices
                ]
            if not row and match.key in secret and stated["kind"] in GEAR:
                stated["hidden"] = True
            values = stored | stated | {"key": match.key, "grants": grants}
            values["class"] = values.get("class") if values.get("class") in keys else ""
            entries.append(cut_to_kind(msgspec.convert(values, PackEntry)))
        return entries

    def _keys(self, entries: list[Pasted], known: set[str]) -> list[str]:
        matches = (self._matches[entry] for entry in entries if entry.values["kind"] in ITEM_KINDS)
        return list(dict.fromkeys(match.key for match in matches if match.key in known))[
            :MOST_GRANTED
        ]


def with_kits(entries: list[Pasted]) -> list[Pasted]:
    """A choice offers single entries, so things that go together become one that gives them."""
    kits = []
    for kit in (
        kit for entry in entries for choice in entry.choices.values() for kit in choice.values()
    ):
        if len(kit) > 1:
            name = shortened(" + ".join(part.values["name"] for part in kit), limits.NAME)
            kits.append(
                Pasted(
                    f"{kit[0].id}-kit",
                    {"kind": "equipment", "name": name},
                    grants={"entries": kit[:]},
                )
            )
            kit[:] = kits[-1:]
    return [*entries, *kits]


def _identity(kind: str, name: str) -> tuple[str, str]:
    return "gear" if kind in GEAR else str(kind), name_key(name)


def _fits(row: LibraryEntry, stated: Values) -> bool:
    """An ability of another class, or fallout of another track, is another thing."""
    if row.kind == Kind.ABILITY:
        return stated.get("class") in (row.class_key, None)
    return all(getattr(row, each) == stated.get(each, getattr(row, each)) for each in _PLACING[1:])


def complete_lines(campaign: Campaign, lines: list[ItemLine]) -> None:
    """A line that a sheet only names gets the text and the rules of the library's entry.

    Its grants are left out, because the sheet states its own numbers.
    """
    entries = open_entries_in(campaign).filter(kind__in=ITEM_KINDS).order_by("-pk")
    known = {_identity(entry.kind, entry.name): entry for entry in entries}
    kinds = {item_kind: kind for kind, item_kind in ITEM_KINDS.items()}
    for line in lines:
        if entry := known.get(_identity(kinds.get(line.kind, ""), line.name)):
            stored = as_pack_entry(entry)
            line.kind, line.description = ITEM_KINDS[entry.kind], entry.text
            for field in ("damage", *ItemRuleValues.__struct_fields__):
                setattr(line, field, getattr(stored, field))
