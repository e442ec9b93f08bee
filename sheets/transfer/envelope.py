"""What both of Zwielicht's own files share: a format, a version, and storable text."""

from typing import Any, TypeVar

import msgspec
from django.utils.translation import gettext as _

from campaigns.errors import Invalid
from campaigns.stored.values import Id
from sheets.transfer.errors import converted, lacking

T = TypeVar("T")

FORMAT_VERSION = 3


def format_of(document: object) -> object:
    return document.get("format") if isinstance(document, dict) else None


def opened(document: dict[str, Any], shape: type[T]) -> T:
    _ensure_storable(document)
    if document.get("format_version") is None:
        raise lacking("format_version")
    version = converted(document["format_version"], Id, "format_version")
    if version > FORMAT_VERSION:
        message = _(
            "That file has format_version %(version)s, and this server reads up to "
            "%(known)s. Upgrade Zwielicht to import it."
        )
        raise Invalid("file", message % {"version": version, "known": FORMAT_VERSION})
    return converted(_tidied(document), shape)


def opened_row(row: object, shape: type[T], place: str) -> T:
    """One entry of a list that was left out of what `opened` got."""
    _ensure_storable(row)
    return converted(_tidied(row), shape, place)


def encoded(file: object) -> bytes:
    """PostgreSQL reorders the keys in an event, so they are sorted for every database."""
    return msgspec.json.encode(file, order="deterministic")


def _ensure_storable(document: object) -> None:
    """JSON can spell NUL and half a surrogate pair, which databases refuse."""
    message = _("The file holds a character that is not text, such as \\u0000.")
    try:
        spelled = msgspec.json.encode(document)
    except UnicodeEncodeError as error:
        raise Invalid("file", message) from error
    if b"\\u0000" in spelled.replace(b"\\\\", b""):
        raise Invalid("file", message)


def _tidied(value: Any) -> Any:
    """A null counts as a missing key, and 4.0 as 4. An event's data is left to its kind."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, list):
        return [_tidied(each) for each in value]
    if isinstance(value, dict):
        return {
            key: each if key == "data" else _tidied(each)
            for key, each in value.items()
            if each is not None
        }
    return value
