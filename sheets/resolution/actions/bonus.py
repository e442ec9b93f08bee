"""The bonus of a critical success outside an attack."""

from django.utils.translation import gettext as _

from campaigns.access import gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict, Invalid
from campaigns.inputs import Flag, Id, Input
from campaigns.log.access import EVENT, ChainedEvent
from campaigns.log.events import (
    data_of,
)
from campaigns.log.visibility import undone_in
from campaigns.models import Event
from sheets.clocks.actions import move_on
from sheets.clocks.events import ClockTicked
from sheets.clocks.models import CLOCK
from sheets.core.access import CHARACTER, NPC
from sheets.core.events import Hit
from sheets.models import Npc
from sheets.resolution.actions.fights import strike
from sheets.resolution.events.checks import CheckRolled
from sheets.resolution.events.opponents import NpcDamaged

# A critical success has no cost, so nothing else of these kinds follows one that is no attack.
BONUS_KINDS = (NpcDamaged.kind, ClockTicked.kind)


class BonusInput(Input):
    npc = Id(required=False, help_text="An opponent that takes it as damage.")
    clock = Id(required=False, help_text="A clock that takes it as steps.")
    back = Flag(default=False, help_text="The clock goes back.")
    physical = Flag(default=True, help_text="Armour catches physical hits only.")


def bonus_of(event: Event) -> int:
    return data_of(event, CheckRolled).open_bonus if event.kind == CheckRolled.kind else 0


def open_bonus(target: ChainedEvent) -> int:
    event, undone = target.event, undone_in(target.chain)
    if not (target.stands and bonus_of(event)):
        raise Conflict(_("That entry offers no bonus."))
    for later in target.chain:
        if later.follows == event.seq and later.kind in BONUS_KINDS and later.seq not in undone:
            raise Conflict(_("That has already been dealt with."))
    return bonus_of(event)


@action(on=EVENT, by=gm, takes=BonusInput)
def give_bonus(
    play: Play,
    target: ChainedEvent,
    *,
    back: bool,
    physical: bool,
    npc: int | None = None,
    clock: int | None = None,
) -> Event:
    """Turn a critical success's bonus, 1 for each 10, into damage or steps of a clock. Once."""
    points, check = open_bonus(target), target.event
    if clock and not npc and (moved := CLOCK.find(play.viewer, {"id": clock})):
        return move_on(play, moved, -points if back else points, follows=check)
    if npc and not clock and (struck := NPC.find(play.viewer, {"id": npc})):
        return strike_with_bonus(play, check, struck, physical=physical)
    raise Invalid("clock" if clock else "npc", _("Choose one opponent or one clock."))


def strike_with_bonus(play: Play, check: Event, npc: Npc, *, physical: bool) -> Event:
    rolled = data_of(check, CheckRolled)
    attacker = CHARACTER.find(play.viewer, {"id": rolled.character.id})
    hit = Hit(rolled.open_bonus, rolled.open_bonus)
    return strike(play, npc, hit, physical=physical, attacker=attacker, check=check)
