"""Which note a page came from, so that importing again finds it."""

from typing import Annotated

import msgspec
from django.db import models
from msgspec import Meta

from campaigns import limits
from campaigns.actions.editing import version_of
from campaigns.stored import stores
from campaigns.stored.values import LARGEST_NUMBER, EventNumber, Id, Notes, OptionalName, Record
from sheets.journal.models import Page, PageKind

STEP, MOST_STEPS = 12, 8
LONGEST_GAP = 100
MOST_HIDDEN = 300

Place = Annotated[int, Meta(ge=0, le=LARGEST_NUMBER)]
Gap = Annotated[str, Meta(max_length=LONGEST_GAP, pattern=r"^\s*$")]
Digest = Annotated[str, Meta(max_length=32, pattern=r"^[0-9a-f]*$")]


class HiddenPart(Record, kw_only=True, omit_defaults=True):
    """Where a part of the text for GMs stood in the other text. It holds none of its words.

    `key`, `opening` and `after` are digests: of the part, its first line and the line before it.
    `at` is its place, and `lead`, `trail` and `indent` are the white space that it had.
    """

    key: Digest
    opening: Digest
    length: Place
    after: Digest = ""
    at: Place = 0
    lead: Gap = ""
    trail: Gap = ""
    indent: Gap = ""
    is_cover: bool = False
    is_title: bool = False
    # A GM has moved it, so it stays hidden when its note comes again.
    by_hand: bool = False
    # A GM has given it to the players, so they keep it for as long as its words stay the same.
    is_given: bool = False


class PageOrigin(models.Model):
    """`path` and `content` are digests: of the note's path, and of the page as the import left it.

    For a note of our own export, both also cover the page that it was made of.
    """

    page = models.OneToOneField(Page, models.CASCADE, primary_key=True, related_name="+")
    # Empty once its import is undone, so that no note finds the page.
    path = models.CharField(max_length=32)
    content = models.CharField(max_length=32)
    # A digest of the note's name, and one of each folder from there up. Earlier releases kept none.
    steps = models.CharField(max_length=STEP * MOST_STEPS, blank=True, default="")
    # Whether a GM has seen what the players get. False if an import has changed it since.
    reviewed = models.BooleanField(null=True)
    hidden = models.JSONField(default=list)

    @property
    def parts(self) -> list[HiddenPart]:
        return msgspec.convert(self.hidden, list[HiddenPart])


@stores(PageOrigin, "page_origins", parent="page")
class PageOriginRow(Record, kw_only=True):
    page: Id
    path: Digest
    content: Digest
    steps: Annotated[str, Meta(max_length=STEP * MOST_STEPS, pattern=r"^[0-9a-f]*$")] = ""
    reviewed: bool | None = None
    hidden: Annotated[list[HiddenPart], Meta(max_length=MOST_HIDDEN)] = []


def as_stored(parts: list[HiddenPart]) -> list[dict[str, object]]:
    """Of too many, those that a GM has moved are kept."""
    stored: list[dict[str, object]]
    stored = msgspec.to_builtins(sorted(parts, key=lambda part: part.by_hand)[-MOST_HIDDEN:])
    return stored


class EarlierPage(models.Model):
    """A page as it was before the import `seq`. One that was new has no title.

    `imported` is the digest of what the import made of it, and `origin` its PageOrigin's before.
    Without that digest, it says only that the import made pins or relations.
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
