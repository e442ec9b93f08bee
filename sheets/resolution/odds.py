"""The pool and the odds that show before a roll."""

from fractions import Fraction
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import Viewer
from campaigns.errors import NotFound
from campaigns.inputs import validated
from campaigns.log.events import data_of
from campaigns.web.visits import page_of
from rules import odds as chances
from rules.bonds import favour_pool
from rules.checks import Outcome, dice_count, shift
from rules.effects import EffectKind, difficulty_under
from sheets.core.access import CHARACTER, ITEM, PROMPT, owner
from sheets.core.inputs import OddsInput, RollersPart
from sheets.models import Character, Item, Prompt, PromptKind
from sheets.resolution.actions.bonds import FavourPart
from sheets.resolution.effects import as_rule
from sheets.resolution.events.checks import RollRequested
from sheets.resolution.planning import CheckPlan, amend, new_plan, requested_plan


def bar_of(odds: dict[Outcome, Fraction]) -> list[dict[str, Any]]:
    rows, start = [], Fraction(0)
    for outcome, chance in odds.items():
        x, width = f"{float(start * 100):.2f}", f"{float(chance * 100):.2f}"
        rows.append({"outcome": outcome.value, "chance": chance, "x": x, "width": width})
        start += chance
    return rows


def odds_context(plan: CheckPlan) -> dict[str, Any]:
    odds = plan.odds
    return {
        # The opponent stays chosen from roll to roll, often out of sight.
        "opponent": plan.npc.name if plan.npc else "",
        "weapon": plan.weapon,
        "dice": dice_count(plan.pool),
        "shift": plan.shift,
        "wound_bonus": plan.wound_bonus,
        "malus_dice": [sides for _wound, sides in plan.maluses],
        "effects": plan.effects,
        "is_easy_anyway": not difficulty_under(
            (as_rule(each) for each in plan.effects if each.kind != EffectKind.EASIER),
            plan.difficulty,
        ),
        "helpers": [helper.name for helper in plan.helpers],
        "awaited": plan.lead.leader.name if plan.lead and plan.lead.is_awaited else "",
        **_chances(odds),
    }


def _chances(odds: dict[Outcome, Fraction]) -> dict[str, Any]:
    success = sum(chance for outcome, chance in odds.items() if outcome.succeeds)
    return {"odds": bar_of(odds), "success": success}


@page_of(CHARACTER)
def check_odds(request: HttpRequest, viewer: Viewer, character: Character) -> HttpResponse:
    plan = amend(viewer, new_plan(viewer, character), validated(OddsInput, request.GET))
    return render(request, "resolution/odds.html", odds_context(plan))


def request_behind(viewer: Viewer, prompt: Prompt) -> RollRequested:
    owner(viewer, prompt)
    if prompt.kind != PromptKind.ROLL_REQUEST:
        raise NotFound
    return data_of(viewer.campaign.events.get(seq=prompt.origin), RollRequested)


@page_of(PROMPT)
def request_odds(request: HttpRequest, viewer: Viewer, prompt: Prompt) -> HttpResponse:
    asked, choices = request_behind(viewer, prompt), validated(RollersPart, request.GET)
    assert prompt.character
    plan = requested_plan(viewer, prompt.character, asked, choices, prompt.origin)
    return render(request, "resolution/odds.html", odds_context(plan))


@page_of(ITEM)
def favour_odds(request: HttpRequest, viewer: Viewer, bond: Item) -> HttpResponse:
    owner(viewer, bond)
    pool, settings = favour_pool(**validated(FavourPart, request.GET)), viewer.campaign.settings
    context = {"dice": dice_count(pool), "shift": shift(pool, settings)}
    context |= _chances(chances.check_odds(pool, settings=settings))
    return render(request, "resolution/odds.html", context)
