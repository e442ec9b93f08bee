"""Filling the library with many entries at once: from a pack, the starter pack or a pasted list."""

from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from rest_framework import serializers

from campaigns import limits
from campaigns.access import CAMPAIGN, gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Invalid
from campaigns.files.textfiles import decode, ensure_no_other_format
from campaigns.inputs import Flag, Input, Many, Name, Number, OptionalName, Text, short_text
from campaigns.models import Campaign, Event
from campaigns.stored.values import one_line
from sheets.library.actions import stop_granting_if_moved
from sheets.library.inputs import WithClass, class_key_of
from sheets.library.matching import Match, Matcher, with_kits
from sheets.library.merging import Merge
from sheets.library.models import Kind, LibraryEntry
from sheets.library.packs import Pack, new_pack, read_pack
from sheets.library.pasted import MOST_PASTED, ListReader, Pasted
from sheets.library.starter import add_starter
from sheets.library.undoing import fill_undoably
from sheets.transfer.actions import FileInput
from sheets.transfer.character.inputs import FILE_ERRORS
from sheets.transfer.overflow import keep_in_journal
from sheets.transfer.text.ledger import Ledger, as_written
from sheets.transfer.text.places import Decisions, ledger_for, open_questions


class PackInput(FileInput):
    is_slow = True

    keep = Flag(default=False, help_text="Leave entries that the library already has as they are.")

    def validate_file(self, file: Any) -> Pack:
        pack = read_pack(file.read())
        pack.name = pack.name or one_line(PurePath(file.name).stem)[: limits.NAME]
        return pack


class StarterInput(Input):
    language = serializers.ChoiceField(
        [code for code, _name in settings.LANGUAGES],
        required=False,
        help_text="Left out, it is that of the request.",
    )


def _corrections(child: serializers.Field) -> serializers.DictField:
    help_text = "Corrections, by the `id` of an entry in the preview, or its place counted from 0."
    return serializers.DictField(child=child, required=False, help_text=help_text)


@dataclass
class ReadList:
    """A list as it was read and corrected. The library has not been looked at yet."""

    ledger: Ledger
    entries: list[Pasted]
    notes: str
    warnings: list[str]
    values: dict[str, Any]


class PastedListInput(WithClass, Decisions):
    is_slow = True

    text = Text(max_length=limits.IMPORTED_TEXT, trim_whitespace=False, required=False)
    file = serializers.FileField(
        required=False, error_messages=FILE_ERRORS, help_text="Text or CSV, in place of `text`."
    )
    kind = serializers.ChoiceField(Kind.values, help_text="Until a heading names another.")
    pack = OptionalName(help_text="Where it comes from, so that it can be removed as one.")
    names = _corrections(Name())
    texts = _corrections(short_text())
    kinds = _corrections(serializers.ChoiceField(Kind.values))
    skip = Many(Number(0, MOST_PASTED), MOST_PASTED, help_text="The places to leave out.")
    replace = Many(
        Text(max_length=50), MOST_PASTED, help_text="The ids of those that replace the library's."
    )
    keep = Flag(default=True, help_text="If false, every entry replaces the library's.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("file" in attrs) == ("text" in attrs):
            raise Invalid("text", _("Paste a list, or choose a file."))
        return attrs

    @staticmethod
    def for_target(values: dict[str, Any], viewer: object, campaign: Campaign) -> dict[str, Any]:
        text, warnings = values.get("text", ""), []
        if file := values.get("file"):
            # No character takes more than four bytes.
            content = file.read(4 * limits.IMPORTED_TEXT + 8)
            advice = _("Copy its text, and paste that.")
            ensure_no_other_format(content, field="file", advice=advice)
            decoded = decode(content, field="file")
            text, warnings = decoded.text, decoded.warnings
        ledger = ledger_for(values)
        read = ListReader(campaign, text, values["kind"], ledger, values.get("pack", ""))
        values["pack"] = read.source
        return {
            "read": ReadList(
                ledger,
                with_kits(read.entries),
                read.notes,
                warnings + open_questions(ledger),
                values,
            )
        }


def _next_list_name(campaign: Campaign) -> str:
    packs = LibraryEntry.objects.filter(campaign=campaign).order_by().values_list("pack", flat=True)
    taken = set(packs.distinct())
    names = (_("List %(number)s") % {"number": n} for n in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)


def merge_of_list(campaign: Campaign, read: ReadList) -> tuple[Merge, list[Match]]:
    """With a Match for each of its steps."""
    values = read.values
    class_key = class_key_of(campaign, values["class"]) if values.get("class") else ""
    matcher = Matcher(campaign, class_key)
    places = {id: at for at, match in enumerate(matcher.match(read.entries)) for id in match.ids}
    for entry in read.entries:
        for field in ("name", "text", "kind"):
            given = values.get(f"{field}s", {})
            for key in given.keys() & {entry.id, str(places[entry.id])}:
                entry.values[field] = given[key]
    skipped = {id for id, place in places.items() if place in values.get("skip", ())}
    matches = [match for match in matcher.match(read.entries) if match.ids[0] not in skipped]
    pack = new_pack(values["pack"] or _next_list_name(campaign), matcher.pack_entries(matches))
    chosen = {match.key for match in matches if match.ids[0] in values.get("replace", ())}
    merge = Merge(campaign, pack, replace=chosen if values["keep"] else True, field="text")
    steps = zip(matches, merge.steps, strict=True)
    _note_unused(
        read, {id for m, s in steps if s.stored and s.outcome != "replaced" for id in m.ids}
    )
    return merge, matches


def _note_unused(read: ReadList, ids: set[str]) -> None:
    """What the list says of entries that stay as they are."""
    unused = []
    for thing in read.ledger.things:
        made = thing.made or (thing.owner.made if thing.owner and thing.result else [])
        if not thing.is_noted and any(entry.id in ids for entry in made):
            thing.note()
            unused.append(thing)
    read.notes = f"{read.notes}\n\n{as_written(unused)}".strip()


@action(on=CAMPAIGN, by=gm, takes=PackInput)
def import_pack(play: Play, campaign: Campaign, *, file: Pack, keep: bool) -> Event:
    """Import a pack, all or nothing. An entry that the library already has is replaced."""
    return fill_undoably(play, Merge(campaign, file, replace=not keep))


@action(on=CAMPAIGN, by=gm, takes=StarterInput)
def add_starter_pack(play: Play, campaign: Campaign, *, language: str = "") -> Event:
    """Add what the library lacks of the starter pack."""
    return add_starter(play, language or get_language().partition("-")[0])


@action(on=CAMPAIGN, by=gm, takes=PastedListInput)
def paste_list(play: Play, campaign: Campaign, *, read: ReadList) -> Event:
    """Add the entries of a list. Those that the library has are replaced only if you say so."""
    merge, matches = merge_of_list(campaign, read)
    if not matches:
        raise Invalid("text", _("There is nothing to add. Write one thing to a line."))
    keep_in_journal(play, merge.name, read.notes)
    event = fill_undoably(play, merge)
    for step in merge.steps:
        if step.stored and step.outcome == "replaced":
            stop_granting_if_moved(play, step.stored, step.entry)
    return event
