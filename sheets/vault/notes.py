"""Reads an upload into notes that are ready to be stored. It needs no campaign, and no lock."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.errors import Invalid
from campaigns.files.progress import counted
from campaigns.files.spooled import SpooledList
from campaigns.files.textfiles import decode, ensure_no_other_format
from campaigns.inputs import is_visible
from campaigns.names import name_key
from campaigns.stored.values import one_line
from campaigns.texts.markdown import PICTURE
from sheets.journal.models import PageKind
from sheets.transfer.character.draft import shortened
from sheets.vault.archive import File, files_in
from sheets.vault.converting import (
    NOTE_SUFFIXES,
    PICTURE_SUFFIXES,
    Converter,
    Index,
    without_suffix,
)
from sheets.vault.exported import Body
from sheets.vault.finding import Finder
from sheets.vault.kinds import kind_suggested
from sheets.vault.markup import FrontMatter, split_front_matter
from sheets.vault.models import digest_of
from sheets.vault.pictures import Embedded, Pictures
from sheets.vault.warnings import Warnings

# Room for both texts of a page in any encoding.
LARGEST_NOTE = limits.MEGABYTE
# Each link is two rows, which are written while the database is locked.
MOST_LINKS = 100_000
_MOST_ALIASES = 20
_OUR_KEYS = ("zwielicht", "zwielicht-source", "zwielicht-paths", "version")
# As the converter writes it.
_EMBEDDED = re.compile(rf"!\[\[{PICTURE.pattern}[^\]\n]*\]\]")
_BINARY = re.compile(r"[\x01-\x08\x0e-\x19]")


@dataclass
class Note:
    """If it was exported, `source` stands for its page, and `version` is that page's digest."""

    path: str
    title: str
    kind: PageKind
    version: str
    source: str
    digest: str = ""
    picture: int | None = None
    picture_version: str = ""
    # It embeds a picture that did not come with it, so its page keeps the one that it has.
    lacks_picture: bool = False
    # By their keys, the places of the pictures within its texts, if they came with it.
    pictures: dict[str, int | None] = field(default_factory=dict)
    # For the key of one that did not come, that of its page's picture of the same name, if any.
    stand_ins: dict[str, str] = field(default_factory=dict)
    # For the text and the GM's text: the number of the note that each link's key means.
    links: list[dict[str, int | None]] = field(default_factory=list)

    def completed(self, texts: tuple[str, str]) -> list[str]:
        def stand_in(embed: re.Match[str]) -> str:
            key = self.stand_ins.get(embed["key"], embed["key"])
            return embed[0].replace(embed["key"], key) if key else ""

        return [_EMBEDDED.sub(stand_in, text) if self.stand_ins else text for text in texts]

    def take_digest(self, texts: tuple[str, str]) -> None:
        self.digest = digest_of(self.title, self.kind, *self.completed(texts), self.picture_version)

    def marked(self, digest: str) -> str:
        """A digest as this note leaves it in a PageOrigin, where no other source's equals it."""
        return digest_of(digest, self.source) if self.source else digest

    @property
    def origin(self) -> str:
        return self.marked(digest_of(self.path))


@dataclass(frozen=True)
class Vault:
    """`texts` has the two texts of each note."""

    notes: list[Note]
    texts: SpooledList[tuple[str, str]]
    pictures: SpooledList[bytes]
    warnings: Warnings


class _Written(msgspec.Struct):
    matter: FrontMatter
    text: str


def read_vault(uploads: Sequence[Any]) -> Vault:
    files, warnings = files_in(uploads), Warnings()
    note_files = [file for file in files if _is_note(file)]
    if len(note_files) > limits.PAGES:
        message = _("A campaign holds at most %(limit)s pages, and these are more notes.")
        raise Invalid("file", message % {"limit": limits.PAGES})
    notes, written, aliases = _read_notes(note_files, warnings)
    if not notes:
        message = _("That holds no notes. Choose Markdown or text files, or a ZIP of them.")
        raise Invalid("file", " ".join([*warnings.listed()[:1], message]))
    paths = [without_suffix(note.path) for note in notes]
    index = Index(paths, [note.title for note in notes], Finder(paths), aliases)
    pictures = Pictures([file for file in files if file.suffix in PICTURE_SUFFIXES])
    texts = SpooledList[tuple[str, str]](msgspec.json.Decoder(tuple[str, str]).decode)
    links = 0
    for number, note in enumerate(counted(notes, _("Following links and pictures…"))):
        warn = partial(warnings.add, note.path)
        texts.append(_convert(note, written[number], index, pictures, warn))
        links += sum(map(len, note.links))
        if links > MOST_LINKS:
            message = _("One import can hold at most %(limit)s links. Import the notes in parts.")
            raise Invalid("file", message % {"limit": MOST_LINKS})
    for file in files:
        if not _is_note(file) and file.path not in pictures.named:
            warnings.add(file.path, _("Left out: it is no note, and no note’s picture."))
    return Vault(notes, texts, pictures.images, warnings)


