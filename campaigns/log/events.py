"""What an event records. Defining a subclass of EventData registers its kind."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Any, ClassVar, TypeVar

import msgspec
from django.db.models import Model

from campaigns.models import Event, Role
from campaigns.stored.field_rules import (
    ForGms,
    Is,
    MostItems,
    OneOf,
    To,
    Within,
    fields_that,
)
from campaigns.stored.values import LARGEST_NUMBER
from rules.expressions import MAX_DICE, MAX_SIDES, RolledDie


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


MemberRef = Annotated[Ref, To("member")]
AnyRef = Annotated[Ref, To()]
EarlierEvent = Annotated[int, Within(1, LARGEST_NUMBER)]
Signed = Annotated[int, Within(-LARGEST_NUMBER, LARGEST_NUMBER)]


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


KINDS: dict[str, type["EventData"]] = {}


class EventData(msgspec.Struct):
    kind: ClassVar[str]
    # None keeps the kind out of the visible log.
    topic: ClassVar[Topic | None] = None
    # The template with a partial of the kind's name, if that is not its feature's `log.html`.
    template: ClassVar[str] = ""
    # Play can be undone, and blocks the undo of earlier play on the same subject.
    is_play: ClassVar[bool] = False
    # Whether a GM may show a secret one to everybody.
    revealable: ClassVar[bool] = True
    # Whether what it touches can give a secret away. A player's filter by subject then skips it.
    hides_subjects: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if "kind" in cls.__dict__:
            KINDS[cls.kind] = cls

    @classmethod
    def withheld(cls, *, from_outsider: bool) -> tuple[str, ...]:
        """The fields that a player does not get. An outsider does not know the secret roll."""
        telling = fields_that(cls, Is.HIDDEN_WHILE_SECRET) if from_outsider else ()
        return fields_that(cls, Is.FOR_GMS) + telling

    def contradiction(self) -> str | None:
        """A field that does not fit the others. Only an imported event can have one."""
        return None

    @staticmethod
    def moment(data: dict[str, Any]) -> str:
        """Its line in a session's recap, if it has one."""
        return ""


class UndoableEvent(EventData):
    is_play = True


class Edited(EventData, omit_defaults=True):
    """Which fields changed, and their new versions, but never the text."""

    kind = "edited"
    target: AnyRef
    versions: dict[str, str]
    # Changed too. Screens need to know, or they would not redraw them.
    unversioned: ForGms[list[str]] = []

    def withhold(self, *fields: str) -> None:
        """A version is a digest, against which a reader could check a guess."""
        self.unversioned += [field for field in fields if self.versions.pop(field, None)]


class Added(EventData):
    kind = "added"
    target: AnyRef


class Dropped(EventData):
    kind = "dropped"
    target: AnyRef


class Joined(EventData):
    kind = "joined"
    topic = Topic.TABLE
    member: MemberRef


class SeatClaimed(EventData):
    kind = "seat_claimed"
    member: MemberRef


class ClaimAnswered(EventData):
    kind = "claim_answered"
    member: MemberRef
    granted: bool


class RoleChanged(EventData):
    kind = "role_changed"
    topic = Topic.TABLE
    member: MemberRef
    role: Annotated[str, OneOf(Role.values)]


class Left(EventData):
    kind = "left"
    topic = Topic.TABLE
    member: MemberRef


class LinkChanged(EventData):
    kind = "link_changed"
    link: str


class Chat(UndoableEvent, omit_defaults=True):
    """With `is_deed`, the text follows its writer's name, as after /me."""

    kind = "chat"
    topic = Topic.CHAT
    text: str
    is_deed: bool = False


class Whisper(UndoableEvent):
    """Without an addressee it is for the GMs."""

    kind = "whisper"
    topic = Topic.CHAT
    revealable = False
    text: str
    to: MemberRef | None


class FreeRoll(UndoableEvent):
    kind = "free_roll"
    topic = Topic.ROLLS
    expression: str
    comment: str
    dice: Annotated[list[RolledDie], MostItems(MAX_DICE), Within(-MAX_SIDES, MAX_SIDES)]
    modifier: Signed
    total: Signed

    def contradiction(self) -> str | None:
        return None if all(1 <= die.face <= die.sides for die in self.dice) else "dice"


class Revealed(EventData):
    kind = "revealed"
    topic = Topic.ROLLS


class Undone(EventData):
    kind = "undo"
    topic = Topic.TABLE
    hides_subjects = True
    events: list[EarlierEvent]
    for_correction: bool


F = TypeVar("F", bound=EventData)


def data_of(event: Event, kind: type[F]) -> F:
    return msgspec.convert(event.data, kind)
