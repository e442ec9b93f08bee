"""Notion's export: an id after each name, and the title as the first line."""

import re

_ID = re.compile(r"(?:^| )([0-9a-f]{32})$")
_TITLE = re.compile(r"\s*# ([^\n]*)\n*")


def id_in(stem: str) -> str:
    return found[1] if (found := _ID.search(stem)) else ""


def without_id(stem: str) -> str:
    return _ID.sub("", stem)


def split_title(text: str) -> tuple[str, str]:
    """A file's name has it only shortened, and without some signs."""
    found = _TITLE.match(text)
    return (found[1], text[found.end() :]) if found else ("", text)
