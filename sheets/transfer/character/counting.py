"""Which of a sheet's numbers are stress, free slots, armour or points, and which are a question."""

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.models import Campaign
from rules.stress import Track
from rules.toughness import ABILITIES
from sheets.core import labels
from sheets.transfer.character.draft import Draft
from sheets.transfer.character.file import Sheet
from sheets.transfer.text.ledger import Ledger, Thing
from sheets.transfer.text.numbers import Count, counts_of
from sheets.transfer.text.words import TRACKS, Words

# So many empty boxes in a row may be the printed ones.
_PRINTED_ROW = 4
_MOST = {"slots": limits.BOXES, "stress": limits.MARKS, "points": limits.ABILITY}


def write_numbers(
    campaign: Campaign, words: Words, ledger: Ledger, draft: Draft, things: list[Thing]
) -> None:
    counts: list[tuple[Thing, Count]] = []
    for thing in things:
        found, is_whole = counts_of(words, thing)
        counts += [(thing, count) for count in found]
        thing.is_noted |= not is_whole
    # Words in italics beside most of the tracks are the template's.
    glossed = [thing for thing in things if thing.line.dropped]
    for thing in glossed if len(glossed) <= len(Track) / 2 else ():
        thing.note()
    counter = _Counter(ledger, [count for _thing, count in counts])
    # What is marked of the armour depends on the armour, and the total on all stress.
    for thing, count in sorted(
        counts, key=lambda each: (each[1].subject == "total", each[1].measure == "stress")
    ):
        for measure, number in counter.read(thing, count).items():
            if _write(draft.sheet, counter.written, count.subject, measure, number):
                thing.result += [f"{_label(campaign, count.subject, measure)} {number}"] * bool(
                    number
                )
            else:
                thing.note()
    asked = {line for lines in ledger.asked.values() for line in lines}
    for thing in things:
        thing.place = "numbers"
        is_a_number = "is_field" in thing.said or any(map(str.isdigit, thing.text))
        if thing.is_noted and thing.line not in asked and is_a_number:
            draft.warn(_("Some numbers fit no field as they stand. They are in the notes."))


class _Counter:
    def __init__(self, ledger: Ledger, counts: list[Count]) -> None:
        self._ledger = ledger
        self.written: dict[tuple[str, str], int] = {}
        self._has_stress = any(c.measure == "stress" and c.subject in TRACKS for c in counts)
        self._has_armour = any(c.measure != "stress" and c.subject == "armour" for c in counts)

    def read(self, thing: Thing, count: Count) -> dict[str, int]:
        """By their measures, the numbers that it gives. An open question gives none."""
        filled, hollow = count.marks
        number = filled if count.number is None else count.number
        if count.subject == "total":
            thing.is_noted |= number != sum(
                n for (s, m), n in self.written.items() if m == "stress" and s in TRACKS
            )
            return {}
        if count.subject in ABILITIES:
            return {"points": number}
        measure = self._measure(thing, count)
        if not measure and (number or hollow):
            measure = self._ask(thing, "numbers") if number else "slots"
            if not number and (hollow >= _PRINTED_ROW or not count.measure or not self._has_stress):
                return {"slots": hollow} if self._ask(thing, "empty") == "slots" else {}
        if (
            measure != "slots"
            or count.number is not None
            or not (hollow or "is_field" in thing.said)
        ):
            return {measure: number} if measure in _MOST else {}
        if not filled:
            is_sure = hollow < _PRINTED_ROW or thing.moved or count.subject == "armour"
            return {"slots": hollow} if is_sure or self._ask(thing, "empty") == "slots" else {}
        answer = "ticked" if thing.moved else self._ask(thing, "ticks")
        if answer == "all":
            return {"slots": filled + hollow} | (
                {"stress": filled} if count.subject == "armour" else {}
            )
        return {"slots": filled} if answer else {}

    def _measure(self, thing: Thing, count: Count) -> str:
        if thing.moved.get("by_hand") and thing.to in _MOST:
            return thing.to
        if count.subject == "armour":
            # Under the heading "Stress", it is marked armour only if its boxes stand elsewhere.
            is_marked = count.measure == "stress" and (
                count.is_stated or self._has_armour or "is_field" in thing.said
            )
            return "stress" if is_marked else "slots"
        if count.measure in _MOST:
            return count.measure
        is_told_apart = (
            count.measure == "resistances" and self._has_stress and count.number is not None
        )
        return "slots" if count.value.startswith("+") or is_told_apart else ""

    def _ask(self, thing: Thing, key: str) -> str:
        answer = self._ledger.ask(key, thing.line)
        thing.is_noted |= not answer
        return answer


def _write(
    sheet: Sheet, written: dict[tuple[str, str], int], subject: str, measure: str, number: int
) -> bool:
    """Whether it fits. Of two numbers for one field, the first counts."""
    most = sheet.armour if (subject, measure) == ("armour", "stress") else _MOST[measure]
    if number > most or written.setdefault((subject, measure), number) != number:
        return False
    if subject in TRACKS:
        (sheet.stress if measure == "stress" else sheet.free_slots)[Track(subject)] = number
    else:
        setattr(sheet, "armour_marked" if measure == "stress" else subject, number)
    return True


def _label(campaign: Campaign, subject: str, measure: str) -> str:
    if subject not in TRACKS:
        return (
            _("Armour marked")
            if measure == "stress"
            else str(labels.ABILITY.get(subject, _("Armour")))
        )
    pattern = _("Stress: %(track)s") if measure == "stress" else _("Free slots: %(track)s")
    return pattern % {"track": labels.track_name(campaign, subject)}
