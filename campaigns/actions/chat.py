"""The box under the log, which takes chat and free rolls."""

import re

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.access import CAMPAIGN, anyone
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Invalid
from campaigns.facts import Chat, FreeRoll
from campaigns.inputs import RolledInput, Text, validated
from campaigns.models import Audience, Campaign, Event
from rules import expressions
from rules.dice import TypedDice

_COMMAND = re.compile(
    r"/\s*(?P<secret>gm\s*)?r(?:oll)?(?P<dice>[^#=]*)(?:=(?P<faces>[^#]*))?(?:#(?P<comment>.*))?",
    re.IGNORECASE | re.DOTALL,
)


class SayInput(RolledInput):
    text = Text(
        max_length=limits.DESCRIPTION,
        help_text="A chat line, or a free roll: /r 2d6+1, /gmroll W8, /r 2d6 = 3 5 # a comment.",
    )


@action(on=CAMPAIGN, by=anyone, takes=SayInput)
def say(play: Play, campaign: Campaign, *, text: str) -> Event:
    """Write in the log, or make a free roll."""
    if not text.startswith("/"):
        return play.record(Chat(text))
    command = _COMMAND.fullmatch(text)
    # A mistyped command is refused, not posted: it may have been meant as a secret roll.
    expression = _read(command["dice"] if command else "")
    assert command and play.member
    if command["faces"]:
        play.dice = _typed(command["faces"])
    roll = expressions.roll(expression, play.dice)
    comment = (command["comment"] or "").strip()
    facts = FreeRoll(str(expression), comment, list(roll.dice), roll.modifier, roll.total)
    if command["secret"]:
        return play.record(facts, audience=Audience.SECRET, insider_id=play.member.pk)
    return play.record(facts)


def _read(text: str) -> expressions.Expression:
    try:
        return expressions.parse(text)
    except expressions.TooManyDice as error:
        message = _("A free roll takes at most %(most)s dice.") % {"most": limits.FREE_ROLL_DICE}
        raise Invalid("text", message) from error
    except expressions.UnreadableExpression as error:
        message = _("That roll cannot be read. Try /r 2d6+1, /r 3d10kh1 or /gmroll d8.")
        raise Invalid("text", message) from error


def _typed(faces: str) -> TypedDice:
    return TypedDice(validated(RolledInput, {"faces": faces}).get("faces") or [])
