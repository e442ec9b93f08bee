"""What the GM may do as a session ends: move clocks on, and clear the scene.

Whatever has meanwhile got there by itself is passed over, so two GMs never do it twice.
"""

from collections.abc import Collection, Mapping

from campaigns.actions.play import Play
from campaigns.log.events import ref
from sheets.clocks.actions import move_on
from sheets.clocks.models import Clock
from sheets.journal.faces import is_called_alike
from sheets.npcs.actions import move_npc
from sheets.npcs.events import NpcsPlaced, Place
from sheets.scenes.inputs import chosen
from sheets.scenes.setting import Setting


def fill_clocks(play: Play, filled: Mapping[int, int]) -> None:
    for clock in chosen(Clock.objects.filter(campaign=play.campaign), filled, "clocks"):
        steps = min(filled[clock.pk], clock.segments) - clock.filled
        if steps > 0 and not (clock.put_away or clock.removed):
            move_on(play, clock, steps)


def clear_scene(play: Play, npc_ids: Collection[int], page_ids: Collection[int]) -> None:
    npcs = [npc for npc in chosen(play.campaign.npcs.all(), npc_ids, "npcs") if npc.in_scene]
    for npc in npcs:
        move_npc(play, npc, Place.AWAY)
    if npcs:
        play.record(NpcsPlaced([ref(npc) for npc in npcs], False, Place.AWAY))
    setting, gone = Setting(play), {npc.pk: npc for npc in npcs}
    # The scene shows a person and their NPC as one, so they leave as one.
    doubles = [
        page.pk
        for page in setting.people
        if page.npc_id in gone and is_called_alike(page, gone[page.npc_id])
    ]
    setting.move_people([], [*page_ids, *doubles])
    setting.record()
