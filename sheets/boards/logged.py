"""What a reveal says in the log and in a recap. It is looked up for each reader."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaigns.access import Viewer
from sheets.boards.models import Thing, pins_of, relations_of
from sheets.journal.destinations import title_of
from sheets.web.updates import ids_in


@dataclass(frozen=True)
class Revealed:
    """A thing and its board, or the two ends of a relation."""

    first: Thing
    second: Thing
    label: str = ""

    @property
    def pattern(self) -> str:
        return "%(first)s – %(label)s → %(second)s" if self.label else _("%(first)s, on %(second)s")

    def __str__(self) -> str:
        first, second = title_of(self.first), title_of(self.second)
        return self.pattern % {"first": first, "second": second, "label": self.label}


def revealed_to(viewer: Viewer, subjects: Iterable[str]) -> dict[str, Revealed]:
    """Of these pins and relations, those that the viewer may see now."""
    wanted = set(subjects)
    found = {}
    if ids := ids_in(wanted, "pin"):
        for pin in pins_of(viewer).filter(pk__in=ids).select_related("board", "page", "character"):
            found[pin.subject] = Revealed(pin.thing, pin.board)
    if ids := ids_in(wanted, "relation"):
        ends = ("from_page", "from_character", "to_page", "to_character")
        for relation in relations_of(viewer).filter(pk__in=ids).select_related(*ends):
            found[relation.subject] = Revealed(*relation.ends, relation.label)
    return found
