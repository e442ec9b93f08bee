"""What the start of a prepared scene does to the opponents and the clocks."""

from django.db.models import Q

from campaigns.actions.play import Play
from campaigns.log.events import changes_of
from sheets.clocks.models import Clock, clocks_of
from sheets.core.access import npcs_of
from sheets.models import Npc
from sheets.npcs.actions import ensure_room_for_npcs, move_npc, names_taken
from sheets.npcs.events import Place
from sheets.scenes.events import PreparationUsed
from sheets.scenes.models import ScenePart


def _lurking(play: Play, scene_id: int | None) -> Q:
    """The waiting NPCs that this prepared scene has readied, or any has made from the library."""
    named = ScenePart.objects.filter(scene=scene_id or 0, hidden=True).values("npc")
    starts = play.campaign.events.filter(kind=PreparationUsed.kind)
    made = [each.id for start in starts for each in changes_of(start) if each.object == "npc"]
    return Q(Q(pk__in=named) | Q(pk__in=made), ready=True)


def change_npcs(play: Play, parts: list[ScenePart], last_scene_id: int | None) -> list[Npc]:
    """Puts the last scene's away, and readies the hidden ones. Returns those still to enter."""
    stays_hidden = {part.npc_id: part.hidden for part in parts if part.npc_id}
    last = Q(hidden=False) | _lurking(play, last_scene_id)
    entering = []
    for npc in npcs_of(play.viewer).filter(Q(last, put_away=False) | Q(pk__in=stays_hidden)):
        if npc.pk not in stays_hidden:
            move_npc(play, npc, Place.AWAY)
        elif stays_hidden[npc.pk]:
            move_npc(play, npc, Place.HIDDEN)
        elif not npc.in_scene:
            entering.append(npc)
    return entering


def make_opponents(play: Play, parts: list[ScenePart], *, hidden: bool) -> list[Npc]:
    """From the library."""
    entries = [
        part.entry
        for part in parts
        if part.entry and part.hidden == hidden
        for _ in range(part.count)
    ]
    if not entries:
        return []
    ensure_room_for_npcs(play.campaign, len(entries))
    taken = names_taken(play.campaign, for_hidden=hidden)
    made = []
    for entry in entries:
        values = entry.npc_values(taken) | {"hidden": hidden, "ready": hidden}
        made.append(play.add(Npc(campaign=play.campaign, max_toughness=entry.toughness, **values)))
        taken.add(values["name"])
    return made


def change_clocks(play: Play, parts: list[ScenePart]) -> list[Clock]:
    """The others run on elsewhere. Returns those still to be revealed."""
    stays_hidden = {part.clock_id: part.hidden for part in parts if part.clock_id}
    to_reveal = []
    for clock in clocks_of(play.viewer).filter(Q(put_away=False) | Q(pk__in=stays_hidden)):
        if clock.pk not in stays_hidden:
            play.save_undoable(clock, elsewhere=True)
        elif clock.is_shown or stays_hidden[clock.pk]:
            play.save_undoable(clock, hidden=not clock.is_shown, put_away=False, elsewhere=False)
        else:
            to_reveal.append(clock)
    return to_reveal
