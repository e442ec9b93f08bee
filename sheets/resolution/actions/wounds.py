"""Describing and treating wounds, regeneration, and the way back for somebody who is out."""

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.access import CAMPAIGN, gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict, Invalid
from campaigns.inputs import Flag, Id, Input, Many, Number, RolledInput
from campaigns.log.events import Ref, ref, refs_in
from campaigns.models import Audience, Campaign, Event
from rules.checks import MAX_DIFFICULTY
from rules.dice import Purpose, TypedDice
from rules.toughness import Malus, may_treat
from sheets.core.access import CHARACTER, WOUND, npcs_of, owner
from sheets.core.conflicts import ensure_not_done_since, since_field
from sheets.core.events import Treatment
from sheets.core.guards import (
    ensure_not_out,
    ensure_out,
    ensure_toughness,
    named_character,
    somebody,
)
from sheets.core.inputs import character_ids
from sheets.core.prompts import close_all, close_those_against, open_prompt, origins_of_open
from sheets.models import Character, Companion, Npc, PromptKind, Wound
from sheets.resolution.actions.fallout import DescriptionInput, describe
from sheets.resolution.actions.harm import put_back
from sheets.resolution.events.checks import RollRequested
from sheets.resolution.events.opponents import NpcsRested
from sheets.resolution.events.recovery import BroughtBack, Regained, Regenerated, Treated


class TreatmentInput(Input):
    healer = Id(
        required=False,
        allow_null=True,
        help_text="The character who is asked for a check. Left out, it is outside help.",
    )
    difficulty = Number(0, MAX_DIFFICULTY, default=0)


class RegenerationInput(RolledInput):
    characters = character_ids()
    companions = Flag(default=True, help_text="Restore their toughness and refill their states.")
    companion_amount = Number(
        1, limits.AMOUNT, required=False, help_text="Instead of the owner's smallest die."
    )
    since = since_field()
    npcs = Many(Id(), limits.NPCS, help_text="They regain all their toughness and armour.")


@action(on=WOUND, by=owner, takes=DescriptionInput)
def describe_wound(
    play: Play, wound: Wound, *, description: str, versions: dict[str, str] | None = None
) -> Event:
    """Say what a wound is."""
    return describe(play, wound, description, versions)


def wound_named_in(play: Play, earlier: Ref) -> Wound:
    wound = WOUND.find(play.viewer, {"id": earlier.id})
    if wound is None:
        raise Conflict(_("That wound is not on this sheet."))
    return wound


def ensure_treatable(play: Play, wound: Wound) -> None:
    ensure_toughness(play)
    ensure_not_out(wound.character)
    malus = Malus(wound.malus)
    if malus is Malus.NONE:
        raise Conflict(_("That wound has healed."))
    if not may_treat(malus, regenerated_since_treatment=wound.regenerated_since_treatment):
        raise Conflict(_("The next treatment must wait for a regeneration."))


def ensure_not_in_treatment(play: Play, wound: Wound, *kinds: PromptKind) -> None:
    """No open prompt of these kinds may name the wound."""
    prompts = play.campaign.prompts.filter(kind__in=kinds, character__removed=False)
    for named in refs_in([origin.data for origin in origins_of_open(play, prompts)]):
        if (named["object"], named["id"]) == ("wound", wound.pk):
            raise Conflict(_("This wound’s treatment already waits for the GM or for a check."))


def treat(play: Play, wound: Wound, *, succeeds: bool) -> Treatment:
    ensure_treatable(play, wound)
    if succeeds:
        step = Malus(wound.malus).treated
        play.save_undoable(wound, malus=step.value, regenerated_since_treatment=False)
    malus = Malus(wound.malus)
    return Treatment(ref(wound.character), ref(wound), malus, wound.character.dice.sides(malus))


