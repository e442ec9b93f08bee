"""Takes values out of JSON that follows no schema."""

import html
import re
from collections.abc import Collection, Iterator
from typing import Any

_NOT_TEXT = re.compile("[\0-\x08\x0e-\x1f\ud800-\udfff]")
_BREAKING = "br|p|div|li|ul|ol|tr|h[1-6]|hr|table|section|blockquote|pre"
_INLINE = "a|b|i|u|s|em|strong|span|font|sub|sup|code|img|td|th|tbody|thead|strike|mark|small"
# Only known tags, so that "<unknown>" and "a < b" in somebody's notes survive.
_TAG = re.compile(rf"</?(?:(?P<breaks>{_BREAKING})|(?P<inline>{_INLINE}))(?:\s[^<>]*|/)?>", re.I)
_ADDRESS = re.compile(r"""\b(?:href|src)=["'](https?://[^"'\s]+)""", re.IGNORECASE)
# Python refuses to read a number of thousands of digits.
_ENDLESS_ENTITY = re.compile(r"&(?=#[0-9]{9})")


def mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def mappings(value: object) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def ticked(value: object) -> bool:
    return plain(value).casefold() in ("true", "on", "1", "yes")


def plain(value: object) -> str:
    """Any value as text. Null and false say nothing."""
    if value is None or value is False:
        return ""
    if isinstance(value, dict | list):
        return "\n".join(outline(value))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = "true" if value is True else str(value)
    return _NOT_TEXT.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n")).strip()


def rich(value: object) -> str:
    """The text of a value that may hold HTML."""
    if not isinstance(value, str):
        return plain(value)
    text = html.unescape(_ENDLESS_ENTITY.sub("&amp;", _TAG.sub(_instead_of_tag, value)))
    lines = plain(text.replace("\xa0", " ")).split("\n")
    return "\n".join(line.strip() for line in lines if line.strip())


def _instead_of_tag(tag: re.Match[str]) -> str:
    if tag["breaks"]:
        return "\n"
    if address := _ADDRESS.search(tag[0]):
        return f"({address[1]}) "
    return " " if tag["inline"].lower() in ("td", "th") else ""


def outline(value: object, skip: Collection[str] = (), path: str = "") -> Iterator[str]:
    """A line for each value that says something, after the keys that lead to it."""
    if isinstance(value, dict):
        for key, each in value.items():
            if key not in skip:
                yield from outline(
                    each, skip, f"{path}.{plain(key)}"[-200:] if path else plain(key)
                )
    elif isinstance(value, list):
        for each in value:
            yield from outline(each, skip, path)
    elif text := rich(value):
        yield f"{path}: {text}" if path else text
