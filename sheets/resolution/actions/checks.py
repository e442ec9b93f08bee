"""Rolling a check, and asking for one."""

from collections.abc import Container
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaigns.access import CAMPAIGN, gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict, Invalid
from campaigns.inputs import AmountField, Flag, Id, Input, RolledInput, short_text
from campaigns.log.events import Ref, data_of, ref
from campaigns.models import Audience, Campaign, Event, TraitKind
from campaigns.queries import trait_named
from rules.checks import make_check
from rules.dice import Purpose
from rules.effects import EffectKind
from sheets.core.access import CHARACTER, PROMPT, owner
from sheets.core.conflicts import ensure_not_done_since, since_field
from sheets.core.guards import ensure_not_out, ensure_toughness, somebody
from sheets.core.inputs import (
    ADDABLE_EFFECTS,
    NO_TRACK,
    OppositionPart,
    RollersPart,
    TraitsPart,
    character_ids,
    effect_choices,
)
from sheets.core.prompts import close_prompt, open_prompt
from sheets.models import Character, Npc, Prompt, PromptKind, Wound
from sheets.resolution.actions.gear import use_up
from sheets.resolution.actions.offers import end_offers
from sheets.resolution.actions.wounds import treat, wound_named_in
from sheets.resolution.events.checks import (
    HARM_TARGETS,
    TOUGHNESS,
    CheckRolled,
    Helper,
    RolledMalus,
    RollRequested,
    Stakes,
)
from sheets.resolution.planning import CheckPlan, amend, new_plan, opposition, requested_plan


class CheckInput(RollersPart, OppositionPart, RolledInput):
    secret = Flag(default=False, help_text="Seen by the roller and the GMs only.")


class StakesInput(Input):
    track = serializers.ChoiceField(
        HARM_TARGETS, error_messages=NO_TRACK, help_text="Or `toughness`."
    )
    amount = AmountField()


class RollRequestInput(TraitsPart, OppositionPart):
    characters = character_ids()
    secret = Flag(default=False, help_text="Only those asked see it, and each only their own roll.")
    note = short_text()
    since = since_field()
    leader = Id(required=False, allow_null=True, help_text="One of them, who rolls first.")
    effects = effect_choices("Any of `harder`, `easier` and `mastery`, for each of them.")
    stakes = StakesInput(
        required=False, allow_null=True, help_text="What a cost will be. Those asked see it."
    )


class AnswerInput(RollersPart, RolledInput):
    pass


@action(on=CHARACTER, by=owner, takes=CheckInput)
def roll_check(play: Play, character: Character, *, secret: bool, **choices: Any) -> Event:
    """Roll a check. An outcome with a cost stays open until a GM settles it."""
    plan = amend(play.viewer, new_plan(play.viewer, character), choices)
    return roll(play, plan, secret_for=play.viewer.member_id if secret else None)


def roll(
    play: Play,
    plan: CheckPlan,
    *,
    secret_for: int | None,
    request: Prompt | None = None,
    treats: Wound | None = None,
    corrects: int | None = None,
    as_original: bool = False,
    known_npc: Ref | None = None,
    unaware: Container[int] = (),
) -> Event:
    """`known_npc` is the opponent as the players saw it, even if it has left the scene since.

    `unaware` are the helpers whose players must not learn of it, if it is secret.
    """
    character, npc = plan.character, plan.npc
    ensure_not_out(character)
    check = make_check(plan.pool, play.dice, **plan.modifiers)
    outcome = check.outcome
    cost = open_prompt(play, PromptKind.COST, character) if outcome.cost_factor else None
    helpers = [_share_risk(play, helper, has_cost=bool(cost)) for helper in plan.helpers]
    # The entry names the opponent, so no player may see it yet.
    hides_npc = bool(npc and not (npc.in_scene or known_npc))
    aware = [helper for helper in plan.helpers if helper.pk not in unaware]
    insiders = aware if secret_for and not hides_npc else []
    is_public = not (secret_for or hides_npc)
    if is_public or _player_knows(character, None if hides_npc else secret_for, insiders):
        end_offers(play, plan, known_to=None if is_public else {helper.pk for helper in insiders})
        use_up(play, plan, succeeded=outcome.succeeds)
    hits = plan.weapon is not None and outcome.succeeds and _can_be_hit(npc, known_npc)
    attack = open_prompt(play, PromptKind.ATTACK, character, npc) if hits else None
    malus_dice = [die for die in play.dice.rolled if die.purpose is Purpose.MALUS]
    happened = CheckRolled(
        character=ref(character),
        skill=plan.skill,
        domain=plan.domain,
        mastery=plan.mastery,
        extra_dice=plan.extra_dice,
        difficulty=plan.difficulty,
        npc=known_npc or (ref(npc) if npc else None),
        weapon=plan.weapon,
        pool=plan.pool,
        dice=list(check.faces),
        wound_bonus=check.wound_bonus,
        maluses=[
            RolledMalus(ref(wound), sides, die.face, value)
            for (wound, sides), die, value in zip(
                plan.maluses, malus_dice, check.maluses, strict=True
            )
        ],
        value=check.value,
        shift=plan.shift,
        outcome=outcome,
        bonus_damage=check.bonus_damage if plan.weapon else 0,
        treatment=treat(play, treats, succeeds=outcome.succeeds) if treats else None,
        request=ref(request) if request else None,
        cost=ref(cost) if cost else None,
        attack=ref(attack) if attack else None,
        corrects=corrects,
        as_original=as_original,
        effects=plan.effects,
        helpers=helpers,
        players=[ref(helper.owner) for helper in insiders if helper.owner],
        asked_in=request.origin if request else None,
        note=plan.request.note if plan.request else "",
        after=ref(plan.lead.prompt) if plan.lead else None,
        stakes=plan.request.stakes if plan.request else None,
    )
    if hides_npc:
        return play.record(happened, audience=Audience.SECRET)
    audience = Audience.SECRET if secret_for else Audience.ALL
    return play.record(happened, audience=audience, insider_id=secret_for)


