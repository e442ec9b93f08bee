"""Reading advances and a player's changes, and the answer for a new character."""

from datetime import datetime
from typing import Any

import msgspec
from rest_framework.request import Request

from campaigns.access import CAMPAIGN, gm
from campaigns.actions.pipeline import Done
from campaigns.api.endpoints import Page, handler, user_of
from campaigns.log.events import (
    Ref,
    data_of,
    ref,
)
from sheets.characters.api import character as made_sheet
from sheets.core.access import CHARACTER
from sheets.core.visibility import SeenCharacter
from sheets.growth.events import CharacterEquipped
from sheets.growth.granting import warnings_for
from sheets.growth.models import Advance, SheetChange, waiting_in
from sheets.models import Character


class SeenAdvance(msgspec.Struct):
    id: int
    character: Ref
    tier: str
    reason: str


class SeenSheetChange(msgspec.Struct):
    """A value is null if it was not on the sheet. That of an item says what it does in play."""

    id: int
    what: str
    name: str
    before: int | str | dict[str, Any] | None
    after: int | str | dict[str, Any] | None
    at: datetime
    seen: bool


class _WarnedCharacter(SeenCharacter, kw_only=True):
    warnings: list[str] = []


def see_advance(advance: Advance) -> SeenAdvance:
    return SeenAdvance(advance.pk, ref(advance.character), advance.tier, advance.reason)


def changes_to(character: Character) -> list[SeenSheetChange]:
    """For GMs only."""
    rows = SheetChange.objects.filter(character=character).order_by("-id")
    return [SeenSheetChange(*row) for row in rows.values_list(*SeenSheetChange.__struct_fields__)]


def new_sheet(done: Done) -> SeenCharacter:
    made = data_of(done.event)
    skipped = made.granted.skipped if isinstance(made, CharacterEquipped) else []
    fields = msgspec.structs.asdict(made_sheet(done))
    return _WarnedCharacter(**fields, warnings=warnings_for(skipped))


@handler()
def list_advances(request: Request, **path: int) -> Page[SeenAdvance]:
    """The advances that wait to be spent."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    return Page([see_advance(advance) for advance in waiting_in(viewer.campaign)], None)


@handler()
def list_sheet_changes(request: Request, **path: int) -> Page[SeenSheetChange]:
    """For GMs: what a player has changed that affects dice or stress, newest first."""
    viewer = CHARACTER.viewer(user_of(request), path)
    character = CHARACTER.get(viewer, path)
    gm(viewer)
    return Page(changes_to(character), None)
