"""Effects name their skill and their domain, and follow when the campaign's list changes."""

from typing import Any

from django.db.models import QuerySet

from campaigns.actions.traits import Spelling
from sheets.models import Fallout, Item


def respell_effects(rows: QuerySet[Any], spelling: Spelling) -> None:
    kind = spelling.kind
    for row in rows.exclude(effects=[]):
        effects = [effect | {kind: spelling.respell(effect[kind])} for effect in row.effects]
        if effects != row.effects:
            row.effects = effects
            row.save(update_fields=["effects"])


def respell_sheets(spelling: Spelling) -> None:
    for rows in (Item.objects, Fallout.objects):
        respell_effects(rows.filter(character__campaign=spelling.campaign), spelling)
