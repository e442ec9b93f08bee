"""Doing something again with the same dice: an undo and a new action in one transaction."""

from collections import Counter
from dataclasses import replace
from typing import Any

import msgspec
from django.utils.translation import gettext as _
from rest_framework import serializers

from campaigns.access import EVENT, ChainedEvent, gm, is_revealed
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict
from campaigns.facts import Ref
from campaigns.inputs import AmountField, RolledInput
from campaigns.models import Audience, Event
from rules.dice import Die, Purpose, ReplayedDice, TypedDice
from sheets.access import CHARACTER, PROMPT
from sheets.actions.checks import roll
from sheets.actions.fights import apply_attack, choose_fate
from sheets.actions.harm import HARM_TARGETS, TOUGHNESS, Cause, StressOptions, cost_of, harm
from sheets.actions.prompts import close_prompt, dismiss_prompt, facts_of
from sheets.actions.undo import take_back
from sheets.actions.wounds import wound_named_in
from sheets.facts import CheckRolled, DamageGiven, Dismissed, FateChosen, NpcDamaged, StressGiven
from sheets.inputs import OppositionPart, RollersPart
from sheets.models import Character, PromptKind
from sheets.planning import CheckPlan, amend, new_plan
from sheets.queries import descriptions_in


class CheckCorrectionInput(RollersPart, OppositionPart, RolledInput):
    """What is left out stays as it was. `faces` is for newly needed dice."""


class HarmCorrectionInput(StressOptions):
    """What is left out stays as it was. `faces` is for newly needed dice."""

    track = serializers.ChoiceField(HARM_TARGETS, required=False)
    amount = AmountField(required=False)


def _start_over(play: Play, target: ChainedEvent, *kinds: str) -> list[Event]:
    """Undoes the event, and gives those that had followed from it."""
    if target.event.kind not in kinds:
        raise Conflict(_("That entry cannot be corrected in this way."))
    fresh, play.dice = play.dice, TypedDice([])
    undone = take_back(play, target, for_correction=True).data["events"]
    play.dice = fresh
    return [e for e in target.chain if e.seq in undone and e.seq != target.event.seq]


def _dice_of(play: Play, event: Event) -> list[Die]:
    """The event's dice, and then those that earlier corrections have set aside."""
    dice = msgspec.convert(event.rolled, list[Die])
    while event.data.get("corrects"):
        event = play.campaign.events.get(seq=event.data["corrects"])
        dice += (Counter(msgspec.convert(event.rolled, list[Die])) - Counter(dice)).elements()
    return dice


def _line_up(plan: CheckPlan, check: CheckRolled, dice: list[Die]) -> tuple[CheckPlan, list[Die]]:
    """Put the wounds that stay ticked first, and their dice too, so that each keeps its own."""
    malus_dice = (die for die in dice if die.purpose is Purpose.MALUS)
    die_of = {malus.wound.id: die for malus, die in zip(check.maluses, malus_dice, strict=False)}
    wounds = sorted(plan.wounds, key=lambda wound: wound.pk not in die_of)
    kept, others = [die_of[wound.pk] for wound in wounds if wound.pk in die_of], list(dice)
    for die in kept:
        others.remove(die)
    return replace(plan, wounds=wounds), kept + others


def _character(play: Play, character: Ref) -> Character:
    return CHARACTER.get(play.viewer, {"id": character.id})


def _plan_of(play: Play, check: CheckRolled) -> CheckPlan:
    character = _character(play, check.character)
    wounds = character.wounds.filter(removed=False).in_bulk([m.wound.id for m in check.maluses])
    npc = play.campaign.npcs.get(pk=check.npc.id) if check.npc else None
    return replace(
        new_plan(play.viewer, character),
        skill=check.skill,
        domain=check.domain,
        mastery=check.mastery,
        extra_dice=check.extra_dice,
        difficulty=check.difficulty,
        npc=npc,
        earlier_bonus={npc.pk: check.wound_bonus} if npc else {},
        earlier_sides={malus.wound.id: malus.sides for malus in check.maluses},
        weapon=check.weapon,
        wounds=[wounds[m.wound.id] for m in check.maluses if m.wound.id in wounds],
    )


