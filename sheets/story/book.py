"""The whole story. It is read for no member, so it is the same for all and holds no secret."""

from datetime import datetime

import msgspec
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.models import Campaign
from campaigns.texts.drawing import Drawing
from campaigns.texts.markdown import rewritten
from sheets.core import labels
from sheets.core.access import characters_of
from sheets.journal.markup import disguised_links
from sheets.models import Character, Fate
from sheets.sessions.lines import StoryLine
from sheets.sessions.recap import public_stories
from sheets.story.models import story_of


class CastMember(msgspec.Struct):
    """`fate` is in words, and only for the fallen."""

    id: int
    name: str
    character_class: str
    background: str
    player: str
    portrait_version: str
    fate: str


class Chapter(msgspec.Struct):
    """`id` is its session's, and `story` the public lines of that session's recap."""

    id: int
    name: str
    started_at: datetime
    summary: str
    story: list[StoryLine]


class Book(msgspec.Struct):
    """`name` is the campaign's. `epilogue` is empty until a GM has published it."""

    name: str
    characters: list[CastMember]
    fallen: list[CastMember]
    chapters: list[Chapter]
    epilogue: str


def book_of(campaign: Campaign) -> Book:
    anybody = Viewer(campaign)
    cast = list(map(_cast_member, characters_of(anybody).select_related("owner")))
    # One that starts meanwhile lies beyond the log as it is read here.
    started = campaign.game_sessions.filter(first_seq__lte=campaign.last_seq)
    sessions = list(started.defer("prep").order_by("first_seq"))
    chapters = [
        Chapter(each.pk, labels.session_name(each.name), each.started_at, _public(each.summary), s)
        for each, s in zip(sessions, public_stories(campaign, sessions), strict=True)
    ]
    return Book(
        name=campaign.name,
        characters=[each for each in cast if not each.fate],
        fallen=[each for each in cast if each.fate],
        chapters=chapters,
        epilogue=_public(story_of(anybody).epilogue),
    )


def _cast_member(character: Character) -> CastMember:
    has_fallen = character.is_out and (character.retired or character.fate != Fate.UNCONSCIOUS)
    fate = labels.fate(character.fate, character.fate_words) or _("out")
    return CastMember(
        id=character.pk,
        name=character.name,
        character_class=character.character_class,
        background=character.background,
        player=character.owner.name if character.owner else "",
        portrait_version=character.portrait_version,
        fate=fate if has_fallen else "",
    )


def _public(text: str) -> str:
    """A book follows no link, so each that has words of its own loses its title."""
    words = ((*link.span(), link["words"].strip()) for link in disguised_links(text))
    return rewritten(text, words).rstrip()


def text_html(text: str, name: object = "epilogue") -> SafeString:
    """A text as the book has it: each link is its words, and no page is embedded.

    `name` sets its footnotes apart from those of the other texts.
    """
    return Drawing(_public(text), f"text-{name}").html()
