"""Makes a page's two texts of a note, with its links as the journal writes them."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from campaigns.names import name_key
from campaigns.texts.markdown import PICTURE
from sheets.journal.markup import key_of, linkable
from sheets.vault.dialects import dataview, google_docs, inline_pictures, logseq, notion
from sheets.vault.dialects.boxes import boxes_as_callouts
from sheets.vault.exported import Body, body_of, split_gm_text
from sheets.vault.finding import Finder
from sheets.vault.front_matter import FrontMatter
from sheets.vault.hiding.comments import split_comments
from sheets.vault.hiding.cutting import joined
from sheets.vault.hiding.labels import is_a_marked_name
from sheets.vault.markup import Reference, with_references

NOTE_SUFFIXES = ("md", "markdown", "txt")
PICTURE_SUFFIXES = ("png", "jpg", "jpeg", "webp", "gif", "avif")
_OTHER_SUFFIXES = ("svg", "bmp", "pdf", "mp3", "wav", "ogg", "m4a", "mp4", "webm", "canvas", "base")
_ATTACHMENT = re.compile(rf"\.(?:{'|'.join(PICTURE_SUFFIXES + _OTHER_SUFFIXES)})$", re.IGNORECASE)
_NOTE_SUFFIX = re.compile(rf"\.(?:{'|'.join(NOTE_SUFFIXES)})$", re.IGNORECASE)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)


def without_suffix(path: str) -> str:
    return _NOTE_SUFFIX.sub("", path)


def is_an_attachment(name: str) -> bool:
    return bool(_ATTACHMENT.search(name))


@dataclass(frozen=True)
class Index:
    """The notes of a vault, by their numbers. `blocks` has a path for each of Logseq's ids."""

    paths: Sequence[str]
    titles: Sequence[str]
    finder: Finder
    aliases: Mapping[str, int]
    blocks: Mapping[str, str]

    def find(self, target: str, folder: str) -> int | None:
        number = self.finder.find(without_suffix(target), folder)
        return self.aliases.get(name_key(target)) if number is None else number


