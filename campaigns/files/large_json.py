"""A JSON object that may be too large to hold as Python's values, which take ten times the room."""

import re
import time
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import msgspec
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.files.jsonfiles import damaged, opening_fence, parse_json, too_deep
from campaigns.files.progress import counted
from campaigns.files.spooled import SpooledList

T = TypeVar("T")

_SMALL = 5 * limits.MEGABYTE
_PLACE = re.compile(r"\(byte (\d+)\)")


class _Labelled(msgspec.Struct):
    format: msgspec.Raw = msgspec.Raw(b"null")


def drop_fence(content: bytearray) -> None:
    """Leaves what a Markdown code fence holds, on the lines that it had."""
    if opening := opening_fence(content[: limits.MEGABYTE].decode(errors="ignore")):
        before = opening.string[: opening.end()].encode()
        if (closing := content.rfind(opening[1].encode(), len(before))) >= 0:
            del content[closing:]
        content[: len(before)] = b"\n" * before.count(b"\n")


def parse_object(content: bytearray, *, of_format: str, field: str) -> dict[str, Any]:
    """What `parse_json` gives for this UTF-8, but each list at the top is a `SpooledList`.

    Of anything with another `format`, only that key is read.
    """
    try:
        label = _parsed(bytes(_label_of(content)), field)
        if label != of_format:
            return {"format": label}
        parts = _split(content, dict[str, msgspec.Raw])
    except RecursionError as error:
        raise too_deep(field) from error
    except msgspec.DecodeError as error:
        if len(content) > _SMALL:
            raise damaged(field, *_line_and_column(content, str(error))) from error
        # Python's own reader says more exactly what is wrong.
        document = parse_json(content.decode(), field=field)
        return document if isinstance(document, dict) else {}
    return {key.replace("\0", ""): _part(part, field) for key, part in parts.items()}


def _split(content: bytearray | msgspec.Raw, shape: type[T]) -> T:
    """No other thread runs while msgspec does, so they get as much time afterwards."""
    started = time.monotonic()
    parts = msgspec.json.decode(content, type=shape)
    time.sleep(time.monotonic() - started)
    return parts


def _label_of(content: bytearray) -> msgspec.Raw:
    try:
        return _split(content, _Labelled).format
    except msgspec.ValidationError:  # It is no object, which is the flaw unless it is no JSON.
        _split(content, msgspec.Raw)
        return _Labelled().format


def _part(part: msgspec.Raw, field: str) -> Any:
    if memoryview(part)[0] != ord("["):
        return _parsed(bytes(part), field)
    entries = SpooledList[Any](partial(_parsed, field=field))
    for entry in counted(_split(part, list[msgspec.Raw]), _("Reading the file…")):
        entries.append(entry)
    return entries


def _parsed(piece: bytes, field: str) -> Any:
    """Nearly every piece has nothing for `parse_json` to drop or refuse, which is much slower."""
    if b"\\u0000" not in piece and piece.count(b"[") + piece.count(b"{") < limits.JSON_DEPTH - 2:
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(piece)
    return parse_json(piece.decode(), field=field)


def _line_and_column(content: bytearray, complaint: str) -> tuple[int, int]:
    """The column counts bytes."""
    named = _PLACE.search(complaint)
    place = int(named[1]) if named else len(content)
    return content.count(b"\n", 0, place) + 1, place - content.rfind(b"\n", 0, place)
