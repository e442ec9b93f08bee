"""What an event records. Defining a subclass of Facts registers its kind."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any, ClassVar

import msgspec
from django.db.models import Model

from rules.expressions import RolledDie


class Topic(StrEnum):
    """The log's filters."""

    ROLLS = "rolls"
    HARM = "harm"
    RECOVERY = "recovery"
    OPPONENTS = "opponents"
    CHAT = "chat"
    TABLE = "table"


class Ref(msgspec.Struct, frozen=True):
    """A row, with the name that it had at the time. `object` is its model's name."""

    object: str
    id: int
    name: str


def ref(row: Model) -> Ref:
    return Ref(str(row._meta.model_name), row.pk, getattr(row, "name", ""))


def refs_in(data: object) -> Iterator[dict[str, Any]]:
    """Every Ref in an event's stored data."""
    if isinstance(data, dict):
        if data.keys() == {"object", "id", "name"}:
            yield data
        else:
            yield from refs_in(list(data.values()))
    elif isinstance(data, list | tuple):
        for value in data:
            yield from refs_in(value)


class Change(msgspec.Struct, omit_defaults=True):
    """`most` is what the field could hold at the time, where an edit can move that."""

    object: str
    id: int
    field: str
    before: bool | int | str | None
    after: bool | int | str | None
    most: int | None = None


KINDS: dict[str, type["Facts"]] = {}


class Facts(msgspec.Struct):
    kind: ClassVar[str]
    # None keeps the kind out of the visible log.
    topic: ClassVar[Topic | None] = None
    # Play can be undone, and blocks the undo of earlier play on the same subject.
    is_play: ClassVar[bool] = False
    # Fields that only GMs see, and fields that would give away a secret roll before this event.
    gm_only: ClassVar[tuple[str, ...]] = ()
    telltale: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        if "kind" in cls.__dict__:
            KINDS[cls.kind] = cls


class PlayFacts(Facts):
    is_play = True


class Edited(Facts):
    """Which fields changed, and their new versions, but never the text."""

    kind = "edited"
    target: Ref
    versions: dict[str, str]


class Added(Facts):
    kind = "added"
    target: Ref


class Dropped(Facts):
    kind = "dropped"
    target: Ref


class Joined(Facts):
    kind = "joined"
    topic = Topic.TABLE
    member: Ref


class SeatClaimed(Facts):
    kind = "seat_claimed"
    member: Ref


class ClaimAnswered(Facts):
    kind = "claim_answered"
    member: Ref
    granted: bool


class RoleChanged(Facts):
    kind = "role_changed"
    topic = Topic.TABLE
    member: Ref
    role: str


class Left(Facts):
    kind = "left"
    topic = Topic.TABLE
    member: Ref


class LinkChanged(Facts):
    kind = "link_changed"
    link: str


class Chat(PlayFacts):
    kind = "chat"
    topic = Topic.CHAT
    text: str


class FreeRoll(PlayFacts):
    kind = "free_roll"
    topic = Topic.ROLLS
    expression: str
    comment: str
    dice: list[RolledDie]
    modifier: int
    total: int


class Revealed(Facts):
    kind = "revealed"
    topic = Topic.ROLLS


class Undone(Facts):
    kind = "undo"
    topic = Topic.TABLE
    events: list[int]
    for_correction: bool
