"""The fields that every input is made of. Pages and the API validate through the same ones."""

import re
import unicodedata
from collections.abc import Mapping
from datetime import UTC, datetime
from enum import StrEnum
from functools import cache
from typing import Any

from django.http import QueryDict
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from campaigns import limits
from campaigns.texts.markdown import TooHard, checked_links
from rules.dice import AMOUNT_DICE, Amount
from rules.expressions import plain_keys

_REQUIRED = gettext_lazy("Please fill this in.")
_CHOOSE = gettext_lazy("Please choose one.")
# Controls, format characters, spaces, and marks that need a letter to sit on.
_INVISIBLE_CATEGORIES = {"Cc", "Cf", "Zs", "Zl", "Zp", "Mn", "Me"}
# Unicode counts these as letters or symbols: the Hangul fillers, empty Braille and a null note.
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"


class Input(serializers.Serializer):
    """The base of every action's input, and the input of an action that takes none."""

    # Slow validation, such as that of a file, is done before the campaign is locked.
    is_slow = False

    @staticmethod
    def for_target(values: dict[str, Any], viewer: Any, target: Any) -> dict[str, Any]:
        """The part of a slow validation that needs to know who acts on what."""
        return values

    def to_internal_value(self, data: Any) -> Any:
        # A mistyped "secret" must not pass in silence. Forms send more than their action reads.
        if isinstance(data, Mapping) and not isinstance(data, QueryDict):
            for name in data:
                if name not in self.fields:
                    raise ValidationError({name: [self._unknown_name()]})
        return super().to_internal_value(data)

    def _unknown_name(self) -> str:
        if not self.fields:
            return _("This action takes no fields.")
        return _("Unknown name. Use: %(known)s") % {"known": ", ".join(self.fields)}


@cache
def _fields_of(takes: type[Input], language: str | None) -> Any:
    """DRF would copy them for each request. They hold nothing of one, but keep their wording."""
    return takes().fields


def validated(takes: type[Input], data: object) -> dict[str, Any]:
    serializer = takes(data=data)
    serializer.fields = _fields_of(takes, get_language())
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def is_visible(text: str) -> bool:
    return any(
        unicodedata.category(each) not in _INVISIBLE_CATEGORIES and each not in _BLANK_LETTERS
        for each in text
    )


class Text(serializers.CharField):
    default_error_messages = {
        "required": _REQUIRED,
        "blank": _REQUIRED,
        "null": _REQUIRED,
        "max_length": gettext_lazy("That is too long: at most {max_length} characters fit."),
    }

    def run_validation(self, data: Any = serializers.empty) -> Any:
        # Text copied from a PDF can hold NUL, which nobody sees and PostgreSQL cannot store.
        return super().run_validation(data.replace("\0", "") if isinstance(data, str) else data)

    def to_internal_value(self, data: Any) -> str:
        # Browsers send a line break as CRLF, which would count twice against the limit.
        return super().to_internal_value(data).replace("\r\n", "\n")


class Name(Text):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=limits.NAME, **options)

    def get_value(self, dictionary: Any) -> Any:
        # DRF takes a form's empty box as left out, so an emptied name would pass as saved.
        return dictionary.get(self.field_name, serializers.empty)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        looks_blank = isinstance(data, str) and not is_visible(data)
        return super().run_validation("" if looks_blank else data)

    def to_internal_value(self, data: Any) -> str:
        return " ".join(unicodedata.normalize("NFC", super().to_internal_value(data)).split())


class OptionalName(Name):
    """Null and blank both say "none"."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, allow_blank=True, allow_null=True, **options)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        return super().run_validation(data) or ""


def short_text(**options: Any) -> Text:
    return Text(max_length=limits.DESCRIPTION, required=False, allow_blank=True, **options)


class MarkdownText(Text):
    def run_validation(self, data: Any = serializers.empty) -> Any:
        try:
            checked_links(text := super().run_validation(data))
        except TooHard as error:
            raise ValidationError(str(error)) from error
        return text


class LongText(MarkdownText):
    """An input that has one `is_slow`."""

    def __init__(self) -> None:
        super().__init__(
            max_length=limits.NOTES, required=False, allow_blank=True, trim_whitespace=False
        )


class Number(serializers.IntegerField):
    def __init__(self, lowest: int, highest: int, **options: Any) -> None:
        message = gettext_lazy("Please enter a whole number from %(lowest)s to %(highest)s.")
        text = _LazyRange(message, lowest, highest)
        messages: Any = dict.fromkeys(("invalid", "min_value", "max_value", "null"), text)
        messages["required"] = _REQUIRED
        super().__init__(min_value=lowest, max_value=highest, error_messages=messages, **options)


class _LazyRange:
    """A message that DRF formats when it is needed, and so in the reader's language."""

    def __init__(self, message: Any, lowest: int, highest: int) -> None:
        self._message, self._values = message, {"lowest": lowest, "highest": highest}

    def format(self, **_unused: object) -> str:
        return str(self._message % self._values)


