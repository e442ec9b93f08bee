"""The four abilities and the character dice, as the guide's last step offers them."""

from collections.abc import Container, Mapping
from dataclasses import asdict, dataclass

from campaigns import limits
from rules.toughness import ABILITIES, CHARACTER_DIE_SIZES, CharacterDice, max_toughness
from sheets.library.models import AbilityPoints

_DICE = asdict(CharacterDice())
# The address names them by their ids. Under the API's names, an empty sheet would get them too.
SPREAD_FIELDS = (*(f"points-{name}" for name in ABILITIES), *(f"die-{step}" for step in _DICE))


@dataclass
class Points:
    ability: str
    suggested: int
    chosen: int


class Spread:
    """What the library suggests, unless the address has a number that fits in its place."""

    most = limits.ABILITY
    die_sizes = CHARACTER_DIE_SIZES

    def __init__(self, base: int, granted: AbilityPoints, query: Mapping[str, str]) -> None:
        def chosen(field: str, allowed: Container[int], default: int) -> int:
            typed = query.get(field, "")
            fits = typed.isdecimal() and len(typed) < 5 and int(typed) in allowed
            return int(typed) if fits else default

        suggested = dict.fromkeys(ABILITIES, 0) | granted
        self.abilities = [
            Points(name, points, chosen(f"points-{name}", range(self.most + 1), points))
            for name, points in suggested.items()
        ]
        self.dice = {
            step: chosen(f"die-{step}", self.die_sizes, sides) for step, sides in _DICE.items()
        }
        self.is_suggested = bool(granted)
        self.total = sum(each.chosen for each in self.abilities)
        self.toughness = max_toughness(base, (each.chosen for each in self.abilities))
