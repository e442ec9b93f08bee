"""What an import answers, the download, and their places in the journal."""

from tempfile import TemporaryFile

import msgspec
from django.http import FileResponse, HttpRequest, HttpResponseBase
from rest_framework.request import Request

from campaigns import limits
from campaigns.access import CAMPAIGN, Viewer
from campaigns.actions.pipeline import Done
from campaigns.api.downloads import download
from campaigns.api.endpoints import handler, user_of
from campaigns.log.events import data_of
from campaigns.models import Campaign
from sheets.boards.models import BOARD
from sheets.journal.models import pages_of
from sheets.vault import export
from sheets.vault.events import NotesImported, NotesImportUndone
from sheets.vault.undoing import earlier_pages_in
from sheets.web.panels import Context

_ZIP = "application/zip"
_SENT_AT_ONCE = 5 * limits.MEGABYTE


class ImportedPage(msgspec.Struct):
    id: int
    title: str


class ImportedPages(msgspec.Struct):
    """`pages` has the page of every note: new, updated or left as it was.

    `warnings` also name what went to the texts for GMs. `pins` and `relations` count new ones.
    """

    pages: list[ImportedPage]
    warnings: list[str]
    created: int
    updated: int
    pins: int
    relations: int


def imported(done: Done) -> ImportedPages:
    happened = data_of(done.event, NotesImported)
    titles = dict(pages_of(done.viewer).values_list("pk", "title"))
    pages = [ImportedPage(page.id, titles[page.id]) for page in happened.pages if page.id in titles]
    warnings = happened.warnings + happened.hidden if done.viewer.is_gm else []
    made = len(happened.pins), len(happened.relations)
    return ImportedPages(pages, warnings, happened.created, happened.updated, *made)


@handler(answers={"type": "string", "format": "binary"}, media_type=_ZIP)
def export_pages(request: Request, **path: int) -> HttpResponseBase:
    """The pages that you may see, as a ZIP of Markdown files that imports again."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    file = TemporaryFile()  # noqa: SIM115  The response closes it.
    export.export_pages(viewer, file)
    size, _start = file.tell(), file.seek(0)
    response = download(b"", viewer.campaign.name, ".pages.zip", _ZIP)
    if size > _SENT_AT_ONCE:
        streamed = FileResponse(file, content_type=_ZIP)
        streamed["Content-Disposition"] = response["Content-Disposition"]
        return streamed
    with file:
        response.content = file.read()
    return response


@handler(answers={"type": "object"})
def download_board(request: Request, **path: int) -> HttpResponseBase:
    """A board as you see it, as a JSON Canvas file that opens in Obsidian and imports again."""
    viewer = BOARD.viewer(user_of(request), path)
    board = BOARD.get(viewer, path)
    return download(export.export_board(viewer, board), board.title, ".canvas", "application/json")


def last_import(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    event = campaign.events.filter(kind=NotesImported.kind).order_by("-seq").first()
    undone = campaign.events.filter(kind=NotesImportUndone.kind)
    if event is None or undone.filter(seq__gt=event.seq).exists():
        return {}
    last = data_of(event, NotesImported)
    return {
        "last": last,
        "unchanged": len(last.pages) - last.created - last.updated,
        "to_undo": earlier_pages_in(campaign).filter(seq=event.seq).exists() and event.seq,
    }
