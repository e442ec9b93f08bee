"""Finds the page that each note became before, and decides what happens to it."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from campaigns.models import Campaign
from campaigns.names import name_key
from sheets.journal.models import Page, Picture
from sheets.vault.converting import without_suffix
from sheets.vault.exported import stems_of
from sheets.vault.models import PageOrigin, digest_of, source_of
from sheets.vault.notes import Note, Vault
from sheets.vault.pictures import NAME_IN_A_KEY
from sheets.vault.warnings import Warnings

CONTENT = ("title", "kind", "text", "gm_text", "picture_version")


@dataclass
class Plan:
    """Notes by their numbers. `pages` has the id of the page of each that has one."""

    pages: dict[int, int] = field(default_factory=dict)
    new: list[int] = field(default_factory=list)
    changed: list[int] = field(default_factory=list)
    # Pages that equal their note, and were made here or have come to equal it by an edit.
    adopted: list[int] = field(default_factory=list)
    warnings: Warnings = field(default_factory=Warnings)


def plan_import(campaign: Campaign, vault: Vault) -> Plan:
    notes = vault.notes
    origins = PageOrigin.objects.filter(page__campaign=campaign).order_by("page")
    rows = list(origins.values_list("page", "path", "content"))
    imported = {page: content for page, _path, content in rows}
    by_path = {path: page for page, path, _content in rows}
    matched = {n: by_path[note.origin] for n, note in enumerate(notes) if note.origin in by_path}
    namesakes = _namesakes(campaign, notes, matched)
    plan, present = Plan(), digests_of(sorted([*matched.values(), *namesakes.values()]))
    for number, page in namesakes.items():
        if _belongs_to(notes[number], page, present[page], imported.get(page)):
            matched[number] = page
    _keep_pictures(campaign, vault, matched)
    for number, note in enumerate(notes):
        if number not in matched:
            plan.new.append(number)
        elif (page := matched[number]) not in present:
            plan.warnings.add(note.path, _("Its page was deleted here, and stays deleted."))
        else:
            plan.pages[number] = page
            if present[page] == note.digest:
                is_known = imported.get(page) in (note.digest, note.marked(note.digest))
                plan.adopted += [] if is_known else [number]
            elif _loses_nothing(note, present[page], imported.get(page)):
                plan.changed.append(number)
            elif note.source == source_of(page, for_gm=False):
                message = _("It is from a player’s download, so its page is kept as it is.")
                plan.warnings.add(note.path, message)
            else:
                plan.warnings.add(note.path, _("Its page was edited here, and is kept as it is."))
    return plan


def _keep_pictures(campaign: Campaign, vault: Vault, matched: dict[int, int]) -> None:
    pictured = Page.objects.filter(campaign=campaign).exclude(picture_version="")
    versions = dict(pictured.values_list("pk", "picture_version"))
    keys = Picture.objects.filter(page__campaign=campaign, in_text=True).values_list("page", "key")
    by_name = {(page, key[:NAME_IN_A_KEY]): key for page, key in keys}
    for number, page in matched.items():
        note = vault.notes[number]
        if note.lacks_picture or note.stand_ins:
            note.picture_version = (
                versions.get(page, "") if note.lacks_picture else note.picture_version
            )
            note.stand_ins = {k: by_name.get((page, k[:NAME_IN_A_KEY]), "") for k in note.stand_ins}
            note.take_digest(vault.texts[number])


def _loses_nothing(note: Note, present: str, imported: str | None) -> bool:
    """The page is as it was exported into this note, or as this same note last left it."""
    return present == note.version or note.marked(present) == imported


def _belongs_to(note: Note, page: int, present: str, imported: str | None) -> bool:
    """In a campaign that was copied or moved the ids are new, so the content counts too."""
    is_made_of = note.source in (source_of(page, for_gm=True), source_of(page, for_gm=False))
    return is_made_of or present == note.digest or _loses_nothing(note, present, imported)


def _namesakes(campaign: Campaign, notes: list[Note], matched: dict[int, int]) -> dict[int, int]:
    """For the other notes of our own export, the page that would get the same file's name."""
    found: dict[int, int] = {}
    if exported := [n for n, note in enumerate(notes) if note.version and n not in matched]:
        titles = Page.objects.filter(campaign=campaign, removed=False).values_list("pk", "title")
        taken = set(matched.values())
        free = {name_key(stem): pk for pk, stem in stems_of(titles).items() if pk not in taken}
        for number in exported:
            stem = without_suffix(notes[number].path.rpartition("/")[2])
            if page := free.pop(name_key(stem), None):
                found[number] = page
    return found


def digests_of(ids: list[int]) -> dict[int, str]:
    """Of those that are not deleted. A few at a time, because the texts can be long."""
    digests: dict[int, str] = {}
    for start in range(0, len(ids), 100):
        pages = Page.objects.filter(pk__in=ids[start : start + 100], removed=False)
        digests |= {pk: digest_of(*texts) for pk, *texts in pages.values_list("pk", *CONTENT)}
    return digests
