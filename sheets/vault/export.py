"""The pages that one viewer may see, as a ZIP. Nothing in it depends on any other page."""

import zipfile
from typing import IO

from django.db.models import Q
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.files.progress import counted
from campaigns.masks import as_read
from campaigns.stored import long_texts_of
from campaigns.stored.secrecy import may_read
from sheets.boards.models import pins_of
from sheets.boards.visibility import see_board
from sheets.journal.destinations import BoundLinks, Targets, target_of, title_of
from sheets.journal.links import Source
from sheets.journal.markup import key_of, linkable
from sheets.journal.models import Page, PageKind, PagePicture, Picture, pages_of
from sheets.journal.visibility import texts_in
from sheets.vault.canvas.format import SUFFIX
from sheets.vault.canvas.writing import Cover, as_json, canvas_of, carry_files
from sheets.vault.exported import Body, note_of, stems_of
from sheets.vault.kinds import FOLDERS
from sheets.vault.markup import Reference, with_references
from sheets.vault.models import digest_of, source_of

_AT_ONCE = 100


def export_pages(viewer: Viewer, file: IO[bytes]) -> None:
    stems, paths = _files_of(viewer)
    ids = list(stems)
    with zipfile.ZipFile(file, "w") as archive:
        for start in counted(range(0, len(ids), _AT_ONCE), _("Packing the pages…")):
            pages = list(pages_of(viewer).filter(pk__in=ids[start : start + _AT_ONCE]))
            links = BoundLinks.of(viewer.campaign, [Source.of(page, "text") for page in pages])
            for page in pages:
                _write(archive, viewer, page, _note(viewer, page, links, stems), paths)
        _write_pictures(archive, viewer)


def _write_pictures(archive: zipfile.ZipFile, viewer: Viewer) -> None:
    fields = [field for field in long_texts_of(Page) if may_read(viewer, Page, field)]
    seen = Picture.objects.filter(page__in=pages_of(viewer), field__in=fields, in_text=True)
    for key, pk in dict(seen.values_list("key", "pk")).items():
        archive.writestr(_entry(f"Pictures/{key}.webp"), bytes(seen.get(pk=pk).image))


def export_board(viewer: Viewer, board: Page) -> bytes:
    """A canvas that needs no other file."""
    stems, paths = _files_of(viewer)
    pinned = pins_of(viewer).filter(board=board).values("page")
    pages = list(pages_of(viewer).filter(Q(pk__in=pinned) | Q(pk=board.pk)))
    links = BoundLinks.of(viewer.campaign, [Source.of(page, "text") for page in pages])
    by_path, cover = {f"{paths[page.pk]}.md": page for page in pages}, _cover(board, paths)
    canvas = canvas_of(see_board(viewer, board), paths, cover)
    carry_files(canvas, lambda path: _note(viewer, by_path[path], links, stems), cover)
    return as_json(canvas)


def _files_of(viewer: Viewer) -> tuple[dict[int, str], dict[int, str]]:
    """For each page's id, its file's name and its path, both without a suffix."""
    rows = list(pages_of(viewer).values_list("pk", "title", "kind"))
    stems = stems_of((pk, title) for pk, title, _kind in rows)
    return stems, {pk: f"{FOLDERS[PageKind(kind)]}/{stems[pk]}" for pk, _title, kind in rows}


def _cover(page: Page, paths: dict[int, str]) -> Cover | None:
    picture = PagePicture.objects.filter(page=page).first() if page.picture_version else None
    return Cover(f"{paths[page.pk]}.webp", bytes(picture.image)) if picture else None


def _write(
    archive: zipfile.ZipFile, viewer: Viewer, page: Page, note: str, paths: dict[int, str]
) -> None:
    archive.writestr(_entry(f"{paths[page.pk]}.md"), note, zipfile.ZIP_DEFLATED)
    if cover := _cover(page, paths):
        archive.writestr(_entry(cover.path), cover.image)
    if page.kind == PageKind.BOARD:
        canvas = as_json(canvas_of(see_board(viewer, page), paths, cover))
        archive.writestr(_entry(f"{paths[page.pk]}.{SUFFIX}"), canvas, zipfile.ZIP_DEFLATED)


def _note(viewer: Viewer, page: Page, links: BoundLinks, stems: dict[int, str]) -> str:
    read = texts_in(viewer, page, links)
    paths: dict[str, str] = {}
    linked = {f: _linked(each.text, f, each.targets, stems, paths) for f, each in read.items()}
    gm_text = as_read(viewer, page, "gm_text")
    return note_of(
        Body(linked["text"], linked.get("gm_text", "")),
        picture=f"{stems[page.pk]}.webp" if page.picture_version else "",
        paths=[f"{name}|{path}" for name, path in paths.items()],
        source=source_of(page.pk, for_gm=viewer.is_gm),
        title=page.title,
        kind=page.kind,
        version=digest_of(page.title, page.kind, read["text"].text, gm_text, page.picture_version),
    )


def _entry(path: str) -> zipfile.ZipInfo:
    entry = zipfile.ZipInfo(path)
    entry.external_attr = 0o644 << 16
    return entry


def _linked(
    text: str, field: str, targets: Targets, stems: dict[int, str], paths: dict[str, str]
) -> str:
    """Obsidian finds a note by its file's name, and knows nothing of renames and namesakes.

    `paths` collects the links that must come back as they were typed: those that told namesakes
    apart by a folder, and those whose new title some reader of the text may not know.
    """

    def rewrite(link: Reference) -> str:
        target, part = target_of(link.target, targets)
        if target is None or not link.is_wiki:
            return link.written
        link = link.parted() if part else link
        title = linkable(title_of(target))
        name = stems.get(target.pk, title) if isinstance(target, Page) else title
        if key_of(name) == key_of(link.target):
            return link.written
        is_renamed = key_of(title) != key_of(link.target)
        is_hidden = isinstance(target, Page) and not target.everybody
        is_disguised = is_renamed and is_hidden and field == "text"
        if is_disguised or (link.words and key_of(link.target).endswith(f"/{key_of(title)}")):
            paths.setdefault(name, link.target)
        shown = title if is_renamed and not is_disguised else link.target
        words = link.words or ("" if shown == name else shown)
        return link.link(name, words)

    return with_references(text, rewrite) if targets else text
