"""A board that is ready to be stored, once the pages of its import are."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _


@dataclass(frozen=True)
class Wanted:
    """What a card names, although it is not in the upload. `path` is that of its file."""

    path: str
    title: str
    is_character: bool = False


@dataclass(frozen=True)
class Card:
    """`thing` is the number of a note, if the upload has one for it."""

    thing: int | Wanted
    x: float
    y: float


@dataclass(frozen=True)
class Thread:
    """Between two cards, by their ids. Its label may be empty."""

    start: str
    end: str
    label: str

    @property
    def wording(self) -> str:
        """What its relation is called."""
        return self.label or _("related to")


@dataclass
class BoardDraft:
    """`path` is that of its canvas, and `number` that of its own note."""

    path: str
    number: int
    cards: dict[str, Card] = field(default_factory=dict)
    threads: list[Thread] = field(default_factory=list)