def _is_note(file: File) -> bool:
    return file.suffix in NOTE_SUFFIXES or not (file.is_packed or file.suffix in PICTURE_SUFFIXES)


def _read_notes(
    files: list[File], warnings: Warnings
) -> tuple[list[Note], SpooledList[_Written], dict[str, int]]:
    notes: list[Note] = []
    written, aliases = SpooledList.of(_Written), dict[str, int]()
    for file in counted(files, _("Reading the notes…")):
        warn = partial(warnings.add, file.path)
        if notes and notes[-1].path == file.path:
            warn(_("Left out: another file has the same name."))
        elif (text := _text_of(file, warn)) is not None:
            matter, text = split_front_matter(text)
            names = matter.values.get("aliases") or matter.values.get("alias") or []
            for alias in names[:_MOST_ALIASES]:
                aliases.setdefault(name_key(alias), len(notes))
            notes.append(_note(file, matter))
            written.append(_Written(matter, text))
    return notes, written, aliases


def _text_of(file: File, warn: Callable[[str], None]) -> str | None:
    if file.size > LARGEST_NOTE:
        message = _("Left out: a page holds at most %(limit)s characters.")
        warn(message % {"limit": limits.NOTES})
        return None
    content = file.read()
    try:
        ensure_no_other_format(content, field="file", advice="")
        decoded = decode(content, field="file")
    except Invalid as error:
        warn(error.message.strip())
        return None
    if len(_BINARY.findall(decoded.text[:1_000])) > 2:
        warn(_("Left out: it is not text."))
        return None
    if decoded.code_page:
        message = _("It is not Unicode, and was read as %(encoding)s. Check its letters.")
        warn(message % {"encoding": decoded.code_page})
    return decoded.text.replace("\r\n", "\n").replace("\r", "\n")


def _note(file: File, matter: FrontMatter) -> Note:
    titles = (matter.first("title"), without_suffix(file.name))
    title = next((one_line(each) for each in titles if is_visible(each)), _("Note"))
    folders = reversed([file.vault, *file.path.split("/")[:-1]])
    said = [matter.first("kind"), matter.first("type")]
    kind = kind_suggested([*said, *folders, *matter.values.get("tags", ())])
    version = matter.first("version") if matter.first("zwielicht") else ""
    source = matter.first("zwielicht-source") or version
    return Note(file.path, shortened(title, limits.NAME), kind, version, source)


def _convert(
    note: Note, written: _Written, index: Index, pictures: Pictures, warn: Callable[[str], None]
) -> tuple[str, str]:
    folder = name_key(note.path.rpartition("/")[0])
    embedded = Embedded(pictures, folder, warn)
    converter, matter = Converter(index, folder, warn, embedded.key_of), written.matter
    used = list(_OUR_KEYS) if matter.first("zwielicht") else []
    used += [key for key in ("title", "kind") if matter.first(key) == getattr(note, key)]
    body = converter.convert(matter, written.text, used)
    cover = pictures.take(converter.cover, folder, warn) if converter.cover else None
    # A picture with which a note begins stands above its page's text.
    first = _EMBEDDED.match(body.text)
    if first and first["key"] in embedded.by_key.keys() - embedded.own and not converter.cover:
        cover = embedded.by_key[first["key"]]
        body = Body(body.text[first.end() :].lstrip("\n"), body.gm_text)
    if max(len(body.text), len(body.gm_text)) > limits.NOTES:
        message = _("A page holds at most %(limit)s characters, so the end was left out.")
        warn(message % {"limit": limits.NOTES})
    texts = body.text[: limits.NOTES], body.gm_text[: limits.NOTES]
    note.links = converter.links
    note.picture, note.picture_version = (cover.place, cover.version) if cover else (None, "")
    note.pictures = {key: made.place if made else None for key, made in embedded.by_key.items()}
    note.stand_ins = {
        k: "" for k, made in embedded.by_key.items() if not (made or k in embedded.own)
    }
    note.lacks_picture = not cover and bool(converter.cover or note.stand_ins)
    note.take_digest(texts)
    return texts
