"""NPCs and creatures: armour, toughness and their one severe wound."""

from dataclasses import dataclass

from rules.toughness import Toughness

PRESETS = {"weak": 3, "normal": 6, "tough": 10}
WEAPON_DAMAGE = ("1", "d3", "d6", "d8")


@dataclass(frozen=True)
class NpcHit:
    toughness: Toughness
    caught: int

    @property
    def out(self) -> bool:
        return self.toughness.left == 0


def hit_npc(toughness: Toughness, armour_left: int, amount: int, *, physical: bool) -> NpcHit:
    caught = min(amount, armour_left) if physical else 0
    return NpcHit(toughness.lose(amount - caught), caught)


def wound_threshold(maximum: int) -> int:
    return (maximum + 1) // 2


def wound_is_due(toughness: Toughness) -> bool:
    """For a relevant NPC that has no wound yet."""
    return toughness.left > 0 and toughness.lost >= wound_threshold(toughness.maximum)
