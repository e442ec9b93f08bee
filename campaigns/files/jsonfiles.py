"""Reading JSON as people really save it."""

import json
import re
from typing import Any

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.errors import Invalid

_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?', re.DOTALL)
_NOT_BRACKET = re.compile(r"[^\[\]{}]+")
_BACKSLASH_OR_NUL = re.compile(r"(\\\\)|\\u0000")
_FENCE_BEFORE_JSON = re.compile(r"(?<![`~])(`{3,}+|~{3,}+)[ \t]*+\w*+\s*+(?=[\[{])")
# Markdown may begin with a bracket too: [a link], [[a page]], {{a template}}.
_JSON_START = re.compile(r'\s*(\{\s*("|\}|$)|\[\s*(\{|"[^"]*"\s*[,\]]|\[\s*[\[{]|$))')


def starts_as_json(text: str) -> bool:
    return bool(_JSON_START.match(text))


def opening_fence(text: str) -> re.Match[str] | None:
    """Its first group is the fence's own marks."""
    return None if starts_as_json(text) else _FENCE_BEFORE_JSON.search(text)


def fenced_json(text: str) -> tuple[str, str] | None:
    """The JSON in a Markdown code fence, as copied from a chat, and the text around the fence."""
    opening = opening_fence(text)
    if opening is None:
        return None
    before, rest = text[: opening.start()], text[opening.end() :]
    inside, _fence, after = rest.rpartition(opening[1]) if opening[1] in rest else (rest, "", "")
    # An error names the line in the whole file.
    lines_before = "\n" * text.count("\n", 0, opening.end())
    return lines_before + inside, f"{before.strip()}\n\n{after.strip()}".strip()


def parse_json(text: str, *, field: str) -> Any:
    """Drops NUL, which JSON can spell and PostgreSQL cannot store."""
    if "\\u0000" in text:
        text = _BACKSLASH_OR_NUL.sub(r"\1", text)
    depth = 0
    for bracket in _NOT_BRACKET.sub("", _STRING.sub("", text)):
        depth += 1 if bracket in "[{" else -1
        if depth > limits.JSON_DEPTH:
            raise too_deep(field)
    try:
        return json.loads(text, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        raise damaged(field, error.lineno, error.colno) from error
    except ValueError as error:
        raise Invalid(field, _("That JSON holds a number that cannot be read.")) from error


def too_deep(field: str) -> Invalid:
    message = _("That JSON is nested more than %(limit)s levels deep.")
    return Invalid(field, message % {"limit": limits.JSON_DEPTH})


def damaged(field: str, line: int, column: int) -> Invalid:
    message = _("That JSON is damaged or cut off, at line %(line)s, column %(column)s.")
    return Invalid(field, message % {"line": line, "column": column})


def _refuse_constant(name: str) -> None:
    raise ValueError(name)
