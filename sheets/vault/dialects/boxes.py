"""Boxes that other programs draw around some paragraphs. Each becomes a callout."""

import re
from collections.abc import Iterator
from itertools import pairwise

from campaigns.texts.markdown import read, rewritten
from sheets.vault.markup import in_code

# Notion's, Logseq's, and those of wikis and static sites.
_RIM = re.compile(
    r"^(?P<before>[ \t>]{0,60}(?:[-*+] )?)(?:"
    r"(?P<opens><aside>|#\+BEGIN_(?!SRC|EXAMPLE)(?P<type>\w+)|:::+ ?(?P<name>\w+))(?P<title>.*)"
    r"|(?:</aside>|#\+END_(?!SRC|EXAMPLE)\w+|:::+)[ \t]*$)",
    re.MULTILINE | re.IGNORECASE,
)
_ICON = re.compile(r"\A\s*<img src=\"[^\"]*/icons/[^<>]{0,500}>[ \t]*")
_SETTING = re.compile(r"[ \t>]*(title|collapse|icon|color): *(.*)")
# Logseq shows these to nobody, or answers them.
_UNSEEN = ("comment", "query")
_DEEPEST = 5


def boxes_as_callouts(text: str) -> str:
    """From the inside out, or for fences from the outside in."""
    for find in (_between_rims, _admonitions):
        for _level in range(_DEEPEST):
            if not (boxes := list(find(text))):
                break
            text = rewritten(text, boxes)
    return text


def _between_rims(text: str) -> Iterator[tuple[int, int, str]]:
    if not _RIM.search(text):
        return
    is_code = in_code(read(text))
    rims = (rim for rim in _RIM.finditer(text) if not is_code(rim.start()))
    for first, last in pairwise(rims):
        if first["opens"] and not last["opens"]:
            kind = (first["type"] or first["name"] or "note").lower()
            lines = _ICON.sub("", text[first.end() + 1 : last.start()]).rstrip().split("\n")
            kind = "hidden" if kind in _UNSEEN else kind
            yield first.start(), last.end(), _callout(first["before"], kind, first["title"], lines)


def _admonitions(text: str) -> Iterator[tuple[int, int, str]]:
    """Obsidian's plugin writes them as code."""
    for fence in read(text).find("CodeBlock") if "ad-" in text else ():
        if fence.value != "Indented" and fence.value["Fenced"].startswith("ad-"):
            kind, _space, title = fence.value["Fenced"].removeprefix("ad-").partition(" ")
            lines = "".join(part.value for part in fence.children).rstrip().split("\n")
            while lines and (setting := _SETTING.fullmatch(lines[0])):
                title = setting[2] if setting[1] == "title" else title
                del lines[0]
            start = text.rfind("\n", 0, fence.start) + 1
            before = text[start : fence.start]
            yield (
                start,
                fence.end,
                _callout(before, kind, title, [_below(before) + n for n in lines]),
            )


def _below(before: str) -> str:
    """What continues a line that began with these signs."""
    return re.sub(r"[^\s>]", " ", before)


def _callout(before: str, kind: str, title: str, lines: list[str]) -> str:
    """It ends with an empty line, or the next words would belong to it."""
    below = _below(before)
    body = (f"{below}> {line.removeprefix(below)}".rstrip() for line in lines)
    return "\n".join([f"{before}> [!{kind}] {title.strip()}".rstrip(), *body, below.rstrip()])
