"""A card that is no note's becomes a note of its own."""

import io
import re

from django.utils.translation import gettext as _

from campaigns.inputs import is_visible
from campaigns.stored.values import one_line
from sheets.journal.models import PageKind
from sheets.vault.archive import File
from sheets.vault.dividing import EMBEDDED
from sheets.vault.exported import Body
from sheets.vault.models import STEP, digest_of
from sheets.vault.note_files import Written, written_in
from sheets.vault.notes import Note
from sheets.vault.pictures import Pictures
from sheets.vault.recognising import steps_of
from sheets.vault.warnings import Warnings, label_of

_LONGEST_TITLE = 60
_HEADING = re.compile(r"# +(.+)")
_ADDRESS = re.compile(r"(?<=])\([^()\s]{1,2000}\)")


def card_as_note(
    canvas: File, card_id: str, text: str, pictures: Pictures, warnings: Warnings
) -> tuple[Note, Written] | None:
    """It is known by its id, which stays when its words change."""
    content, path = text.encode(), f"{canvas.path} › {label_of(text).replace('/', ' ')}"
    file = File(path, len(content), io.BytesIO(content).getvalue)
    written = written_in(file, pictures, lambda message: warnings.add(path, message))
    if written is None:
        return None
    above = steps_of(canvas.path)
    steps = digest_of(card_id, above[:STEP]) + above[STEP:]
    # A heading that is the title marks nothing, as in a note.
    title = label_of(heading[1], _LONGEST_TITLE) if (heading := _HEADING.match(text)) else ""
    origin = digest_of(canvas.path, card_id)
    return Note(path, title, PageKind.NOTE, False, "", "", origin, steps, is_card=True), written


def titled(note: Note, body: Body) -> Body:
    """By the first words that players may read. A line that is only the title leaves the text."""
    words = _ADDRESS.sub("", EMBEDDED.sub("", body.text))
    title = one_line(label_of(words, _LONGEST_TITLE))
    if title == "…" or not is_visible(title):
        title = _("Card for GMs") if body.gm_text and not body.text else _("Untitled card")
    note.title, (first, _break, rest) = title, body.text.partition("\n")
    is_alone = first.startswith("#") or not rest.partition("\n")[0].strip()
    if not is_alone or "://" in first or first.lstrip("# ").strip("* ") != title:
        return body
    for part in (part for part in note.hidden if part.at <= len(first) + 2):
        part.after = ""
    return Body(rest.lstrip("\n"), body.gm_text)
