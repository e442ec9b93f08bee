"""Reads a campaign's file and checks all of it. Needs no database."""

import io
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import IO, Any

from django.utils.translation import gettext as _

from campaigns.errors import Invalid
from campaigns.files.large_json import drop_fence, parse_object
from campaigns.files.progress import counted
from campaigns.files.spooled import SpooledList
from campaigns.files.textfiles import as_utf8, ensure_no_other_format
from campaigns.models import Role
from campaigns.stored import STORED
from sheets.transfer.campaign.file import CAMPAIGN_FORMAT, CampaignFile, EventRow
from sheets.transfer.campaign.log_checks import Logged, check_log
from sheets.transfer.campaign.row_checks import check_rows
from sheets.transfer.character.file import CHARACTER_FORMAT
from sheets.transfer.envelope import format_of, opened, opened_row
from sheets.transfer.errors import impossible
from sheets.transfer.upgrading import keep_showing, ready_the_newest


@dataclass(frozen=True)
class CheckedCampaign:
    """`seat` is the id in the file of the seat that the importer takes."""

    file: CampaignFile
    log: SpooledList[Logged]
    seat: int


@dataclass(frozen=True)
class _Rows:
    """One list of the file. A row is made only when a loop comes to it."""

    listed: list[Any] | SpooledList[Any]
    shape: type
    key: str
    step: str

    def __len__(self) -> int:
        return len(self.listed)

    def __iter__(self) -> Iterator[Any]:
        for index, row in enumerate(counted(self.listed, self.step)):
            yield opened_row(row, self.shape, f"{self.key}[{index}]")


def read_file(file: IO[bytes]) -> dict[str, Any]:
    """A document for `check_campaign`, whose lists are kept on disk."""
    advice = _("Choose the JSON file of a campaign’s export.")
    if not file.seekable():
        file = io.BytesIO(file.read())
    ensure_no_other_format(file.read(16), field="file", advice=advice)
    file.seek(0)
    content = as_utf8(file, field="file")
    drop_fence(content)
    return parse_object(content, of_format=CAMPAIGN_FORMAT, field="file")


def read_body(stream: IO[bytes]) -> dict[str, Any]:
    """The same for a request's JSON body."""
    with TemporaryFile() as file:
        shutil.copyfileobj(stream, file)
        file.seek(0)
        return parse_object(as_utf8(file, field="body"), of_format=CAMPAIGN_FORMAT, field="body")


def check_campaign(document: object) -> CheckedCampaign:
    if format_of(document) == CHARACTER_FORMAT:
        raise Invalid("file", _("That is one character. Open a campaign, and import it there."))
    if not isinstance(document, dict) or format_of(document) != CAMPAIGN_FORMAT:
        message = _("That is not a campaign exported from Zwielicht: its format is not %(format)s.")
        raise Invalid("file", message % {"format": CAMPAIGN_FORMAT})
    file = _opened(document)
    rows = check_rows(file)
    return CheckedCampaign(file, check_log(file, rows), _importers_seat(file))


def _opened(document: dict[str, Any]) -> CampaignFile:
    lists = {key: each for key, each in document.items() if isinstance(each, list | SpooledList)}
    file = opened(document | {key: [] for key in lists}, CampaignFile)
    for stored in STORED:
        rows = _Rows(lists.get(stored.key, []), stored.row, stored.key, _("Reading the file…"))
        setattr(file, stored.key, list(rows))
    if file.format_version == 1:
        ready_the_newest(file.npcs)
    file.events = _Rows(lists.get("events", []), EventRow, "events", _("Checking the log…"))
    if file.format_version < 3:
        keep_showing(file.pages, len(file.events))
    return file


def _importers_seat(file: CampaignFile) -> int:
    gms = [seat.id for seat in file.members if seat.role == Role.GM and not seat.removed]
    if not gms:
        raise Invalid("file", _("The campaign in that file has no seat for a GM."))
    if file.exported_by is None:
        return int(gms[0])
    if file.exported_by not in gms:
        raise impossible("exported_by")
    return int(file.exported_by)
