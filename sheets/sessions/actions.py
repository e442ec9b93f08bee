"""Game sessions, which frame an evening in the log."""

from typing import Any

from django.db.models import Model
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.access import CAMPAIGN, gm
from campaigns.actions.editing import Base, TextEditInput, save_fields
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict
from campaigns.inputs import Input, LongText, Name, OptionalName, PointInTime
from campaigns.log.events import ref
from campaigns.models import Audience, Campaign, Event
from campaigns.stored.secrecy import all_for_gms, for_gms
from sheets.core import labels
from sheets.core.access import GAME_SESSION, characters_of
from sheets.journal.links import Source, move_links
from sheets.models import GameSession
from sheets.resolution.actions.scenes import open_session
from sheets.sessions.events import SessionStarted, Total
from sheets.sessions.models import SAME_EVENING, NextSession


class NewSessionInput(Input):
    name = OptionalName()


class PrepInput(TextEditInput):
    prep = LongText()


class NextSessionInput(PrepInput):
    starts_at = PointInTime(required=False, allow_null=True, help_text="Every member reads it.")


class SessionInput(PrepInput):
    name = Name(required=False)
    summary = LongText()


def stress_totals(play: Play) -> list[Total]:
    characters = characters_of(play.viewer).filter(absent=False).prefetch_related("tracks")
    return [Total(ref(character), character.stress.total) for character in characters]


@action(on=CAMPAIGN, by=gm, takes=NewSessionInput)
def start_session(play: Play, campaign: Campaign, *, name: str = "") -> Event:
    """Start a game session. The prep that waits for it becomes its own."""
    sessions = campaign.game_sessions
    if sessions.filter(last_seq=None).exists():
        raise Conflict(_("A session is already running."))
    name = name or labels.NUMBERED_SESSION % {"number": sessions.count() + 1}
    prep = ""
    for waiting in NextSession.objects.filter(campaign=campaign):
        prep = waiting.prep
        is_later = waiting.starts_at and waiting.starts_at > timezone.now() + SAME_EVENING
        play.save_final(waiting, prep="", starts_at=waiting.starts_at if is_later else None)
    session = sessions.create(name=name, first_seq=play.next_seq, prep=prep)
    move_links(campaign, Source.of(campaign, "prep"), Source.of(session, "prep"))
    play.touch(session.subject)
    started = play.record(SessionStarted(ref(session), stress_totals(play)))
    open_session(play)
    return started


@action(on=GAME_SESSION, by=gm, takes=SessionInput)
def rename_session(
    play: Play,
    session: GameSession,
    *,
    versions: dict[str, str] | None = None,
    base: Base | None = None,
    **values: str,
) -> Event:
    """Change a game session's name, its summary for everybody, or its prep for GMs."""
    if "name" not in values:
        # No screen of play shows these texts, so typing them redraws none.
        session.subject = f"gamesession:{session.pk}"
    return _save(play, session, values, versions, base)


def _save(
    play: Play,
    row: Model,
    values: dict[str, Any],
    versions: dict[str, str] | None,
    base: Base | None,
) -> Event:
    edited = save_fields(play, row, values, versions, base)
    if all_for_gms(row, values):
        return play.record(edited, audience=Audience.GM)
    edited.withhold(*for_gms(row))
    return play.record(edited)


@action(on=CAMPAIGN, by=gm, takes=NextSessionInput)
def prepare_next_session(
    play: Play,
    campaign: Campaign,
    *,
    versions: dict[str, str] | None = None,
    base: Base | None = None,
    **values: Any,
) -> Event:
    """Set the date of the next session, or write the prep that waits for it."""
    waiting, _is_new = NextSession.objects.get_or_create(campaign=campaign)
    return _save(play, waiting, values, versions, base)
