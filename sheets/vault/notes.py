"""Notes that are ready to be stored, each as one page."""

from collections.abc import Callable
from dataclasses import dataclass, field

import msgspec

from campaigns import limits
from campaigns.files.spooled import SpooledList
from sheets.journal.markup import keys_in
from sheets.journal.models import PageKind
from sheets.transfer.character.draft import shortened
from sheets.vault.canvas.drafts import BoardDraft
from sheets.vault.exported import Body
from sheets.vault.models import HiddenPart, digest_of
from sheets.vault.warnings import Warnings


@dataclass
class Note:
    """If it was exported, `source` stands for its page, and `version` is that page's digest."""

    path: str
    title: str
    kind: PageKind
    # Otherwise its page keeps the kind that it has.
    names_its_kind: bool
    version: str
    source: str
    # As a PageOrigin has them.
    origin: str
    steps: str
    # In `Vault.texts`.
    place: int = 0
    digest: str = ""
    # The numbers of the notes in which it goes on.
    sequels: list[int] = field(default_factory=list)
    is_sequel: bool = False
    # It is a card of a canvas, and takes its title from its text.
    is_card: bool = False
    picture: int | None = None
    picture_version: str = ""
    # It embeds a picture that did not come with it, so its page keeps the one that it has.
    lacks_picture: bool = False
    # By their keys, the places of the pictures within its texts, if they came with it.
    pictures: dict[str, int | None] = field(default_factory=dict)
    # The keys of those that did not come, and the ids of the stored ones that stand in for them.
    missing_pictures: set[str] = field(default_factory=set)
    kept_pictures: dict[str, int] = field(default_factory=dict)
    # For the text and the GM's text: the number of the note that each link's key means.
    links: list[dict[str, int | None]] = field(default_factory=list)
    hidden: list[HiddenPart] = field(default_factory=list)
    # A few words of each part that went to the text for GMs.
    hidden_labels: list[str] = field(default_factory=list)

    def marked(self, digest: str) -> str:
        """A digest as this note leaves it in a PageOrigin, where no other source's equals it."""
        return digest_of(digest, self.source) if self.source else digest

    def sequel(self, count: int) -> "Note":
        """Without texts. It becomes the note's page number `count`."""
        ending, origin = f" ({count})", sequel_of(self.origin, count)
        title = shortened(self.title, limits.NAME - len(ending)) + ending
        kind = PageKind.NOTE if self.kind == PageKind.BOARD else self.kind
        note = Note(self.path, title, kind, self.names_its_kind, "", self.source, origin, origin)
        note.pictures, note.missing_pictures = self.pictures, self.missing_pictures
        note.is_sequel = True
        return note

    def follow_links(self, body: Body, known: list[dict[str, int | None]]) -> None:
        """For texts that are put together anew from those whose links are `known`."""
        self.links = []
        for text, own in zip((body.text, body.gm_text), known, strict=True):
            meant = known[0] | known[1] | own
            self.links.append({key: meant[key] for key in keys_in(text) if key in meant})


def sequel_of(origin: str, count: int) -> str:
    return digest_of(origin, str(count))


def _texts() -> SpooledList[tuple[str, str]]:
    decode: Callable[[bytes], tuple[str, str]] = msgspec.json.Decoder(tuple[str, str]).decode
    return SpooledList(decode)


@dataclass(frozen=True)
class Vault:
    """Its first notes are those of its `files`, and their sequels come after them."""

    notes: list[Note]
    files: int
    pictures: SpooledList[bytes]
    warnings: Warnings
    texts: SpooledList[tuple[str, str]] = field(default_factory=_texts)
    boards: list[BoardDraft] = field(default_factory=list)

    def body_of(self, note: Note) -> Body:
        return Body(*self.texts[note.place])

    def write(self, note: Note, body: Body) -> None:
        """Also takes its digest anew."""
        note.place = len(self.texts)
        self.texts.append((body.text, body.gm_text))
        note.digest = digest_of(
            note.title, note.kind, body.text, body.gm_text, note.picture_version
        )

    def add_sequel(self, note: Note) -> Note:
        note.sequels.append(len(self.notes))
        self.notes.append(sequel := note.sequel(len(note.sequels) + 1))
        return sequel
