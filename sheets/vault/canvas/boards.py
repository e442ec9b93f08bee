"""Makes a board of one canvas: a note for itself, one for each card that needs it, and a draft."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.files.spooled import SpooledList
from campaigns.inputs import is_visible
from campaigns.names import name_key
from campaigns.stored.values import one_line
from campaigns.texts.markdown import LINK
from sheets.journal.markup import linkable
from sheets.journal.models import PageKind
from sheets.transfer.character.draft import shortened
from sheets.vault.archive import File
from sheets.vault.canvas.cards import card_as_note
from sheets.vault.canvas.drafts import BoardDraft, Card, Thread, Wanted
from sheets.vault.canvas.files import CanvasFile
from sheets.vault.canvas.format import SUFFIX, Edge, Node, too_many_cards
from sheets.vault.canvas.layout import frame_around, map_among, within
from sheets.vault.canvas.legend import legend_of, name_of
from sheets.vault.converting import PICTURE_SUFFIXES, Index, is_an_attachment, without_suffix
from sheets.vault.finding import Finder
from sheets.vault.front_matter import FrontMatter
from sheets.vault.note_files import Written, note_of
from sheets.vault.notes import Note
from sheets.vault.pictures import Pictures
from sheets.vault.warnings import Warnings


@dataclass
class Upload:
    """The notes that are read so far. `attachments` has those for pictures and other files."""

    notes: list[Note]
    written: SpooledList[Written]
    picture_files: list[File]
    pictures: Pictures
    warnings: Warnings
    attachments: dict[str, int] = field(default_factory=dict)

    def add(self, note: Note, written: Written) -> int:
        self.notes.append(note)
        self.written.append(written)
        return len(self.notes) - 1

    @cached_property
    def _finder(self) -> Finder:
        return Finder(file.path for file in self.picture_files)

    def picture_at(self, path: str) -> str:
        number = self._finder.find_from_above(path)
        return path if number is None else self.picture_files[number].path


def title_in(path: str) -> str:
    name = one_line(without_suffix(path).rpartition("/")[2])
    title = name.rpartition(".")[0] if is_an_attachment(name) else name
    return shortened(title, limits.NAME) if is_visible(title) else _("Untitled card")


class BoardReader:
    """`begin` comes before the notes are indexed, so that their links can lead to the board."""

    def __init__(self, source: CanvasFile, upload: Upload) -> None:
        self._file, self._canvas, self._upload = source.file, source.canvas, upload
        ours = {node.zwielicht.role: node for node in reversed(self._canvas.nodes)}
        self._own_page = ours.get("board")
        self._joined = {end for e in self._canvas.edges for end in (e.from_node, e.to_node)}
        frame = ours.get("frame")
        if not (frame and frame.type == "group" and min(frame.width, frame.height) >= 1):
            frame = map_among(self._canvas.nodes, self._picture_of)
        self._frame = frame
        self.draft = BoardDraft(self._file.path, 0)

    def _warn(self, message: str) -> None:
        self._upload.warnings.add(self._file.path, message)

    def _picture_of(self, node: Node) -> str:
        """Of a node that could be a map. It is one also while its file has not come."""
        path = node.background or node.file or ""
        could_be = min(node.width, node.height) >= 1 and node.id not in self._joined
        return self._upload.picture_at(path) if could_be and _is_a_picture(path) else ""

    @cached_property
    def _cards(self) -> list[Node]:
        """A group is one if something is connected to it. So is an empty card."""
        return [
            node
            for node in self._canvas.nodes
            if node is not self._frame
            and node is not self._own_page
            and (node.id in self._joined or not _is_blank(node))
        ]

    def fits(self) -> bool:
        if len(self._cards) > limits.PINS:
            self._warn(too_many_cards().message)
        return len(self._cards) <= limits.PINS

    def begin(self, finder: Finder, taken: set[int]) -> None:
        """A download of ours names the board's own note. `taken` are other canvases'."""
        path = self._own_page.file if self._own_page else None
        number = finder.find_from_above(without_suffix(path)) if path else None
        if number is None or number in taken or self._upload.notes[number].kind != PageKind.BOARD:
            picture = self._picture_of(self._frame) if self._frame else ""
            title = title_in(path if path and number is None else self._file.path)
            written = Written(FrontMatter(), f"![[{picture}]]" if picture else "", [title])
            note = replace(note_of(self._file, written), kind=PageKind.BOARD, names_its_kind=True)
            number = self._upload.add(note, written)
        self.draft.number = number
        taken.add(number)

    def read(self, index: Index) -> None:
        things = {node.id: self._thing_of(node, index) for node in self._cards}
        cards = [node for node in self._cards if things[node.id] is not None]
        frame = self._frame_for(cards)
        for node in cards:
            if (thing := things[node.id]) is not None:
                self.draft.cards[node.id] = Card(thing, *within(frame, node))
        self.draft.threads = [each for edge in self._canvas.edges for each in self._threads(edge)]

    def _frame_for(self, cards: list[Node]) -> Node:
        frame = self._frame
        if frame and all(map(frame.holds, cards)):
            return frame
        if frame and frame.background:
            self._warn(_("Cards that lay beside the map are pinned at its edge."))
            return frame
        return frame_around(cards)

    def _thing_of(self, node: Node, index: Index) -> int | Wanted | None:
        ours, text = node.zwielicht, (node.text or "").strip()
        link = LINK.fullmatch(text.removeprefix("!")) if node.type == "text" else None
        if link and (target := link["title"].partition("#")[0].strip()):
            if ours.title and linkable(ours.title) == link["title"]:
                return Wanted(ours.file or target, ours.title, ours.role == "character")
            node.subpath = link["title"].strip().removeprefix(target)
            return self._named(target, index)
        if node.type == "file" and node.file:
            return self._named(node.file, index, ours.title)
        if node.type == "group" and is_visible(node.label or ""):
            return self._named(name_of(node).replace("/", " "), index, name_of(node))
        if node.type in ("text", "link", "group"):
            if node.type == "link" and (url := one_line(node.url or "")):
                text = f"{url.rpartition('://')[2].removeprefix('www.').strip('/')}\n\n{url}"
            upload = self._upload
            made = card_as_note(self._file, node.id, text, upload.pictures, upload.warnings)
            return upload.add(*made) if made else None
        message = _("The card “%(id)s” was left out: it has no file, or its type is unknown.")
        self._warn(message % {"id": node.id})
        return None

    def _named(self, path: str, index: Index, title: str = "") -> int | Wanted:
        number = index.find(path, name_key(self._file.folder))
        if number is None:
            number = index.finder.find_from_above(without_suffix(path))
        if number is not None:
            return number
        if is_an_attachment(path) and not path.lower().endswith(f".{SUFFIX}"):
            return self._attachment(path)
        return Wanted(path, title or title_in(path))

    def _attachment(self, path: str) -> int:
        """A picture becomes a handout. Of another file, a page keeps the name."""
        upload = self._upload
        if path not in upload.attachments:
            written = Written(FrontMatter(), "", [title_in(path)])
            if _is_a_picture(path):
                written.text = f"![[{upload.picture_at(path)}]]"
            else:
                written.matter.blocks["file"] = f"`{one_line(path)}`"
                self._warn(_("“%(name)s” was left out. A page keeps its name.") % {"name": path})
            note = note_of(File(path, 0, bytes), written)
            note.kind, note.names_its_kind = PageKind.HANDOUT, False
            upload.attachments[path] = upload.add(note, written)
        return upload.attachments[path]

    def _threads(self, edge: Edge) -> Iterator[Thread]:
        """One for each arrow. A plain line runs as it was drawn."""
        start, end, label = edge.from_node, edge.to_node, one_line(edge.label or "")
        label = shortened(label, limits.NAME) if is_visible(label) else ""
        if not (start in self.draft.cards and end in self.draft.cards):
            message = _("The connection “%(name)s” was left out: one of its ends is no card.")
            self._warn(message % {"name": label or edge.id})
            return
        goes_back, goes_on = edge.from_end == "arrow", edge.to_end != "none"
        if goes_on or not goes_back:
            yield Thread(start, end, label)
        if goes_back:
            yield Thread(end, start, label)
        if not (goes_on or goes_back):
            self._warn(_("A connection without an arrow now points the way that it was drawn."))

    def legend(self) -> str:
        """Once the cards have their titles."""
        notes = self._upload.notes
        things = {key: card.thing for key, card in self.draft.cards.items()}
        titles = {k: (notes[t] if isinstance(t, int) else t).title for k, t in things.items()}
        links = {key: f"[[{linkable(title)}]]" for key, title in titles.items()}
        if legend := legend_of(self._canvas, self._frame, links):
            message = _(
                "A board has no groups, colours, parts of notes or labels of more than %(limit)s "
                "characters. Its text for GMs lists those of the canvas."
            )
            self._warn(message % {"limit": limits.NAME})
        return legend


def _is_a_picture(path: str) -> bool:
    return path.lower().rpartition(".")[2] in PICTURE_SUFFIXES and "." in path


def _is_blank(node: Node) -> bool:
    return node.type == "group" or (node.type == "text" and not (node.text or "").strip())
