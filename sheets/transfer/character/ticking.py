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
    every = [each for thing in things for each in traits_in(words, thing)]
    owned = [
        each for kind in TraitKind for each in _owned(ledger, [e for e in every if e.kind == kind])
    ]
    # Where even a skill that one lacks has words in italics, they are the template's.
    is_template = any(each.thing.line.dropped for each in set(every) - set(owned))
    for thing in things:
        if thing.line.dropped and not is_template:
            thing.note()
    for each in owned:
        if not (trait := match_trait(words.traits, each.kind, each.name)):
            each.thing.note()
            draft.warn_of_unknown_trait(each.name)
            continue
        (draft.sheet.skills if each.kind == TraitKind.SKILL else draft.sheet.domains).append(
            trait.name
        )
        each.thing.result.append(trait.name)
        if each.is_mastered and len(draft.sheet.items) < limits.ITEMS:
            draft.sheet.items.append(ItemLine(kind=ItemKind.MASTERY, name=trait.name))
            each.thing.result[-1] += f" ({_('Mastery')})"


def _owned(ledger: Ledger, named: list[NamedTrait]) -> list[NamedTrait]:
    is_printed = len({key_of(each.name) for each in named}) >= _NEARLY_ALL
    is_marked = any(each.mark is not None for each in named)
    special = [each for each in named if each.stands_out]
    if is_printed and not is_marked and 0 < len(special) < len(named):
        return special
    for each in special:
        # What a star means, only its writer knows.
        each.thing.is_noted |= "*" in each.thing.text or not each.thing.line.bold
    sure = [
        e
        for e in named
        if e.mark or e.thing.moved or (e.mark is None and not is_marked and not is_printed)
    ]
    taken = set(sure)
    unmarked = [each for each in named if each.mark is None and each not in taken]
    is_printed = is_printed and is_marked
    doubted = (
        []
        if is_printed
        else [e for e in unmarked if not (is_marked and "in_table" in e.thing.said)]
    )
    answer = ledger.ask("unmarked", *(each.thing.line for each in doubted)) if doubted else "no"
    for each in () if answer else doubted:
        each.thing.note()
    return sure + doubted if answer == "yes" else sure