def begin_treatment(
    play: Play, wound: Wound, healer: int | None, difficulty: int, asked: Event | None = None
) -> Event:
    ensure_not_in_treatment(play, wound, PromptKind.ROLL_REQUEST)
    treatment = treat(play, wound, succeeds=healer is None)
    if healer is None:
        return play.record(Treated(treatment), follows=asked)
    character = named_character(play, "healer", healer)
    ensure_not_out(character)
    open_prompt(play, PromptKind.ROLL_REQUEST, character)
    request = RollRequested([ref(character)], "", "", difficulty, None, False, "", treatment, [])
    return play.record(request, follows=asked)


@action(on=WOUND, by=gm, takes=TreatmentInput)
def treat_wound(play: Play, wound: Wound, *, difficulty: int, healer: int | None = None) -> Event:
    """Move a wound's malus one step by outside help, or ask a character for the check."""
    return begin_treatment(play, wound, healer, difficulty)


@action(on=CAMPAIGN, by=gm, takes=RegenerationInput)
def regenerate(
    play: Play,
    campaign: Campaign,
    *,
    companions: bool,
    characters: list[int] | None = None,
    companion_amount: int | None = None,
    since: int | None = None,
    npcs: list[int] | None = None,
) -> Event:
    """Regenerate. The dice fall by character id, each followed by those of their companions."""
    ensure_toughness(play)
    resting = npcs_of(play.viewer).in_bulk(npcs or [])
    if resting.keys() != set(npcs or ()):
        raise Invalid("npcs", _("That NPC is not in this campaign."))
    first = None
    if characters != [] or not resting:
        chosen = somebody(play, characters)
        ensure_not_done_since(play, since, Regenerated, chosen)
        first = rest(play, chosen, companions=companions, companion_amount=companion_amount)
        play.dice = TypedDice([])
    for in_scene, audience in ((True, Audience.ALL), (False, Audience.GM)):
        if group := [npc for npc in resting.values() if npc.in_scene is in_scene]:
            happened = NpcsRested([ref(_restore(play, npc)) for npc in group])
            rested = play.record(happened, audience=audience, follows=first)
            first = first or rested
    assert first
    return first


def _restore(play: Play, npc: Npc) -> Npc:
    if npc.is_out:
        close_those_against(play, npc)
        close_all(play, npc.prompts.filter(removed=False))
    play.save_undoable(
        npc, toughness_lost=0, armour_marked=0, wound_put_off=False, fate="", fate_words=""
    )
    return npc


def rest(
    play: Play,
    chosen: list[Character],
    *,
    companions: bool = True,
    companion_amount: int | None = None,
    asked: Event | None = None,
) -> Event:
    regained = []
    for character in chosen:
        regained.append(_regain(play, character, character.smallest_die))
        treated = character.wounds.filter(removed=False, malus__in=[Malus.MIDDLE, Malus.SMALLEST])
        for wound in treated:
            play.save_undoable(wound, regenerated_since_treatment=True)
        for companion in character.companions.filter(removed=False) if companions else ():
            if not companion.is_out:
                regained.append(_regain(play, companion, character.smallest_die, companion_amount))
                for state in companion.states.filter(removed=False):
                    play.save_undoable(state, value=state.maximum)
    return play.record(Regenerated(regained), follows=asked)


def _regain(
    play: Play, who: Character | Companion, sides: int, amount: int | None = None
) -> Regained:
    came_to = amount or play.dice.roll(sides, Purpose.REGENERATION)
    before, after = who.toughness, who.toughness.regain(came_to)
    play.save_undoable(who, toughness_lost=after.lost)
    return Regained(ref(who), None if amount else sides, came_to, after.left - before.left)


@action(on=CHARACTER, by=gm)
def bring_back(play: Play, character: Character) -> Event:
    """Bring back a character who is out, with full toughness and their wounds. Their fate goes."""
    ensure_out(character)
    put_back(play, character, toughness_lost=0)
    return play.record(BroughtBack(ref(character)))
