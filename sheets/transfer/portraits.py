"""Portraits that come back in an export."""

import io
import warnings

from django.utils.translation import gettext as _
from PIL import Image

from campaigns.errors import Invalid
from sheets.images import SIZE, to_portrait

_PIXEL_CHUNKS = {b"VP8 ", b"VP8L", b"VP8X", b"ALPH"}
_MOST_BYTES = 4 * SIZE * SIZE


def rechecked(content: bytes, place: str) -> bytes:
    """Encoding again would blur it with every import, so one that is only pixels is kept."""
    message = _("The portrait at %(place)s is not a WebP of at most %(size)s × %(size)s pixels.")
    refusal = Invalid("file", message % {"place": place, "size": SIZE})
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(content), formats=["WEBP"])
            if max(picture.size) > SIZE:
                raise refusal
            picture.load()
    except (OSError, ValueError, EOFError, Image.DecompressionBombError) as error:
        raise refusal from error
    if picture.width == picture.height and len(content) <= _MOST_BYTES and _only_pixels(content):
        return content
    return to_portrait(content, field="file")


def _only_pixels(webp: bytes) -> bool:
    position = len(b"RIFF....WEBP")
    while webp[position : position + 4] in _PIXEL_CHUNKS:
        size = int.from_bytes(webp[position + 4 : position + 8], "little")
        position += 8 + size + size % 2
    return position == len(webp) == 8 + int.from_bytes(webp[4:8], "little")
