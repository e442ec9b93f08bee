"""Toughness, severe wounds and their healing."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from rules.settings import DEFAULTS, OutAt, Settings, WoundAt

ABILITIES = ("endurance", "strength", "resilience", "willpower")
WOUND_PLACES = 4
CHARACTER_DIE_SIZES = (4, 6, 8, 10, 12, 20)


def ability_bonus(points: int) -> int:
    return points // 2


def max_toughness(base: int, abilities: Iterable[int]) -> int:
    return base + sum(map(ability_bonus, abilities))


class Malus(StrEnum):
    """A wound's steps of healing, each named for the character die that it subtracts."""

    LARGEST = "largest"
    MIDDLE = "middle"
    SMALLEST = "smallest"
    NONE = "none"

    @property
    def treated(self) -> "Malus":
        steps = list(Malus)
        return steps[min(steps.index(self) + 1, len(steps) - 1)]


def may_treat(malus: Malus, *, regenerated_since_treatment: bool) -> bool:
    """The first step may come at any time, and each further one needs a regeneration."""
    if malus is Malus.NONE:
        return False
    return malus is Malus.LARGEST or regenerated_since_treatment


@dataclass(frozen=True)
class CharacterDice:
    smallest: int = 4
    middle: int = 6
    largest: int = 8

    @property
    def in_order(self) -> bool:
        return self.smallest <= self.middle <= self.largest

    def sides(self, malus: Malus) -> int | None:
        return None if malus is Malus.NONE else int(getattr(self, malus))


@dataclass(frozen=True)
class Toughness:
    maximum: int
    lost: int = 0

    @property
    def left(self) -> int:
        return self.maximum - self.lost

    def lose(self, amount: int) -> Self:
        return replace(self, lost=min(self.maximum, self.lost + amount))

    def regain(self, amount: int) -> Self:
        return replace(self, lost=max(0, self.lost - amount))

    def resize(self, maximum: int) -> Self:
        """Crossed-off points stay crossed off, but an edit never takes the last one."""
        most_lost = maximum - 1 if self.left else maximum
        return replace(self, maximum=maximum, lost=min(self.lost, most_lost))


@dataclass(frozen=True)
class DamageTaken:
    toughness: Toughness
    wounded: bool = False
    out: bool = False


def suffer_damage(
    toughness: Toughness, wounds: int, amount: int, settings: Settings = DEFAULTS
) -> DamageTaken:
    """Cross off toughness. Emptying it is one wound, and the rest of the damage lapses."""
    overflow = settings.wound_at is WoundAt.OVERFLOW
    wound_due = amount > toughness.left if overflow else amount >= toughness.left
    if wounds >= WOUND_PLACES and (wound_due or settings.out_at is OutAt.ANY_DAMAGE):
        return DamageTaken(toughness.lose(toughness.maximum), out=True)
    if wound_due:
        return DamageTaken(Toughness(toughness.maximum), wounded=True)
    return DamageTaken(toughness.lose(amount))
