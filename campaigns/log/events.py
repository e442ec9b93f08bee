"""What an event records. Defining a subclass of EventData registers its kind."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Annotated, Any, ClassVar, TypeVar, overload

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

    @property
    def subject(self) -> str:
        return f"{self.object}:{self.id}"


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


# A row's model name, its id (None for any row), and a field or a state of it.
Value = tuple[str, int | None, str]


def state_of(row: Ref | None, *fields: str) -> list[Value]:
    return [(row.object, row.id, field) for field in fields] if row else []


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
    # Whether it is stored without its actor, so that no reader and no export can name them.
    is_anonymous: ClassVar[bool] = False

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

    def brings_in(self) -> Iterable[Ref]:
        """What it has put into play without a change. Later play that names it blocks an undo."""
        return ()

    def moment(self) -> str:
        """Its line in a session's recap, if it has one. A player's lacks the secret fields."""
        return ""


class UndoableEvent(EventData):
    is_play = True

    def relies_on(self) -> Iterable[Value]:
        """What its outcome depended on, even where it changed nothing.

        While it stands, earlier play that wrote one of these values cannot be undone.
        """
        raise NotImplementedError(f"The kind {self.kind} must declare what it relies on.")


def nothing(event: UndoableEvent) -> Iterable[Value]:
    """For a kind that looks only at subjects which it also changes: `relies_on = nothing`."""
    return ()


class Edited(EventData, omit_defaults=True):
    """Which fields changed, and their new versions, but never the text."""

    kind = "edited"
    target: AnyRef
    versions: dict[str, str]
    # Changed too. Screens need to know, or they would not redraw them.
    unversioned: ForGms[list[str]] = []
    # The texts in which somebody else had changed the same words. Both versions stand there.
    clashed: list[str] = []

    def withhold(self, *fields: str) -> None:
        """A version is a digest, against which a reader could check a guess."""
        self.unversioned += [field for field in fields if self.versions.pop(field, None)]
        self.clashed = [field for field in self.clashed if field not in fields]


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


SpeakerRef = Annotated[Ref, To("character", "npc", "page")]


class Chat(UndoableEvent, omit_defaults=True):
    """A post, in Markdown. With `is_deed`, the text follows the name, as after /me.

    Without a `speaker`, its writer speaks as themselves.
    """

    kind = "chat"
    topic = Topic.CHAT
    relies_on = nothing
    text: str
    is_deed: bool = False
    speaker: SpeakerRef | None = None


class Whisper(UndoableEvent, omit_defaults=True):
    """Without an addressee it is for the GMs."""

    kind = "whisper"
    topic = Topic.CHAT
    revealable = False
    relies_on = nothing
    text: str
    to: MemberRef | None
    speaker: SpeakerRef | None = None


class PostEdited(EventData):
    """It joins the entry of a post or a whisper, whose text is from then on this one."""

    kind = "post_edited"
    text: str


class FreeRoll(UndoableEvent):
    kind = "free_roll"
    topic = Topic.ROLLS
    relies_on = nothing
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


class Words(msgspec.Struct):
    """Reads the text of any kind that has one."""

    text: str = ""


class Redone(msgspec.Struct):
    """Reads of any kind whether it is a correction, and of which event."""

    corrects: int | None = None
    as_original: bool = False


S = TypeVar("S", bound=msgspec.Struct)
F = TypeVar("F", bound=EventData)


@overload
def data_of(event: Event) -> EventData: ...
@overload
def data_of(event: Event, shape: type[S]) -> S: ...
def data_of(event: Event, shape: type[msgspec.Struct] | None = None) -> msgspec.Struct:
    """As its own kind, or as a struct with the fields that several kinds share."""
    return msgspec.convert(event.data, shape or KINDS[event.kind])


def of_kind(events: Iterable[Event], kind: type[F]) -> Iterator[tuple[Event, F]]:
    return ((event, data_of(event, kind)) for event in events if event.kind == kind.kind)


def changes_of(event: Event) -> list[Change]:
    return msgspec.convert(event.changes, list[Change])
