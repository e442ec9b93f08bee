"""Adds what earlier releases did not store of links: their bindings, and who typed them."""

from collections.abc import Sequence
from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor

from campaigns.texts.markdown import LINK
from sheets.journal.following import bind_new_characters, bind_new_npcs
from sheets.journal.markup import disguised_links, key_of
from sheets.journal.models import Link, TypedLink
from sheets.models import Character, Npc


def bind_older_notes(**among: int) -> None:
    bind_new_characters(Character.objects.filter(**among))
    bind_new_npcs(Npc.objects.filter(**among))


def note_who_typed(**among: int) -> None:
    """A player's link is theirs as it stands, unless the text has it in a second form too."""
    theirs = Link.objects.filter(writer__isnull=False, seq=None, in_text=True, typed=None, **among)
    for link in theirs.select_related("page", "character").iterator():
        text = getattr(link.page or link.character, link.field, "")
        forms = {each[0] for each in LINK.finditer(text) if key_of(each["title"]) == link.key}
        if link.writer_id and len(forms) == 1 and disguised_links(*forms):
            TypedLink.objects.create(link=link, member_id=link.writer_id, written=forms.pop())


def after_migrating(
    sender: AppConfig, plan: Sequence[tuple[Migration, bool]] = (), **_signal: Any
) -> None:
    """No migration can do this: binding needs today's models, and so all of today's tables."""
    if sender.label == "sheets" and plan:
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            bind_older_notes()
            if any(migration.name.endswith("_masked_links") for migration, _backwards in plan):
                note_who_typed()
