"""A new campaign from an old one: its settings, lists and library, and by choice its journal."""

from collections.abc import Iterable
from typing import Any, TypeVar

from django.db.models import Model

from campaigns.access import Viewer, gm
from campaigns.actions.founding import ensure_may_host
from campaigns.actions.transactions import writing
from campaigns.inputs import Flag, Input, Name, validated
from campaigns.models import Campaign, Member, Role, Trait, User
from campaigns.stored.rows import CampaignRow
from campaigns.stored.values import values_of
from sheets.journal.links import bind_waiting
from sheets.journal.models import Binding, Link, Page, PagePicture, Picture
from sheets.library.models import LibraryEntry, entries_in
from sheets.vault.models import PageOrigin

M = TypeVar("M", bound=Model)

_BATCH = 200


class CampaignCopyInput(Input):
    name = Name()
    journal = Flag(default=False, help_text="Also its pages, all hidden from the new players.")


def copy_campaign_for(user: User, viewer: Viewer, data: object) -> Member:
    gm(viewer)
    ensure_may_host(user)
    assert viewer.member
    values, old = validated(CampaignCopyInput, data), viewer.campaign
    with writing():
        new = Campaign.objects.create(**values_of(old, CampaignRow) | {"name": values["name"]})
        _copy(Trait, old.traits.order_by("pk"), campaign=new)
        _copy(LibraryEntry, entries_in(old), campaign=new)
        if values["journal"]:
            _copy_journal(old, new)
        return new.members.create(user=user, name=viewer.member.name, role=Role.GM)


def _copy(model: type[M], rows: Iterable[M], **changes: Any) -> dict[int, int]:
    """Gives the id of each row's copy."""
    rows = list(rows)
    ids = [row.pk for row in rows]
    for row in rows:
        row.pk, row._state.adding = None, True
        for field, value in changes.items():
            setattr(row, field, value)
    model._default_manager.bulk_create(rows, batch_size=_BATCH)
    return {old: row.pk for old, row in zip(ids, rows, strict=True)}


def _copy_journal(old: Campaign, new: Campaign) -> None:
    """The new table has discovered nothing yet, so every page is the GM's alone."""
    present = Page.objects.filter(campaign=old, removed=False)
    unshared = {
        "author": None,
        "npc": None,
        "everybody": False,
        "on_table": False,
        "shown_in": 0,
        "writable": None,
    }
    ids = list(present.values_list("pk", flat=True))
    pages: dict[int, int] = {}
    for start in range(0, len(ids), _BATCH):
        some = present.filter(pk__in=ids[start : start + _BATCH])
        pages |= _copy(Page, some, campaign=new, **unshared)
    for picture in PagePicture.objects.filter(page__in=present).iterator(chunk_size=10):
        if picture.page_id in pages:
            PagePicture.objects.create(page_id=pages[picture.page_id], image=picture.image)
    for embedded in Picture.objects.filter(page__in=present, in_text=True).iterator(chunk_size=10):
        if embedded.page_id in pages:
            _copy(Picture, [embedded], page_id=pages[embedded.page_id], member=None)
    origins = []
    for origin in PageOrigin.objects.filter(page__in=present):
        if origin.page_id in pages:
            kept = {name: getattr(origin, name) for name in ("path", "content", "steps", "hidden")}
            origins.append(PageOrigin(page_id=pages[origin.page_id], **kept))
    PageOrigin.objects.bulk_create(origins, batch_size=_BATCH)
    links = [link for link in Link.objects.filter(page__in=present) if link.page_id in pages]
    for link in links:
        link.page_id = pages[link.page_id or 0]
    copies = _copy(Link, links, campaign=new, writer=None)
    bindings = Binding.objects.filter(link__campaign=old).values_list("link", "page", "by_chance")
    Binding.objects.bulk_create(
        (
            Binding(link_id=copies[link], page_id=pages[page], by_chance=by_chance)
            for link, page, by_chance in bindings
            if link in copies and page in pages
        ),
        batch_size=_BATCH,
    )
    # Some links led to a sheet, or were written by a player who did not see their page.
    bind_waiting(new, present.values_list("title", flat=True))
