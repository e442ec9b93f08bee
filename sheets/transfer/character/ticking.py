"""Which skills and domains a character has. A sheet may name those, or list all and mark them."""

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.models import TraitKind
from sheets.core.rows import ItemLine
from sheets.models import ItemKind
from sheets.transfer.character.draft import Draft
from sheets.transfer.text.ledger import Ledger, Thing
from sheets.transfer.text.traits import NamedTrait, traits_in
from sheets.transfer.text.words import Words, key_of, match_trait

# Nobody has this many of the nine, so such a list is the printed one.
_NEARLY_ALL = 8


def write_traits(words: Words, ledger: Ledger, draft: Draft, things: list[Thing]) -> None:
    has_ticks = any(sign in thing.line.raw for thing in things for sign in "✓✔")
    every = [each for thing in things for each in traits_in(words, thing, crosses_deny=has_ticks)]
    owned = [
        each for kind in TraitKind for each in _owned(ledger, [e for e in every if e.kind == kind])
    ]
    taken = set(owned)
    lacking = [each for each in every if each not in taken]
    # Where even a skill that one lacks has words in italics, they are the template's.
    is_template = any(each.thing.line.dropped for each in lacking)
    for thing in things:
        if thing.line.dropped and not is_template:
            thing.note()
    for each in lacking:
        each.thing.line.dropped += f" {each.name}"
        each.thing.is_noted |= not words.trait_kind(each.name)
    for each in owned:
        if not (trait := match_trait(words.traits, each.kind, each.name)):
            each.thing.note()
            draft.warn_of_unknown_trait(each.name)
            continue
        getattr(draft.sheet, f"{each.kind}s").append(trait.name)
        each.thing.result.append(trait.name)
        if each.is_mastered and len(draft.sheet.items) < limits.ITEMS:
            draft.sheet.items.append(ItemLine(kind=ItemKind.MASTERY, name=trait.name))
            each.thing.result[-1] += f" ({_('Mastery')})"


def _owned(ledger: Ledger, named: list[NamedTrait]) -> list[NamedTrait]:
    is_printed = len({key_of(each.name) for each in named}) >= _NEARLY_ALL
    is_ticked = any(each.mark is not None for each in named)
    bold = [each for each in named if each.is_bold]
    if is_printed and not is_ticked and 0 < len(bold) < len(named):
        return bold
    sure, doubted = [], []
    for each in named:
        # What a star means, only its writer knows.
        each.thing.is_noted |= each.is_starred
        if each.mark is not None:
            sure += [each] * each.mark
        elif each.thing.moved or not (is_ticked or (is_printed and not each.is_starred)):
            sure.append(each)
        elif not is_ticked or not (is_printed or "in_table" in each.thing.said):
            doubted.append(each)
    answer = ledger.ask("unmarked", *(each.thing.line for each in doubted)) if doubted else "no"
    for each in () if answer else doubted:
        each.thing.note()
    return sure + doubted if answer == "yes" else sure
