"""Reads a free roll from the chat box, and rolls it."""

import re

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.actions.play import Play
from campaigns.errors import Invalid
from campaigns.inputs import RolledInput, validated
from campaigns.log.events import FreeRoll
from campaigns.models import Audience, Event
from rules import expressions
from rules.dice import TypedDice
from rules.expressions import MAX_DICE

# Other tools start a command with "!", but so does chat: "!!!", "!run".
_MEANT_AS_ROLL = re.compile(
    r"\s*[/!\\]+\s*(?:gmr|gm\s*\d*[dw]\d|(?:gm\s*)?r(?:ol{1,3})?(?:\b|[dw]?\d))", re.IGNORECASE
)
# A secret roll with a missing or wrong slash, or in another tool's words.
_MEANT_AS_SECRET_ROLL = re.compile(
    r"\s*(?:7|[^\w\s]*)\s*(?:gm-?roll|(?:gm|sl|secret|geheim|blind|private|self|[bps])[\s-]?"
    r"(?:r(?:oll)?|w(?:urf|ürf(?:el[n]?|le)))\s*\d*\s*[dw]\d)",
    re.IGNORECASE,
)
_COMMAND = re.compile(
    r"\s*[/!\\]\s*(?P<secret>gm\s*)?r(?:oll)?(?P<dice>[^#=]*)"
    r"(?:=(?P<faces>[^#]*?)(?P<words>(?<=\d\s)[^\W\d][^#\d]*)?)?(?:#(?P<comment>.*))?",
    re.IGNORECASE | re.DOTALL,
)


def begins_a_roll(line: str) -> bool:
    plain = expressions.plain_keys(line)
    return bool(_MEANT_AS_ROLL.match(plain) or _MEANT_AS_SECRET_ROLL.match(plain))


def roll_freely(play: Play, text: str) -> Event:
    """For a text that `begins_a_roll`."""
    plain = expressions.plain_keys(text)
    if not _MEANT_AS_ROLL.match(plain):
        raise Invalid("text", _("That was not sent. To roll in secret, write /gmroll d8."))
    if len(text) > limits.DESCRIPTION:
        message = _("That is too long: at most {max_length} characters fit.")
        raise Invalid("text", message.format(max_length=limits.DESCRIPTION))
    command = _COMMAND.fullmatch(plain)
    # A mistyped command is refused, not posted: it may have been meant as a secret roll.
    if command is None:
        raise _unreadable()
    as_typed = {part: text[slice(*command.span(part))].strip() for part in _COMMAND.groupindex}
    dice, words = expressions.split_comment(as_typed["dice"])
    expression = _read(dice)
    if command["faces"]:
        play.dice = _typed(command["faces"])
    roll = expressions.roll(expression, play.dice)
    comment = " ".join(filter(None, [words, as_typed["words"], as_typed["comment"]]))
    happened = FreeRoll(str(expression), comment, list(roll.dice), roll.modifier, roll.total)
    if command["secret"]:
        return play.record(happened, audience=Audience.SECRET, insider_id=play.viewer.member_id)
    return play.record(happened)


def _read(text: str) -> expressions.Expression:
    try:
        return expressions.parse(text)
    except expressions.TooManyDice as error:
        message = _("A free roll takes at most %(most)s dice.") % {"most": MAX_DICE}
        raise Invalid("text", message) from error
    except expressions.UnreadableExpression as error:
        raise _unreadable() from error


def _unreadable() -> Invalid:
    return Invalid("text", _("That roll cannot be read. Try /r 2d6+1, /r 3d10kh1 or /gmroll d8."))


def _typed(faces: str) -> TypedDice:
    return TypedDice(validated(RolledInput, {"faces": faces}).get("faces") or [])
