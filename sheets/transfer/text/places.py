"""Where a user can send a line, what can be asked, and how a preview shows both."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from rest_framework import serializers

from campaigns.inputs import Input, Text
from campaigns.models import Campaign
from rules.stress import Track
from sheets.core import labels
from sheets.transfer.text.ledger import Ledger, Thing
from sheets.transfer.text.lines import Values
from sheets.transfer.text.words import ENTRIES, TRACKS

PLACES = {
    "above": gettext_lazy("The line above"),
    "notes": gettext_lazy("Notes"),
    "secret": gettext_lazy("GM notes"),
    "dropped": gettext_lazy("Left out"),
    "name": gettext_lazy("Name"),
    "class": gettext_lazy("Class"),
    "background": gettext_lazy("Background"),
    "text": gettext_lazy("The class’s text"),
    "skills": gettext_lazy("Skills"),
    "domains": gettext_lazy("Domains"),
    "mastery": labels.LIST["mastery"],
    "slots": gettext_lazy("Free slots"),
    "stress": gettext_lazy("Stress"),
    "refresh": labels.WAY["refresh"],
    "ability": pgettext_lazy("library", "Ability"),
    "weapon": pgettext_lazy("library", "Weapon"),
    "equipment": pgettext_lazy("library", "Equipment"),
    "bond": labels.LIST["bond"],
    "fallout": pgettext_lazy("library", "Fallout"),
    "opponent": pgettext_lazy("library", "Opponent"),
}
ANYWHERE = ("above", "notes", "secret", "dropped")
TIERS = {"core": gettext_lazy("Core ability"), **labels.ADVANCE}
HEADED = ENTRIES - {"resolved"} | {"skills", "domains", "slots", "stress", "notes"}
# With the places that only the reader gives.
_NAMES = PLACES | {
    "heading": gettext_lazy("Heading"),
    "durance": PLACES["background"],
    "traits": gettext_lazy("Skills and domains"),
    "numbers": gettext_lazy("Numbers"),
    "toughness": pgettext_lazy("heading", "Toughness"),
    "dice": gettext_lazy("Character dice"),
    "resolved": gettext_lazy("Resolved fallout"),
}
_HEADS: dict[str, Any] = {term: name for term, name in _NAMES.items() if term != "text"}
_YES_OR_NO = {"yes": gettext_lazy("Yes"), "no": gettext_lazy("No")}
QUESTIONS: dict[str, tuple[Any, dict[str, Any]]] = {
    "numbers": (
        gettext_lazy("Are these stress or free slots?"),
        {"stress": PLACES["stress"], "slots": PLACES["slots"]},
    ),
    "ticks": (
        gettext_lazy("Which of these boxes does the character have?"),
        {
            "ticked": gettext_lazy("The ticked ones"),
            "all": gettext_lazy("All, and ticks mean used"),
        },
    ),
    "empty": (
        gettext_lazy("What do these empty boxes stand for?"),
        {"slots": PLACES["slots"], "nothing": gettext_lazy("Nothing, they are only printed")},
    ),
    "unmarked": (
        gettext_lazy("Does the character have these, though they have no mark?"),
        _YES_OR_NO,
    ),
    "labels": (
        gettext_lazy("Where do these labels stand?"),
        {"above": gettext_lazy("Above their values"), "below": gettext_lazy("Below their values")},
    ),
    "title": (
        gettext_lazy("Is a part of this title the class?"),
        {
            "first": gettext_lazy("The first"),
            "second": gettext_lazy("The second"),
            "no": _YES_OR_NO["no"],
        },
    ),
    "named": (gettext_lazy("Are these abilities of the class?"), _YES_OR_NO),
}


def _facet(word: str) -> Values:
    """What one word of a move says."""
    sort, _dash, term = word.partition("-")
    if sort == "under" and (term in HEADED or term in TIERS):
        return {"under": "ability", "tier": term} if term in TIERS else {"under": term}
    if sort == "of" and term:
        return {"class": term}
    if word in TIERS:
        return {"to": "ability", "tier": word}
    if word in labels.FALLOUT or word in TRACKS:
        return {"to": "fallout", "severity" if word in labels.FALLOUT else "track": word}
    if word in PLACES:
        return {"to": word}
    raise serializers.ValidationError(_("A line cannot go to “%(place)s”.") % {"place": word})


class _Move(Text):
    """Several words, of which a later one overrules an earlier one."""

    def run_validation(self, data: Any = serializers.empty) -> Values:
        move: Values = {}
        kept: dict[str, str] = {}
        for word in super().run_validation(data).split():
            facet = _facet(word)
            if "under" in facet | move or facet.get("to", move.get("to")) != move.get("to"):
                move, kept = (
                    {k: v for k, v in each.items() if k == "class"} for each in (move, kept)
                )
            move, kept = move | facet, kept | {list(facet)[-1]: word}
        return move | {"written": " ".join(kept.values())} if move else {}


class Decisions(Input):
    moves = serializers.DictField(
        child=_Move(max_length=500, allow_blank=True),
        required=False,
        help_text="By the `id` of a line in the preview, where it goes.",
    )
    answers = serializers.DictField(
        child=Text(max_length=20, allow_blank=True),
        required=False,
        help_text="By the `key` of a question in the preview, one of its `answers`.",
    )

    def validate_answers(self, answers: dict[str, str]) -> dict[str, str]:
        for key, answer in answers.items():
            if key not in QUESTIONS or answer not in ("", *QUESTIONS[key][1]):
                raise serializers.ValidationError(_("Please choose one."))
        return answers


def ledger_for(values: Values) -> Ledger:
    """Takes the decisions out of a validated input."""
    return Ledger(values.pop("moves", {}), values.pop("answers", {}))


class SourceLine(msgspec.Struct):
    """`in_notes` is also true for a line of which a part has found a field."""

    id: str
    source: str
    column: str
    to: str
    in_notes: bool
    dropped: str


class Question(msgspec.Struct):
    """Without an `answer`, its `lines` go into the notes."""

    key: str
    text: str
    lines: list[str]
    answers: dict[str, str]
    answer: str


@dataclass
class Part:
    """Lines that follow each other in the source, and went to the same thing."""

    thing: Thing
    # Each with the name of its place, and the move that has sent it there.
    lines: list[tuple[SourceLine, str, str]]

    @property
    def is_first(self) -> bool:
        return self.lines[0][0].id == self.thing.line.id

    @property
    def heads(self) -> str:
        """What a heading says of the lines below it."""
        said = self.thing.said
        names = [TIERS.get(said.get("tier", "")) or _HEADS.get(said.get("heads", ""), "")]
        names += [_("Your kit")] if "choice" in said else []
        names += [labels.FALLOUT[said["severity"]]] if "severity" in said else []
        return f"{names[-1]} …" if names[-1] else ""


def parts_of(ledger: Ledger) -> Iterator[Part]:
    holders = {line: thing for thing in ledger.things for line in thing.lines}
    for thing, lines in groupby(
        (line for line in ledger.lines if line in holders), holders.__getitem__
    ):
        shown = []
        for line in lines:
            to = "above" if line is not thing.line and thing.result else thing.went
            dropped = "" if thing.is_noted else line.raw if to == "dropped" else line.dropped
            seen = SourceLine(line.id, line.raw, line.head, to, thing.is_noted, dropped)
            shown.append((seen, str(_NAMES[to]), ledger.moves.get(line.id, {}).get("written", "")))
        yield Part(thing, shown)


def source_lines(ledger: Ledger) -> list[SourceLine]:
    return [seen for part in parts_of(ledger) for seen, _place, _move in part.lines]


def questions_of(*ledgers: Ledger) -> list[Question]:
    questions = []
    for key, (text, answers) in QUESTIONS.items():
        if lines := dict.fromkeys(line for ledger in ledgers for line in ledger.asked.get(key, ())):
            quoted = [f"{line.head} {line.raw}".strip() for line in lines]
            offered = {answer: str(label) for answer, label in answers.items()}
            questions.append(
                Question(key, str(text), quoted, offered, ledgers[0].answers.get(key, ""))
            )
    return questions


def open_questions(ledger: Ledger) -> list[str]:
    message = _("%(question)s Without an answer, this is only kept as text: %(lines)s")
    unanswered = (each for each in questions_of(ledger) if not each.answer)
    return [
        message % {"question": each.text, "lines": "; ".join(each.lines)[:300]}
        for each in unanswered
    ]


def menu_of(
    campaign: Campaign, places: Sequence[str], classes: Mapping[str, str] | None = None
) -> list[tuple[str, dict[str, Any]]]:
    """The groups of a line's menu. Only a list has `classes`, by their ids."""
    tiers = {} if classes is None else TIERS
    tracks = {track.value: labels.track_name(campaign, track) for track in Track}
    headed = {term: PLACES[term] for term in places if term in HEADED} | tiers
    groups: dict[str, dict[str, Any]] = {
        _("Send it to"): {term: PLACES[term] for term in ANYWHERE},
        _("Field"): {term: PLACES[term] for term in places},
        _("Belongs to the class"): {f"of-{id}": name for id, name in (classes or {}).items()},
        str(PLACES["ability"]): tiers,
        str(PLACES["fallout"]): labels.FALLOUT | tracks,
        _("Heading of what follows"): {
            f"under-{term}": f"{label} …" for term, label in headed.items()
        },
    }
    return [(title, options) for title, options in groups.items() if options]


def unasked(warnings: list[str], questions: list[Question]) -> list[str]:
    """A page shows the questions themselves."""
    return [each for each in warnings if not each.startswith(tuple(q.text for q in questions))]
