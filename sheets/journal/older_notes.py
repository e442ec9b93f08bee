"""Binds the links in notes of which an earlier release stored only the text."""

from collections.abc import Sequence
from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from sheets.journal.following import bind_new_characters, bind_new_npcs
from sheets.models import Character, Npc


def bind_older_notes(**among: int) -> None:
    bind_new_characters(Character.objects.filter(**among))
    bind_new_npcs(Npc.objects.filter(**among))


def after_migrating(sender: AppConfig, plan: Sequence[object] = (), **_signal: Any) -> None:
    """No migration can do this: binding needs today's models, and so all of today's tables."""
    if sender.label == "sheets" and plan:
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            bind_older_notes()
