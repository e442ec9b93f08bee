"""Hurting an NPC: damage, its one wound, and its fate."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaigns import limits
from campaigns.access import gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict, Invalid
from campaigns.inputs import (
    AmountField,
    Flag,
    Id,
    Input,
    Number,
    RolledInput,
    short_text,
)
from campaigns.log.events import (
    data_of,
    ref,
)
from campaigns.models import Audience, Event
from rules.dice import Amount, Purpose
from rules.npcs import hit_npc
from rules.toughness import CHARACTER_DIE_SIZES
from sheets.core.access import (
    COMPANION,
    NPC,
    PROMPT,
    owner,
)
from sheets.core.events import Hit, Involved
from sheets.core.guards import at_most, ensure_not_out, ensure_toughness, named_character
from sheets.core.inputs import die_size
from sheets.core.prompts import close_all, close_prompt, close_those_against, open_prompt
from sheets.models import Character, Companion, Fate, Npc, Prompt, PromptKind
from sheets.npcs.actions import audience_for
from sheets.resolution.actions.by_hand import ToughnessByHandInput, differences, lost_when_left
from sheets.resolution.actions.harm import pierces, roll_hit
from sheets.resolution.events.checks import (
    CheckRolled,
)
from sheets.resolution.events.harm import (
    CompanionDamaged,
)
from sheets.resolution.events.opponents import (
    FateChosen,
    NpcDamaged,
    NpcSetByHand,
    NpcWounded,
    NpcWoundPutOff,
)


class AttackInput(RolledInput):
    physical = Flag(default=True, help_text="Armour catches physical hits only.")


class NpcDamageInput(AttackInput):
    amount = AmountField()
    attacker = Id(required=False, allow_null=True, help_text="A character's id.")
    companion = Id(required=False, allow_null=True, help_text="It counts for its owner.")


class NpcWoundInput(RolledInput):
    description = short_text()
    causer = Id(required=False, allow_null=True, help_text="Left out, it is the last attacker.")
    die = die_size()


class FateInput(Input):
    fate = serializers.ChoiceField(Fate.values, default=Fate.OTHER.value)
    words = short_text()


class NpcByHandInput(ToughnessByHandInput):
    armour_marked = Number(0, limits.BOXES, required=False)
    wound_bonus = Number(0, max(CHARACTER_DIE_SIZES), required=False)


def strike(
    play: Play,
    npc: Npc,
    hit: Hit,
    *,
    physical: bool,
    attacker: Character | None,
    companion: Companion | None = None,
    check: Event | None = None,
    piercing: bool = False,
) -> Event:
    ensure_not_out(npc)
    armour_left = 0 if piercing else npc.armour - npc.armour_marked
    struck = hit_npc(npc.toughness, armour_left, hit.amount, physical=physical)
    play.save_undoable(
        npc,
        toughness_lost=struck.toughness.lost,
        armour_marked=npc.armour_marked + struck.caught,
        last_attacker_id=attacker.pk if attacker else npc.last_attacker_id,
        wound_put_off=False,
    )
    if struck.out:
        _go_down(play, npc, attacker)
    happened = NpcDamaged(
        npc=ref(npc),
        attacker=ref(attacker) if attacker else None,
        companion=ref(companion) if companion else None,
        amount=hit.amount,
        hit=hit,
        out=struck.out,
        caught=struck.caught,
        toughness=struck.toughness.left,
        physical=physical,
    )
    return play.record(happened, follows=check, audience=audience_for(npc))


def _go_down(play: Play, npc: Npc, attacker: Character | None) -> None:
    close_those_against(play, npc)
    chooser = attacker if attacker and not attacker.absent else None
    open_prompt(play, PromptKind.FATE, chooser, npc)


def _attacking_companion(play: Play, companion_id: int) -> Companion:
    companion = COMPANION.find(play.viewer, {"id": companion_id})
    if companion is None:
        raise Invalid("companion", _("That companion is not in this campaign."))
    ensure_not_out(companion)
    return companion


@action(on=NPC, by=gm, takes=NpcDamageInput)
def damage_npc(
    play: Play,
    npc: Npc,
    *,
    amount: Amount,
    physical: bool,
    attacker: int | None = None,
    companion: int | None = None,
) -> Event:
    """Damage an NPC."""
    beast = _attacking_companion(play, companion) if companion else None
    named = named_character(play, "attacker", attacker) if attacker else None
    character = beast.character if beast else named
    hit = roll_hit(play, amount)
    return strike(play, npc, hit, physical=physical, attacker=character, companion=beast)


@action(on=PROMPT, by=owner, takes=AttackInput)
def apply_attack(play: Play, prompt: Prompt, *, physical: bool) -> Event:
    """Deal a successful attack's damage, with its bonus for tens."""
    origin = close_prompt(play, prompt, PromptKind.ATTACK)
    check = data_of(origin, CheckRolled)
    assert check.weapon and check.npc and prompt.npc
    if not (prompt.npc.in_scene or (play.viewer.is_gm and not prompt.npc.removed)):
        raise Conflict(_("%(name)s is no longer in the fight.") % {"name": check.npc.name})
    hit = roll_hit(play, check.weapon.damage, bonus=check.bonus_damage, weapon=check.weapon)
    return strike(
        play,
        prompt.npc,
        hit,
        physical=physical,
        attacker=prompt.character,
        check=origin,
        piercing=pierces(check.weapon),
    )


