"""Naming fallout, and being done with it."""

from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from campaigns import limits
from campaigns.access import gm
from campaigns.actions.editing import save_fields
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict, Invalid
from campaigns.inputs import EditInput, Flag, Id, Input, Text
from campaigns.log.events import (
    data_of,
    ref,
)
from campaigns.models import Event
from rules.dice import TypedDice
from rules.stress import Severity
from sheets.characters.inputs import FalloutRulesPart, checked_rules
from sheets.core.access import FALLOUT
from sheets.models import Fallout, Wound
from sheets.resolution.events.harm import (
    FalloutTraded,
    StressGiven,
)
from sheets.resolution.events.items import BondTested
from sheets.resolution.events.recovery import (
    FalloutResolved,
)

_GIVEN_BY_THE_GM = ("description", "effects", "lasts")


class DescriptionInput(EditInput):
    description = Text(max_length=limits.DESCRIPTION)


class FalloutInput(FalloutRulesPart, EditInput):
    description = Text(max_length=limits.DESCRIPTION, required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        # A form's empty box counts as left out, but the form is there to name the fallout.
        is_blank = "description" in self.initial_data and "description" not in attrs
        if is_blank or not attrs.keys() - {"versions"}:
            raise ValidationError({"description": _("Please fill this in.")})
        return attrs


class InsteadInput(Input):
    worsen = Id(required=False, help_text="Older fallout that rises by one severity.")
    split = Flag(default=False, help_text="Two of the next lower severity.")


def describe(
    play: Play, row: Fallout | Wound, description: str, versions: dict[str, str] | None = None
) -> Event:
    return edit_in_its_entry(play, row, {"description": description}, versions)


def edit_in_its_entry(
    play: Play, row: Fallout | Wound, values: dict[str, Any], versions: dict[str, str] | None
) -> Event:
    """The edit joins the entry that brought the row, which then shows the new text."""
    edited = save_fields(play, row, values, versions)
    return play.record(edited, follows=play.campaign.events.filter(seq=row.origin or 0).first())


@action(on=FALLOUT, by=gm, takes=FalloutInput)
def name_fallout(
    play: Play, fallout: Fallout, *, versions: dict[str, str] | None = None, **values: Any
) -> Event:
    """Say what a fallout is, which effects it has, and how long it lasts."""
    return edit_in_its_entry(play, fallout, checked_rules(play.campaign, values, fallout), versions)


@action(on=FALLOUT, by=gm)
def resolve_fallout(play: Play, fallout: Fallout) -> Event:
    """Mark a fallout as resolved."""
    if fallout.resolved:
        raise Conflict(_("That has already been dealt with."))
    play.save_undoable(fallout, resolved=True)
    return play.record(FalloutResolved(ref(fallout.character), ref(fallout)))


@action(on=FALLOUT, by=gm, takes=InsteadInput)
def trade_fallout(play: Play, fallout: Fallout, *, split: bool, worsen: int | None = None) -> Event:
    """In place of new fallout, raise an older one, or give two lesser ones. No stress changes."""
    if split == bool(worsen):
        raise Invalid("worsen", _("Choose older fallout that grows worse, or two lesser ones."))
    origin = play.campaign.events.filter(seq=fallout.origin or 0).first()
    if fallout.resolved or origin is None or not _is_a_test(origin):
        raise Conflict(_("Only fallout that a test has brought can be traded, and only once."))
    return _trade(play, fallout, origin, worsen)


def _is_a_test(event: Event) -> bool:
    test = data_of(event)
    return isinstance(test, StressGiven | BondTested) and bool(test.tested_total)


def _trade(play: Play, fallout: Fallout, origin: Event, worsen: int | None) -> Event:
    rows = [_worsen(play, fallout, worsen)] if worsen else _split(play, fallout)
    play.save_undoable(fallout, removed=True)
    severity = Severity(rows[0].severity)
    refs = [ref(row) for row in rows]
    happened = FalloutTraded(ref(fallout.character), refs, severity, raised=bool(worsen))
    return play.record(happened, follows=origin)


def trade_again(play: Play, stress: Event, old: FalloutTraded) -> None:
    """After a correction. Fallout that can no longer be traded in that way stays as it fell."""
    brought = data_of(stress, StressGiven).fallout
    assert brought
    fallout, given = Fallout.objects.get(pk=brought.id), [brought]
    play.dice = TypedDice([])
    with suppress(Conflict, Invalid):
        traded = _trade(play, fallout, stress, old.fallout[0].id if old.raised else None)
        given = data_of(traded, FalloutTraded).fallout
    if not old.raised:
        for new, earlier in zip(given, old.fallout, strict=False):
            words = Fallout.objects.values(*_GIVEN_BY_THE_GM).get(pk=earlier.id)
            Fallout.objects.filter(pk=new.id).update(**words)


def _split(play: Play, fallout: Fallout) -> list[Fallout]:
    lower = Severity(fallout.severity).moved(-1)
    if lower is None:
        raise Conflict(_("No fallout is lesser than minor fallout."))
    alike = {"character": fallout.character, "bond_id": fallout.bond_id, "track": fallout.track}
    named = {field: getattr(fallout, field) for field in _GIVEN_BY_THE_GM}
    return [
        play.add(Fallout(severity=lower, origin=play.next_seq, **alike, **words))
        for words in (named, {})
    ]


def _worsen(play: Play, fallout: Fallout, older_id: int) -> Fallout:
    standing = fallout.character.fallout.filter(removed=False, resolved=False, bond=fallout.bond)
    older = standing.exclude(pk=fallout.pk).filter(pk=older_id).first()
    if older is None:
        raise Invalid("worsen", _("That fallout is not on this sheet."))
    higher = Severity(older.severity).moved(1)
    if higher is None:
        raise Conflict(_("Severe fallout cannot grow worse."))
    play.save_undoable(older, severity=higher.value)
    return older
