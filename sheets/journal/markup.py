"""Finds `[[links]]` in what people write, and turns that into HTML. Nothing here is stored."""

import re
import threading
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from campaigns.names import name_key
from campaigns.templatetags.widgets import new_markdown, render_markdown
from sheets.journal.models import LONGEST_KEY

# In a table, the bar is written `\|`.
LINK = re.compile(r"\[\[(?P<title>[^\[\]|\n]{1,300}?)(?:\\?\|(?P<words>[^\[\]\n]{0,300}))?\]\]")
_NO_PART_OF_A_LINK = str.maketrans("[]|", "   ")

# Takes a link's title and its own words, if it has any.
DrawLink = Callable[[str, str], str]


def linkable(title: str) -> str:
    """A title as it is written between the brackets."""
    return " ".join(title.translate(_NO_PART_OF_A_LINK).split())


@lru_cache(maxsize=20_000)
def key_of(title: str) -> str:
    """Equal for a link and the titles that it means."""
    return name_key(linkable(title))[:LONGEST_KEY]


def _read_link(state: StateInline, silent: bool) -> bool:
    found = LINK.match(state.src, state.pos, state.posMax)
    if not found or not key_of(found["title"]):
        return False
    if not silent:
        token = state.push("page_link", "", 0)
        token.content, token.info = found["title"].strip(), (found["words"] or "").strip()
    state.pos = found.end()
    return True


def _draw_link(_renderer: Any, tokens: Sequence[Token], at: int, _options: Any, env: Any) -> str:
    return str(env["draw_link"](tokens[at].content, tokens[at].info))


def _draw_address(renderer: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    """It opens in a new tab, so that the screen of play stays."""
    tokens[at].attrs.update(target="_blank", rel="noopener noreferrer")
    return str(renderer.renderToken(tokens, at, options, env))


class _Parsers(threading.local):
    """Each thread has its own, as the finder of addresses keeps the last text that it read."""

    def __init__(self) -> None:
        self.markdown = new_markdown()
        self.markdown.inline.ruler.before("link", "page_link", _read_link)
        self.markdown.add_render_rule("page_link", _draw_link)
        self.markdown.add_render_rule("link_open", _draw_address)
        self.markdown.options["linkify"] = True
        # A name such as "map.md" is no address.
        addresses: Any = self.markdown.linkify
        addresses.set({"fuzzy_link": False, "fuzzy_email": False})
        self.addresses: Any = new_markdown().linkify


_parsers = _Parsers()


def titles_in(text: str) -> list[str]:
    """Those of the links in a Markdown text, as typed. Code holds no links."""
    blocks = _parsers.markdown.parse(text) if "[[" in text else []
    tokens = (token for block in blocks for token in block.children or ())
    return [token.content for token in tokens if token.type == "page_link"]


def disguised_links(text: str) -> list[re.Match[str]]:
    """Those whose words are not their title. Also in code, where any writer could put them."""
    worded = (link for link in LINK.finditer(text) if (link["words"] or "").strip())
    return [link for link in worded if key_of(link["title"]) not in ("", key_of(link["words"]))]


def retitled(link: re.Match[str], title: str) -> str:
    return f"[[{linkable(title)}{link.string[link.end('title') : link.end()]}"


def keys_in(text: str) -> list[str]:
    """Each once."""
    titles = [*titles_in(text), *(link["title"] for link in disguised_links(text))]
    return list(dict.fromkeys(map(key_of, titles)))


def keys_in_line(line: str) -> list[str]:
    """The same for a chat line, which is not Markdown."""
    keys = (key_of(found["title"]) for found in LINK.finditer(line))
    return list(dict.fromkeys(filter(None, keys)))


def without_brackets(text: str) -> str:
    """Every link as the words that were typed, for where there are no links."""
    return LINK.sub(lambda found: (found["words"] or "").strip() or found["title"].strip(), text)


def text_html(text: str, draw_link: DrawLink) -> SafeString:
    return render_markdown(_parsers.markdown, text, {"draw_link": draw_link})


def line_html(line: str, draw_link: DrawLink) -> SafeString:
    parts, position = [], 0
    for found in LINK.finditer(line):
        if key_of(found["title"]):
            parts.append(_with_addresses(line[position : found.start()]))
            parts.append(draw_link(found["title"].strip(), (found["words"] or "").strip()))
            position = found.end()
    return mark_safe("".join([*parts, _with_addresses(line[position:])]))


def _with_addresses(words: str) -> str:
    parts: list[str] = []
    position = 0
    may_have_one = "://" in words or "www." in words
    for found in (may_have_one and _parsers.addresses.match(words)) or ():
        if found.schema in ("http:", "https:") or found.raw.startswith("www."):
            anchor = '<a href="{}" target="_blank" rel="noopener noreferrer">{}</a>'
            parts += [
                escape(words[position : found.index]),
                format_html(anchor, found.url, found.raw),
            ]
            position = found.last_index
    return "".join([*parts, escape(words[position:])])
