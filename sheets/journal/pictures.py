"""A page's pictures: the one above its text, and those within its texts."""

import secrets
from functools import lru_cache
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from campaigns import limits
from campaigns.access import Viewer
from campaigns.actions.editing import TextEdit, save_fields, version_of
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Invalid, NotFound
from campaigns.files.images import to_picture, to_small
from campaigns.inputs import Flag, Input, validated
from campaigns.log.events import ref
from campaigns.masks import as_read
from campaigns.models import Audience, Event
from campaigns.stored import long_texts_of
from campaigns.stored.secrecy import ensure_may_write
from campaigns.texts.markdown import picture_in, wiki_links
from sheets.journal.actions import edit_page
from sheets.journal.audience import author, record_for_readers, writer
from sheets.journal.events import PictureAdded
from sheets.journal.models import PAGE, Page, PagePicture, Picture, pages_of


class PictureInput(Input):
    is_slow = True
    file = serializers.FileField(error_messages={"required": gettext_lazy("Please choose a file.")})

    def validate_file(self, file: Any) -> bytes:
        return to_picture(file.read(), field="file")


class PictureInTextInput(PictureInput):
    field = serializers.ChoiceField(long_texts_of(Page), default="text")
    append = Flag(default=True, help_text="With false, you put the answer's `markdown` in place.")


class SizeInput(Input):
    small = Flag(default=False, help_text="Fitted to 160 px, for a list or a card.")


def pictures_in(text: str) -> list[str]:
    """Their keys, each once."""
    return list(dict.fromkeys(filter(None, map(picture_in, wiki_links(text)))))


def first_picture_in(page: Page) -> str:
    """It stands for a page that has none above its text."""
    keys = pictures_in(page.text) if ".webp" in page.text else []
    present = page.pictures.filter(field="text").values_list("key", flat=True) if keys else ()
    return next((key for key in keys if key in present), "")


def _ensure_room(page: Page, field: str, *, adding: int) -> None:
    present = page.pictures.filter(in_text=True).count() + bool(page.picture_version)
    if present + adding > limits.PAGE_PICTURES:
        message = _("A page holds at most %(limit)s pictures.")
        raise Invalid(field, message % {"limit": limits.PAGE_PICTURES})


@action(on=PAGE, by=author, takes=PictureInput)
def set_page_picture(play: Play, page: Page, *, file: bytes) -> Event:
    """Upload the picture above a page's text. It is turned upright, and fitted to 2,048 px."""
    _ensure_room(page, "file", adding=not page.picture_version)
    PagePicture.objects.update_or_create(page=page, defaults={"image": file})
    edited = save_fields(play, page, {"picture_version": version_of(file)}, None)
    return record_for_readers(play, page, edited)


@action(on=PAGE, by=author)
def remove_page_picture(play: Play, page: Page) -> Event:
    """Remove the picture above a page's text. It can be restored."""
    PagePicture.objects.filter(page=page).delete()
    return record_for_readers(play, page, save_fields(play, page, {"picture_version": ""}, None))


@action(on=PAGE, by=writer, takes=PictureInTextInput)
def add_picture_to_text(play: Play, page: Page, *, file: bytes, field: str, append: bool) -> Event:
    """Upload a picture for a page's `text` or `gm_text`. Who reads that text sees it."""
    ensure_may_write(play.viewer, page, [field])
    _ensure_room(page, "file", adding=1)
    picture = page.pictures.create(
        field=field, key=secrets.token_hex(6), member=play.player, image=file
    )
    if append:
        put_at_the_end(play, picture)
    added = PictureAdded(ref(page), picture.markdown)
    return play.record(added, audience=Audience.SECRET, insider_id=play.viewer.member_id)


def put_at_the_end(play: Play, picture: Picture) -> Event:
    page, field = picture.page, picture.field
    base = as_read(play.viewer, page, field)
    text = f"{base.rstrip()}\n\n{picture.markdown}\n".lstrip("\n")
    if len(text) > limits.NOTES:
        raise Invalid(
            "file", _("A page holds at most %(limit)s characters.") % {"limit": limits.NOTES}
        )
    return edit_page.perform(play, page, **{field: text})


def follow_pictures(play: Play, edit: TextEdit) -> None:
    """One that is pasted in from another text is copied, if its writer may see it there."""
    if not isinstance(page := edit.row, Page) or ".webp" not in edit.before + edit.after:
        return
    keys, own = pictures_in(edit.after), page.pictures.filter(field=edit.field)
    known = dict(own.values_list("key", "in_text"))
    pasted = [key for key in keys if key not in known and key not in edit.before]
    seen = Picture.objects.filter(_seen_by(play.viewer), key__in=pasted)
    originals = dict(seen.values_list("key", "pk"))
    own.exclude(key__in=keys).update(in_text=False)
    coming = [key for key in keys if known.get(key) is False]
    if coming or originals:
        _ensure_room(page, edit.field, adding=len(coming) + len(originals))
    own.filter(key__in=coming).update(in_text=True)
    for original in Picture.objects.filter(pk__in=originals.values()):
        page.pictures.create(
            field=edit.field,
            key=original.key,
            member=play.player,
            in_text=True,
            image=original.image,
        )


def _seen_by(viewer: Viewer) -> Q:
    if viewer.is_gm:
        return Q(page__campaign=viewer.campaign)
    shown = Q(field="text", in_text=True)
    own = shown | Q(field="text", member=viewer.member) if viewer.member else shown
    return own & Q(page__in=pages_of(viewer))


def picture_response(
    request: HttpRequest, viewer: Viewer, page: Page, key: str = ""
) -> HttpResponse:
    """A browser asks again each time, as the page may have been taken back."""
    is_small = validated(SizeInput, request.GET)["small"]
    pictures: Any = PagePicture.objects.filter(page=page)
    if key or not page.picture_version:
        key = key or first_picture_in(page)
        pictures = page.pictures.filter(_seen_by(viewer), key=key)
    if (pk := pictures.values_list("pk", flat=True).first()) is None:
        raise NotFound
    version = key or page.picture_version
    tag = f'"{version}-small"' if is_small else f'"{version}"'
    response = get_conditional_response(request, etag=tag) or HttpResponse(
        (_small_image if is_small else _image)(pictures.model, pk, version),
        content_type="image/webp",
    )
    response["Cache-Control"], response["ETag"] = "private, no-cache", tag
    return response


def _image(model: Any, pk: int, version: str) -> bytes:
    """Only while it has that version, so that no other is ever kept under it."""
    column = "key" if model is Picture else "page__picture_version"
    image = model.objects.filter(pk=pk, **{column: version}).values_list("image", flat=True).first()
    if image is None:
        raise NotFound
    return bytes(image)


@lru_cache(maxsize=1_000)
def _small_image(model: Any, pk: int, version: str) -> bytes:
    """A few kilobytes each. A board asks for hundreds, for everybody at the table."""
    return to_small(_image(model, pk, version))
