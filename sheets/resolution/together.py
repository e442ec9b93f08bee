"""Who may help with a check, and what its leader's roll means for it."""

from dataclasses import dataclass

import msgspec
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.compiled import compiled_once
from campaigns.errors import Conflict, Invalid
from campaigns.log.events import (
    Ref,
    data_of,
    ref,
)
from campaigns.models import Campaign
from sheets.core.access import characters_of, may_edit
from sheets.core.guards import ensure_not_out
from sheets.core.queries import Table
from sheets.models import Character, Offer, Prompt, PromptKind
from sheets.resolution.events.checks import (
    CheckRolled,
)


@compiled_once
def offers_to(character_id: int) -> QuerySet[Offer]:
    return Offer.objects.filter(character=character_id, removed=False)


def stands_for(viewer: Viewer, offer: Offer, helped: Character) -> bool:
    return not (offer.passed_over and may_edit(viewer, helped))


class SeenOffer(msgspec.Struct):
    helper: Ref
    character: Ref


def _open_offers(campaign: Campaign) -> list[Offer]:
    return list(campaign.offers.filter(removed=False))


def offers_for(table: Table, viewer: Viewer) -> list[SeenOffer]:
    """Those that the viewer's characters make or get. A secret check leaves no trace in them."""
    seen = {}
    for offer in table.once(_open_offers):
        helper, helped = (table.characters.get(pk) for pk in (offer.helper_id, offer.character_id))
        if helper and helped and not (helper.is_out or helped.is_out):
            is_party = may_edit(viewer, helper) or may_edit(viewer, helped)
            if is_party and stands_for(viewer, offer, helped):
                seen[helper.pk, helped.pk] = SeenOffer(ref(helper), ref(helped))
    return list(seen.values())


def helpers_named(
    viewer: Viewer, character: Character, ids: list[int], earlier: list[Character]
) -> list[Character]:
    """`earlier` helped in the check that is corrected, whatever has become of them since."""
    if not ids:
        return []
    if character.pk in ids:
        raise Invalid("helpers", _("Nobody can be their own helper."))
    known = characters_of(viewer).in_bulk(ids) | {helper.pk: helper for helper in earlier}
    if not known.keys() >= set(ids):
        raise Invalid("helpers", _("That character is not in this campaign."))
    offering = {o.helper_id for o in offers_to(character.pk) if stands_for(viewer, o, character)}
    helpers = [known[pk] for pk in dict.fromkeys(ids)]
    for helper in (each for each in helpers if each not in earlier):
        ensure_not_out(helper)
        if helper.pk not in offering and not may_edit(viewer, helper):
            raise Conflict(_("%(name)s has not offered to help.") % {"name": helper.name})
    return helpers


@dataclass(frozen=True)
class Lead:
    """How the leader of a group check stands. `prompt` is the request to them."""

    leader: Character
    prompt: Prompt
    is_awaited: bool
    succeeded: bool = False


def lead_of(campaign: Campaign, request_seq: int, leader_id: int) -> Lead | None:
    prompts = campaign.prompts.filter(kind=PromptKind.ROLL_REQUEST, origin=request_seq)
    prompt = prompts.filter(character=leader_id).select_related("character").first()
    if prompt is None or prompt.character is None:
        return None
    if not prompt.removed:
        return Lead(prompt.character, prompt, is_awaited=not prompt.character.removed)
    later = campaign.events.filter(seq__gt=request_seq, touched__contains=f" {prompt.subject} ")
    closing = later.order_by("-seq").first()
    answer = data_of(closing) if closing else None
    succeeded = isinstance(answer, CheckRolled) and answer.outcome.succeeds
    return Lead(prompt.character, prompt, is_awaited=False, succeeded=succeeded)
