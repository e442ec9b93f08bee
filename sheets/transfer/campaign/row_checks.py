"""Checks a campaign's tables: their ids, links and limits, and what the database would refuse."""

from collections import Counter
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.files.progress import counted
from campaigns.stored import STORED, Stored
from campaigns.stored.field_rules import Is, Rechecked, fields_that, rules_of
from campaigns.stored.values import one_line
from rules.stress import Track
from sheets.transfer.campaign.file import CampaignFile
from sheets.transfer.errors import dangling, impossible, lacking, too_many
from sheets.transfer.sheet_checks import check_ceilings, check_dice, check_unique, most_toughness

# For each model's name, the file's rows by their ids.
Rows = dict[str, dict[int, Any]]

_YEARS = range(1970, 9000)


def check_rows(file: CampaignFile) -> Rows:
    _tidy_names(file.campaign)
    rows: Rows = {"campaign": {1: file.campaign}}
    for stored in STORED:
        if "id" in stored.fields:
            rows[stored.name] = {row.id: row for row in stored.rows_in(file)}
            check_unique((row.id for row in stored.rows_in(file)), stored.key)
    for stored in STORED:
        listed = stored.rows_in(file)
        for index, row in enumerate(counted(listed, _("Checking the file…"))):
            _tidy_names(row)
            _check_row(stored, row, rows, len(file.events), f"{stored.key}[{index}]")
        _check_list(stored, listed)
    _check_characters(file)
    for index, session in enumerate(file.sessions):
        if session.first_seq > (session.last_seq or session.first_seq):
            raise dangling(f"sessions[{index}]")
    return rows


def check_moment(moment: datetime, place: str) -> None:
    if moment.year not in _YEARS:
        raise impossible(place)


def _tidy_names(row: object) -> None:
    shape: type = type(row)
    for field in fields_that(shape, Is.LOOKED_UP):
        setattr(row, field, one_line(getattr(row, field))[: limits.NAME])


def _check_row(stored: Stored, row: Any, rows: Rows, last_seq: int, place: str) -> None:
    check_ceilings(row, place)
    for field, target in stored.links.items():
        if getattr(row, field) is not None and getattr(row, field) not in rows[target]:
            raise dangling(f"{place}.{field}")
    for field in fields_that(stored.row, Is.EVENT_NUMBER):
        if (getattr(row, field) or 0) > last_seq:
            raise dangling(f"{place}.{field}")
    for field in fields_that(stored.row, datetime):
        if moment := getattr(row, field):
            check_moment(moment, f"{place}.{field}")
    for field, rule in rules_of(stored.row, Rechecked).items():
        if (content := getattr(row, field)) is not None:
            setattr(row, field, rule.check(content, place))


def _check_list(stored: Stored, listed: list[Any]) -> None:
    present = (row for row in listed if not getattr(row, "removed", False))
    counts = Counter(getattr(row, stored.parent, None) for row in present)
    if stored.limit and max(counts.values(), default=0) > stored.limit.most:
        raise too_many(stored.key, stored.limit.most)
    for fields, among in stored.unique:
        check_unique((_key(row, fields, among) for row in listed), stored.key)


def _key(row: object, fields: list[str], among: dict[str, Any]) -> tuple[Any, ...] | None:
    key = tuple(getattr(row, field) for field in fields)
    counts = None not in key and all(getattr(row, name) == value for name, value in among.items())
    return key if counts else None


def _check_characters(file: CampaignFile) -> None:
    if len(file.tracks) != len(Track) * len(file.characters):
        raise lacking("tracks")
    for index, character in enumerate(file.characters):
        check_dice(character, f"characters[{index}]")
        if character.toughness_lost > most_toughness(character, file.campaign.base_toughness):
            raise impossible(f"characters[{index}].toughness_lost")
