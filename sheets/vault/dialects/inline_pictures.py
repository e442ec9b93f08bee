"""Pictures that a note holds as Base64, as one from Google Docs does, or names in HTML."""

import binascii
import re
from collections.abc import Callable
from html import unescape

from sheets.journal.markup import linkable
from sheets.vault.markup import replaced

_DATA = re.compile(r"data:[\w.+-]{1,40}/[\w.+=;-]{1,80};base64,([A-Za-z0-9+/=]*)")
_NAME = r"inline-[0-9a-f]{12}\.png"
_DEFINITION = re.compile(rf"^ {{0,3}}\[[^\]\n]{{1,200}}]: *<?{_NAME}>? *$\n*", re.MULTILINE)
_IMG = re.compile(r"<img\s[^<>]{0,2000}>", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")


def data_as_files(text: str, keep: Callable[[bytes], str]) -> str:
    """`keep` takes a file's content, and gives its digest."""

    def name(found: re.Match[str]) -> str:
        try:
            content = binascii.a2b_base64(found[1] + "==")
        except binascii.Error:
            content = b""
        return file_named(keep(content))

    return _DATA.sub(name, text)


def file_named(digest: str) -> str:
    return f"inline-{digest}.png"


def definitions_in(text: str) -> list[str]:
    return _DEFINITION.findall(text)


def without_definitions(text: str) -> str:
    """Once the pictures stand in their places."""
    return _DEFINITION.sub("", text)


def tags_as_markdown(text: str) -> str:
    def picture(tag: re.Match[str]) -> str:
        said = {name.lower(): unescape(a or b) for name, a, b in _ATTRIBUTE.findall(tag[0])}
        if not said.get("src"):
            return tag[0]
        # Its class may mark it for GMs.
        written = f"![{linkable(said.get('alt', ''))}](<{said['src']}>)"
        return f'<span class="{said["class"]}">{written}</span>' if "class" in said else written

    return replaced(text, _IMG, picture)
