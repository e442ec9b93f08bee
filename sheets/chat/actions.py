"""Sending what is in the chat box, and mending a post."""

import re

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.access import CAMPAIGN, Viewer, anyone
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict, Forbidden, Invalid
from campaigns.inputs import Input, MarkdownText, OptionalId, RolledInput
from campaigns.log.access import EVENT, ChainedEvent
from campaigns.log.events import Chat, PostEdited, Topic
from campaigns.log.visibility import wordings_of
from campaigns.models import Audience, Campaign, Event
from rules.expressions import plain_keys
from sheets.chat.free_rolls import begins_a_roll, roll_freely
from sheets.chat.speakers import speaker_named
from sheets.chat.whispers import may_be_a_whisper, read_whisper

_DEED = re.compile(r"\s*[/\\](?:me|em|emote|ich)\s+(?=\S)", re.IGNORECASE)
_OTHER_COMMAND = re.compile(r"\s*(/\S{0,30})")


class SayInput(RolledInput):
    text = MarkdownText(
        max_length=limits.POST,
        help_text=(
            "A post in Markdown, a deed (/me waves), a whisper (/w Name text, /w gm text), "
            "or a free roll: /r 2d6+1, /gmroll W8, /r 2d6 = 3 5 # a comment."
        ),
    )
    character = OptionalId(help_text="Said as this character of yours. A GM may choose any.")
    npc = OptionalId(help_text="For GMs: said as this NPC in the scene.")
    page = OptionalId(help_text="For GMs: said as this person in the scene.")


class PostInput(Input):
    text = MarkdownText(max_length=limits.POST)


def _refuse_commands_below(campaign: Campaign, text: str) -> None:
    """They would be posted as words, and may have been meant as secrets."""
    members, lines = campaign.members.all(), text.splitlines()[1:]
    if any(begins_a_roll(line) or may_be_a_whisper(members, line) for line in lines):
        raise Invalid("text", _("That was not sent. Send a whisper or a roll by itself."))


@action(on=CAMPAIGN, by=anyone, takes=SayInput)
def say(play: Play, campaign: Campaign, *, text: str, **chosen: int | None) -> Event:
    """Write in the log, whisper, or make a free roll."""
    _refuse_commands_below(campaign, text)
    if begins_a_roll(text):
        return roll_freely(play, text)
    speaker, plain = speaker_named(play, chosen), plain_keys(text)
    if whisper := read_whisper(campaign.members.all(), text):
        whisper.speaker = speaker
        return play.record(whisper, audience=Audience.SECRET, insider_id=play.viewer.member_id)
    if deed := _DEED.match(plain):
        return play.record(Chat(text[deed.end() :], is_deed=True, speaker=speaker))
    if other := _OTHER_COMMAND.match(plain):
        message = _(
            "“%(command)s” was not sent. Try /r 2d6+1, /gmroll d8, /w Name text or /me waves."
        )
        raise Invalid("text", message % {"command": other[1]})
    return play.record(Chat(text, speaker=speaker))


def writer(viewer: Viewer, target: ChainedEvent) -> None:
    if target.event.topic != Topic.CHAT or not viewer.is_member(target.event.actor_id):
        raise Forbidden(_("You can only edit a post of your own."))


@action(on=EVENT, by=writer, takes=PostInput)
def edit_post(play: Play, target: ChainedEvent, *, text: str) -> Event:
    """Mend a post or a whisper of your own. Its readers and its speaker stay.

    One that is undone stays so.
    """
    wordings = wordings_of(target.chain)
    if text == wordings[-1]:
        return target.event
    _refuse_commands_below(play.campaign, text)
    is_command = _OTHER_COMMAND.match(plain_keys(text)) or begins_a_roll(text)
    if is_command or may_be_a_whisper(play.campaign.members.all(), text):
        raise Invalid("text", _("An edit changes only the words. Send a command as a new post."))
    if len(wordings) > limits.POST_EDITS:
        raise Conflict(_("A post can be edited %(limit)s times.") % {"limit": limits.POST_EDITS})
    post = target.event
    return play.record(PostEdited(text), follows=post, audience=Audience(post.audience))
