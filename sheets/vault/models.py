"""Which note a page came from, so that importing again finds it."""

from typing import Annotated

from django.db import models
from msgspec import Meta

from campaigns import limits
from campaigns.actions.editing import version_of
from campaigns.stored import stores
from campaigns.stored.values import EventNumber, Id, Notes, OptionalName, Record
from sheets.journal.models import Page, PageKind

Digest = Annotated[str, Meta(max_length=32, pattern=r"^[0-9a-f]*$")]


class PageOrigin(models.Model):
    """Two digests: of the note's path, and of the page as the import left it.

    For a note of our own export, both also cover the page that it was made of.
    """

    page = models.OneToOneField(Page, models.CASCADE, primary_key=True, related_name="+")
    path = models.CharField(max_length=32)
    content = models.CharField(max_length=32)


@stores(PageOrigin, "page_origins", parent="page")
class PageOriginRow(Record, kw_only=True):
    page: Id
    path: Digest
    content: Digest


class EarlierPage(models.Model):
    """A page as it was before the import `seq`. One that was new has no title.

    `imported` is the digest of what the import made of it, and `origin` its PageOrigin's before.
    """

    page = models.ForeignKey(Page, models.CASCADE, related_name="+")
    seq = models.PositiveIntegerField()
    imported = models.CharField(max_length=32)
    origin = models.CharField(max_length=32, blank=True)
    title = models.CharField(max_length=limits.NAME, blank=True)
    kind = models.CharField(max_length=8, choices=PageKind, default=PageKind.NOTE.value)
    picture_version = models.CharField(max_length=32, blank=True)
    text = models.TextField(blank=True)
    gm_text = models.TextField(blank=True)


@stores(EarlierPage, "earlier_pages", parent="page")
class EarlierPageRow(Record, kw_only=True):
    id: Id
    page: Id
    seq: EventNumber
    imported: Digest
    origin: Digest = ""
    title: OptionalName = ""
    kind: PageKind = PageKind.NOTE
    picture_version: Digest = ""
    text: Notes = ""
    gm_text: Notes = ""


def digest_of(*texts: str) -> str:
    return version_of("\0".join(texts))


def source_of(page_id: int, *, for_gm: bool) -> str:
    """Tells an exported note from a namesake, and a GM's from a player's, which holds less."""
    return digest_of(str(page_id), "gm" if for_gm else "player")
