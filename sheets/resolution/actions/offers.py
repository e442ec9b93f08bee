"""Offering to help with somebody's next check."""

from django.utils.translation import gettext as _

from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict, Invalid
from campaigns.inputs import Id, Input
from campaigns.log.events import ref
from campaigns.models import Event
from sheets.core.access import CHARACTER, owner
from sheets.core.guards import ensure_not_out, named_character
from sheets.models import Character, Offer
from sheets.resolution.events.checks import HelpOffered, HelpWithdrawn
from sheets.resolution.planning import CheckPlan
from sheets.resolution.together import offers_to


class HelpInput(Input):
    character = Id(help_text="Who is helped.")


def _end_between(play: Play, helper: Character, helped: Character) -> bool:
    """Says whether there was an offer. Undo can bring an old one back beside a newer one."""
    offers = [offer for offer in offers_to(helped.pk) if offer.helper_id == helper.pk]
    for offer in offers:
        play.save_undoable(offer, removed=True)
    return bool(offers)


@action(on=CHARACTER, by=owner, takes=HelpInput)
def offer_help(play: Play, helper: Character, *, character: int) -> Event:
    """Offer to help with another character's next check in this scene."""
    helped = named_character(play, "character", character)
    if helped == helper:
        raise Invalid("character", _("Nobody can be their own helper."))
    ensure_not_out(helper)
    ensure_not_out(helped)
    # A second offer replaces the first. Refusing it would tell whether a secret check came between.
    _end_between(play, helper, helped)
    play.add(Offer(campaign=play.campaign, helper=helper, character=helped, origin=play.next_seq))
    return play.record(HelpOffered(ref(helper), ref(helped)))


@action(on=CHARACTER, by=owner, takes=HelpInput)
def withdraw_help(play: Play, helper: Character, *, character: int) -> Event:
    """Withdraw an offer to help."""
    helped = named_character(play, "character", character)
    if not _end_between(play, helper, helped):
        raise Conflict(_("That offer no longer stands."))
    return play.record(HelpWithdrawn(ref(helper), ref(helped)))


def end_offers(play: Play, plan: CheckPlan, *, known_to: set[int] | None) -> None:
    """A check ends all offers for it. Of a secret one, only the helpers in `known_to` know."""
    for offer in offers_to(plan.character.pk):
        if plan.first_rolled and offer.origin > plan.first_rolled:
            continue
        if known_to is None or offer.helper_id in known_to:
            play.save_undoable(offer, removed=True)
        else:
            play.save_undoable(offer, passed_over=True)
