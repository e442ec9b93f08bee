"""Doing something again with the same dice: an undo and a new action in one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import msgspec
from django.utils.translation import gettext as _
from rest_framework import serializers

from campaigns import limits
from campaigns.access import gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict
from campaigns.inputs import AmountField, Number, RolledInput
from campaigns.log.access import EVENT, ChainedEvent
from campaigns.log.events import (
    Redone,
    Ref,
    data_of,
)
from campaigns.models import Event
from rules.dice import Dice, Die, ReplayedDice, TypedDice
from rules.gear import Tag, tag_of
from sheets.characters.actions.characters import edit_character
from sheets.core.access import CHARACTER, PROMPT
from sheets.core.events import Involved
from sheets.core.inputs import OppositionPart, RollersPart
from sheets.core.prompts import close_prompt
from sheets.models import Character, Fallout, Prompt, PromptKind
from sheets.resolution.actions.checks import roll
from sheets.resolution.actions.costs import opponents_weapon
from sheets.resolution.actions.fallout import trade_again
from sheets.resolution.actions.fights import apply_attack, choose_fate
from sheets.resolution.actions.harm import (
    Cause,
    StressOptions,
    cost_of,
    harm,
    pierces,
)
from sheets.resolution.actions.wounds import wound_named_in
from sheets.resolution.events.checks import HARM_TARGETS, TOUGHNESS, CheckRolled
from sheets.resolution.events.harm import DamageGiven, StressGiven
from sheets.resolution.events.items import ItemUsed
from sheets.resolution.events.opponents import FateChosen, NpcDamaged
from sheets.resolution.planning import CheckPlan, amend
from sheets.undoing import versions as earlier
from sheets.undoing.answers import answer_again, give_bonus_again
from sheets.undoing.fates import name_fate_again
from sheets.undoing.replanning import AS_IT_WAS, plan_then
from sheets.undoing.undo import take_back

_HARM = (StressGiven.kind, DamageGiven.kind)


class CheckCorrectionInput(RollersPart, OppositionPart, RolledInput):
    """What is left out stays as it was. `faces` is for newly needed dice."""


class HarmCorrectionInput(StressOptions):
    """What is left out stays as it was. `faces` is for newly needed dice."""

    track = serializers.ChoiceField(HARM_TARGETS, required=False)
    amount = AmountField(required=False)
    armour = Number(
        0, limits.BOXES, required=False, help_text="Forgotten armour: written on the sheet first."
    )


@action(on=EVENT, by=gm, takes=CheckCorrectionInput)
def correct_check(play: Play, target: ChainedEvent, **choices: Any) -> Event:
    """Redo a check with its dice, under another difficulty, opponent, pool or wounds.

    Its cost, damage, bonus and fate follow again as they did, where they still apply.
    """
    with _starting_over(play, target, CheckRolled.kind) as fresh:
        return _Redo(play, fresh).check(target.event, choices)


@action(on=EVENT, by=gm, takes=HarmCorrectionInput)
def correct_harm(
    play: Play, target: ChainedEvent, *, armour: int | None = None, **choices: Any
) -> Event:
    """Redo stress or damage with its dice: on another track, with armour, or spread otherwise."""
    with _starting_over(play, target, *_HARM) as fresh:
        if armour is not None:
            wearer = _character(play, earlier.harm_in(target.event).character)
            edit_character.perform(play, wearer, armour=armour)
        return _Redo(play, fresh).harm(target.event, choices)


@action(on=EVENT, by=gm)
def back_to_original(play: Play, target: ChainedEvent) -> Event:
    """Drop all corrections of a check, stress or damage: redo it as it first was."""
    event, redone = target.event, data_of(target.event, Redone)
    if not redone.corrects or redone.as_original:
        raise Conflict(_("That entry is no correction."))
    with _starting_over(play, target, CheckRolled.kind, *_HARM) as fresh:
        redo = _Redo(play, fresh, as_original=True)
        return redo.harm(event, {}) if event.kind in _HARM else redo.check(event, {})


@contextmanager
def _starting_over(play: Play, target: ChainedEvent, *kinds: str) -> Iterator[Dice]:
    """Undoes the event, and gives the source of newly needed dice."""
    if target.event.kind not in kinds:
        raise Conflict(_("That entry cannot be corrected in this way."))
    fresh, play.dice = play.dice, TypedDice([])
    take_back(play, target, for_correction=True)
    yield fresh
    fresh.finish()


def _character(play: Play, named: Ref) -> Character:
    return CHARACTER.get(play.viewer, {"id": named.id})


class _Redo:
    """Plays an undone event again: from its latest version, or else from its original."""

    def __init__(self, play: Play, fresh: Dice, *, as_original: bool = False) -> None:
        self.play, self.campaign = play, play.campaign
        self.fresh, self.as_original = fresh, as_original

    def _versions(self, old: Event) -> list[Event]:
        versions = earlier.versions_of(self.campaign, old)
        return [versions[-1], *versions[:-1]] if self.as_original else versions

    def harm(self, old: Event, choices: dict[str, Any]) -> Event:
        # The price of something that was used stays a step of that use, and passes armour.
        cause = Cause(self.play.event(old.follows) if old.follows else None, corrects=old.seq)
        if cause.check and cause.check.kind == ItemUsed.kind:
            choices = choices | {"pierce": True}
        if cost := earlier.harm_in(old).cost:
            cause = cost_of(self.play, PROMPT.get(self.play.viewer, {"id": cost.id}), old.seq)
        return self._harm(self._versions(old), cause, choices)

    def _harm(self, versions: list[Event], cause: Cause, choices: dict[str, Any]) -> Event:
        then, chosen_then = earlier.harm_in(versions[0]), earlier.harm_choices(versions)
        values = chosen_then | choices
        # A fallout keeps its name on another track, but that is no name for a wound.
        brought = earlier.wounds_of if values["track"] == TOUGHNESS else earlier.fallout_of
        texts = earlier.descriptions_of(brought(versions))
        if self.as_original:
            # It may have been named only after a correction, and its armour forgotten.
            texts = [text for text in texts if text]
            caught = then.caught if isinstance(then, StressGiven) else None
            cause = replace(cause, as_original=True, most_caught=caught)
        values.setdefault("description", texts[0] if texts else "")
        self.play.dice = ReplayedDice(earlier.dice_of(versions), self.fresh)
        weapon = then.weapon
        if weapon and not cause.weapon and weapon.damage == values["amount"]:
            # The GM has the last word, also against the weapon's tag.
            if chosen_then["pierce"] and not values["pierce"]:
                tags = [word for word in weapon.tags if tag_of(word) is not Tag.PIERCING]
                weapon = msgspec.structs.replace(weapon, tags=tags)
            cause = replace(cause, weapon=weapon)
        redone = harm(self.play, _character(self.play, then.character), cause, **values)
        _keep_effects(redone, versions)
        if earlier.fallout_of([redone]) and (trade := earlier.trade_of(self.campaign, versions)):
            trade_again(self.play, redone, trade)
        name_fate_again(self.play, redone, versions)
        return redone

    def check(self, old: Event, choices: dict[str, Any]) -> Event:
        play, versions = self.play, self._versions(old)
        check = data_of(versions[0], CheckRolled)
        request = PROMPT.get(play.viewer, {"id": check.request.id}) if check.request else None
        if request:
            close_prompt(play, request, PromptKind.ROLL_REQUEST)
        malus_dice = earlier.malus_dice_of(versions)
        plan = self._plan(versions, choices)
        plan, dice = _line_up(plan, malus_dice, earlier.dice_of(versions))
        play.dice = ReplayedDice(dice, self.fresh)
        known = earlier.known_opponent(self.campaign, versions, plan.npc.pk) if plan.npc else None
        corrected = roll(
            play,
            plan,
            secret_for=earlier.insider_of(self.campaign, versions, play.viewer.member_id),
            request=request,
            treats=wound_named_in(play, check.treatment.wound) if check.treatment else None,
            known_npc=known,
            unaware=earlier.unaware_helpers(versions, plan.helpers),
            corrects=old.seq,
            as_original=self.as_original,
        )
        asked = [earlier.answers_to(self.campaign, each) for each in versions]
        self._follow_up(corrected, asked)
        if bonus := give_bonus_again(play, corrected, versions):
            self._follow_up(bonus, asked)
        return corrected

    def _plan(self, versions: list[Event], choices: dict[str, Any]) -> CheckPlan:
        then = data_of(versions[0], CheckRolled)
        plan = plan_then(self.play.viewer, _character(self.play, then.character), versions)
        if plan.npc and choices.get("npc") == plan.npc.pk and not choices.get("difficulty"):
            # It was in the fight then, with the skill that it had.
            del choices["npc"]
            choices.pop("difficulty", None)
        # What stays need not be on the sheet any more, and may go by its old name or its new one.
        kept = [("weapon", AS_IT_WAS), ("skill", plan.skill), ("domain", plan.domain)]
        kept += [("skill", then.skill), ("domain", then.domain)]
        changed = {k: value for k, value in choices.items() if (k, value) not in kept}
        return amend(self.play.viewer, plan, changed)

    def _follow_up(self, origin: Event, asked: list[dict[earlier.Question, Event | None]]) -> None:
        """Answer each new prompt as the first version that had one like it was answered."""
        replies = []
        for prompt in self.campaign.prompts.filter(origin=origin.seq, removed=False):
            question = earlier.question_of(prompt)
            answers = [version[question] for version in asked if question in version]
            given = [answer for answer in answers if answer]
            # An answer that came only after a correction also serves the original.
            if given and (answers[0] or self.as_original):
                replies.append((prompt, given))
        for prompt, given in sorted(replies, key=lambda reply: reply[1][0].seq):
            if reply := self._answer(prompt, given):
                self._follow_up(reply, asked)

    def _answer(self, prompt: Prompt, given: list[Event]) -> Event | None:
        play, old = self.play, given[0]
        play.dice = ReplayedDice(earlier.dice_of(given), self.fresh)
        match answer := data_of(old):
            case StressGiven():
                return self._cost(prompt, given)
            case DamageGiven() if self.campaign.toughness:
                return self._cost(prompt, given)
            case NpcDamaged():
                return apply_attack.perform(play, prompt, physical=answer.physical)
            case FateChosen():
                return choose_fate.perform(play, prompt, fate=answer.fate, words=answer.words)
        return answer_again(play, prompt, old, self.fresh)

    def _cost(self, prompt: Prompt, given: list[Event]) -> Event | None:
        """One that a weapon settled takes that of a new opponent, and stays open without one."""
        play, old = self.play, given[0]
        versions = earlier.versions_of(self.campaign, old)
        # The other answers still hold names and dice that this one may need.
        versions += [answer for answer in given if answer.kind in _HARM]
        check, then = play.event(prompt.origin), play.event(old.follows or prompt.origin)
        wielded = earlier.harm_in(old).weapon
        if not wielded or _opponent_in(check) == _opponent_in(then):
            return self._harm(versions, cost_of(play, prompt, old.seq), {})
        weapon = opponents_weapon(self.campaign, check)
        if weapon is None:
            return None
        choices: dict[str, Any] = {"amount": weapon.damage}
        if pierces(wielded):
            choices["pierce"] = False
        return self._harm(versions, replace(cost_of(play, prompt, old.seq), weapon=weapon), choices)


def _opponent_in(check: Event) -> int | None:
    opponent = data_of(check, Involved).npc
    return opponent.id if opponent else None


def _keep_effects(redone: Event, versions: list[Event]) -> None:
    """Fallout that comes again has the effects and the duration that the GM had given it."""
    for new, last in zip(earlier.fallout_of([redone]), earlier.fallout_of(versions), strict=False):
        given = Fallout.objects.values("effects", "lasts").get(pk=last.id)
        Fallout.objects.filter(pk=new.id).update(**given)


def _line_up(
    plan: CheckPlan, die_of: dict[int, Die], dice: list[Die]
) -> tuple[CheckPlan, list[Die]]:
    """Put the wounds that had a die first, and their dice too, so that each keeps its own."""
    wounds = sorted(plan.wounds, key=lambda wound: wound.pk not in die_of)
    kept, others = [die_of[wound.pk] for wound in wounds if wound.pk in die_of], list(dice)
    for die in kept:
        if die in others:
            others.remove(die)
    return replace(plan, wounds=wounds), kept + others
