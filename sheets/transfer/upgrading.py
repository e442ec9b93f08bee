"""What a campaign's file of an older format needs beyond the defaults of new fields."""

from collections.abc import Iterable

from sheets.core.rows import NpcRow

KEPT_READY = 12


def ready_the_newest(npcs: Iterable[NpcRow]) -> None:
    """Version 1 showed every prepared NPC on the dashboard. The newest dozen stay there."""
    prepared = [npc for npc in npcs if npc.hidden and not (npc.put_away or npc.removed)]
    for npc in prepared[-KEPT_READY:]:
        npc.ready = True
