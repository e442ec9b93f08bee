"""What the readers of other tools' files share."""

import unicodedata
from collections.abc import Iterable

from django.utils.translation import gettext as _

from sheets.transfer.character.draft import Draft
from sheets.transfer.text.lines import Line, listed
from sheets.transfer.text.words import TRACKS, key_of, term_of


class Fields:
    """Gives a tool's values to a draft as lines that know where they belong."""

    def __init__(self) -> None:
        self.draft = Draft()

    def add(self, to: str, label: str, text: str, **said: str) -> None:
        if text.startswith("data:image/"):
            self.draft.warn(_("A picture in the file was left out. Upload it as the portrait."))
        elif text := unicodedata.normalize("NFC", text):
            line = Line(text, text, head=label, to=to, said={**said, "is_field": True})
            line.mark = True if to in ("skills", "domains") else None
            self.draft.ledger.lines.append(line)

    def note(self, label: str, text: str) -> None:
        self.add("notes", label, text)

    def add_list(self, to: str, label: str, text: str) -> None:
        """A box of free text, with one thing to a line."""
        for source in [text] if to == "refresh" else text.split("\n"):
            self.add(to, label, source if to == "refresh" else listed(source).text)

    def add_entry(self, to: str, label: str, *texts: str) -> None:
        """Its first line is its name."""
        for number, text in enumerate(filter(None, "\n".join(texts).split("\n"))):
            self.add("above" if number else to, "" if number else label, text)

    def add_boxes(self, subject: str, label: str, boxes: list[bool]) -> None:
        """A row of empty boxes on a tool's sheet is only printed."""
        if any(boxes):
            row = "".join("☑" if box else "☐" for box in boxes)
            self.add("slots", label, row, subject=subject, measure="slots")

    def add_stress(self, subject: str, label: str, text: str) -> None:
        if text != "0":
            self.add("stress", label, text, subject=subject, measure="stress")


def list_named(label: str) -> str:
    """The list that a Spire sheet means by this label, if any."""
    term = term_of("label", label)
    return term if term in ("mastery", "equipment", "ability", "bond", "fallout", "refresh") else ""


def tell_of_spire(labels: Iterable[str]) -> bool:
    """Heart shares two tracks and four traits with Spire, so it takes more than those."""
    keys = set(map(key_of, labels))
    traits = [key for key in keys if term_of("skill", key) or term_of("domain", key)]
    return sum(term_of("label", key) in TRACKS for key in keys) >= 4 or len(traits) >= 12
