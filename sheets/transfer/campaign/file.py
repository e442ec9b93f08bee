"""The file of a whole campaign: a list for each table, and the log.

Ids count from 1 in each list and mean nothing outside the file.
"""

from typing import TYPE_CHECKING, Any

from msgspec import UNSET, UnsetType, defstruct, field

from campaigns.models import Audience
from campaigns.stored import STORED
from campaigns.stored.rows import CampaignRow
from campaigns.stored.values import Id, Moment, Points, Record
from rules.dice import Die

CAMPAIGN_FORMAT = "zwielicht-campaign"
# The id by which the log names a row that has been deleted for good.
GONE = 0

# For each model's name, the id on the other side (file or database) by the id on this one.
Ids = dict[str, dict[int, int]]


class ChangeRow(Record):
    object: str
    id: Id
    field: str
    before: Any = None
    after: Any = None
    most: Points | UnsetType = UNSET


class EventRow(Record, kw_only=True, omit_defaults=True):
    seq: Id
    kind: str
    at: Moment
    actor: Id | None = None
    audience: Audience
    insider: Id | None = None
    follows: Id | None = None
    data: dict[str, Any] = field(default_factory=dict)
    rolled: list[Die] = []
    changes: list[ChangeRow] = []
    touched: list[str] = []


def _lists() -> list[Any]:
    seats, *others = STORED
    return [
        (seats.key, list[seats.row]),  # type: ignore[name-defined]
        *((stored.key, list[stored.row], []) for stored in others),  # type: ignore[name-defined]
    ]


if TYPE_CHECKING:
    CampaignFile = Any
else:
    CampaignFile = defstruct(
        "CampaignFile",
        [
            ("format", str),
            ("format_version", int),
            ("campaign", CampaignRow),
            # The seat that an importer takes.
            ("exported_by", Id | None, None),
            *_lists(),
            ("events", list[EventRow], []),
        ],
        bases=(Record,),
        module=__name__,
        kw_only=True,
    )
