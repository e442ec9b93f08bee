"""One file as a note: its text, its properties, and what it is called."""

import re
from collections.abc import Callable

import msgspec
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.errors import Invalid
from campaigns.files.textfiles import decode, ensure_no_other_format
from campaigns.inputs import is_visible
from campaigns.stored.values import one_line
from sheets.journal.models import PageKind
from sheets.transfer.character.draft import shortened
from sheets.vault.archive import File
from sheets.vault.converting import without_suffix
from sheets.vault.dialects import logseq, notion
from sheets.vault.dialects.inline_pictures import data_as_files
from sheets.vault.front_matter import FrontMatter, split_front_matter
from sheets.vault.kinds import kind_suggested
from sheets.vault.models import digest_of
from sheets.vault.notes import Note
from sheets.vault.pictures import Pictures
from sheets.vault.recognising import steps_of

# With the pictures that it holds, and in characters without them.
LARGEST_FILE, LONGEST_NOTE = 50 * limits.MEGABYTE, 2_000_000
_MOST_ALIASES = 20
_BINARY = re.compile(r"[\x01-\x08\x0e-\x19]")


class Written(msgspec.Struct):
    """`names` are its title, and the others by which links may call it."""

    matter: FrontMatter
    text: str
    names: list[str]


def written_in(file: File, pictures: Pictures, warn: Callable[[str], None]) -> Written | None:
    if file.size > LARGEST_FILE:
        message = _("Left out: a note can have at most %(limit)s MB. Divide it.")
        warn(message % {"limit": LARGEST_FILE // limits.MEGABYTE})
        return None
    if (text := _text_of(file, warn)) is None:
        return None
    stem = without_suffix(file.name)
    (matter, text), names = split_front_matter(text), [stem]
    if not matter.first("zwielicht"):
        text = data_as_files(text, pictures.keep)
        text = logseq.split_properties(text, matter, in_a_graph=logseq.is_in_a_graph(file.path))
        if notion.id_in(stem):
            heading, text = notion.split_title(text)
            names = [heading, notion.without_id(stem)]
        elif logseq.is_in_a_graph(file.path) or not file.is_packed:
            names = logseq.names_of(stem)
    if len(text) + sum(map(len, matter.blocks.values())) > LONGEST_NOTE:
        message = _("Left out: a note can have at most %(limit)s characters. Divide it.")
        warn(message % {"limit": LONGEST_NOTE})
        return None
    title = next((one_line(n) for n in [matter.first("title"), *names] if is_visible(n)), _("Note"))
    aliases = matter.values.get("aliases") or matter.values.get("alias") or []
    return Written(
        matter, text, [title, *aliases[:_MOST_ALIASES], *(n for n in names if n != stem)]
    )


def _text_of(file: File, warn: Callable[[str], None]) -> str | None:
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
    if not file.has_unicode_name:
        warn(_("Its name is not Unicode, and was read as Western European. Check its letters."))
    return decoded.text.replace("\r\n", "\n").replace("\r", "\n")


def note_of(file: File, written: Written) -> Note:
    matter = written.matter
    folders = map(notion.without_id, reversed([file.vault, *file.path.split("/")[:-1]]))
    said = [matter.first("kind"), matter.first("type")]
    kind = kind_suggested([*said, *folders, *matter.values.get("tags", ())])
    # No folder or tag makes one: "Job board" is a place, and a Kanban board has no pins.
    kind = PageKind.BOARD if matter.first("kind") == PageKind.BOARD else kind
    version = matter.first("version") if matter.first("zwielicht") else ""
    source = matter.first("zwielicht-source") or version
    title, origin = shortened(written.names[0], limits.NAME), digest_of(file.path)
    note = Note(file.path, title, kind or PageKind.NOTE, bool(kind), version, source, origin, "")
    note.origin = note.marked(origin)
    note.steps = note.origin if source else steps_of(file.path)
    return note
