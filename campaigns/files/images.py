"""Makes a portrait or a picture of an upload. Nothing of the file but its pixels survives."""

import io
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Annotated

from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageOps

from campaigns import limits
from campaigns.errors import Invalid
from campaigns.stored.field_rules import Rechecked

SIZE, SMALL_SIZE = 384, 160
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
_PIXEL_CHUNKS = {b"VP8 ", b"VP8L", b"VP8X", b"ALPH"}
_STRIP_PIXELS = 500_000
# A small host has room for the pixels of one large picture, and not of eight. One thread
# and not a lock, because each thread keeps some of the memory that it has freed.
_decoder = ThreadPoolExecutor(1, thread_name_prefix="pictures")


class _TooLargeForItsFormat(Exception):
    """The decoders of WebP and AVIF hold three or four copies of all the pixels."""


def to_portrait(content: bytes, *, field: str) -> bytes:
    return _checked(content, _portrait, field)


def to_picture(content: bytes, *, field: str) -> bytes:
    """The whole picture, made smaller only if it is very large."""
    return _checked(content, _picture, field)


def to_small(stored: bytes) -> bytes:
    """Of a picture that has been checked already."""
    return _decoder.submit(_small, stored).result()


def _checked(content: bytes, shape: Callable[[bytes], Image.Image], field: str) -> bytes:
    if len(content) > limits.PORTRAIT_FILE:
        message = _("A portrait can be at most %(limit)s MB.")
        raise Invalid(field, message % {"limit": limits.PORTRAIT_FILE // limits.MEGABYTE})
    try:
        return _decoder.submit(_reshaped, content, shape).result()
    except _TooLargeForItsFormat as error:
        message = _(
            "A WebP or AVIF picture can have at most %(limit)s megapixels. "
            "Make it smaller, or save it as a JPEG."
        )
        raise Invalid(field, message % {"limit": limits.WEBP_AND_AVIF_PIXELS // 10**6}) from error
    except Image.DecompressionBombError as error:
        message = _("A portrait can have at most %(limit)s megapixels.")
        raise Invalid(field, message % {"limit": limits.PORTRAIT_PIXELS // 10**6}) from error
    except Exception as error:  # Each of Pillow's decoders has its own ways to fail.
        message = _("That picture cannot be read. Use a JPEG, PNG, WebP, GIF or AVIF file.")
        raise Invalid(field, message) from error


def _reshaped(content: bytes, shape: Callable[[bytes], Image.Image]) -> bytes:
    with warnings.catch_warnings(action="ignore"):
        return _encode(shape(content))


def _encode(picture: Image.Image) -> bytes:
    picture.info.clear()
    encoded = io.BytesIO()
    picture.save(encoded, "WEBP", quality=80)
    return encoded.getvalue()


def _portrait(content: bytes) -> Image.Image:
    upright = _upright(content, lambda size: min(size) // (2 * SIZE))
    side = min(SIZE, *upright.size)
    # Faces tend to be above the middle.
    return ImageOps.fit(upright, (side, side), Image.Resampling.LANCZOS, centering=(0.5, 0.3))


def _picture(content: bytes) -> Image.Image:
    upright = _upright(content, lambda size: max(size) // limits.PICTURE_SIDE)
    upright.thumbnail((limits.PICTURE_SIDE, limits.PICTURE_SIDE), Image.Resampling.LANCZOS)
    return upright


@lru_cache(maxsize=8)
def _small(content: bytes) -> bytes:
    """A whole table asks for the same pictures at the same moment."""
    picture = Image.open(io.BytesIO(content), formats=["WEBP"])
    picture.thumbnail((SMALL_SIZE, SMALL_SIZE), Image.Resampling.LANCZOS)
    return _encode(picture)


def _upright(content: bytes, spare: Callable[[tuple[int, int]], int]) -> Image.Image:
    """In RGBA. `spare` says by which factor a picture of some size is larger than needed."""
    picture = Image.open(io.BytesIO(content), formats=_FORMATS)
    pixels = picture.width * picture.height
    if picture.format in ("WEBP", "AVIF") and pixels > limits.WEBP_AND_AVIF_PIXELS:
        raise _TooLargeForItsFormat
    if pixels > limits.PORTRAIT_PIXELS:
        raise Image.DecompressionBombError
    factor = max(1, spare(picture.size))
    picture.draft("RGB", (max(1, picture.width // factor), max(1, picture.height // factor)))
    factor = max(1, spare(picture.size))
    small = _reduced(picture, factor)
    small.getexif()[ExifTags.Base.Orientation] = picture.getexif().get(ExifTags.Base.Orientation, 1)
    picture.close()
    ImageOps.exif_transpose(small, in_place=True)
    return small


def _reduced(picture: Image.Image, factor: int) -> Image.Image:
    """Strip by strip, because each step on the whole picture would make a copy of it."""
    picture.load()
    width, height = picture.size
    small = Image.new("RGBA", (-(-width // factor), -(-height // factor)))
    rows = factor * max(1, _STRIP_PIXELS // (width * factor))
    for top in range(0, height, rows):
        strip = picture.crop((0, top, width, min(top + rows, height)))
        small.paste(_with_8_bits(strip).convert("RGBA").reduce(factor), (0, top // factor))
    return small


def _with_8_bits(picture: Image.Image) -> Image.Image:
    """Pillow scales 16-bit colours down, but cuts 16-bit greys off at 255, which is white."""
    if not picture.mode.startswith("I"):
        return picture
    grey = picture.convert("I").point(lambda value: value / 257).convert("L")
    if "transparency" in picture.info:
        grey.info["transparency"] = picture.info["transparency"] // 257
    return grey


def rechecked_portrait(content: bytes, place: str) -> bytes:
    """Encoding again would blur it with every import, so one that is only pixels is kept."""
    message = _("The portrait at %(place)s is not a WebP of at most %(size)s × %(size)s pixels.")
    width, height = _size_of_webp(content, SIZE, message % {"place": place, "size": SIZE})
    is_plain = width == height and _only_pixels(content, SIZE)
    return content if is_plain else to_portrait(content, field="file")


def rechecked_picture(content: bytes, place: str) -> bytes:
    message = _("The picture at %(place)s is not a WebP of at most %(size)s × %(size)s pixels.")
    side = limits.PICTURE_SIDE
    _size_of_webp(content, side, message % {"place": place, "size": side})
    return content if _only_pixels(content, side) else to_picture(content, field="file")


def _size_of_webp(content: bytes, side: int, refusal: str) -> tuple[int, int]:
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(content), formats=["WEBP"])
            if max(picture.size) > side:
                raise Invalid("file", refusal)
            picture.load()
    except (OSError, ValueError, EOFError, Image.DecompressionBombError) as error:
        raise Invalid("file", refusal) from error
    return picture.size


def _only_pixels(webp: bytes, side: int) -> bool:
    position = len(b"RIFF....WEBP")
    while webp[position : position + 4] in _PIXEL_CHUNKS:
        size = int.from_bytes(webp[position + 4 : position + 8], "little")
        position += 8 + size + size % 2
    return position == len(webp) == 8 + int.from_bytes(webp[4:8], "little") <= 4 * side * side


# For the rows of an export.
PortraitBytes = Annotated[bytes, Rechecked(rechecked_portrait)]
PictureBytes = Annotated[bytes, Rechecked(rechecked_picture)]
