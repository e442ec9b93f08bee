"""Stress and damage for characters, given outright or as the cost of a check."""

from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaigns.access import Viewer, gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Forbidden
from campaigns.inputs import AmountField, Flag, RolledInput, short_text
from campaigns.log.events import (
    Ref,
    data_of,
    ref,
)
from campaigns.models import Event
from rules.dice import Amount, roll_amount
from rules.gear import Tag, count_tag
from rules.stress import Stress, Track, removed_between, suffer_stress
from rules.toughness import WOUND_PLACES, suffer_damage
from sheets.core.access import CHARACTER, owner
from sheets.core.events import Hit
from sheets.core.guards import ensure_not_out, ensure_toughness
from sheets.core.inputs import NO_TRACK, as_tracks, spread_field, track_field
from sheets.core.prompts import close_all, close_prompt
from sheets.models import Character, Fallout, Prompt, PromptKind, Wound
from sheets.resolution.events.checks import (
    HARM_TARGETS,
    TOUGHNESS,
    Rolled,
    Weapon,
)
from sheets.resolution.events.harm import DamageGiven, StressGiven


class DamageInput(RolledInput):
    amount = AmountField()
    description = short_text()


class StressOptions(DamageInput):
    pierce = Flag(required=False, help_text="Armour catches none of it.")
    spread = spread_field()
    waive_fallout = Flag(required=False, help_text="Counts only for a 1 against a total of 1.")


class StressInput(StressOptions):
    track = track_field()


class HarmInput(StressOptions):
    track = serializers.ChoiceField(
        HARM_TARGETS, error_messages=NO_TRACK, help_text="Or `toughness`."
    )


@dataclass(frozen=True)
class Cause:
    """The check whose cost this is, and the earlier harm that it replaces."""

    check: Event | None = None
    cost: Ref | None = None
    doubled: bool = False
    corrects: int | None = None
    as_original: bool = False
    # Harm that returns to its original ignores armour that was written on the sheet since.
    most_caught: int | None = None
    # The opponent's, where the GM settles with it.
    weapon: Weapon | None = None


def roll_hit(
    play: Play,
    amount: Amount,
    *,
    doubled: bool = False,
    bonus: int = 0,
    weapon: Weapon | None = None,
) -> Hit:
    extra_dice = count_tag(weapon.tags, Tag.BRUTAL) if weapon else 0
    return Hit(amount, roll_amount(amount, play.dice, extra_dice), doubled, bonus)


def pierces(weapon: Weapon | None) -> bool:
    return bool(weapon and (weapon.words or count_tag(weapon.tags, Tag.PIERCING)))


def save_stress(play: Play, character: Character, stress: Stress) -> None:
    for row in character.tracks.all():
        play.save_undoable(row, marks=stress.tracks[Track(row.track)])
    play.save_undoable(character, armour_marked=stress.armour_marked)


def harm(
    play: Play, character: Character, cause: Cause, *, track: str, amount: Amount, **options: Any
) -> Event:
    ensure_not_out(character)
    hit = roll_hit(play, amount, doubled=cause.doubled, weapon=cause.weapon)
    happened = (
        _damage(play, character, hit, cause, options.get("description", ""))
        if track == TOUGHNESS
        else _stress(play, character, Track(track), hit, cause, **options)
    )
    return play.record(happened, follows=cause.check)


