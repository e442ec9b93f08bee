"""What somebody can bring back. Features above this one add their own kinds."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

import msgspec
from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Coalesce, Concat
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from campaigns.access import Viewer
from campaigns.hook import Hook
from campaigns.stored import long_texts_of
from sheets.boards.models import pins_of, relations_of
from sheets.core.access import characters_of
from sheets.deleted.models import FormerPicture
from sheets.deleted.pictures import former_pictures_of, pictures_taken_out
from sheets.journal.models import Link, deleted_pages_of
from sheets.models import Character, Companion, CompanionState, Item, Npc, Portrait
from sheets.scenes.models import Scene
from sheets.texts.models import TextVersion


class DeletedThing(msgspec.Struct, omit_defaults=True):
    """A POST to `restore` brings it back. `within` names its sheet, and `picture` shows it.

    An import has `imported_at`. It is taken back by sending its `id` as `seq`.
    """

    object: str
    id: int
    name: str
    restore: str
    within: str = ""
    picture: str = ""
    imported_at: datetime | None = None


@dataclass(frozen=True)
class Kind:
    """`things` lists a viewer's, the newest first. `purge` takes a GM and some of their ids."""

    name: str
    title: str | Promise
    things: Callable[[Viewer], Iterable[DeletedThing]]
    purge: Callable[[Viewer, list[int]], object]


kinds: Hook[Kind] = Hook()


def _rows(
    name: str,
    title: str | Promise,
    rows: Callable[[Viewer], QuerySet[Any]],
    restore: str,
    purge: Callable[[QuerySet[Any]], object],
    *columns: Any,
) -> Kind:
    """`columns` are those of a row's name and of where it was."""

    def things(viewer: Viewer) -> Iterator[DeletedThing]:
        for pk, label, *within in rows(viewer).order_by("-pk").values_list("pk", *columns):
            yield DeletedThing(name, pk, label, reverse(f"api:{restore}", args=[pk]), *within)

    return Kind(name, title, things, lambda viewer, ids: purge(rows(viewer).filter(pk__in=ids)))


def _for_gms(model: Any) -> Callable[[Viewer], QuerySet[Any]]:
    def rows(viewer: Viewer) -> QuerySet[Any]:
        found: QuerySet[Any] = model.objects.filter(
            campaign=viewer.campaign, removed=True, purged=False
        )
        return found if viewer.is_gm else found.none()

    return rows


def _on_sheets(model: Any, to_sheet: str, **state: bool) -> Callable[[Viewer], QuerySet[Any]]:
    def rows(viewer: Viewer) -> QuerySet[Any]:
        sheets = characters_of(viewer).filter(Q() if viewer.is_gm else Q(owner=viewer.member))
        found: QuerySet[Any] = model.objects.filter(removed=True, purged=False, **state)
        return found.filter(**{f"{to_sheet}__in": sheets})

    return rows


def _empty(rows: QuerySet[Any]) -> None:
    """The row of a character, an NPC or a scene stays, because the log names it."""
    those = {f"{rows.model._meta.model_name}__in": list(rows.values_list("pk", flat=True))}
    for model in (
        TextVersion,
        Link,
        *([Portrait, FormerPicture] if rows.model is Character else []),
    ):
        model._default_manager.filter(**those).delete()
    if rows.model is Character:
        Item.objects.filter(**those).update(description="")
    rows.update(purged=True, **dict.fromkeys(long_texts_of(rows.model), ""))


def _mark(rows: QuerySet[Any]) -> None:
    rows.update(purged=True, **({"description": ""} if rows.model is Item else {}))


def _former_pictures(viewer: Viewer) -> Iterator[DeletedThing]:
    rows = former_pictures_of(viewer).reverse().values_list("pk", "page__title", "character__name")
    for pk, title, name in rows:
        restore, show = (
            reverse(f"api:{do}_former_picture", args=[pk]) for do in ("restore", "get")
        )
        yield DeletedThing("formerpicture", pk, title or name, restore, picture=show)


def _pictures_in_texts(viewer: Viewer) -> Iterator[DeletedThing]:
    rows = pictures_taken_out(viewer).reverse().values_list("pk", "page__title", "page", "key")
    for pk, title, page, key in rows:
        restore = reverse("api:restore_picture_in_text", args=[pk])
        show = reverse("api:get_picture_in_text", args=[page, key])
        yield DeletedThing("picture", pk, title, restore, picture=show)


def _name_of(end: str) -> Coalesce:
    return Coalesce(f"{end}page__title", f"{end}character__name")


OWN_KINDS = (
    _rows("character", _("Characters"), _for_gms(Character), "restore_character", _empty, "name"),
    _rows("npc", _("NPCs"), _for_gms(Npc), "restore_npc", _empty, "name"),
    _rows(
        "item",
        _("Lines of sheets"),
        _on_sheets(Item, "character"),
        "restore_item",
        _mark,
        "name",
        "character__name",
    ),
    _rows(
        "companion",
        _("Companions"),
        _on_sheets(Companion, "character"),
        "restore_companion",
        _mark,
        "name",
        "character__name",
    ),
    _rows(
        "companionstate",
        _("Temporary states"),
        _on_sheets(CompanionState, "companion__character", companion__removed=False),
        "restore_state",
        _mark,
        "name",
        "companion__name",
    ),
    _rows(
        "page",
        _("Pages"),
        deleted_pages_of,
        "restore_page",
        lambda rows: rows.only("pk").delete(),
        "title",
    ),
    _rows(
        "pin",
        _("Pins"),
        partial(pins_of, removed=True),
        "restore_pin",
        QuerySet.delete,
        _name_of(""),
        "board__title",
    ),
    _rows(
        "relation",
        _("Relations"),
        partial(relations_of, removed=True),
        "restore_relation",
        QuerySet.delete,
        "label",
        Concat(_name_of("from_"), Value(" → "), _name_of("to_")),
    ),
    _rows("scene", _("Prepared scenes"), _for_gms(Scene), "restore_scene", _empty, "name"),
    Kind(
        "formerpicture",
        _("Replaced pictures"),
        _former_pictures,
        lambda viewer, ids: former_pictures_of(viewer).filter(pk__in=ids).delete(),
    ),
    Kind(
        "picture",
        _("Pictures taken out of a text"),
        _pictures_in_texts,
        lambda viewer, ids: pictures_taken_out(viewer).filter(pk__in=ids).delete(),
    ),
)
