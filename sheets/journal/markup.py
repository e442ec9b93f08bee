"""Which `[[links]]` a text has, and what they mean. Nothing here is stored."""

import re
from collections.abc import Iterable
from functools import lru_cache

from campaigns.names import name_key
from campaigns.texts.markdown import LINK, PICTURE, picture_in, wiki_links
from sheets.journal.models import LONGEST_KEY

_NO_PART_OF_A_LINK = str.maketrans("[]|", "   ")
# Not in "Clue #3", which is a title.
_BEFORE_A_PART = re.compile(r"(?<=\S)#(?=.)")


def linkable(title: str) -> str:
    """A title as it is written between the brackets."""
    return " ".join(title.translate(_NO_PART_OF_A_LINK).split())


@lru_cache(maxsize=20_000)
def key_of(title: str) -> str:
    """Equal for a link and the titles that it means."""
    return name_key(linkable(title))[:LONGEST_KEY]


def meanings(title: str) -> dict[str, str]:
    """Each key that a link's title may mean, with the heading or `^block` that it then names."""
    page, *part = _BEFORE_A_PART.split(title.strip(), maxsplit=1)
    return {key_of(title): ""} | ({key_of(page): part[0]} if part else {})


def titles_in(text: str) -> list[str]:
    """Those of the links in a Markdown text, as typed."""
    return [link["title"].strip() for link in wiki_links(text) if not picture_in(link)]


def disguised_links(text: str) -> list[re.Match[str]]:
    """Those whose words are not their title. Also in code, where any writer could put them."""
    worded = (link for link in LINK.finditer(text) if (link["words"] or "").strip())
    links = (link for link in worded if not PICTURE.fullmatch(link["title"]))
    return [link for link in links if key_of(link["title"]) not in ("", key_of(link["words"]))]


def retitled(link: re.Match[str], title: str) -> str:
    return f"[[{linkable(title)}{link.string[link.end('title') : link.end()]}"


def _keys(titles: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(key for title in titles for key in meanings(title) if key))


def keys_in(text: str) -> list[str]:
    """Each once."""
    return _keys([*titles_in(text), *(link["title"] for link in disguised_links(text))])


def keys_in_line(line: str) -> list[str]:
    """Without parsing, so also of what only looks like a link."""
    return _keys(link["title"] for link in LINK.finditer(line))
