"""The box under the log, which takes chat, whispers and free rolls."""

import re

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.access import CAMPAIGN, anyone
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.actions.whispers import read_whisper
from campaigns.errors import Invalid
from campaigns.inputs import RolledInput, Text, validated
from campaigns.log.events import Chat, FreeRoll
from campaigns.models import Audience, Campaign, Event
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
_DEED = re.compile(r"\s*[/\\](?:me|em|emote|ich)\s+(?=\S)", re.IGNORECASE)
_OTHER_COMMAND = re.compile(r"\s*(/\S{0,30})")
_COMMAND = re.compile(
    r"\s*[/!\\]\s*(?P<secret>gm\s*)?r(?:oll)?(?P<dice>[^#=]*)"
    r"(?:=(?P<faces>[^#]*?)(?P<words>(?<=\d\s)[^\W\d][^#\d]*)?)?(?:#(?P<comment>.*))?",
    re.IGNORECASE | re.DOTALL,
)


class SayInput(RolledInput):
    text = Text(
        max_length=limits.DESCRIPTION,
        help_text=(
            "A chat line, a deed (/me waves), a whisper (/w Name text, /w gm text), "
            "or a free roll: /r 2d6+1, /gmroll W8, /r 2d6 = 3 5 # a comment."
        ),
    )


@action(on=CAMPAIGN, by=anyone, takes=SayInput)
def say(play: Play, campaign: Campaign, *, text: str) -> Event:
    """Write in the log, whisper, or make a free roll."""
    assert play.member
    plain = expressions.plain_keys(text)
    if _MEANT_AS_ROLL.match(plain):
        return _roll(play, text, plain)
    if _MEANT_AS_SECRET_ROLL.match(plain):
        raise Invalid("text", _("That was not sent. To roll in secret, write /gmroll d8."))
    if whisper := read_whisper(campaign, text):
        return play.record(whisper, audience=Audience.SECRET, insider_id=play.member.pk)
    if deed := _DEED.match(plain):
        return play.record(Chat(text[deed.end() :], is_deed=True))
    if other := _OTHER_COMMAND.match(plain):
        message = _(
            "“%(command)s” was not sent. Try /r 2d6+1, /gmroll d8, /w Name text or /me waves."
        )
        raise Invalid("text", message % {"command": other[1]})
    return play.record(Chat(text))


def _roll(play: Play, text: str, plain: str) -> Event:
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
