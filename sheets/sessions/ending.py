"""Ending a game session, going on with it after all, and deleting one that was never played."""

from collections.abc import Sequence
from contextlib import suppress

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaigns import limits
from campaigns.access import gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict
from campaigns.inputs import Flag, Id, Many, Number, RolledInput
from campaigns.log.access import EVENT
from campaigns.log.events import KINDS, Undone, of_kind, ref
from campaigns.log.visibility import undone_in
from campaigns.models import Event
from sheets.clocks.models import MOST_SEGMENTS
from sheets.core.access import GAME_SESSION
from sheets.journal.links import Source, move_links
from sheets.journal.showing import stop_showing_all
from sheets.models import GameSession
from sheets.npcs.events import NpcsPlaced
from sheets.resolution.actions.scenes import close_session
from sheets.resolution.earlier_scenes import last_scene_since
from sheets.resolution.events.items import Refilled, SceneClosed
from sheets.scenes.events import SceneChanged
from sheets.scenes.inputs import people_field
from sheets.sessions.actions import prepare_next_session, stress_totals
from sheets.sessions.events import SessionDeleted, SessionEnded, SessionReopened
from sheets.sessions.last_steps import clear_scene, fill_clocks
from sheets.sessions.models import next_session_of
from sheets.undoing.undo import take_back


class EndSessionInput(RolledInput):
    """`faces` has a d10 for each bond that is tested, in the order of their ids."""

    waive_fallout = Flag(default=False, help_text="Counts only for a 1 against a bond's 1.")
    clocks = serializers.DictField(
        child=Number(0, MOST_SEGMENTS),
        required=False,
        help_text="By a clock's id, the number of segments up to which it is filled.",
    )
    npcs = Many(Id(), limits.NPCS, help_text="NPCs in the scene that are put away.")
    people = people_field("The pages of people who leave the scene.")

    def validate_clocks(self, filled: dict[str, int]) -> dict[int, int]:
        if len(filled) > limits.CLOCKS:
            raise serializers.ValidationError(_("That is too many clocks."))
        return {Id().run_validation(pk): segments for pk, segments in filled.items()}


def ensure_running(session: GameSession) -> None:
    if session.last_seq is not None:
        raise Conflict(_("That session has already ended."))


@action(on=GAME_SESSION, by=gm, takes=EndSessionInput)
def end_session(
    play: Play,
    session: GameSession,
    *,
    waive_fallout: bool = False,
    clocks: dict[int, int] | None = None,
    npcs: Sequence[int] = (),
    people: Sequence[int] = (),
) -> Event:
    """End a game session. The route is that of `growth`, which can award an advance first."""
    ensure_running(session)
    with play.without_dice():
        fill_clocks(play, clocks or {})
        clear_scene(play, npcs, people)
    close_session(play, lenient=waive_fallout)
    stop_showing_all(play)
    play.save_final(session, last_seq=play.next_seq)
    return play.record(SessionEnded(ref(session), stress_totals(play), steps=len(play.events)))


@action(on=GAME_SESSION, by=gm)
def reopen_session(play: Play, session: GameSession) -> Event:
    """Go on with the latest session. What its end brought is undone, unless play builds on it."""
    if session.last_seq is None:
        raise Conflict(_("That session is still running."))
    if play.campaign.game_sessions.last() != session:
        raise Conflict(_("Only the latest session can be reopened."))
    end = play.campaign.events.filter(seq=session.last_seq)
    for event, ended in of_kind(end, SessionEnded):
        steps = play.campaign.events.filter(seq__range=(event.seq - ended.steps, event.seq - 1))
        if last_scene_since(play.campaign, event.seq):
            # Those who left the last scene have no place in the new one.
            steps = steps.exclude(kind__in=(NpcsPlaced.kind, SceneChanged.kind))
        for step in steps.filter(follows=None).order_by("-seq"):
            with suppress(Conflict):
                take_back(play, EVENT.get(play.viewer, {"seq": step.seq}), for_correction=False)
    play.save_final(session, last_seq=None)
    return play.record(SessionReopened(ref(session)))


def is_empty(session: GameSession) -> bool:
    """Without a summary, and with nothing in the log that has not been undone."""
    events = session.campaign.events.filter(seq__gt=session.first_seq)
    kinds = {kind for kind, shape in KINDS.items() if shape.is_play}
    played = events.filter(kind__in=kinds - {Refilled.kind, SceneClosed.kind})
    played = played.filter(seq__lte=session.last_seq) if session.last_seq else played
    undone = undone_in(events.filter(kind=Undone.kind))
    return not session.summary.strip() and undone.issuperset(played.values_list("seq", flat=True))


@action(on=GAME_SESSION, by=gm)
def delete_session(play: Play, session: GameSession) -> Event:
    """Delete a session in which nothing has happened. Its prep waits for the next one again."""
    if not is_empty(session):
        raise Conflict(_("Only a session without play and without a summary can be deleted."))
    deleted = SessionDeleted(ref(session))
    if session.prep.strip():
        waiting = next_session_of(play.campaign).prep
        prep = "\n\n".join(filter(None, [session.prep, waiting]))
        if len(prep) > limits.NOTES:
            raise Conflict(_("Its prep does not fit into that for the next session. Shorten one."))
        if not waiting:
            move_links(play.campaign, Source.of(session, "prep"), Source.of(play.campaign, "prep"))
        prepare_next_session.perform(play, play.campaign, prep=prep)
    play.touch(session.subject)
    session.delete()
    return play.record(deleted)
