"""Grants and effects name skills and domains, and follow when the campaign's list changes."""

from campaigns.actions.traits import Spelling
from sheets.characters.spelling import respell_effects
from sheets.library.models import LibraryEntry


def respell_library(spelling: Spelling) -> None:
    entries, field = LibraryEntry.objects.filter(campaign=spelling.campaign), f"{spelling.kind}s"
    respell_effects(entries, spelling)
    for entry in entries.filter(grants__has_key=field):
        names = [spelling.respell(name) for name in entry.grants[field]]
        if names != entry.grants[field]:
            entry.grants[field] = names
            entry.save(update_fields=["grants"])
