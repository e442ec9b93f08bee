"""The pages and characters that can be pinned and related, written `page:7` or `character:3`."""

from collections.abc import Iterable
from typing import Any

from django.core.validators import RegexValidator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.access import Viewer
from campaigns.errors import Invalid
from campaigns.inputs import Text
from sheets.boards.models import Thing, boards_of
from sheets.core.access import characters_of
from sheets.journal.models import Page, pages_of
from sheets.web.updates import ids_in


class ThingField(Text):
    default_error_messages = dict.fromkeys(
        ("required", "blank", "null"), gettext_lazy("Please choose one.")
    )

    def __init__(self, **options: Any) -> None:
        message = gettext_lazy("Name a page as page:7, or a character as character:3.")
        form = RegexValidator(r"^(page|character):[1-9][0-9]{0,14}$", message)
        super().__init__(validators=[form], **options)


def written_as(page_id: int | None, character_id: int | None) -> str:
    return f"page:{page_id}" if page_id else f"character:{character_id}"


def things_named(viewer: Viewer, written: Iterable[str]) -> dict[str, Thing]:
    """Those of them that the viewer may see."""
    wanted = set(written)
    found: list[Thing] = [
        *pages_of(viewer).without_texts().filter(pk__in=ids_in(wanted, "page")),
        *characters_of(viewer).filter(pk__in=ids_in(wanted, "character")),
    ]
    return {thing.subject: thing for thing in found}


def thing_in(field: str, viewer: Viewer, written: str) -> Thing:
    thing = things_named(viewer, [written]).get(written)
    if thing is None:
        raise Invalid(field, _("That does not exist, or it is not yours to see."))
    return thing


def board_in(field: str, viewer: Viewer, board_id: int) -> Page:
    board = boards_of(viewer).filter(pk=board_id).first()
    if board is None:
        raise Invalid(field, _("That does not exist, or it is not yours to see."))
    return board
