"""Logseq's graph: encoded names, `key:: value` lines, and blocks that refer to each other."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from urllib.parse import unquote

from sheets.vault.front_matter import FrontMatter
from sheets.vault.markup import replaced

_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_FOLDERS = ("pages", "journals")
_PROPERTY = re.compile(r"(?:- )?([\w.-]{1,60})::(?: +(.*))?(?:\n|\Z)")
_LISTS = ("alias", "tags")
# How a block looks, and when it was worked on.
_SETTING = re.compile(
    r"\n[ \t]*(?:(?:collapsed|heading|background-color|created-at|updated-at|logseq\.[\w.-]+"
    r"|query-[\w-]+)::.*|:LOGBOOK:|CLOCK: \[.*|:END:)"
    r"|(?<=\))\{:(?:height|width) [^}\n]{0,40}}"
)
_BLOCK_ID = re.compile(rf"\n[ \t]*id:: ({_UUID})")
_REFERENCE = re.compile(
    r"\{\{embed \[\[(?P<page>[^\[\]\n]{1,300})]] ?}}"
    rf"|(?:\{{\{{embed )?(?<!]\()\(\((?P<block>{_UUID})\)\)(?: ?}}}})?"
    r"|\[(?P<words>[^\[\]\n]{1,300})]\("
    rf"(?:\[\[(?P<to_page>[^\[\]\n]{{1,300}})]]|\(\((?P<to_block>{_UUID})\)\))\)"
)
_HIGHLIGHT = re.compile(r"\^\^([^^\n]+)\^\^")
# Logseq leaves out its bullet, which makes code of the blocks within it.
_BARE_HEADING = re.compile(r"^(?=#{1,6} .*\n\t+- )", re.MULTILINE)
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_ORDINALS = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}


def is_in_a_graph(path: str) -> bool:
    return path.rpartition("/")[0].rpartition("/")[2] in _FOLDERS


def names_of(stem: str) -> list[str]:
    """The title, and for a day of the journal the name by which links call it."""
    if re.fullmatch(r"\d{4}_\d\d_\d\d", stem):
        with suppress(ValueError):
            day = date(*map(int, stem.split("_")))
            ordinal = _ORDINALS.get(day.day, "th")
            return [day.isoformat(), f"{_MONTHS[day.month - 1]} {day.day}{ordinal}, {day.year}"]
    return [unquote(re.sub("(?<=[^_])___(?=[^_])", "/", stem)).replace("\0", "")]


def split_properties(text: str, matter: FrontMatter, *, in_a_graph: bool) -> str:
    """Those with which a page begins are its front matter. Elsewhere they may be fields to read."""
    found, position = [], len(text) - len(text.lstrip("\n"))
    while line := _PROPERTY.match(text, position):
        found.append(line)
        position = line.end()
    rest = text[position:].lstrip("\n")
    if not found or rest[:1].isspace() or not (in_a_graph or rest[:1] in "-"):
        return text
    for line in found:
        name, value = line[1].lower(), line[2] or ""
        key = f"{name} {line.start()}" if name in matter.blocks else name
        matter.blocks[key] = f"{line[1]}: {value}\n"
        values = value.split(",") if name in _LISTS else [value]
        matter.values[key] = [re.sub(r"#?\[\[|]]", "", each).strip() for each in values]
    return rest


def blocks_in(text: str) -> list[str]:
    """The ids by which other blocks can refer to them."""
    return _BLOCK_ID.findall(text)


def as_markdown(text: str, blocks: Mapping[str, str]) -> str:
    """`blocks` has the path of the note for each block's id.

    A reference becomes an embed and no copy, so a secret block stays secret.
    """

    def link(found: re.Match[str]) -> str:
        block = found["block"] or found["to_block"]
        if block and block not in blocks:
            return found["words"] or found[0]
        target = f"{blocks[block]}#^{block}" if block else found["page"] or found["to_page"]
        return f"[[{target}|{found['words']}]]" if found["words"] else f"![[{target}]]"

    text = replaced(text, _SETTING, lambda _found: "")
    text = replaced(text, _BLOCK_ID, lambda found: f" ^{found[1]}")
    text = replaced(text, _BARE_HEADING, lambda _found: "- ")
    text = replaced(text, _HIGHLIGHT, lambda found: f"=={found[1]}==")
    return replaced(text, _REFERENCE, link)
