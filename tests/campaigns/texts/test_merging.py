import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.texts.changes import lost_between
from campaigns.texts.merging import applied, continues, edit_of, merge


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged"),
    [
        ("Notes", "Notes\nMine", "Notes\nTheirs", "Notes\nTheirs\nMine"),
        ("Notes\n", "Notes\nMine", "Notes\nTheirs", "Notes\nTheirs\nMine"),
        ("Notes\n", "Notes\nMine\n", "Notes\nTheirs\n", "Notes\nTheirs\nMine\n"),
        ("", "Mine", "Theirs", "Theirs\nMine"),
        ("A", "A\n- Voss lied", "A\n- Mara lied", "A\n- Mara lied\n- Voss lied"),
        ("A", "A\nThe", "A\nThe mill burns", "A\nThe mill burns\nThe"),
        ("Anna is", "Anna is here", "Anna is\nBen", "Anna is here\nBen"),
        ("Anna is", "Anna is\nBen", "Anna is here", "Anna is here\nBen"),
        ("x hel", "x hello", "x hel\nBen", "x hello\nBen"),
        ("a", "a too\n- d", "a here\n- c", "a too here\n- c\n- d"),
        ("- a\n- b", "- a\n- c\n- b", "- a", "- a\n- c"),
        ("- b x", "- c\n- b y", "- b x z", "- c\n- b y z"),
        ("One two.", "One two. Mine.", "One two. Theirs.", "One two. Mine. Theirs."),
        ("One two three", "Zero One two three", "One two 3", "Zero One two 3"),
        ("teh cat", "the cat", "the dog", "the dog"),
        ("teh cat. Go", "the cat. Go", "the cat. Stop", "the cat. Stop"),
        ("is here", "is not here", "is not here!", "is not here!"),
        ("five men", "**five** men", "six men", "**six** men"),
        ("- [ ] a\n- [ ] b", "- [x] a\n- [ ] b", "- [ ] a\n- [x] b", "- [x] a\n- [x] b"),
        ("a b c d", "a d", "a b d", "a d"),
        ("P one\n\nQ", "N\n\nP one two\n\nQ", "M\n\nP 1\n\nQ", "M\n\nN\n\nP 1 two\n\nQ"),
        ("A\nB\nC\nD\nE", "B\nC\nD\nE\nA", "B\nC\nA\nD\nE", "B\nC\nA\nD\nE"),
        ("He lies.\nB\nC", "B\nC\nHe lies.", "Voss lies.\nB\nC", "B\nC\nVoss lies."),
        (
            "He lies.\nB\nC",
            "New\nHe lies a lot.\nB\nC",
            "B\nC\nHe lies.",
            "New\nB\nC\nHe lies a lot.",
        ),
        ("A\nB\nC", "B\nC\nA", "B\nC", "B\nC"),
        ("门是红的", "大门是红的", "门是蓝的", "大门是蓝的"),
    ],
)
def test_edits_of_different_words_merge_without_a_clash(base, mine, theirs, merged):
    result = merge(base, mine, theirs)
    assert (result.text, list(result.clashes)) == (merged, [])


@pytest.mark.parametrize(
    ("mine", "theirs", "merged"),
    [
        ("We owe six marks.", "We owe nine marks.", "We owe nine six marks."),
        ("We owe six marks.", "We owe marks.", "We owe six marks."),
        ("We owe five gold marks.", "", "gold"),
    ],
)
def test_both_versions_of_the_same_words_stay(mine, theirs, merged):
    result = merge("We owe five marks.", mine, theirs)
    assert (result.text.strip(), len(result.clashes)) == (merged, 1)


@pytest.mark.parametrize("base", ["We met a man today.", "We met [[Stranger|a man]] today."])
@pytest.mark.parametrize(
    "theirs", ["We met today.", "Nothing.", "We met a\nman today.", "We met a tall man today."]
)
def test_a_link_is_never_torn_apart(base, theirs):
    assert "[[Killer|a man]]" in merge(base, "We met [[Killer|a man]] today.", theirs).text


