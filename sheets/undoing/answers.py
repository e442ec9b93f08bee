"""After a correction: what was no harm follows the check again, as it did before."""

from campaigns.actions.play import Play
from campaigns.log.events import (
    data_of,
)
from campaigns.models import Event
from rules.dice import Dice, ReplayedDice, TypedDice
from sheets.clocks.actions import move_on
from sheets.clocks.events import ClockTicked
from sheets.clocks.models import CLOCK, clocks_of
from sheets.core.access import NPC
from sheets.core.events import Dismissed
from sheets.models import Prompt
from sheets.resolution.actions.bonus import BONUS_KINDS, bonus_of, strike_with_bonus
from sheets.resolution.actions.costs import settle_on_clock
from sheets.resolution.actions.prompts import dismiss_prompt
from sheets.resolution.events.opponents import (
    NpcDamaged,
)
from sheets.undoing.versions import dice_of, step_after


def answer_again(play: Play, prompt: Prompt, old: Event, fresh: Dice) -> Event | None:
    """After a correction, for an answer that was no harm."""
    tick = old if old.kind == ClockTicked.kind else step_after(play.campaign, old, ClockTicked.kind)
    if tick and (ticked := data_of(tick, ClockTicked)).hit:
        # Without its clock the cost stays open.
        if not clocks_of(play.viewer).filter(pk=ticked.clock.id, put_away=False).exists():
            return None
        play.dice = ReplayedDice(dice_of([tick]), fresh)
        return settle_on_clock(play, prompt, ticked.clock.id, ticked.hit.given)
    if old.kind == Dismissed.kind:
        play.dice = TypedDice([])
        return dismiss_prompt.perform(play, prompt)
    return None


def give_bonus_again(play: Play, check: Event, versions: list[Event]) -> Event | None:
    """After a correction, as an earlier version gave it, if its target is still there."""
    points = bonus_of(check)
    critical = next((version for version in versions if bonus_of(version)), None)
    old = step_after(play.campaign, critical, *BONUS_KINDS) if points and critical else None
    if old is None:
        return None
    play.dice = TypedDice([])
    if old.kind == NpcDamaged.kind:
        damage = data_of(old, NpcDamaged)
        npc = NPC.find(play.viewer, {"id": damage.npc.id})
        if npc is None or npc.is_out or npc.put_away:
            return None
        return strike_with_bonus(play, check, npc, physical=damage.physical)
    tick = data_of(old, ClockTicked)
    clock = CLOCK.find(play.viewer, {"id": tick.clock.id})
    if clock is None or clock.put_away:
        return None
    # A clock that went back from empty has moved by 0.
    went_back = tick.by < 0 or not tick.filled
    return move_on(play, clock, -points if went_back else points, follows=check)
