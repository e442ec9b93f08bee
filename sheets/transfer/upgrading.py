"""What a campaign's file of an older format needs beyond the defaults of new fields."""

from collections.abc import Iterable

from sheets.core.rows import NpcRow
from sheets.journal.models import PageRow

KEPT_READY = 12


def ready_the_newest(npcs: Iterable[NpcRow]) -> None:
    """Version 1 showed every prepared NPC on the dashboard. The newest dozen stay there."""
    prepared = [npc for npc in npcs if npc.hidden and not (npc.put_away or npc.removed)]
    for npc in prepared[-KEPT_READY:]:
        npc.ready = True


def keep_showing(pages: Iterable[PageRow], last_seq: int) -> None:
    """Version 2 did not note when a page was shown. It stays until the next scene."""
    for page in pages:
        if page.on_table:
            page.shown_in = last_seq
