"""A gang is the NPCs of one skill whose names differ only in a closing number."""

import re
from collections.abc import Iterable

from sheets.core.visibility import SeenNpc
from sheets.models import Npc


def gang_name(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def gang_key(npc: Npc | SeenNpc) -> tuple[str, int]:
    return gang_name(npc.name), npc.skill


def gangs_of(npcs: Iterable[SeenNpc]) -> list[list[SeenNpc]]:
    """In the order of their first members. Most have only that one."""
    gangs: dict[tuple[str, int], list[SeenNpc]] = {}
    for npc in npcs:
        gangs.setdefault(gang_key(npc), []).append(npc)
    return list(gangs.values())


def in_gangs(names: Iterable[str]) -> set[str]:
    """Those that end in a number, and the names of which they are copies."""
    numbered = {name for name in names if gang_name(name) != name}
    return numbered | set(map(gang_name, numbered))
