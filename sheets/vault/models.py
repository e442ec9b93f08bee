"""Which note a page came from, so that importing again finds it."""

from typing import Annotated

from django.db import models
from msgspec import Meta

from campaigns.actions.editing import version_of
from campaigns.stored import stores
from campaigns.stored.values import Id, Record
from sheets.journal.models import Page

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


def digest_of(*texts: str) -> str:
    return version_of("\0".join(texts))


def source_of(page_id: int, *, for_gm: bool) -> str:
    """Tells an exported note from a namesake, and a GM's from a player's, which holds less."""
    return digest_of(str(page_id), "gm" if for_gm else "player")
