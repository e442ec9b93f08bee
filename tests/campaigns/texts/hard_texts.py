"""Texts within the limit of characters, made to stall a parser. The benchmark times them."""

from campaigns.limits import NOTES


def _filled(piece, start=""):
    return (start + piece * NOTES)[:NOTES]


def _table(columns, rows):
    return "|a" * columns + "\n" + "|-" * columns + "\n" + "x\n" * rows


DRAWN = {
    "50,000 `[`": _filled("["),
    "a long reference link used 6,000 times": f"[a]: https://a.b/{'x' * 25_000}\n\n"
    + "[a] " * 6_000,
    "a table of 20,000 cells": _table(250, 79),
    "one link 10,000 times": _filled("[[a]]"),
    "5,000 different links": "".join(f"[[{number}]] " for number in range(5_000)),
    "4,000 masked links": "".join(f"[[{number}|x]] " for number in range(4_000)),
    "8,000 embeds of itself": _filled("![[a]]"),
    "50,000 `<`": _filled("<"),
    "open emphasis": _filled("*a _b "),
    "open links": _filled("[a]("),
    "web addresses": _filled("www.a( "),
    "highlights": _filled("==a"),
    "footnotes": _filled("[^a]", "[^a]: b\n\n"),
    "7,000 tasks": _filled("- [ ] a\n"),
    "7,000 tasks with old line ends": _filled("- [ ] a\r"),
    "12,000 headings, and embeds of none of them": _filled("# a\n", "![[a#z]]" * 30 + "\n"),
    "25,000 lines": _filled("a\n"),
    "50,000 Chinese signs": "".join(chr(0x4E00 + number * 7 % 999) for number in range(NOTES)),
}
REFUSED = {
    "a ragged table of 250 columns": _table(250, 24_000),
    "16 ragged tables": (_table(500, 500) + "\n") * 16,
    "one cell too many": _table(250, 80),
    "50,000 `>`": _filled(">"),
    "emphasis 12,000 deep": "*" * 24_000 + "a" + "*" * 24_000,
}
