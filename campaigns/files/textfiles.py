"""Bytes as text."""

import codecs
from dataclasses import dataclass
from typing import IO

from charset_normalizer import CharsetMatch, from_bytes
from django.utils.translation import gettext as _

from campaigns.errors import Invalid

# It takes any byte, so it is what remains of text in a code page that is not read.
_OTHER_CODE_PAGE = "latin_1"
# Where several fit, the lowest wins. The library's own ranking goes by how much the result looks
# like prose, and so takes the UTF-8 of "Łódź Żółć" or the Windows-1252 of "Müller" for UTF-16.
_RANKS = {
    **dict.fromkeys(["utf_8", "utf_16", "utf_32"], 1),
    "cp1252": 2,
    _OTHER_CODE_PAGE: 3,
    **dict.fromkeys(["utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"], 4),
}
_PIECE = 256 * 1024


@dataclass(frozen=True)
class Decoded:
    """`code_page` names the encoding if it is not Unicode, and so may be the wrong one."""

    text: str
    code_page: str


def decode(content: bytes, *, field: str) -> Decoded:
    """UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or Windows-1252. Drops NUL."""
    match = _best_match(content, field)
    code_page = "Windows-1252" if match.encoding == "cp1252" else ""
    return Decoded(str(match).replace("\0", ""), code_page)


def as_utf8(file: IO[bytes], *, field: str) -> bytearray:
    """What `decode` gives, for a large file: as a `str`, one emoji would make it four times as big.

    The encoding is that of its beginning, together with the first bytes that contradict that.
    """
    sample = file.read(_PIECE)
    if len(sample) == _PIECE:
        # It must not end inside a character.
        end = next((end for end in range(_PIECE, 0, -4) if sample[end - 2 : end].isascii()), 0)
        sample = sample[:end]
    for _attempt in range(2):
        try:
            return _recoded(file, _best_match(sample, field).encoding)
        except UnicodeDecodeError as error:
            sample += error.object[error.start : error.start + 4]
    raise _not_text(field)


def _recoded(file: IO[bytes], encoding: str) -> bytearray:
    file.seek(0)
    recoded = bytearray()
    for text in codecs.iterdecode(iter(lambda: file.read(_PIECE), b""), encoding):
        recoded += (text if recoded else text.removeprefix("\ufeff")).replace("\0", "").encode()
    return recoded


def _not_text(field: str) -> Invalid:
    return Invalid(field, _("That is not text in a known encoding. Save it as UTF-8."))


def _best_match(content: bytes, field: str) -> CharsetMatch:
    found = from_bytes(
        content,
        cp_isolation=list(_RANKS),
        preemptive_behaviour=False,
        # An encoding fits unless about half of the first characters are unprintable in it.
        steps=1,
        chunk_size=12,
        threshold=3,
    )
    fitting = [each for match in found for each in (match, *match.submatch)]
    match = min(fitting, key=lambda each: _RANKS[each.encoding], default=None)
    if match is None or match.encoding == _OTHER_CODE_PAGE:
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
