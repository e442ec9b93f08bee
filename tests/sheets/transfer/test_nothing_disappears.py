"""Made-up sheets and lists get words and numbers of their own at random places. None is lost."""

import os
import random
import re
from collections import Counter

import msgspec
import pytest

from sheets.library.preview import list_preview
from sheets.transfer.text.places import PLACES, QUESTIONS, source_lines
from tests.sheets.library.pasted_lists import LISTS
from tests.sheets.transfer.calls import draft_of
from tests.sheets.transfer.text_sheets import LAYOUTS, SPREADSHEETS

SEEDS = range(int(os.environ.get("READER_SEEDS", 12)))
AS_A_LINE = ["{}", "{} it is.", "- {}: 3", "### {}", "*{}*", "**{}**", "| {} | 2 |", "{}: Blood 2"]
AS_A_LINE += ["Skills: {}", "Blood: {}", "[ ] {}", "<!-- {} -->", "~~{}~~", "{}, Fight", "LOW {}"]
WITHIN = [" {}", " ({})", ", {}", " {} ", ": {}", " – {}", " [{}]", " **{}**", "\t{}", " | {}"]
MOVES = [*PLACES.keys() - {"dropped"}, "low", "minor", "blood", "under-bond", "under-high"]


def planted(chance, source):
    """The source with its lines shuffled a little, and the words that were put into it."""
    lines, words = source.split("\n"), []
    for number in range(chance.randint(1, 8)):
        word = chance.choice(["Zy", "zy", "ZY"]) + "".join(chance.choices("bcdfghk", k=6))
        words.append(word := word if chance.random() < 0.7 else f"73{number}1")
        at = chance.randrange(len(lines))
        if chance.random() < 0.4:
            lines.insert(at, chance.choice(AS_A_LINE).format(word))
        else:
            cut = chance.choice([*(gap.start() for gap in re.finditer(" ", lines[at])), None])
            rest = lines[at][cut:] if cut is not None else ""
            lines[at] = lines[at][:cut] + chance.choice(WITHIN).format(word) + rest
    for _swap in range(chance.choice([0, 0, 3])):
        lines.insert(chance.randrange(len(lines)), lines.pop(chance.randrange(len(lines))))
    return "\n".join(lines), words


def decisions(chance, lines):
    moved = chance.sample(lines, min(len(lines), chance.choice([0, 0, 4])))
    answers = {key: chance.choice(["", *offered]) for key, (_text, offered) in QUESTIONS.items()}
    return {"moves": {line.id: chance.choice(sorted(MOVES)) for line in moved}, "answers": answers}


def assert_accounted(text, words, result, lines):
    kept = msgspec.json.encode(result).decode().casefold()
    dropped = " ".join(line.dropped for line in lines).casefold()
    assert [w for w in words if w.casefold() not in kept + dropped] == [], text
    shown = Counter(re.findall(r"[^\W_]+", " ".join(line.source for line in lines)))
    assert [word for word in words if shown[word] < 1] == [], text
    # Only a template's words in italics and what a page prints are dropped unknown.
    for line in (line for line in lines if any(word in line.dropped for word in words)):
        assert "*" in line.source or line.source == line.source.upper(), text


@pytest.mark.parametrize("seed", SEEDS)
def test_every_word_of_a_sheet_is_in_a_field_or_in_the_notes(gm, seed):
    chance = random.Random(seed)
    for source in [*LAYOUTS.values(), *SPREADSHEETS.values()]:
        text, words = planted(chance, source)
        decided = decisions(chance, source_lines(draft_of(gm.campaign, text).ledger))
        draft = draft_of(gm.campaign, text, **decided)
        msgspec.convert(msgspec.to_builtins(draft.sheet), type(draft.sheet))
        result = [draft.sheet, draft.leftovers, draft.secrets]
        assert_accounted(f"{text}\n{decided}", words, result, source_lines(draft.ledger))


@pytest.mark.parametrize("seed", SEEDS)
def test_every_word_of_a_list_is_in_an_entry_or_in_the_notes(gm, seed):
    chance = random.Random(seed)
    for kind, source in LISTS.values():
        text, words = planted(chance, source)
        sent = {"text": text, "kind": kind}
        decided = decisions(chance, list_preview(gm.campaign, sent).seen.source_lines)
        found = list_preview(gm.campaign, sent | decided)
        result = [[step.entry for step in found.merge.steps], found.notes, found.merge.name]
        assert_accounted(f"{text}\n{decided}", words, result, found.seen.source_lines)
