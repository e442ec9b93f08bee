"""Reading odds and prompts, and the response to a check."""

from functools import partial

import msgspec
from rest_framework.request import Request

from campaigns.access import CAMPAIGN, gm
from campaigns.actions.pipeline import Done
from campaigns.api.endpoints import (
    Page,
    handler,
    user_of,
)
from campaigns.api.responses import Created, event_fields
from campaigns.errors import NotFound
from campaigns.inputs import Flag, Input, validated
from campaigns.log.events import (
    data_of,
)
from campaigns.log.visibility import SeenEvent
from rules.checks import Outcome
from rules.dice import AMOUNT_DICE
from rules.gear import Tag, count_tag
from rules.odds import cost_fallout_chance
from rules.stress import Track
from sheets.core.access import CHARACTER, PROMPT
from sheets.core.inputs import OddsInput, track_field
from sheets.core.queries import Table
from sheets.core.visibility import SeenPrompt
from sheets.models import PromptKind
from sheets.resolution.actions.costs import opponents_weapon
from sheets.resolution.actions.harm import pierces
from sheets.resolution.events.checks import (
    CheckRolled,
    CountedEffect,
    Rolled,
)
from sheets.resolution.events.harm import SetByHand
from sheets.resolution.planning import amend, new_plan
from sheets.resolution.together import SeenOffer, offers_for


class Odds(msgspec.Struct):
    """Each outcome's chance as an exact fraction, such as `19/100`."""

    pool: int
    odds: dict[Outcome, str]
    effects: list[CountedEffect] = []


@handler(parameters=[OddsInput])
def get_odds(request: Request, **path: int) -> Odds:
    """The pool and exact odds of a check, without rolling it."""
    viewer = CHARACTER.viewer(user_of(request), path)
    plan = new_plan(viewer, CHARACTER.get(viewer, path))
    plan = amend(viewer, plan, validated(OddsInput, request.query_params))
    odds = {outcome: str(chance) for outcome, chance in plan.odds.items()}
    return Odds(plan.pool, odds, plan.effects)


@handler()
def list_prompts(request: Request, **path: int) -> Page[SeenPrompt]:
    """What waits for this member: open costs, attacks, requests and fates."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    return Page(Table(viewer.campaign).prompts_for(viewer), None)


@handler()
def list_offers(request: Request, **path: int) -> Page[SeenOffer]:
    """The offers of help that this member's characters make or get. A GM gets all."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    return Page(offers_for(Table(viewer.campaign), viewer), None)


class RiskInput(Input):
    track = track_field(default=Track.BLOOD)
    pierce = Flag(default=False)


class Risks(msgspec.Struct):
    """The exact chance of fallout for `d3`, `d6`, `d8`, and the opponent's `weapon` if any."""

    fallout: dict[str, str]


@handler(parameters=[RiskInput])
def get_risks(request: Request, **path: int) -> Risks:
    """How likely each die would bring fallout, if this cost went to a track."""
    viewer = PROMPT.viewer(user_of(request), path)
    prompt = PROMPT.get(viewer, path)
    gm(viewer)
    check = viewer.campaign.events.get(seq=prompt.origin)
    if prompt.kind != PromptKind.COST or check.kind != CheckRolled.kind or not prompt.character:
        raise NotFound
    chosen = validated(RiskInput, request.query_params)
    chance = partial(
        cost_fallout_chance,
        prompt.character.stress,
        chosen["track"],
        doubled=data_of(check, Rolled).doubles_the_cost,
        settings=viewer.campaign.settings,
    )
    risks = {die: chance(die, pierce=chosen["pierce"]) for die in AMOUNT_DICE}
    if weapon := opponents_weapon(viewer.campaign, check):
        risks["weapon"] = chance(
            weapon.damage,
            pierce=chosen["pierce"] or pierces(weapon),
            extra_dice=count_tag(weapon.tags, Tag.BRUTAL),
        )
    return Risks({name: str(risk) for name, risk in risks.items()})


class RolledCheck(SeenEvent, kw_only=True):
    pool: int
    dice: list[int]
    outcome: Outcome


def check(done: Done) -> RolledCheck:
    return RolledCheck(**event_fields(done), **msgspec.structs.asdict(data_of(done.event, Rolled)))


def added_by_hand(done: Done) -> Created:
    return Created(**event_fields(done), id=data_of(done.event, SetByHand).target.id)
