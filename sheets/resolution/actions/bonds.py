"""Favours from bonds, their cost, the test that follows, and favours returned."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.access import gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict
from campaigns.inputs import AmountField, Flag, Input, Number, RolledInput
from campaigns.log.events import (
    Ref,
    data_of,
    ref,
)
from campaigns.models import Audience, Campaign, Event
from rules.bonds import favour_pool, strain_bond
from rules.checks import MAX_DIFFICULTY, make_check, shift
from rules.dice import Amount
from sheets.core.access import ITEM, owner
from sheets.core.conflicts import ensure_not_done_since, since_field
from sheets.core.guards import ensure_not_out
from sheets.core.prompts import open_prompt
from sheets.models import Fallout, Item, ItemKind, PromptKind
from sheets.resolution.actions.by_hand import differences
from sheets.resolution.actions.harm import Cause, roll_hit
from sheets.resolution.events.harm import (
    SetByHand,
)
from sheets.resolution.events.items import BondStressed, BondTested, FavourAsked, FavourReturned


class FavourPart(Input):
    expertise = Flag(default=False, help_text="It lies within the bond's expertise.")
    home = Flag(default=False, help_text="The bond is on its own ground.")
    mastery = Flag(default=False)
    difficulty = Number(0, MAX_DIFFICULTY, default=0)


class FavourInput(FavourPart, RolledInput):
    secret = Flag(default=False, help_text="Seen by whoever asks and the GMs only.")


class ReturnFavourInput(RolledInput):
    amount = AmountField()
    since = since_field()


class BondByHandInput(Input):
    stress = Number(0, limits.MARKS)


def _ensure_bond(item: Item) -> None:
    if item.kind != ItemKind.BOND:
        raise Conflict(_("That is no bond."))


def bond_named_in(play: Play, earlier: Ref) -> Item:
    bond = ITEM.find(play.viewer, {"id": earlier.id})
    if bond is None or bond.kind != ItemKind.BOND:
        raise Conflict(_("That bond is not on this sheet."))
    return bond


@action(on=ITEM, by=owner, takes=FavourInput)
def ask_favour(
    play: Play,
    bond: Item,
    *,
    expertise: bool,
    home: bool,
    mastery: bool,
    difficulty: int,
    secret: bool,
) -> Event:
    """Let a bond make a check. Its cost stays open until a GM gives it to the bond."""
    _ensure_bond(bond)
    ensure_not_out(bond.character)
    settings = play.campaign.settings
    pool = favour_pool(expertise=expertise, home=home, mastery=mastery, difficulty=difficulty)
    check = make_check(pool, play.dice, settings=settings)
    cost = open_prompt(play, PromptKind.COST, bond.character) if check.outcome.cost_factor else None
    happened = FavourAsked(
        character=ref(bond.character),
        bond=ref(bond),
        expertise=expertise,
        home=home,
        mastery=mastery,
        difficulty=difficulty,
        pool=pool,
        dice=list(check.faces),
        shift=shift(pool, settings),
        outcome=check.outcome,
        cost=ref(cost) if cost else None,
    )
    if secret:
        return play.record(happened, audience=Audience.SECRET, insider_id=play.viewer.member_id)
    return play.record(happened)


def stress_bond(play: Play, bond: Item, amount: Amount, cause: Cause) -> Event:
    hit = roll_hit(play, amount, doubled=cause.doubled)
    play.save_undoable(bond, stress=bond.stress + hit.amount, test_due=True)
    happened = BondStressed(ref(bond.character), ref(bond), hit.amount, hit, bond.stress)
    return play.record(happened, follows=cause.check)


def _set_stress(play: Play, bond: Item, stress: int) -> None:
    play.save_undoable(bond, stress=stress, test_due=bond.test_due and stress > 0)


def relieve_bond(play: Play, bond: Item, amount: Amount, asked: Event | None = None) -> Event:
    ensure_not_out(bond.character)
    hit = roll_hit(play, amount)
    removed = min(hit.amount, bond.stress)
    _set_stress(play, bond, bond.stress - removed)
    happened = FavourReturned(ref(bond.character), ref(bond), hit, removed, bond.stress)
    return play.record(happened, follows=asked)


@action(on=ITEM, by=gm, takes=ReturnFavourInput)
def return_favour(play: Play, bond: Item, *, amount: Amount, since: int | None = None) -> Event:
    """A favour returned: remove stress from a bond."""
    _ensure_bond(bond)
    ensure_not_done_since(
        play,
        since,
        FavourReturned,
        is_same=lambda event: data_of(event, FavourReturned).bond.id == bond.pk,
    )
    return relieve_bond(play, bond, amount)


@action(on=ITEM, by=gm, takes=BondByHandInput)
def set_bond_by_hand(play: Play, bond: Item, *, stress: int) -> Event:
    """Correct a bond's stress. This brings no test."""
    _ensure_bond(bond)
    changed = differences({"stress": bond.stress}, {"stress": stress})
    _set_stress(play, bond, stress)
    character = bond.character
    return play.record(SetByHand(ref(character), ref(bond), changed, character.stress.total))


def bonds_due(campaign: Campaign) -> QuerySet[Item]:
    """Those that the end of the session will test, in the order of their dice."""
    on_sheets = Item.objects.filter(character__campaign=campaign, character__removed=False)
    return on_sheets.filter(removed=False, test_due=True, stress__gt=0).select_related("character")


def run_bond_test(play: Play, bond: Item, *, lenient: bool) -> Event:
    tested = strain_bond(bond.stress, play.dice, lenient=lenient, settings=play.campaign.settings)
    play.save_undoable(bond, stress=tested.stress, test_due=False)
    fallout = tested.fallout and play.add(
        Fallout(character=bond.character, bond=bond, severity=tested.fallout, origin=play.next_seq)
    )
    happened = BondTested(
        character=ref(bond.character),
        bond=ref(bond),
        tested_total=tested.test.total,
        test_roll=tested.test.roll,
        fallout=ref(fallout) if fallout else None,
        severity=tested.fallout,
        fallout_waived=bool(tested.test.severity and not tested.fallout),
        stress=tested.stress,
    )
    return play.record(happened)
