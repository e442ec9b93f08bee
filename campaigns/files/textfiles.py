"""Bytes as text."""

import codecs
from dataclasses import dataclass
from typing import IO

from charset_normalizer import CharsetMatch, from_bytes
from django.utils.translation import gettext as _

from campaigns.errors import Invalid

_PIECE = 256 * 1024


@dataclass(frozen=True)
class Decoded:
    """`code_page` names the encoding if it is not Unicode, and so may be the wrong one."""

    text: str
    code_page: str

    @property
    def warnings(self) -> list[str]:
        message = _(
            "The file is not Unicode, and was read as %(encoding)s. If letters look wrong, "
            "save it as UTF-8 and choose it again."
        )
        return [message % {"encoding": self.code_page}] if self.code_page else []


def decode(content: bytes, *, field: str) -> Decoded:
    """UTF-8, Windows-1252, or UTF-16 or UTF-32 with a byte-order mark. Drops NUL."""
    match = _best_match(content, field)
    code_page = "Windows-1252" if match.encoding == "cp1252" else ""
    return Decoded(str(match).replace("\0", ""), code_page)


def as_utf8(file: IO[bytes], *, field: str) -> bytearray:
    """What `decode` gives, for a large file: as a `str`, one emoji would make it four times as big.

    The encoding is that of its beginning.
    """
    sample = file.read(_PIECE)
    if len(sample) == _PIECE:
        # It must not end inside a character.
        end = next((end for end in range(_PIECE, 0, -4) if sample[end - 2 : end].isascii()), 0)
        sample = sample[:end]
    encoding, recoded = _best_match(sample, field).encoding, bytearray()
    file.seek(0)
    try:
        for text in codecs.iterdecode(iter(lambda: file.read(_PIECE), b""), encoding):
            recoded += (text if recoded else text.removeprefix("\ufeff")).replace("\0", "").encode()
    except UnicodeDecodeError as error:
        raise _not_text(field) from error
    return recoded


def _not_text(field: str) -> Invalid:
    return Invalid(field, _("That is not text in a known encoding. Save it as UTF-8."))


def _best_match(content: bytes, field: str) -> CharsetMatch:
    match = from_bytes(
        content,
        cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"],
        # Only whether the bytes decode may count. Judged by their looks, emoji become Windows-1252.
        preemptive_behaviour=False,
        steps=1,
        chunk_size=1,
        threshold=10,
    ).best()
    if match is None:
        raise _not_text(field)
    return match


def ensure_no_other_format(content: bytes, *, field: str, advice: str) -> None:
    """Names the kinds of file that people choose by mistake."""
    for starts, cause in (
        ((b"%PDF-",), _("That is a PDF, which cannot be imported.")),
        (
            (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"RIFF"),
            _("That is a picture, which cannot be imported."),
        ),
        (
            (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf"),
            _("That is an office document or a ZIP archive, which cannot be imported."),
        ),
    ):
        if content.startswith(starts):
            raise Invalid(field, f"{cause} {advice}")
