from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import RandomDice, TypedDice
from rules.expressions import DiceTerm, Expression, TooManyDice, UnreadableExpression, parse, roll

seeded = settings(derandomize=True, database=None, deadline=None)


@st.composite
def terms(draw):
    count = draw(st.integers(1, 20))
    keep = draw(st.integers(1, count))
    lowest = keep < count and draw(st.booleans())
    return DiceTerm(count, draw(st.integers(2, 1000)), keep, lowest, draw(st.booleans()))


expressions = st.builds(
    Expression, st.lists(terms(), min_size=1, max_size=5).map(tuple), st.integers(-999, 999)
)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+1", [3, 5], 9),
        (" 3 W 10 ", [1, 2, 10], 13),
        ("3d10kh1", [4, 9, 9], 9),
        ("3D10 KL 2", [4, 9, 1], 5),
        ("w8 − d4 - 2", [8, 3], 3),
        ("d%", [100], 100),
    ],
)
def test_rolls_are_read_as_people_type_them(text, faces, total):
    assert roll(parse(text), TypedDice(faces)).total == total


@pytest.mark.parametrize(
    "text", ["", "7", "d", "0d6", "d1", "d1001", "2d6 3", "2d6+", "2d6kh3", "2d6*2", "٣d6"]
)
def test_anything_else_is_unreadable(text):
    with pytest.raises(UnreadableExpression):
        parse(text)


def test_a_long_run_of_spaces_is_refused_instead_of_searched():
    with pytest.raises(UnreadableExpression):
        parse(" " * 2_000 + "x")


def test_a_hundred_dice_are_the_most():
    assert len(roll(parse("60d6+40d4"), RandomDice(Random(0))).dice) == 100
    with pytest.raises(TooManyDice):
        parse("60d6+41d4")


@seeded
@given(expressions)
def test_an_expression_reads_back_in_any_case_spacing_and_language(expression):
    text = str(expression)
    loose = text.replace("d", "  w ").replace("+", " + ").replace("-", "\t-").upper()
    assert parse(text) == parse(loose) == expression


@seeded
@given(expressions, st.integers())
def test_the_total_is_that_of_the_best_or_worst_dice(expression, seed):
    result = roll(expression, RandomDice(Random(seed)))
    dice, total = iter(result.dice), expression.modifier
    for term in expression.terms:
        faces = sorted((next(dice).face for _ in range(term.count)), reverse=not term.keep_lowest)
        total += sum(faces[: term.keep]) * (-1 if term.negative else 1)
    assert (result.total, list(dice)) == (total, [])


@seeded
@given(st.text("0123456789dwDkhl%+- ", max_size=12) | st.text())
def test_any_text_is_refused_or_within_the_limits(text):
    with suppress(UnreadableExpression, TooManyDice):
        assert 1 <= len(roll(parse(text), RandomDice(Random(0))).dice) <= 100
