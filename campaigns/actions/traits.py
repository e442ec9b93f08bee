"""The campaign's lists of skills and domains."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaigns.access import CAMPAIGN, TRAIT, gm
from campaigns.actions.editing import save_fields
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Invalid
from campaigns.hook import Hook
from campaigns.inputs import EditInput, Input, Name
from campaigns.log.events import Added, Dropped, ref
from campaigns.models import Campaign, Event, Trait, TraitKind
from campaigns.names import name_key
from campaigns.queries import trait_named
from campaigns.stored import ensure_room_for


@dataclass(frozen=True)
class Spelling:
    """`respell` takes a name of this `kind` as a row holds it, and gives it as the list has it."""

    campaign: Campaign
    kind: str
    respell: Callable[[str], str]


# For rows that hold a skill or a domain by its name. Called when one is added or renamed.
trait_spelled: Hook[Callable[[Spelling], None]] = Hook()


class TraitInput(Input):
    kind = serializers.ChoiceField(TraitKind.values)
    name = Name()


class TraitNameInput(EditInput):
    name = Name()


def _ensure_free(campaign: Campaign, kind: str, name: str, own: Trait | None = None) -> None:
    if trait_named(campaign.traits.all(), kind, name) not in (None, own):
        raise Invalid("name", _("That is already on the list."))


@action(on=CAMPAIGN, by=gm, takes=TraitInput)
def add_trait(play: Play, campaign: Campaign, *, kind: str, name: str) -> Event:
    """Add a skill or a domain."""
    _ensure_free(campaign, kind, name)
    ensure_room_for(Trait, campaign)
    trait = campaign.traits.create(kind=kind, name=name)
    _spell_everywhere(trait, name)
    play.touch(trait.subject)
    return play.record(Added(ref(trait)))


def _spell_everywhere(trait: Trait, name: str) -> None:
    """An effect counts only in the list's spelling, and may have waited for `name` in another."""
    keys = {name_key(trait.name), name_key(name)}
    # Older campaigns can hold names that differ only in case.
    taken = {other.name for other in trait.campaign.traits.filter(kind=trait.kind)} - {trait.name}

    def respell(written: str) -> str:
        return name if written not in taken and name_key(written) in keys else written

    for follow in trait_spelled:
        follow(Spelling(trait.campaign, trait.kind, respell))


@action(on=TRAIT, by=gm, takes=TraitNameInput)
def rename_trait(
    play: Play, trait: Trait, *, name: str, versions: dict[str, str] | None = None
) -> Event:
    """Rename a skill or a domain, on every sheet that has it."""
    _ensure_free(play.campaign, trait.kind, name, trait)
    _spell_everywhere(trait, name)
    # By its old name, which earlier checks hold.
    renamed = ref(trait)
    edited = save_fields(play, trait, {"name": name}, versions)
    edited.target = renamed
    return play.record(edited)


@action(on=TRAIT, by=gm)
def remove_trait(play: Play, trait: Trait) -> Event:
    """Remove a skill or a domain, from every sheet that has it."""
    dropped = Dropped(ref(trait))
    play.touch(trait.subject)
    trait.delete()
    return play.record(dropped)