def _ensure_woundable(play: Play, npc: Npc) -> None:
    ensure_toughness(play)
    ensure_not_out(npc)
    if not npc.relevant:
        raise Conflict(_("Only a relevant NPC takes a severe wound."))
    if npc.wound_bonus:
        raise Conflict(_("%(name)s already has a severe wound.") % {"name": npc.name})


@action(on=NPC, by=gm, takes=NpcWoundInput)
def wound_npc(
    play: Play, npc: Npc, *, description: str = "", causer: int | None = None, die: int = 0
) -> Event:
    """Give a relevant NPC its wound. The bonus is one roll of the causer's smallest die."""
    _ensure_woundable(play, npc)
    character = named_character(play, "causer", causer) if causer else npc.last_attacker
    sides = die or (character.smallest_die if character else 0)
    if not sides:
        raise Invalid("causer", _("Name who caused the wound, or pick a die."))
    bonus = play.dice.roll(sides, Purpose.WOUND_BONUS)
    play.save_undoable(npc, wound_bonus=bonus, wound_description=description)
    happened = NpcWounded(
        ref(npc), ref(character) if character else None, description, sides, bonus
    )
    return play.record(happened, audience=audience_for(npc))


@action(on=NPC, by=gm)
def put_off_npc_wound(play: Play, npc: Npc) -> Event:
    """Be asked about the wound again after the next hit."""
    _ensure_woundable(play, npc)
    play.save_undoable(npc, wound_put_off=True)
    return play.record(NpcWoundPutOff(ref(npc)), audience=Audience.GM)


@action(on=PROMPT, by=owner, takes=FateInput)
def choose_fate(play: Play, prompt: Prompt, *, fate: str, words: str = "") -> Event:
    """Say what becomes of an NPC that is out."""
    origin = close_prompt(play, prompt, PromptKind.FATE)
    if fate == Fate.OTHER and not words:
        raise Invalid("words", _("Please fill this in."))
    assert prompt.npc
    play.save_undoable(prompt.npc, fate=fate, fate_words=words)
    # By the name under which it fell: it may have been put away and renamed since.
    fallen = data_of(origin, Involved).npc
    assert fallen
    happened = FateChosen(fallen, fate, words)
    return play.record(happened, follows=origin, audience=Audience(origin.audience))


def _values_of(npc: Npc) -> dict[str, Any]:
    return {
        "toughness": npc.toughness.left,
        "armour_marked": npc.armour_marked,
        "wound_bonus": npc.wound_bonus,
    }


@action(on=NPC, by=gm, takes=NpcByHandInput)
def set_npc_by_hand(play: Play, npc: Npc, **values: int) -> Event:
    """Correct an NPC's toughness, armour marks or wound bonus."""
    before, was_out = _values_of(npc), npc.is_out
    changed, after = differences(before, values), before | values
    if after["wound_bonus"] != before["wound_bonus"]:
        ensure_toughness(play)
    play.save_undoable(
        npc,
        toughness_lost=lost_when_left(npc.toughness, after["toughness"]),
        armour_marked=at_most("armour_marked", after["armour_marked"], npc.armour),
        wound_bonus=after["wound_bonus"],
    )
    if npc.is_out and not was_out:
        _go_down(play, npc, None)
    elif was_out and not npc.is_out:
        close_those_against(play, npc)
        close_all(play, npc.prompts.filter(removed=False))
        play.save_undoable(npc, fate="", fate_words="")
    shows = npc.is_out != was_out or npc.wound_bonus != before["wound_bonus"]
    happened = NpcSetByHand(ref(npc), changed, npc.is_out, npc.wound_bonus)
    return play.record(happened, audience=audience_for(npc) if shows else Audience.GM)


class CompanionDamageInput(RolledInput):
    amount = AmountField()


@action(on=COMPANION, by=gm, takes=CompanionDamageInput)
def damage_companion(play: Play, companion: Companion, *, amount: Amount) -> Event:
    """Cross off a companion's toughness. With none left it is out."""
    ensure_toughness(play)
    ensure_not_out(companion)
    hit = roll_hit(play, amount)
    play.save_undoable(companion, toughness_lost=companion.toughness.lose(hit.amount).lost)
    left = companion.toughness.left
    return play.record(
        CompanionDamaged(ref(companion.character), ref(companion), hit.amount, hit, left)
    )