@dataclass
class Converter:
    """For one note. `links` has, for each of its texts, the note that each link's key means.

    `picture_key` takes the path of an embedded picture. `cover` is that of our own export's.
    """

    index: Index
    folder: str
    warn: Callable[[str], None]
    picture_key: Callable[[str], str]
    cover: str = ""
    is_sealed: bool = False
    comments: list[str] = field(default_factory=list)
    links: list[dict[str, int | None]] = field(default_factory=list)
    paths: dict[str, str] = field(default_factory=dict)

    def convert(
        self, title: str, matter: FrontMatter, written: str, used_keys: Sequence[str]
    ) -> Body:
        seal = matter.first("zwielicht")
        pairs = (each.partition("|") for each in matter.values.get("zwielicht-paths", ()))
        self.paths = {name: linkable(path) for name, _bar, path in pairs}
        if seal and (sealed := body_of(written, seal)):
            (body, self.cover), self.is_sealed = sealed, True
            texts = body.text, joined(body.gm_text, matter.without(*used_keys))
            return Body(*(self._linked(text, self._as_exported) for text in texts))
        written, gm_text = split_gm_text(written) if seal else (written, "")
        written = logseq.as_markdown(google_docs.without_anchors(written), self.index.blocks)
        written = inline_pictures.tags_as_markdown(boxes_as_callouts(written))
        text, self.comments = split_comments(dataview.with_values(written, matter, title))
        hidden = joined(*self.comments, gm_text, matter.without(*used_keys))
        # A picture in a comment needs its definition too.
        hidden = joined(hidden, *inline_pictures.definitions_in(text) if "![" in hidden else ())
        text, hidden = (
            inline_pictures.without_definitions(self._linked(each, self._as_written))
            for each in (text, hidden)
        )
        return Body(text.strip("\n").rstrip(), hidden.strip())

    def _linked(self, text: str, rewrite: Callable[[Reference], str]) -> str:
        self.links.append({})
        return with_references(text, rewrite)

    def _as_typed(self, link: Reference) -> str | None:
        """A link that the export led to a file's name, and whose own target it kept in `paths`."""
        path = self.paths.get(link.target)
        if not (path and link.is_wiki and link.words):
            return None
        self.links[-1].setdefault(key_of(path), self.index.finder.find(link.target, self.folder))
        return link.link(path, "" if link.words == path else link.words)

    def _as_exported(self, link: Reference) -> str:
        if link.is_embed and PICTURE.fullmatch(link.target):
            self.picture_key(link.target)
        if not link.is_wiki or PICTURE.fullmatch(link.target):
            return link.written
        if self._find(link.target) is None and self._find(link.parted().target) is not None:
            link = link.parted()
        if typed := self._as_typed(link):
            return typed
        is_a_name = "/" not in link.target
        number = self.index.finder.find(link.target, self.folder) if is_a_name else None
        key = key_of(link.target)
        is_the_title = number is None or key_of(self.index.titles[number]) == key
        if is_the_title and self.links[-1].setdefault(key, number) == number:
            return link.written
        return self._link(link, link.target, number, link.words)

    def _as_written(self, link: Reference) -> str:
        if not link.is_wiki and _SCHEME.match(link.target):
            return self._web_address(link)
        if link.is_embed and self._find(link.target) is None and link.parted().target:
            link = link.parted()
        if typed := self._as_typed(link):
            return typed
        path, _hash, heading = link.target.partition("#")
        heading = "" if heading.startswith("^") else heading.replace("#", " › ")
        number = self._find(link.target) if heading else None
        if number is not None:
            path, heading = link.target, ""
        elif path.strip():
            number = self._find(path.strip())
        else:
            return link.words or heading
        name = notion.without_id(without_suffix(path.strip()).rpartition("/")[2])
        if number is not None and key_of(path) == key_of(self.index.titles[number]):
            name = path.strip()
        if number is None and is_an_attachment(name):
            return self._attachment(link, path.strip())
        if number is None and not link.is_wiki and not _NOTE_SUFFIX.search(path):
            return link.written
        words = link.words or (f"{name} › {heading}" if heading else "")
        is_an_alias = number is not None and key_of(name) != key_of(self.index.titles[number])
        if is_an_alias and name_key(name) in self.index.aliases:
            words = words or name
        return self._link(link, name, number, words)

    def _find(self, target: str) -> int | None:
        return self.index.find(target, self.folder)

    def _link(self, link: Reference, name: str, number: int | None, words: str) -> str:
        title = linkable(name if number is None else self.index.titles[number])
        # Without words it reads as it was typed, as the note's title may be a secret.
        if number is not None and (key_of(name) == key_of(title) or not words):
            title = linkable(name)
        links = self.links[-1]
        if not key_of(title):
            return words or name
        if links.setdefault(key_of(title), number) != number:
            # One text links to two namesakes, so the second goes by its path.
            longer = link.target if number is None else self.index.paths[number]
            if key_of(longer) == key_of(title):
                longer = f"/{longer}"
            title, words = linkable(longer)[-300:], words or title
            links.setdefault(key_of(title), number)
        elif key_of(words) == key_of(title) and key_of(name) != key_of(title):
            title, words = words, ""
        elif words == title and not link.is_wiki:
            words = ""
        return link.link(title[:300], words[:300])

    def _web_address(self, link: Reference) -> str:
        if not link.is_embed:
            return link.written
        self.warn(_("A picture on the web was not fetched. The page links to it."))
        written = link.written.removeprefix("!")
        return written if link.words else f"[{_('Picture')}{written[1:]}"

    def _attachment(self, link: Reference, path: str) -> str:
        name = path.rpartition("/")[2]
        if name.lower().endswith(PICTURE_SUFFIXES):
            embed = replace(link, part="", is_embed=True)
            words = link.words * link.is_embed
            # A name such as "map-DM.png" marks the picture, and its key would not.
            if is_a_marked_name(name) and not is_a_marked_name(words):
                words = linkable(f"{words} {name}".strip())
            picture = embed.link(f"{self.picture_key(path)}.webp", words[:300])
            return picture if link.is_embed else f"{link.words or name} {picture}"
        self.warn(_("“%(name)s” was left out.") % {"name": path})
        return "" if link.is_embed else link.words or name
