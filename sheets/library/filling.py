"""Filling the library with many entries at once: from a pack, the starter pack or a pasted list."""

from pathlib import PurePath
from typing import Any

import msgspec
from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from rest_framework import serializers

from campaigns import limits
from campaigns.access import CAMPAIGN, gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Invalid
from campaigns.inputs import Flag, Input, Many, Name, Number, OptionalName, Text, short_text
from campaigns.models import Campaign, Event
from campaigns.names import name_key
from campaigns.stored.values import one_line
from sheets.library.inputs import WithClass, class_key_of
from sheets.library.merging import Merge
from sheets.library.models import ITEM_KINDS, Kind, LibraryEntry, entries_in
from sheets.library.packs import Pack, PackEntry, cut_to_kind, new_pack, read_pack
from sheets.library.pasted import MOST_PASTED, read_list
from sheets.library.starter import add_starter
from sheets.library.undoing import fill_undoably
from sheets.transfer.actions import FileInput

LONGEST_LIST = 200_000


class ReplacingPart(Input):
    keep = Flag(default=False, help_text="Leave entries that the library already has as they are.")


class PackInput(FileInput, ReplacingPart):
    is_slow = True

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
    help_text = "Corrections, by the place of an entry in the preview, counted from 0."
    return serializers.DictField(child=child, required=False, help_text=help_text)


class PastedListInput(WithClass, ReplacingPart):
    is_slow = True

    text = Text(max_length=LONGEST_LIST, trim_whitespace=False)
    kind = serializers.ChoiceField(Kind.values, help_text="Until a heading names another.")
    pack = OptionalName(help_text="Where it comes from, so that it can be removed as one.")
    names = _corrections(Name())
    texts = _corrections(short_text())
    kinds = _corrections(serializers.ChoiceField(Kind.values))
    skip = Many(Number(0, MOST_PASTED), MOST_PASTED, help_text="The places to leave out.")


def _already_there(campaign: Campaign, entries: list[PackEntry], class_key: str) -> dict[str, str]:
    """By its key in the list, the library's key for each entry that it has. Classes come first."""
    rows = entries_in(campaign).order_by("-pk").values_list("kind", "name", "class_key", "key")
    known = {(kind, name_key(name), of_class): key for kind, name, of_class, key in rows}
    keys: dict[str, str] = {}
    for entry in entries:
        of_class = keys.get(entry.class_key, entry.class_key) or class_key
        identity = entry.kind, name_key(entry.name), of_class if entry.kind == Kind.ABILITY else ""
        if identity in known:
            keys[entry.key] = known[identity]
    return keys


def _corrected(
    entries: list[PackEntry], values: dict[str, Any], there: dict[str, str]
) -> list[PackEntry]:
    """What refers to an entry that is left out refers to the library's own, if that is `there`."""
    kept, instead = [], {}
    for place, entry in enumerate(entries):
        given = {field: values.get(f"{field}s", {}) for field in ("name", "text", "kind")}
        changes = {field: by[str(place)] for field, by in given.items() if str(place) in by}
        entry = msgspec.structs.replace(entry, **changes)
        entry.kind = Kind(entry.kind)
        if place not in values.get("skip", ()):
            kept.append(cut_to_kind(entry))
        elif entry.key in there:
            instead[entry.key] = there[entry.key]
    classes = {entry.key: entry.key for entry in kept if entry.kind == Kind.CLASS} | instead
    items = {entry.key: entry.key for entry in kept if entry.kind in ITEM_KINDS} | instead
    for entry in kept:
        entry.grants.entries = [items[key] for key in entry.grants.entries if key in items]
        entry.class_key = classes.get(entry.class_key, "")
    return kept


def _next_list_name(campaign: Campaign) -> str:
    packs = LibraryEntry.objects.filter(campaign=campaign).order_by().values_list("pack", flat=True)
    taken = set(packs.distinct())
    names = (_("List %(number)s") % {"number": n} for n in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)


def merge_of_list(campaign: Campaign, values: dict[str, Any]) -> Merge:
    """Takes a validated PastedListInput."""
    pasted = read_list(campaign, values["text"], Kind(values["kind"]))
    class_key = class_key_of(campaign, values["class"]) if values.get("class") else ""
    entries = _corrected(pasted, values, _already_there(campaign, pasted, class_key))
    if not entries:
        raise Invalid("text", _("There is nothing to add. Write one thing to a line."))
    for entry in (entry for entry in entries if entry.kind == Kind.ABILITY):
        entry.class_key = entry.class_key or class_key
    pack = new_pack(values.get("pack") or _next_list_name(campaign), entries)
    return Merge(campaign, pack, replace=not values["keep"], field="text")


@action(on=CAMPAIGN, by=gm, takes=PackInput)
def import_pack(play: Play, campaign: Campaign, *, file: Pack, keep: bool) -> Event:
    """Import a pack, all or nothing. An entry that the library already has is replaced."""
    return fill_undoably(play, Merge(campaign, file, replace=not keep))


@action(on=CAMPAIGN, by=gm, takes=StarterInput)
def add_starter_pack(play: Play, campaign: Campaign, *, language: str = "") -> Event:
    """Add what the library lacks of the starter pack."""
    return add_starter(play, language or get_language().partition("-")[0])


@action(on=CAMPAIGN, by=gm, takes=PastedListInput)
def paste_list(play: Play, campaign: Campaign, **values: Any) -> Event:
    """Add the entries of a list, which has one thing to a line or heading."""
    return fill_undoably(play, merge_of_list(campaign, values))