def test_a_line_that_both_move_and_reword_stands_once():
    base, line = "We owe five marks.\nB\nC\nD\nE", "We owe {} marks."
    result = merge(base, f"B\nC\nD\nE\n{line.format('six')}", f"B\nC\n{line.format('nine')}\nD\nE")
    assert (result.text, len(result.clashes)) == ("B\nC\nWe owe nine six marks.\nD\nE", 1)


def test_the_signs_around_a_clash_stand_once():
    assert merge("[five]![^1]", "[six]![^1]", "[nine]![^1]").text == "[nine six]![^1]"


def test_two_who_replace_one_picture_both_keep_theirs():
    assert merge("![[a.webp]]", "![[b.webp]]", "![[c.webp]]").text == "![[c.webp]] ![[b.webp]]"


texts = st.lists(
    st.sampled_from([*"ab \n-.", "cd", "\n\n", "- ", "門", "[[", "]]", "!"]), max_size=14
).map("".join)


@given(texts, texts)
def test_an_edit_gives_its_text_letter_for_letter(base, text):
    assert applied(base, edit_of(base, text)) == text


def test_typing_on_continues_an_edit_and_other_words_do_not():
    def follows(earlier, later, base="One.\nTwo."):
        return continues(base, edit_of(base, earlier), edit_of(base, later))

    assert follows("One. Fo\nTwo.", "One. Foo bar.\nTwo.\nThree")
    assert follows("One.\nTwo.\nA", "One.\nTwo.\nA")
    assert not follows("One.\nTwo.\nline of A", "One.\nTwo.\nline of B")
    assert not follows("Voss One.\nTwo.", "One.\nTwo.\nVoss lied")
    assert not follows("One.", "One.\nTwo.\nThree")


def test_what_is_lost_is_counted_wherever_it_stood():
    assert lost_between("one two three", "zero one two threefold") == 0
    assert lost_between("one two three", "two") == len("one  three")


def edited(text, dice, new_word):
    """Gives the text after a few changes, with the words that came and went."""
    parts = [part for line in text.split("\n") for part in (*line.split(), "\n")][:-1]
    added, deleted = set(), set()
    for _ in range(dice.randint(1, 4)):
        at = dice.choice([len(parts), dice.randint(0, len(parts))])
        gone = dice.choice([0, 0, 0, 1, 1, 3])
        new = [new_word() for _ in range(dice.choice([0, 1, 1, 3]))]
        added |= set(new)
        deleted |= set(parts[at : at + gone])
        parts[at : at + gone] = dice.choice([[], [], ["\n"]]) + new
    return " ".join(parts).replace(" \n", "\n").replace("\n ", "\n"), added, deleted


@pytest.mark.parametrize("seed", range(30))
def test_every_word_that_nobody_deleted_is_there_exactly_once(seed):
    dice, numbers = random.Random(seed), iter(range(10**6))
    stored, bases = "", [""] * 4
    written, deleted = set(), set()
    for _ in range(150):
        writer = dice.randrange(len(bases))
        mine, added, gone = edited(bases[writer], dice, lambda: f"w{next(numbers)}")
        stored = merge(bases[writer], mine, stored).text
        written, deleted = written | added, deleted | gone
        assert Counter(stored.split()) == Counter(written - deleted)
        # A writer who types on has not read the others' words yet.
        bases[writer] = dice.choice([stored, mine])


@pytest.mark.parametrize("seed", range(10))
def test_lines_that_two_people_move_and_add_to_stand_once(seed):
    dice = random.Random(seed)

    def shuffled(lines, name):
        lines = [line + dice.choice(["", "", "", f" {name}{n}"]) for n, line in enumerate(lines)]
        for line in dice.sample(lines, 2):
            lines.remove(line)
            lines.insert(dice.randint(0, len(lines)), line)
        return "\n".join(lines)

    for _ in range(30):
        lines = [f"a{number} b{number}" for number in range(12)]
        mine, theirs = shuffled(lines, "m"), shuffled(lines, "t")
        merged = merge("\n".join(lines), mine, theirs).text
        assert Counter(merged.split()) == Counter({*mine.split(), *theirs.split()}), (mine, theirs)
