"""A player asks for relief, refresh, treatment or laying low, and the GM allows it."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from campaigns import limits
from campaigns.access import gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict, Invalid
from campaigns.inputs import AmountField, Choice, Id, Input, Number, RolledInput, short_text
from campaigns.log.events import data_of, ref
from campaigns.models import Event
from rules.checks import MAX_DIFFICULTY
from rules.dice import Amount
from sheets.core.access import CHARACTER, PROMPT, owner
from sheets.core.guards import ensure_not_out, ensure_toughness, named_character
from sheets.core.inputs import as_tracks, spread_field, track_field
from sheets.core.prompts import close_prompt, open_prompt, origins_of_open
from sheets.models import Character, ItemKind, Prompt, PromptKind
from sheets.resolution.actions.bonds import bond_named_in, relieve_bond
from sheets.resolution.actions.recovery import go_to_ground, remove_stress
from sheets.resolution.actions.wounds import (
    begin_treatment,
    ensure_not_in_treatment,
    ensure_treatable,
    rest,
    wound_named_in,
)
from sheets.resolution.events.recovery import Asked, Way

_NEEDS = {
    Way.RELIEF: ("track", "amount"),
    Way.REFRESH: ("amount",),
    Way.TREATMENT: ("wound",),
    Way.FAVOUR: ("bond", "amount"),
}


class AskInput(Input):
    way = Choice(Way)
    note = short_text()
    track = track_field(required=False, help_text="For relief.")
    amount = AmountField(required=False, help_text="For relief, refresh and a favour returned.")
    spread = spread_field()
    wound = Id(required=False, help_text="For treatment.")
    healer = Id(required=False, allow_null=True, help_text="For treatment by a check.")
    bond = Id(required=False, help_text="For a favour returned.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        for name in _NEEDS.get(attrs["way"], ()):
            if name not in attrs:
                raise ValidationError({name: self.fields[name].error_messages["required"]})
        return attrs


class AllowInput(RolledInput):
    amount = AmountField(required=False, help_text="Instead of the amount that was asked for.")
    difficulty = Number(0, MAX_DIFFICULTY, default=0, help_text="For treatment by a check.")


@action(on=CHARACTER, by=owner, takes=AskInput)
def ask(play: Play, character: Character, *, way: Way, note: str = "", **details: Any) -> Event:
    """Ask the GM for relief, a refresh, treatment, regeneration, to lay low or return a favour."""
    ensure_not_out(character)
    waiting = origins_of_open(play, character.prompts.filter(kind=PromptKind.ASK))
    if len(waiting) >= limits.OPEN_ASKS:
        message = _("%(limit)s requests are already waiting for the GM.")
        raise Conflict(message % {"limit": limits.OPEN_ASKS})
    asked = Asked(ref(character), way, note)
    if way is Way.RELIEF:
        asked.track, asked.amount = details["track"], details["amount"]
    elif way is Way.REFRESH:
        asked.amount, asked.spread = details["amount"], as_tracks(details.get("spread"))
    elif way is Way.REGENERATION:
        ensure_toughness(play)
    elif way is Way.FAVOUR:
        bond = character.items.filter(pk=details["bond"], kind=ItemKind.BOND, removed=False).first()
        if bond is None:
            raise Invalid("bond", _("That bond is not on this sheet."))
        asked.bond, asked.amount = ref(bond), details["amount"]
    elif way is Way.TREATMENT:
        wound = character.wounds.filter(pk=details["wound"], removed=False).first()
        if wound is None:
            raise Invalid("wound", _("That wound is not on this sheet."))
        ensure_treatable(play, wound)
        ensure_not_in_treatment(play, wound, PromptKind.ASK, PromptKind.ROLL_REQUEST)
        asked.wound = ref(wound)
        if details.get("healer"):
            asked.healer = ref(named_character(play, "healer", details["healer"]))
    if any(data_of(event, Asked) == asked for event in waiting):
        raise Conflict(_("That is already waiting for the GM."))
    open_prompt(play, PromptKind.ASK, character)
    return play.record(asked)


@action(on=PROMPT, by=gm, takes=AllowInput)
def allow(play: Play, prompt: Prompt, *, difficulty: int, amount: Amount | None = None) -> Event:
    """Allow what a player asked for."""
    origin = close_prompt(play, prompt, PromptKind.ASK)
    asked, character = data_of(origin, Asked), prompt.character
    assert character
    if asked.wound:
        wound = wound_named_in(play, asked.wound)
        healer = asked.healer.id if asked.healer else None
        return begin_treatment(play, wound, healer, difficulty, origin)
    if asked.way is Way.REGENERATION:
        ensure_toughness(play)
        ensure_not_out(character)
        return rest(play, [character], asked=origin)
    if asked.bond and asked.amount:
        return relieve_bond(play, bond_named_in(play, asked.bond), amount or asked.amount, origin)
    if asked.amount:
        amount = amount or asked.amount
        return remove_stress(
            play, character, amount, track=asked.track, spread=asked.spread, asked=origin
        )
    return go_to_ground(play, [character], origin)