def _stress(
    play: Play,
    character: Character,
    track: Track,
    hit: Hit,
    cause: Cause,
    *,
    pierce: bool = False,
    spread: dict[str, int] | None = None,
    waive_fallout: bool = False,
    description: str = "",
) -> StressGiven:
    before, pierce = character.stress, pierce or pierces(cause.weapon)
    armour = before.armour
    if cause.most_caught is not None:
        armour = min(armour, before.armour_marked + cause.most_caught)
    taken = suffer_stress(
        replace(before, armour=armour),
        track,
        hit.amount,
        play.dice,
        pierce=pierce,
        spread=as_tracks(spread),
        lenient=waive_fallout,
        settings=play.campaign.settings,
    )
    save_stress(play, character, taken.stress)
    fallout = None
    if taken.fallout:
        fallout = play.add(
            Fallout(
                character=character,
                severity=taken.fallout,
                track=track,
                description=description,
                origin=play.next_seq,
            )
        )
    test = taken.test
    all_marks = replace(taken.marked, free_slots={}).tested_total(track, play.campaign.settings)
    return StressGiven(
        character=ref(character),
        track=track,
        amount=hit.amount,
        hit=hit,
        pierced=pierce and track is Track.BLOOD and before.armour_marked < before.armour,
        caught=taken.marked.armour_marked - before.armour_marked,
        tested_total=test.total if test else None,
        on_free_slots=all_marks - test.total if test else 0,
        test_roll=test.roll if test else None,
        fallout=ref(fallout) if fallout else None,
        severity=taken.fallout,
        fallout_waived=bool(test and test.severity and not taken.fallout),
        removed=removed_between(taken.marked, taken.stress),
        total=taken.stress.total,
        spread=as_tracks(spread),
        cost=cause.cost,
        corrects=cause.corrects,
        as_original=cause.as_original,
        weapon=cause.weapon,
    )


def _damage(play: Play, character: Character, hit: Hit, cause: Cause, text: str) -> DamageGiven:
    ensure_toughness(play)
    wounds = character.wounds.filter(removed=False).count()
    taken = suffer_damage(character.toughness, wounds, hit.amount, play.campaign.settings)
    play.save_undoable(character, toughness_lost=taken.toughness.lost)
    play.touch(character.subject)
    wound = add_wound(play, character, text) if taken.wounded else None
    if taken.out:
        put_out(play, character)
    return DamageGiven(
        character=ref(character),
        amount=hit.amount,
        hit=hit,
        toughness=taken.toughness.left,
        max_toughness=taken.toughness.maximum,
        wound=ref(wound) if wound else None,
        out=taken.out,
        cost=cause.cost,
        corrects=cause.corrects,
        as_original=cause.as_original,
        weapon=cause.weapon,
    )


def add_wound(play: Play, character: Character, text: str) -> Wound:
    taken = set(character.wounds.filter(removed=False).values_list("place", flat=True))
    place = min(set(range(1, WOUND_PLACES + 1)) - taken)
    return play.add(Wound(character=character, place=place, description=text, origin=play.next_seq))


def put_out(play: Play, character: Character, *, retired: bool = False) -> None:
    if not character.is_out:
        play.save_undoable(character, out=True, retired=retired, fate="", fate_words="")
    play.save_undoable(character, toughness_lost=character.toughness.maximum)
    close_all(play, character.prompts.filter(removed=False, npc=None))


def put_back(play: Play, character: Character, *, toughness_lost: int) -> None:
    play.save_undoable(
        character, out=False, retired=False, fate="", fate_words="", toughness_lost=toughness_lost
    )


def cost_of(play: Play, prompt: Prompt, corrects: int | None = None) -> Cause:
    check = close_prompt(play, prompt, PromptKind.COST)
    return Cause(check, ref(prompt), data_of(check, Rolled).doubles_the_cost, corrects)


def may_harm(viewer: Viewer, character: Character) -> None:
    """The GM, and with the setting `own_harm` the character's player."""
    if viewer.campaign.own_harm:
        owner(viewer, character)
    else:
        gm(viewer)


def _give(play: Play, character: Character, **values: Any) -> Event:
    names_fallout = values["track"] != TOUGHNESS and values.get("description")
    if not play.viewer.is_gm and (
        names_fallout or values.get("waive_fallout") or values.get("spread")
    ):
        raise Forbidden(_("Only the GM can do that."))
    return harm(play, character, Cause(), **values)


@action(on=CHARACTER, by=may_harm, takes=StressInput)
def give_stress(play: Play, character: Character, **values: Any) -> Event:
    """Give stress, through armour, the fallout test and its reduction."""
    return _give(play, character, **values)


@action(on=CHARACTER, by=may_harm, takes=DamageInput)
def give_damage(play: Play, character: Character, **values: Any) -> Event:
    """Cross off toughness. Emptying it brings a severe wound."""
    return _give(play, character, track=TOUGHNESS, **values)


@action(on=CHARACTER, by=may_harm, takes=HarmInput)
def give_harm(play: Play, character: Character, **values: Any) -> Event:
    """Give stress on a track, or damage."""
    return _give(play, character, **values)
