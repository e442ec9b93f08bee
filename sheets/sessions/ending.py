"""Ending a game session."""

from django.utils.translation import gettext as _

from campaigns.access import gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict
from campaigns.inputs import Flag, RolledInput
from campaigns.log.events import ref
from campaigns.models import Event
from sheets.core.access import GAME_SESSION
from sheets.journal.sharing import clear_table_screen
from sheets.models import GameSession
from sheets.resolution.actions.scenes import close_session
from sheets.sessions.actions import stress_totals
from sheets.sessions.events import SessionEnded


class EndSessionInput(RolledInput):
    """`faces` has a d10 for each bond that is tested, in the order of their ids."""

    waive_fallout = Flag(default=False, help_text="Counts only for a 1 against a bond's 1.")


@action(on=GAME_SESSION, by=gm, takes=EndSessionInput)
def end_session(play: Play, session: GameSession, *, waive_fallout: bool = False) -> Event:
    """End a game session. Fallout that lasts no longer runs out, and strained bonds are tested."""
    if session.last_seq is not None:
        raise Conflict(_("That session has already ended."))
    close_session(play, lenient=waive_fallout)
    clear_table_screen(play)
    play.save_final(session, last_seq=play.next_seq)
    return play.record(SessionEnded(ref(session), stress_totals(play)))
