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
from campaigns.log.events import data_of
from campaigns.models import Event
from rules.dice import Dice, Die, ReplayedDice, TypedDice
from rules.gear import Tag, tag_of
from sheets.characters.actions.characters import edit_character
from sheets.core.access import CHARACTER, PROMPT
from sheets.core.inputs import OppositionPart, RollersPart
from sheets.core.prompts import close_prompt
from sheets.models import Character, Fallout, Prompt, PromptKind
from sheets.resolution.actions.checks import roll
from sheets.resolution.actions.costs import opponents_weapon
from sheets.resolution.actions.fallout import trade_again
from sheets.resolution.actions.fights import apply_attack, choose_fate
from sheets.resolution.actions.harm import (
    HARM_TARGETS,
    TOUGHNESS,
    Cause,
    StressOptions,
    cost_of,
    harm,
    pierces,
)
from sheets.resolution.actions.wounds import wound_named_in
from sheets.resolution.events import (
    CheckRolled,
    DamageGiven,
    FateChosen,
    NpcDamaged,
    StressGiven,
    Weapon,
)
from sheets.resolution.item_events import ItemUsed
from sheets.resolution.planning import CheckPlan, amend
from sheets.undoing import versions as earlier
from sheets.undoing.answers import answer_again, give_bonus_again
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
            edit_character.perform(play, _character_in(play, target.event), armour=armour)
        return _Redo(play, fresh).harm(target.event, choices)


@action(on=EVENT, by=gm)
def back_to_original(play: Play, target: ChainedEvent) -> Event:
    """Drop all corrections of a check, stress or damage: redo it as it first was."""
    event = target.event
    if not event.data.get("corrects") or event.data.get("as_original"):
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


def _character_in(play: Play, event: Event) -> Character:
    return CHARACTER.get(play.viewer, {"id": event.data["character"]["id"]})


class _Redo:
    """Plays an undone event again: from its latest version, or else from its original."""

    def __init__(self, play: Play, fresh: Dice, *, as_original: bool = False) -> None:
        self.play, self.campaign = play, play.campaign
        self.fresh, self.as_original = fresh, as_original

    def _versions(self, old: Event) -> list[Event]:
        versions = earlier.versions_of(self.campaign, old)
        return [versions[-1], *versions[:-1]] if self.as_original else versions

    def _marked(self, redone: Event) -> Event:
        redone.data["as_original"] = self.as_original
        return redone

    def harm(self, old: Event, choices: dict[str, Any]) -> Event:
        # The price of something that was used stays a step of that use, and passes armour.
        cause = Cause(self.play.event(old.follows) if old.follows else None, corrects=old.seq)
        if cause.check and cause.check.kind == ItemUsed.kind:
            choices = choices | {"pierce": True}
        if cost := old.data["cost"]:
            cause = cost_of(self.play, PROMPT.get(self.play.viewer, {"id": cost["id"]}), old.seq)
        return self._harm(self._versions(old), cause, choices)

    def _harm(self, versions: list[Event], cause: Cause, choices: dict[str, Any]) -> Event:
        chosen_then = earlier.harm_choices(versions)
        values = chosen_then | choices
        # A fallout keeps its name on another track, but that is no name for a wound.
        brings = "wound" if values["track"] == TOUGHNESS else "fallout"
        texts = earlier.descriptions_of(versions, brings)
        if self.as_original:
            # It may have been named only after a correction, and its armour forgotten.
            texts = [text for text in texts if text]
            cause = replace(cause, most_caught=versions[0].data.get("caught"))
        values.setdefault("description", texts[0] if texts else "")
        self.play.dice = ReplayedDice(earlier.dice_of(versions), self.fresh)
        weapon = msgspec.convert(versions[0].data.get("weapon"), Weapon | None)
        if weapon and not cause.weapon and weapon.damage == values["amount"]:
            # The GM has the last word, also against the weapon's tag.
            if chosen_then["pierce"] and not values["pierce"]:
                tags = [word for word in weapon.tags if tag_of(word) is not Tag.PIERCING]
                weapon = msgspec.structs.replace(weapon, tags=tags)
            cause = replace(cause, weapon=weapon)
        redone = harm(self.play, _character_in(self.play, versions[0]), cause, **values)
        _keep_effects(redone, versions)
        if redone.data.get("fallout") and (trade := earlier.trade_of(self.campaign, versions)):
            trade_again(self.play, redone, trade)
        return self._marked(redone)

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
            corrects=old.seq,
        )
        asked = [earlier.answers_to(self.campaign, each) for each in versions]
        self._follow_up(corrected, asked)
        if bonus := give_bonus_again(play, corrected, versions):
            self._follow_up(bonus, asked)
        return self._marked(corrected)

    def _plan(self, versions: list[Event], choices: dict[str, Any]) -> CheckPlan:
        plan = plan_then(self.play.viewer, _character_in(self.play, versions[0]), versions)
        if plan.npc and choices.get("npc") == plan.npc.pk and not choices.get("difficulty"):
            # It was in the fight then, with the skill that it had.
            del choices["npc"]
            choices.pop("difficulty", None)
        # What stays need not be on the sheet any more, and may go by its old name or its new one.
        kept = [("weapon", AS_IT_WAS), ("skill", plan.skill), ("domain", plan.domain)]
        kept += [(kind, versions[0].data[kind]) for kind in ("skill", "domain")]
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
        redone: Event | None = None
        if old.kind == StressGiven.kind or (old.kind in _HARM and self.campaign.toughness):
            redone = self._cost(prompt, given)
        elif old.kind == NpcDamaged.kind:
            redone = apply_attack.perform(play, prompt, physical=old.data["physical"])
        elif old.kind == FateChosen.kind:
            fate, words = old.data["fate"], old.data["words"]
            redone = choose_fate.perform(play, prompt, fate=fate, words=words)
        else:
            redone = answer_again(play, prompt, old, self.fresh)
        return redone

    def _cost(self, prompt: Prompt, given: list[Event]) -> Event | None:
        """One that a weapon settled takes that of a new opponent, and stays open without one."""
        play, old = self.play, given[0]
        versions = earlier.versions_of(self.campaign, old)
        # The other answers still hold names and dice that this one may need.
        versions += [answer for answer in given if answer.kind in _HARM]
        check, then = play.event(prompt.origin), play.event(old.follows or prompt.origin)
        wielded = msgspec.convert(old.data.get("weapon"), Weapon | None)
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
    return (check.data["npc"] or {}).get("id")


def _keep_effects(redone: Event, versions: list[Event]) -> None:
    """Fallout that comes again has the effects and the duration that the GM had given it."""
    new, *old = (event.data.get("fallout") for event in (redone, *versions))
    if new and (last := next(filter(None, old), None)):
        given = Fallout.objects.values("effects", "lasts").get(pk=last["id"])
        Fallout.objects.filter(pk=new["id"]).update(**given)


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
