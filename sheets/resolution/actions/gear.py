"""Using abilities and equipment, what a check uses up, and refilling it."""

from django.utils.translation import gettext as _

from campaigns.access import gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict
from campaigns.inputs import RolledInput
from campaigns.log.events import ref
from campaigns.models import Event
from rules.dice import TypedDice
from rules.gear import Tag, count_tag, is_spent_by
from sheets.core.access import ITEM, owner
from sheets.core.guards import ensure_not_out
from sheets.models import Item
from sheets.resolution.actions.harm import Cause, harm
from sheets.resolution.earlier_scenes import scene_began_since, session_ended_since
from sheets.resolution.events.checks import Why
from sheets.resolution.events.items import ItemUsed, Refilled
from sheets.resolution.planning import CheckPlan


class UseInput(RolledInput):
    """`faces` is for the price: its die if it has one, then the d10 of the fallout test."""


@action(on=ITEM, by=owner, takes=UseInput)
def use_item(play: Play, item: Item) -> Event:
    """Use a class ability or equipment: show its text, take a use, and pay its price."""
    if not item.can_be_used:
        raise Conflict(_("Only class abilities and equipment can be used."))
    ensure_not_out(item.character)
    if item.uses_left == 0:
        raise Conflict(_("%(name)s has no use left.") % {"name": item.name})
    if item.active and item.effects:
        message = _("%(name)s has been used already, and waits for a check that it fits.")
        raise Conflict(message % {"name": item.name})
    play.save_undoable(
        item, used=item.used + bool(item.uses), active=item.needs_using and bool(item.effects)
    )
    dice = play.dice
    if item.price:
        play.dice = TypedDice([])
    used = play.record(ItemUsed(ref(item.character), ref(item), item.description))
    if item.price:
        play.dice = dice
        harm(play, item.character, Cause(check=used), pierce=True, **item.price)
    return used


@action(on=ITEM, by=gm)
def refill_item(play: Play, item: Item) -> Event:
    """Give a thing all its uses back, or make a spent weapon ready."""
    if not (item.used or item.spent or item.has_attacked):
        raise Conflict(_("There is nothing to refill."))
    play.save_undoable(item, used=0, spent=False, has_attacked=False)
    return play.record(Refilled(ref(item.character), ref(item)))


def use_up(play: Play, plan: CheckPlan, *, succeeded: bool) -> None:
    """What lasts for one check, or for one in a scene. A correction spares a later scene."""
    campaign, first_rolled = play.campaign, plan.first_rolled
    if first_rolled and session_ended_since(campaign, first_rolled):
        return
    applied = {each.source.id for each in plan.effects if each.why is Why.USED and each.source}
    for row in plan.carriers:
        if isinstance(row, Item) and row.active and row.pk in applied:
            play.save_undoable(row, active=False)
    if first_rolled and scene_began_since(campaign, first_rolled):
        return
    if plan.bond:
        play.save_undoable(plan.character, acted_for_bond=True)
    weapon = plan.weapon
    if weapon and weapon.item and (item := Item.objects.filter(pk=weapon.item.id).first()):
        play.save_undoable(
            item,
            has_attacked=item.has_attacked or bool(count_tag(weapon.tags, Tag.SURPRISING)),
            spent=item.spent or is_spent_by(weapon.tags, succeeded=succeeded),
        )
