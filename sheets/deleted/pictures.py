"""Keeping a picture that is replaced, and bringing it back."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework.request import Request

from campaigns.access import Target, Viewer, anyone
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.api.endpoints import handler, user_of
from campaigns.errors import Conflict
from campaigns.models import Event
from sheets.characters.actions.portraits import set_portrait
from sheets.characters.api import BINARY
from sheets.core.access import CHARACTER, characters_of, owner
from sheets.deleted.models import FormerPicture
from sheets.journal.audience import author, writer
from sheets.journal.models import PAGE, Page, PagePicture, Picture, pages_of
from sheets.journal.pictures import put_at_the_end, set_page_picture
from sheets.models import Character, Portrait


def _column(row: Page | Character) -> dict[str, Any]:
    return {"page" if isinstance(row, Page) else "character": row}


@contextmanager
def keeping_the_picture(play: Play, row: Page | Character) -> Iterator[None]:
    """Around whatever replaces or removes it."""
    present = (PagePicture if isinstance(row, Page) else Portrait).objects.filter(pk=row.pk)
    images, seq = list(present.values_list("image", flat=True)), play.next_seq
    yield
    for image in images:
        if not present.filter(image=image).exists():
            FormerPicture.objects.create(
                campaign=play.campaign, until=seq, image=image, **_column(row)
            )


def former_pictures_of(viewer: Viewer) -> QuerySet[FormerPicture]:
    """Those that the viewer may bring back."""
    pages, characters = pages_of(viewer).values("pk"), characters_of(viewer)
    if not viewer.is_gm:
        pages, characters = (
            pages.filter(author=viewer.member),
            characters.filter(owner=viewer.member),
        )
    own = Q(page__in=pages) | Q(character__in=characters)
    return FormerPicture.objects.filter(own, campaign=viewer.campaign)


def pictures_taken_out(viewer: Viewer) -> QuerySet[Picture]:
    """Of a text. A player has only their own, as a GM's may come from a draft."""
    pictures = Picture.objects.filter(page__in=pages_of(viewer).values("pk"), in_text=False)
    return pictures if viewer.is_gm else pictures.filter(member=viewer.member, field="text")


FORMER_PICTURE = Target(
    FormerPicture,
    "campaign",
    lambda viewer, path: former_pictures_of(viewer).filter(pk=path["id"]).first(),
)
PICTURE_TAKEN_OUT = Target(
    Picture,
    "page__campaign",
    lambda viewer, path: pictures_taken_out(viewer).filter(pk=path["id"]).first(),
)


def bring_back(play: Play, former: FormerPicture | None) -> Event:
    if former is None:
        raise Conflict(_("There is no earlier picture."))
    row: Any = former.page or former.character
    setting = set_page_picture if former.page else set_portrait
    with keeping_the_picture(play, row):
        former.delete()
        return setting.perform(play, row, file=bytes(former.image))


@action(on=FORMER_PICTURE, by=anyone)
def restore_former_picture(play: Play, former: FormerPicture) -> Event:
    """Bring back a portrait or a page's picture. The present one can be restored in its turn."""
    return bring_back(play, former)


@action(on=CHARACTER, by=owner)
def restore_portrait(play: Play, character: Character) -> Event:
    """Bring back the portrait that was last replaced or removed."""
    return bring_back(play, FormerPicture.objects.filter(character=character).last())


@action(on=PAGE, by=author)
def restore_page_picture(play: Play, page: Page) -> Event:
    """Bring back the picture above a page's text that was last replaced or removed."""
    return bring_back(play, FormerPicture.objects.filter(page=page).last())


@action(on=PICTURE_TAKEN_OUT, by=lambda viewer, picture: writer(viewer, picture.page))
def restore_picture_in_text(play: Play, picture: Picture) -> Event:
    """Put a picture that was taken out of a text at the end of that text."""
    return put_at_the_end(play, picture)


@handler(answers=BINARY, media_type="image/webp")
def get_former_picture(request: Request, **path: int) -> HttpResponse:
    """A portrait or a page's picture that you may restore."""
    former = FORMER_PICTURE.get(FORMER_PICTURE.viewer(user_of(request), path), path)
    headers = {"Cache-Control": "private, no-cache"}
    return HttpResponse(bytes(former.image), content_type="image/webp", headers=headers)
