"""Fits a note that comes again to the page that it has, before the two are compared."""

import re
from collections.abc import Collection

from sheets.journal.audience import readers_of
from sheets.journal.models import Page, PageKind, Picture
from sheets.vault.dividing import EMBEDDED
from sheets.vault.exported import Body
from sheets.vault.hiding.cutting import joined
from sheets.vault.hiding.updates import cut_of_cover, cut_of_title, given_back, kept_back
from sheets.vault.models import PageOrigin
from sheets.vault.notes import Note, Vault
from sheets.vault.pictures import NAME_IN_A_KEY
from sheets.vault.warnings import label_of


def complete(vault: Vault, note: Note, page: Page | None, pages: Collection[int]) -> None:
    """What did not come with it stays as its page has it. `pages` are all those of its file."""
    if pages and note.missing_pictures:
        stored = Picture.objects.filter(page__in=pages, in_text=True)
        note.kept_pictures = dict(stored.values_list("key", "pk"))
    by_name = {key[:NAME_IN_A_KEY]: key for key in note.kept_pictures}
    before = note.kind, note.picture_version
    if page and note.lacks_picture:
        note.picture_version = page.picture_version
    if page and not note.names_its_kind:
        note.kind = PageKind(page.kind)

    def stand_in(embed: re.Match[str]) -> str:
        if embed["key"] not in note.missing_pictures:
            return embed[0]
        key = by_name.get(embed["key"][:NAME_IN_A_KEY])
        return embed[0].replace(embed["key"], key) if key else ""

    if note.missing_pictures or before != (note.kind, note.picture_version):
        vault.write(note, Body(*(EMBEDDED.sub(stand_in, t) for t in vault.texts[note.place])))


def keep_back(
    vault: Vault, note: Note, page: Page, origins: list[PageOrigin], *, always: bool
) -> bool:
    """What a GM has moved stays hidden, and players get nothing new that no GM has seen.

    Unless it is `always`, the latter is only for a page of which a GM has reviewed something.
    Returns whether something new waits.
    """
    moved = [part for origin in origins for part in origin.parts if part.by_hand]
    is_watched = always or any(origin.reviewed is not None for origin in origins)
    is_held = is_watched and readers_of(page) != set()
    given = {part.key for origin in origins for part in origin.parts if part.is_given}
    if not (moved or given or is_held):
        return False
    body = given_back(vault.body_of(note), [part for part in note.hidden if part.key in given])
    titles = [cut_of_title(note.title)] if is_held and note.title != page.title else []
    if titles:
        note.title, body = page.title, Body(body.text, joined(body.gm_text, titles[0].text))
    body, cuts = kept_back(body, moved, Body(page.text, page.gm_text), is_held=is_held)
    cuts += titles
    if note.picture is not None and note.picture_version != page.picture_version:
        cover = cut_of_cover(note.picture_version)
        cover.part.by_hand = any(part.is_cover for part in moved)
        if is_held or cover.part.by_hand:
            note.pictures = note.pictures | {note.picture_version: note.picture}
            note.picture, note.picture_version, note.lacks_picture = (
                None,
                page.picture_version,
                True,
            )
            body, cuts = Body(body.text, joined(body.gm_text, cover.text)), [*cuts, cover]
    note.follow_links(body, note.links)
    again = {cut.part.opening for cut in cuts}
    own = (part for origin in origins if origin.pk == page.pk for part in origin.parts)
    note.hidden += [cut.part for cut in cuts]
    note.hidden += [part for part in own if part.by_hand and part.opening not in again]
    note.hidden_labels += [label_of(cut.text) for cut in cuts]
    vault.write(note, body)
    return not all(cut.part.by_hand for cut in cuts)