@action(on=EVENT, by=gm, takes=CheckCorrectionInput)
def correct_check(play: Play, target: ChainedEvent, **choices: Any) -> Event:
    """Redo a check with its dice, under another difficulty, opponent, pool or wounds.

    Its cost, damage and fate follow again as they did, where they still apply.
    """
    sequels = _start_over(play, target, CheckRolled.kind)
    fresh, old, check = play.dice, target.event, facts_of(target.event, CheckRolled)
    request = PROMPT.get(play.viewer, {"id": check.request.id}) if check.request else None
    if request:
        close_prompt(play, request, PromptKind.ROLL_REQUEST)
    is_secret = old.audience == Audience.SECRET and not is_revealed(target.chain)
    plan = _plan_of(play, check)
    if plan.npc and choices.get("npc") == plan.npc.pk and (plan.npc.is_out or plan.npc.put_away):
        del choices["npc"]  # It was in the fight then.
    plan, dice = _line_up(amend(play.viewer, plan, choices), check, _dice_of(play, old))
    play.dice = ReplayedDice(dice, fresh)
    same_npc = plan.npc and check.npc and plan.npc.pk == check.npc.id
    corrected = roll(
        play,
        plan,
        secret_for=(old.insider_id or play.viewer.member_id) if is_secret else None,
        request=request,
        treats=wound_named_in(play, check.treatment.wound) if check.treatment else None,
        known_npc=check.npc if same_npc and (old.insider_id or not is_secret) else None,
        corrects=old.seq,
    )
    redone: dict[int | None, Event | None] = {old.seq: corrected}
    for sequel in sequels:
        if origin := redone.get(sequel.follows):
            play.dice = ReplayedDice(_dice_of(play, sequel), fresh)
            redone[sequel.seq] = _follow_up_again(play, origin, sequel)
    fresh.finish()
    return corrected


def _follow_up_again(play: Play, origin: Event, sequel: Event) -> Event | None:
    """Answer a prompt as it was answered before, if the new origin has opened one like it."""
    waiting = {p.kind: p for p in play.campaign.prompts.filter(origin=origin.seq, removed=False)}
    data, is_damage = sequel.data, sequel.kind == DamageGiven.kind
    if sequel.kind == StressGiven.kind or (is_damage and play.campaign.toughness):
        if cost := waiting.get(PromptKind.COST):
            return _harm_again(play, sequel, cost_of(play, cost, sequel.seq), {})
    elif sequel.kind == NpcDamaged.kind:
        if attack := waiting.get(PromptKind.ATTACK):
            return apply_attack.perform(play, attack, physical=data["physical"])
    elif sequel.kind == FateChosen.kind:
        if (fate := waiting.get(PromptKind.FATE)) and fate.npc_id == data["npc"]["id"]:
            return choose_fate.perform(play, fate, fate=data["fate"], words=data["words"])
    elif sequel.kind == Dismissed.kind and (prompt := waiting.get(data["prompt_kind"])):
        return dismiss_prompt.perform(play, prompt)
    return None


def _harm_again(play: Play, old: Event, cause: Cause, choices: dict[str, Any]) -> Event:
    given: StressGiven | DamageGiven
    kept: dict[str, Any]
    if old.kind == StressGiven.kind:
        given = facts_of(old, StressGiven)
        kept = {
            "track": given.track,
            "pierce": given.pierced,
            "waive_fallout": given.fallout_waived,
            "spread": given.spread,
        }
    else:
        given = facts_of(old, DamageGiven)
        kept = {"track": TOUGHNESS}
    values = {"amount": given.hit.given, **kept, **choices}
    # A fallout keeps its name on another track, but that is no name for a wound.
    if (values["track"] == TOUGHNESS) == (kept["track"] == TOUGHNESS):
        values.setdefault("description", "".join(descriptions_in([old.data]).values()))
    return harm(play, _character(play, given.character), cause, **values)


@action(on=EVENT, by=gm, takes=HarmCorrectionInput)
def correct_harm(play: Play, target: ChainedEvent, **choices: Any) -> Event:
    """Redo stress or damage with its dice: on another track, with armour, or spread otherwise."""
    _start_over(play, target, StressGiven.kind, DamageGiven.kind)
    fresh, old = play.dice, target.event
    play.dice = ReplayedDice(_dice_of(play, old), fresh)
    cause = Cause(corrects=old.seq)
    if cost := old.data["cost"]:
        cause = cost_of(play, PROMPT.get(play.viewer, {"id": cost["id"]}), old.seq)
    corrected = _harm_again(play, old, cause, choices)
    fresh.finish()
    return corrected