def _player_knows(character: Character, insider_id: int | None, helpers: list[Character]) -> bool:
    """Whether whoever plays the character sees its secret roll. If not, it spends nothing."""
    knowing = {None, insider_id, *(helper.owner_id for helper in helpers)}
    return character.owner_id in knowing or bool(character.owner and character.owner.is_gm)


def _share_risk(play: Play, helper: Character, *, has_cost: bool) -> Helper:
    """After a correction, a helper may have left the game since."""
    pays = has_cost and not (helper.is_out or helper.removed)
    return Helper(ref(helper), ref(open_prompt(play, PromptKind.COST, helper)) if pays else None)


def _leader_among(asked: list[Character], leader: int | None, *, secret: bool) -> Ref | None:
    if not leader:
        return None
    if secret:
        raise Invalid("leader", _("A secret request has no leader."))
    for character in asked:
        if character.pk == leader:
            return ref(character)
    raise Invalid("leader", _("The leader must be one of those who are asked."))


def _can_be_hit(npc: Npc | None, known_npc: Ref | None) -> bool:
    """A GM can attack a hidden NPC, but a corrected check cannot reach one that has left since."""
    if npc is None or npc.is_out or npc.put_away or npc.removed:
        return False
    return npc.in_scene or known_npc is None


@action(on=CAMPAIGN, by=gm, takes=RollRequestInput)
def request_roll(
    play: Play,
    campaign: Campaign,
    *,
    secret: bool,
    characters: list[int] | None = None,
    note: str = "",
    since: int | None = None,
    leader: int | None = None,
    effects: list[str] | None = None,
    stakes: dict[str, Any] | None = None,
    **choices: Any,
) -> Event:
    """Ask some characters, or everybody present, for a check."""
    difficulty, npc = opposition(play.viewer, choices)
    if npc and not npc.in_scene:
        raise Conflict(_("Reveal %(name)s first.") % {"name": npc.name})
    traits = list(campaign.traits.all())
    names = dict.fromkeys(TraitKind.values, "")
    named = []
    for kind in names:
        if choices.get(kind):
            trait = trait_named(traits, kind, choices[kind])
            if trait is None:
                raise Invalid(kind, _("That is not on this campaign’s list."))
            names[kind] = trait.name
            named.append(ref(trait))
    asked = somebody(play, characters)
    if not set(effects or ()) <= set(ADDABLE_EFFECTS):
        raise Invalid("effects", _("A request can be made harder or easier, or give mastery."))
    if stakes and stakes["track"] == TOUGHNESS:
        ensure_toughness(play)

    def is_same(earlier: Event) -> bool:
        other = data_of(earlier, RollRequested)
        return not other.treatment and (other.skill, other.domain) == tuple(names.values())

    ensure_not_done_since(play, since, RollRequested, asked, is_same)
    for character in asked:
        open_prompt(play, PromptKind.ROLL_REQUEST, character)
    players = campaign.members.filter(pk__in=[character.owner_id for character in asked])
    happened = RollRequested(
        characters=[ref(character) for character in asked],
        skill=names["skill"],
        domain=names["domain"],
        difficulty=difficulty,
        npc=ref(npc) if npc else None,
        secret=secret,
        note=note,
        treatment=None,
        players=[ref(seat) for seat in players] if secret else [],
        leader=_leader_among(asked, leader, secret=secret),
        effects=[EffectKind(kind) for kind in effects or ()],
        traits=named,
        stakes=Stakes(**stakes) if stakes else None,
    )
    return play.record(happened, audience=Audience.SECRET if secret else Audience.ALL)


@action(on=PROMPT, by=owner, takes=AnswerInput)
def answer_roll_request(play: Play, prompt: Prompt, **choices: Any) -> Event:
    """Roll the check that the GM asked for."""
    request = data_of(close_prompt(play, prompt, PromptKind.ROLL_REQUEST), RollRequested)
    assert prompt.character
    treatment, player = request.treatment, prompt.character.owner_id
    # The player who was asked sees the roll, even if a GM makes it for them.
    was_asked = player in {seat.id for seat in request.players}
    insider = player if was_asked else play.viewer.member_id
    plan = requested_plan(play.viewer, prompt.character, request, choices, prompt.origin)
    if plan.lead and plan.lead.is_awaited:
        raise Conflict(_("%(name)s leads, and rolls first.") % {"name": plan.lead.leader.name})
    return roll(
        play,
        plan,
        secret_for=insider if request.secret else None,
        request=prompt,
        treats=wound_named_in(play, treatment.wound) if treatment else None,
    )
