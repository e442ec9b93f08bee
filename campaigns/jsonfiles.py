"""Reading JSON and text as people really save them."""

import codecs
import json
import re
from typing import Any

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.errors import Invalid

_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?', re.DOTALL)
_NOT_BRACKET = re.compile(r"[^\[\]{}]+")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode_text(content: bytes, *, field: str) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or else Windows-1252."""
    marked = next((name for mark, name in _MARKS if content.startswith(mark)), None)
    guesses = [json.detect_encoding(content)] if b"\0" in content[:4] else ["utf-8", "cp1252"]
    for encoding in [marked] if marked else guesses:
        try:
            return content.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise Invalid(field, _("That is not text in a known encoding. Save it as UTF-8."))


def parse_json(text: str, *, field: str) -> Any:
    depth = 0
    for bracket in _NOT_BRACKET.sub("", _STRING.sub("", text)):
        depth += 1 if bracket in "[{" else -1
        if depth > limits.JSON_DEPTH:
            message = _("That JSON is nested more than %(limit)s levels deep.")
            raise Invalid(field, message % {"limit": limits.JSON_DEPTH})
    try:
        return json.loads(text, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        message = _("That JSON is damaged or cut off, at line %(line)s, column %(column)s.")
        raise Invalid(field, message % {"line": error.lineno, "column": error.colno}) from error
    except ValueError as error:
        raise Invalid(field, _("That JSON holds a number that cannot be read.")) from error


def _refuse_constant(name: str) -> None:
    raise ValueError(name)
