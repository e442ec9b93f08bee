"""Reads an upload into notes that are ready to be stored. It needs no campaign, and no lock."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.errors import Invalid
from campaigns.files.progress import counted
from campaigns.files.spooled import SpooledList
from campaigns.names import name_key
from campaigns.texts.markdown import read
from sheets.core.gm_marks import is_a_flag
from sheets.journal.markup import key_of, linkable
from sheets.vault.archive import File, files_in
from sheets.vault.canvas.boards import BoardReader, Upload
from sheets.vault.canvas.cards import titled
from sheets.vault.canvas.files import CanvasFile, carried_by, read_canvases
from sheets.vault.canvas.format import SUFFIX
from sheets.vault.converting import (
    NOTE_SUFFIXES,
    PICTURE_SUFFIXES,
    Converter,
    Index,
    without_suffix,
)
from sheets.vault.dialects import logseq
from sheets.vault.dividing import EMBEDDED, divided
from sheets.vault.exported import Body
from sheets.vault.finding import Finder
from sheets.vault.front_matter import FrontMatter
from sheets.vault.hiding.cutting import joined, places_in, take_out, unused_definitions
from sheets.vault.hiding.marked import marked_for_gms
from sheets.vault.models import MOST_HIDDEN
from sheets.vault.note_files import Written, note_of, written_in
from sheets.vault.notes import Note, Vault
from sheets.vault.pictures import Embedded, Pictures
from sheets.vault.warnings import Warnings, label_of

# Each link is two rows, which are written while the database is locked.
MOST_LINKS = 100_000
_SIZE = re.compile(r"(?:^|\|)\d+(?:x\d+)?$")
_OUR_KEYS = ("zwielicht", "zwielicht-source", "zwielicht-paths", "version")


def read_vault(uploads: Sequence[Any]) -> Vault:
    files, warnings = files_in(uploads), Warnings()
    canvases = read_canvases(files, warnings)
    files = [file for file in files if file.suffix != SUFFIX]
    files += carried_by(canvases, files)
    note_files = [file for file in files if _is_note(file)]
    _ensure_few(note_files)
    picture_files = [file for file in files if file.suffix in PICTURE_SUFFIXES]
    pictures = Pictures(list(picture_files))
    notes, written, index = _read_notes(note_files, pictures, warnings)
    upload = Upload(notes, written, picture_files, pictures, warnings)
    boards, index = _read_boards(canvases, upload, index)
    if not notes:
        causes = warnings.listed()[:1]
        if files or not causes:
            causes.append(
                _("That holds no notes. Choose Markdown or text files, or a ZIP of them.")
            )
        raise Invalid("file", " ".join(causes))
    drafts = [board.draft for board in boards.values()]
    vault, links = Vault(notes, len(notes), pictures.images, warnings, boards=drafts), 0
    # A board's legend names its cards, which get their titles here.
    numbers = sorted(range(len(notes)), key=boards.__contains__)
    for number in counted(numbers, _("Following links and pictures…")):
        text = written[number]
        if number in boards and (legend := boards[number].legend()):
            text.matter.blocks[":legend"] = f"\n{legend}"
        links += _convert(vault, notes[number], text, index, pictures)
        _ensure_few(vault.notes)
        if links > MOST_LINKS:
            message = _("One import can hold at most %(limit)s links. Import the notes in parts.")
            raise Invalid("file", message % {"limit": MOST_LINKS})
    for file in files:
        if not _is_note(file) and file.path not in pictures.named:
            warnings.add(file.path, _("Left out: it is no note, and no note’s picture."))
    return vault


def _is_note(file: File) -> bool:
    return file.suffix in NOTE_SUFFIXES or not (file.is_packed or file.suffix in PICTURE_SUFFIXES)


def _ensure_few(notes: Sequence[object]) -> None:
    if len(notes) > limits.PAGES:
        message = _("A campaign holds at most %(limit)s pages, and these are more notes.")
        raise Invalid("file", message % {"limit": limits.PAGES})


def _read_notes(
    files: list[File], pictures: Pictures, warnings: Warnings
) -> tuple[list[Note], SpooledList[Written], Index]:
    notes, every = list[Note](), SpooledList.of(Written)
    aliases, blocks = dict[str, int](), dict[str, str]()
    for file in counted(files, _("Reading the notes…")):
        warn = partial(warnings.add, file.path)
        if notes and notes[-1].path == file.path:
            warn(_("Left out: another file has the same name."))
        elif written := written_in(file, pictures, warn):
            for name in written.names[1:]:
                aliases.setdefault(name_key(name), len(notes))
            blocks |= dict.fromkeys(logseq.blocks_in(written.text), without_suffix(file.path))
            notes.append(note_of(file, written))
            every.append(written)
    # Logseq's links go by the title, which a file's name may not have.
    for number, note in enumerate(notes):
        if logseq.is_in_a_graph(note.path):
            aliases.setdefault(name_key(note.title), number)
    paths = [without_suffix(note.path) for note in notes]
    return notes, every, Index(paths, [n.title for n in notes], Finder(paths), aliases, blocks)


def _read_boards(
    canvases: list[CanvasFile], upload: Upload, index: Index
) -> tuple[dict[int, BoardReader], Index]:
    """By the numbers of their notes. Links can lead to a board, but not to one of its cards."""
    if not canvases:
        return {}, index
    boards = [each for each in (BoardReader(c, upload) for c in canvases) if each.fits()]
    taken: set[int] = set()
    for board in boards:
        board.begin(index.finder, taken)
    paths = [without_suffix(note.path) for note in upload.notes]
    aliases = {name_key(board.draft.path): board.draft.number for board in boards}
    titles = [note.title for note in upload.notes]
    index = Index(paths, titles, Finder(paths), {**aliases, **index.aliases}, index.blocks)
    for board in boards:
        board.read(index)
        _ensure_few(upload.notes)
    return {board.draft.number: board for board in boards}, index


def _convert(vault: Vault, note: Note, written: Written, index: Index, pictures: Pictures) -> int:
    """Returns the number of its links."""
    folder, warn = name_key(note.path.rpartition("/")[0]), partial(vault.warnings.add, note.path)
    embedded = Embedded(pictures, folder, warn)
    converter, matter = Converter(index, folder, warn, embedded.key_of), written.matter
    used = list(_OUR_KEYS) if matter.first("zwielicht") else []
    used += [key for key in ("title", "kind") if matter.first(key) == getattr(note, key)]
    body = converter.convert(note.title, matter, written.text, used)
    note.links = converter.links
    if not converter.is_sealed:
        note.hidden_labels = [] if note.source else list(map(label_of, converter.comments))
        body = _without_secrets(vault, note, body, matter)
    cover = pictures.take(converter.cover, folder, warn) if converter.cover else None
    # A picture with which a note begins stands above its page's text.
    first = EMBEDDED.match(body.text)
    if first and first["key"] in embedded.by_key.keys() - embedded.own and not converter.cover:
        cover = embedded.by_key[first["key"]]
        body = Body(body.text[first.end() :].lstrip("\n"), joined(body.gm_text, _caption(first[0])))
        for part in (part for part in note.hidden if part.at <= first.end()):
            part.after = ""
    body = titled(note, body) if note.is_card else body
    note.picture, note.picture_version = (cover.place, cover.version) if cover else (None, "")
    note.pictures = {key: made.place if made else None for key, made in embedded.by_key.items()}
    note.missing_pictures = {k for k, made in embedded.by_key.items() if not made} - embedded.own
    embeds_a_missing_one = note.missing_pictures and "![" in written.text
    note.lacks_picture = not cover and bool(converter.cover or embeds_a_missing_one)
    _write(vault, note, list(divided(body, has_cover=bool(first or converter.cover))))
    return sum(map(len, converter.links))


def _caption(embed: str) -> str:
    """Above a text it has no words, so GMs get them. Some programs write a size or a file."""
    words = _SIZE.sub("", embed.removesuffix("]]").partition("|")[2]).strip()
    return "" if words.lower().endswith(PICTURE_SUFFIXES) else words


def _without_secrets(vault: Vault, note: Note, body: Body, matter: FrontMatter) -> Body:
    root = read(body.text)
    if root.kind == "Plain":
        message = _("It has too much markup to follow its links and pictures. Divide it.")
        vault.warnings.add(note.path, message)
    if any(is_a_flag(name, values) for name, values in matter.values.items()):
        stretches = [(0, len(body.text))]
    else:
        stretches = marked_for_gms(body.text, root, note.title)
    text, cuts = take_out(body.text, root, stretches + unused_definitions(body.text, root))
    if cuts:
        body = Body(text, joined(body.gm_text, *(cut.text for cut in cuts)))
        note.follow_links(body, note.links)
        note.hidden = [cut.part for cut in cuts[:MOST_HIDDEN]]
        note.hidden_labels[:0] = (label_of(cut.text) for cut in cuts)
    return body


def _write(vault: Vault, note: Note, bodies: list[Body]) -> None:
    """Each of a long note's texts ends with a link to the page on which it goes on."""
    if len(bodies) == 1:
        return vault.write(note, bodies[0])
    links, hidden = note.links, note.hidden
    pages = [note, *(vault.add_sequel(note) for _body in bodies[1:])]
    for page, body, rest, number in zip(
        pages, bodies, [*bodies[1:], Body("", "")], [*note.sequels, None], strict=True
    ):
        title = linkable(vault.notes[number].title) if number else ""
        onwards = f"→ [[{title}]]"
        texts = ((body.text, rest.text), (body.gm_text, rest.gm_text))
        linked = Body(*(joined(text, onwards if more else "") for text, more in texts))
        page.follow_links(linked, [each | {key_of(title): number} for each in links])
        page.hidden = [part for _start, part in places_in(body.gm_text, hidden)]
        vault.write(page, linked)
    message = _("It is too much for one page, and goes on in “%(title)s”.")
    return vault.warnings.add(note.path, message % {"title": pages[1].title})