class Id(serializers.IntegerField):
    default_error_messages = {"required": _CHOOSE}

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=2**53, **options)


class OptionalId(Id):
    """Null, and the empty choice of a list, both say "none"."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, allow_null=True, **options)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        return super().run_validation(None if data == "" else data)


class PointInTime(serializers.DateTimeField):
    """Without its offset, a time would be taken for the server's, and be hours off in silence."""

    default_error_messages = {
        "invalid": gettext_lazy(
            "Give a date and a time with its offset, as in 2027-03-05T19:30+01:00."
        ),
        "out_of_range": gettext_lazy("Choose a date between the years 2000 and 2999."),
    }

    def run_validation(self, data: Any = serializers.empty) -> Any:
        return super().run_validation(None if data == "" else data)

    def enforce_timezone(self, value: datetime) -> datetime:
        if value.tzinfo is None:
            self.fail("invalid")
        if not 2000 <= value.year <= 2999:
            self.fail("out_of_range")
        return value.astimezone(UTC)


class Flag(serializers.BooleanField):
    """A form that leaves it out says nothing about it, just as JSON does."""

    default_empty_html = serializers.empty


class Choice(serializers.ChoiceField):
    """Gives the member of the enumeration."""

    default_error_messages = {"required": _CHOOSE, "null": _CHOOSE}

    def __init__(self, enum: type[StrEnum], **options: Any) -> None:
        self._enum = enum
        super().__init__([member.value for member in enum], **options)

    def to_internal_value(self, data: Any) -> Any:
        return self._enum(super().to_internal_value(data))


class Many(serializers.ListField):
    """A list that skips blanks, which forms send for empty boxes and for "none of these"."""

    default_error_messages = {
        "max_length": gettext_lazy("That is too many: at most {max_length} fit.")
    }

    def __init__(self, child: serializers.Field, most: int, **options: Any) -> None:
        super().__init__(child=child, max_length=most, **{"required": False, **options})

    def to_internal_value(self, data: Any) -> list[Any]:
        if isinstance(data, list):
            data = [value for value in data if value != ""]
        try:
            return super().to_internal_value(data)
        except ValidationError as error:
            if isinstance(error.detail, Mapping):
                raise ValidationError(next(iter(error.detail.values()))) from error
            raise


@extend_schema_field(
    {
        "oneOf": [
            {"type": "integer", "minimum": 1, "maximum": limits.AMOUNT},
            {"type": "string", "enum": list(AMOUNT_DICE)},
        ]
    }
)
class AmountField(serializers.Field):
    default_error_messages = {"required": gettext_lazy("Choose a die, or enter a number.")}

    def to_internal_value(self, data: Any) -> Amount:
        typed = plain_keys(str(data)) if isinstance(data, int | str) else ""
        text = typed.strip().lower().replace("w", "d")
        if text in AMOUNT_DICE:
            return text
        if re.fullmatch(r"[0-9]{1,3}", text) and 1 <= int(text) <= limits.AMOUNT:
            return int(text)
        raise ValidationError(
            _("An amount is d3, d6, d8 or a whole number from 1 to %(most)s.")
            % {"most": limits.AMOUNT}
        )

    def to_representation(self, value: Amount) -> Amount:
        return value


@extend_schema_field({"type": "array", "items": {"type": "integer", "minimum": 0}})
class Faces(serializers.Field):
    """Real dice: a list, or numbers typed into one box."""

    def __init__(self) -> None:
        super().__init__(
            required=False,
            allow_null=True,
            help_text="Real dice, in the order in which the rules need them. A d10's 0 is 10.",
        )

    def to_internal_value(self, data: Any) -> list[int] | None:
        if isinstance(data, str):
            data = re.findall(r"[^\s,;.、]+", plain_keys(data))
            if not data:
                return None
        if not isinstance(data, list) or not all(
            re.fullmatch(r"-?[0-9]{1,4}", str(face)) for face in data
        ):
            raise ValidationError(_("Enter what each die shows, such as: 7 10 3"))
        return [int(face) for face in data]


class RolledInput(Input):
    faces = Faces()


class EditInput(Input):
    """Any of some fields."""

    versions = serializers.DictField(
        child=serializers.CharField(max_length=32),
        required=False,
        help_text="For each field, the version that this edit starts from. A stale one gets 409.",
    )


def whole_number(text: str | None) -> int | None:
    """For a part of an address, where anything else simply names nothing."""
    return int(text) if text and re.fullmatch(r"[0-9]{1,15}", text) else None
