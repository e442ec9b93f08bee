"""What is marked for GMs between two tags: HTML, as Foundry writes it, and a forum's brackets."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from html import unescape

from sheets.core.gm_marks import has_a_mark, is_only_a_mark
from sheets.vault.hiding.sections import Stretch

TAG = re.compile(r"<(?P<closes>/?)(?P<name>[a-zA-Z][\w-]{0,30})(?P<attributes>\s[^<>]{0,2000})?/?>")
_IN_BRACKETS = re.compile(
    r"\[(?P<closes>/?)(?P<name>[a-zA-Z]{2,20})(?P<attributes>=[^\]\n]{0,99})?]"
)
_ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]+)(?:\s*=\s*("[^"]*"|'[^']*'|\S+))?""")
_UNSEEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_HEADING = re.compile(r"h[1-6]")
# A marked column takes its table along.
_END_OF_A_TITLE = {"details": "summary|h[1-6]", "table": "tr", "tr": "t[dh]"}
_END_OF_A_TITLE |= {f"h{rank}": "h[1-6]" for rank in range(1, 7)}
_EMPTY = ("br", "hr", "img", "input")
_LONGEST_TITLE = 500


def marked_by_tags(text: str) -> Iterator[Stretch]:
    """One that is never closed reaches to the end."""
    elements = list(_elements(text, TAG))
    headings = sorted((tag.start(), _name(tag)) for tag, _end in elements if _is_heading(tag))
    hidden_to = 0
    for tag, end in sorted(elements, key=lambda element: element[0].start()):
        if tag.start() >= hidden_to and _is_marked(tag, end):
            if _is_heading(tag) or _is_a_title(tag):
                later = range(bisect_left(headings, (tag.end(), "")), len(headings))
                end = next((headings[n][0] for n in later if headings[n][1] <= _name(tag)), None)
            hidden_to = end or len(text)
            yield tag.start(), hidden_to
    for tag, end in _elements(text, _IN_BRACKETS):
        if end and is_only_a_mark(tag["name"]):
            yield tag.start(), end


def _name(tag: re.Match[str]) -> str:
    return tag["name"].lower()


def _is_heading(tag: re.Match[str]) -> bool:
    return bool(_HEADING.fullmatch(_name(tag)))


def _elements(text: str, tags: re.Pattern[str]) -> Iterator[tuple[re.Match[str], int | None]]:
    """Each opening tag, with the end of the one that closes it."""
    opened: dict[str, list[re.Match[str]]] = defaultdict(list)
    for tag in tags.finditer(text):
        if _name(tag) in _EMPTY:
            yield tag, tag.end()
        elif not tag["closes"]:
            opened[_name(tag)].append(tag)
        elif opened[_name(tag)]:
            yield opened[_name(tag)].pop(), tag.end()
    yield from ((tag, None) for unclosed in opened.values() for tag in unclosed)


def _words_after(tag: re.Match[str], closing: str, end: int | None = None) -> str:
    """Up to the first end tag whose name matches `closing`."""
    inside = tag.string[tag.end() : min(end or len(tag.string), tag.end() + _LONGEST_TITLE)]
    title = re.split(f"</(?:{closing})>", inside, maxsplit=1, flags=re.IGNORECASE)[0]
    return unescape(TAG.sub(" ", title))


def _is_a_title(tag: re.Match[str]) -> bool:
    """A paragraph that serves as a heading, of the lowest rank."""
    return _name(tag) == "p" and is_only_a_mark(_words_after(tag, "p"))


def _is_marked(tag: re.Match[str], end: int | None) -> bool:
    closing = _END_OF_A_TITLE.get(_name(tag))
    if _is_a_title(tag) or (closing and has_a_mark(_words_after(tag, closing, end))):
        return True
    for name, value in _ATTRIBUTE.findall(tag["attributes"] or ""):
        if is_only_a_mark(name.removeprefix("data-")) or _UNSEEN.search(value):
            return True
        names = value.split() if name not in ("href", "src", "style") else ()
        if any(has_a_mark(re.sub("(?<=[a-z])(?=[A-Z])", " ", each)) for each in names):
            return True
    return is_only_a_mark(tag["name"])
