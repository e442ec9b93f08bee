"""Checks a campaign's tables: their ids, links and limits, and what the database would refuse."""

from collections import Counter
from datetime import datetime
from typing import Any

from campaigns import limits
from rules.stress import Track
from sheets.transfer.campaign_file import CampaignFile
from sheets.transfer.flaws import dangling, impossible, lacking, too_many
from sheets.transfer.portraits import rechecked
from sheets.transfer.sheet_checks import check_ceilings, check_dice, check_unique, most_toughness
from sheets.transfer.tables import TABLES, Table
from sheets.transfer.values import one_line

# For each model's name, the file's rows by their ids.
Rows = dict[str, dict[int, Any]]

_YEARS = range(1970, 9000)


def check_rows(file: CampaignFile) -> Rows:
    looked_up_by_name: list[Any] = [file.campaign, *file.members, *file.traits, *file.items]
    for row in looked_up_by_name:
        row.name = one_line(row.name)[: limits.NAME]
    rows: Rows = {"campaign": {1: file.campaign}}
    for table in TABLES:
        listed = table.rows_in(file)
        _check_table(table, listed, rows)
        if "id" in table.fields:
            check_unique((row.id for row in listed), table.key)
            rows[table.name] = {row.id: row for row in listed}
    check_unique(((row.kind, row.name) for row in file.traits), "traits")
    check_unique(((row.character, row.trait) for row in file.character_traits), "character_traits")
    check_unique(((r.character, r.place) if not r.removed else None for r in file.wounds), "wounds")
    _check_characters(file)
    _check_places_in_log(file)
    return rows


def check_moment(moment: datetime, place: str) -> None:
    if moment.year not in _YEARS:
        raise impossible(place)


def _check_table(table: Table, listed: list[Any], rows: Rows) -> None:
    counts = Counter[int | None]()
    for index, row in enumerate(listed):
        place = f"{table.key}[{index}]"
        check_ceilings(row, place)
        for field, target in table.links.items():
            if getattr(row, field) is not None and getattr(row, field) not in rows[target]:
                raise dangling(f"{place}.{field}")
        if not getattr(row, "removed", False):
            counts[getattr(row, table.per) if table.per else None] += 1
    if table.most and max(counts.values(), default=0) > table.most:
        raise too_many(table.key, table.most)


def _check_characters(file: CampaignFile) -> None:
    check_unique(((row.character, row.track) for row in file.tracks), "tracks")
    if len(file.tracks) != len(Track) * len(file.characters):
        raise lacking("tracks")
    for index, character in enumerate(file.characters):
        check_dice(character, f"characters[{index}]")
        if character.toughness_lost > most_toughness(character, file.campaign.base_toughness):
            raise impossible(f"characters[{index}].toughness_lost")
    check_unique((row.character for row in file.portraits), "portraits")
    for index, portrait in enumerate(file.portraits):
        portrait.image = rechecked(portrait.image, f"portraits[{index}]")


def _check_places_in_log(file: CampaignFile) -> None:
    last = len(file.events)
    for key in ("fallout", "wounds", "prompts"):
        for index, row in enumerate(getattr(file, key)):
            if (row.origin or 0) > last:
                raise dangling(f"{key}[{index}].origin")
    check_unique((None if row.last_seq else "running" for row in file.sessions), "sessions")
    for index, session in enumerate(file.sessions):
        check_moment(session.started_at, f"sessions[{index}].started_at")
        if not session.first_seq <= (session.last_seq or last) <= last:
            raise dangling(f"sessions[{index}]")
