"""Settling what a check has cost: as harm, or as steps on a clock."""

from dataclasses import replace
from typing import Any

import msgspec
from django.utils.translation import gettext as _
from rest_framework import serializers

from campaigns.access import gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Invalid
from campaigns.inputs import AmountField, Flag, Id
from campaigns.log.events import (
    EventData,
    data_of,
    ref,
)
from campaigns.models import Audience, Campaign, Event
from rules.dice import Amount, ReplayedDice, TypedDice
from rules.stress import Track
from sheets.clocks.actions import move_on
from sheets.clocks.models import clocks_of
from sheets.core.access import PROMPT
from sheets.core.events import Dismissed, Involved
from sheets.core.inputs import NO_TRACK
from sheets.core.prompts import origins_of_open
from sheets.models import Prompt, PromptKind
from sheets.resolution.actions.bonds import bond_named_in, stress_bond
from sheets.resolution.actions.harm import StressOptions, cost_of, harm, roll_hit
from sheets.resolution.actions.prompts import dismiss_prompt
from sheets.resolution.events.checks import (
    HARM_TARGETS,
    CheckRolled,
    Weapon,
)
from sheets.resolution.events.items import FavourAsked


class SettleInput(StressOptions):
    track = serializers.ChoiceField(HARM_TARGETS, required=False, help_text="Or `toughness`.")
    clock = Id(required=False, help_text="A clock that takes the cost, instead of a track.")
    amount = AmountField(required=False)
    weapon = Flag(
        required=False,
        help_text="The opponent's, instead of an amount. The track is then blood by default.",
    )
    stakes = Flag(required=False, help_text="Those of its request, instead of a track and amount.")


class SettleAllInput(SettleInput):
    """`faces` has the dice of each cost in turn, the oldest first."""

    waive = Flag(default=False, help_text="Waive them all.")


def opponents_weapon(campaign: Campaign, check: Event) -> Weapon | None:
    opponent = data_of(check, Involved).npc
    weapon = opponent and campaign.npcs.get(pk=opponent.id).weapon
    return Weapon(**weapon) if weapon else None


def _ensure_one_target(values: dict[str, Any], *, clock: int | None, weapon: bool) -> None:
    if clock and ("track" in values or weapon):
        raise Invalid("clock", _("A cost goes to a track or to a clock, not to both."))
    if weapon and "amount" in values:
        raise Invalid("amount", _("Choose the weapon or an amount, not both."))
    if not weapon and "amount" not in values:
        raise Invalid("amount", _("Choose a die, or enter a number."))


def _stakes_of(origin: Event) -> dict[str, Any]:
    check = data_of(origin)
    if not (isinstance(check, CheckRolled) and check.stakes):
        raise Invalid("stakes", _("No stakes were named for this check."))
    return msgspec.structs.asdict(check.stakes)


@action(on=PROMPT, by=gm, takes=SettleInput)
def settle_cost(
    play: Play,
    prompt: Prompt,
    *,
    clock: int | None = None,
    weapon: bool = False,
    stakes: bool = False,
    **values: Any,
) -> Event:
    """Settle an open cost as stress, damage or steps on a clock. A favour's goes to its bond.

    It is doubled after a critical failure.
    """
    origin = play.event(prompt.origin)
    if stakes:
        if clock or weapon or "track" in values or "amount" in values:
            raise Invalid("stakes", _("Settle by the stakes or in another way, not both."))
        values |= _stakes_of(origin)
    if origin.kind == FavourAsked.kind and (clock or weapon or "track" in values):
        field = "clock" if clock else "weapon" if weapon else "track"
        raise Invalid(field, _("The cost of a favour goes to the bond. Give only an amount."))
    _ensure_one_target(values, clock=clock, weapon=weapon)
    if clock:
        return settle_on_clock(play, prompt, clock, values["amount"])
    if not (weapon or "track" in values or origin.kind == FavourAsked.kind):
        raise Invalid("track", str(NO_TRACK["required"]))
    cause = cost_of(play, prompt)
    if origin.kind == FavourAsked.kind:
        bond = bond_named_in(play, data_of(origin, FavourAsked).bond)
        return stress_bond(play, bond, values["amount"], cause)
    if weapon:
        wielded = opponents_weapon(play.campaign, origin)
        if wielded is None:
            raise Invalid("weapon", _("This check had no opponent with a weapon."))
        cause = replace(cause, weapon=wielded)
        values = {"track": Track.BLOOD.value, **values, "amount": wielded.damage}
    assert prompt.character
    return harm(play, prompt.character, cause, **values)


def group_of(origin_seq: int, origin: EventData) -> int:
    """The number that the costs of one roll, or of one request, share."""
    return (origin.asked_in if isinstance(origin, CheckRolled) else None) or origin_seq


@action(on=PROMPT, by=gm, takes=SettleAllInput)
def settle_costs_alike(play: Play, prompt: Prompt, *, waive: bool, **values: Any) -> Event:
    """Settle this cost and all others of its roll or request, each with its own dice."""
    costs = play.campaign.prompts.filter(kind=PromptKind.COST, character__removed=False)
    groups = {
        event.seq: group_of(event.seq, data_of(event)) for event in origins_of_open(play, costs)
    }
    if prompt.removed or prompt.kind != PromptKind.COST:
        cost_of(play, prompt)  # It refuses, and says who was first.
    origins = [seq for seq, group in groups.items() if group == groups[prompt.origin]]
    dice, settled = play.dice, {}
    for cost in costs.filter(origin__in=origins, removed=False):
        # One character can have two of them, and be put out by the first.
        cost.refresh_from_db()
        play.dice = ReplayedDice([], dice)
        if not cost.removed:
            settle = dismiss_prompt if waive else settle_cost
            settled[cost.pk] = settle.perform(play, cost, **({} if waive else values))
    dice.finish()
    return settled.get(prompt.pk, play.events[0])


def settle_on_clock(play: Play, prompt: Prompt, clock_id: int, amount: Amount) -> Event:
    clock = clocks_of(play.viewer).filter(pk=clock_id).first()
    if clock is None:
        raise Invalid("clock", _("That clock is not in this campaign."))
    cause = cost_of(play, prompt)
    assert prompt.character and cause.check
    character, waiver = ref(prompt.character), None
    if not clock.is_shown:
        # The players get exactly the event of a waived cost, with no dice. The tick follows it.
        dice, play.dice = play.dice, TypedDice([])
        audience = Audience(cause.check.audience)
        waiver = play.record(
            Dismissed(prompt.kind, character), follows=cause.check, audience=audience
        )
        play.dice = dice
    hit = roll_hit(play, amount, doubled=cause.doubled)
    tick = move_on(
        play, clock, hit.amount, follows=waiver or cause.check, character=character, hit=hit
    )
    return waiver or tick
