"""The advance that a session's end brings."""

from typing import Any

from campaigns import limits
from campaigns.access import gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.inputs import Choice, Id, Many, short_text
from campaigns.models import Event
from sheets.core.access import GAME_SESSION
from sheets.core.conflicts import since_field
from sheets.growth.actions import award_advance
from sheets.library.models import Tier
from sheets.models import GameSession
from sheets.sessions import ending


class EndSessionInput(ending.EndSessionInput):
    """`faces` has a d10 for each bond that is tested, in the order of their ids."""

    advance = Choice(Tier, required=False, help_text="The tier of an advance to award.")
    characters = Many(Id(), limits.CHARACTERS, help_text="Who gets it. By default all present.")
    reason = short_text(help_text="What the advance is for.")
    since = since_field()


@action(on=GAME_SESSION, by=gm, takes=EndSessionInput)
def end_session(
    play: Play,
    session: GameSession,
    *,
    advance: Tier | None = None,
    characters: list[int] | None = None,
    reason: str = "",
    since: int | None = None,
    **values: Any,
) -> Event:
    """End a game session. Fallout that lasts no longer runs out, and strained bonds are tested.

    Before that it can award an advance, move clocks on, and take NPCs and people out of the scene.
    """
    ending.ensure_running(session)
    if advance:
        with play.without_dice():
            award_advance.perform(
                play, play.campaign, tier=advance, characters=characters, reason=reason, since=since
            )
    return ending.end_session.perform(play, session, **values)
