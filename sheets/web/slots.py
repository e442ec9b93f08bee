"""Places in a template, marked `{% slot "name" %}`, where other features add their own markup."""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from sheets.web.panels import Context, PanelContext


@dataclass(frozen=True)
class Filling:
    """Its template sees what the slot's template sees, and its own `context`."""

    template: str
    context: Callable[[PanelContext], Context] | None
    order: int


FILLINGS: dict[str, list[Filling]] = defaultdict(list)
# By a panel's name, the subjects that outdate it through its fillings.
FILLINGS_FOLLOW: dict[str, set[str]] = defaultdict(set)


def fill_slot(
    slot: str,
    template: str,
    context: Callable[[PanelContext], Context] | None = None,
    *,
    follows: tuple[str, ...] = (),
    order: int = 0,
) -> None:
    """A slot inside a panel is named `panel.place`, and `follows` then outdates that panel.

    Fillings stand by their `order`, and then in that of their features.
    """
    insort(FILLINGS[slot], Filling(template, context, order), key=lambda filling: filling.order)
    FILLINGS_FOLLOW[slot.partition(".")[0]].update(follows)
