"""What a scene is made of, as a request names it."""

from collections.abc import Collection
from typing import TypeVar

from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.errors import Invalid
from campaigns.inputs import Id, Many

M = TypeVar("M", bound=Model)


def place_field() -> Id:
    return Id(required=False, allow_null=True, help_text="The page of its place, or null for none.")


def people_field(help_text: str) -> Many:
    return Many(Id(), limits.SCENE_PEOPLE, help_text=help_text)


def chosen(rows: QuerySet[M], ids: Collection[int], field: str) -> list[M]:
    """Each once, in the order in which they were named."""
    found = rows.in_bulk(ids)
    if len(found) < len(set(ids)):
        raise Invalid(field, _("One of these does not exist any more. Please choose again."))
    return [found[pk] for pk in dict.fromkeys(ids)]
