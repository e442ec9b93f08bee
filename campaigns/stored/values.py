"""The values that Zwielicht's own files hold, with their limits."""

import unicodedata
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
from msgspec import Meta

from campaigns import limits
from campaigns.stored.field_rules import Is
from rules.npcs import WEAPON_DAMAGE
from rules.toughness import CHARACTER_DIE_SIZES, WOUND_PLACES

LARGEST_NUMBER = 2**31 - 1

Id = Annotated[int, Meta(ge=1, le=LARGEST_NUMBER)]
EventNumber = Annotated[Id, Is.EVENT_NUMBER]
Name = Annotated[str, Meta(max_length=limits.NAME, pattern=r"\S")]
LookedUpName = Annotated[Name, Is.LOOKED_UP]
OptionalName = Annotated[str, Meta(max_length=limits.NAME)]
Description = Annotated[str, Meta(max_length=limits.DESCRIPTION)]
Notes = Annotated[str, Meta(max_length=limits.NOTES), Is.LONG_TEXT]
Boxes = Annotated[int, Meta(ge=0, le=limits.BOXES)]
# Play can push a track past what a GM may set by hand.
Marks = Annotated[int, Meta(ge=0, le=10 * limits.MARKS)]
Ability = Annotated[int, Meta(ge=0, le=limits.ABILITY)]
Points = Annotated[int, Meta(ge=0, le=limits.NPC_TOUGHNESS)]
SmallMaximum = Annotated[int, Meta(ge=1, le=limits.AMOUNT)]
MaxToughness = Annotated[int, Meta(ge=1, le=limits.NPC_TOUGHNESS)]
WoundPlace = Annotated[int, Meta(ge=1, le=WOUND_PLACES)]
Moment = Annotated[datetime, Meta(tz=True)]

if TYPE_CHECKING:
    DieSize = int
    Damage = str
else:
    DieSize = Literal[CHARACTER_DIE_SIZES]
    Damage = Literal[WEAPON_DAMAGE]


class Record(msgspec.Struct, forbid_unknown_fields=True):
    """A mistyped key is refused, so that its value is not lost in silence."""


def one_line(text: str) -> str:
    """A name as the forms save it, so that typing it finds it."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def values_of(source: object, record: type[Record]) -> dict[str, Any]:
    """The attributes of a row or a record that this kind of record has fields for."""
    return {name: getattr(source, name) for name in record.__struct_fields__}
