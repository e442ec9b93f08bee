"""Takes the comments out of a note: `%%…%%`, `<!-- … -->`, Templater's and Logseq's clozes."""

import re

from campaigns.texts.markdown import read
from sheets.core.gm_marks import ends_a_mark, has_a_phrase, is_only_a_mark, marks_the_rest
from sheets.vault.markup import in_code

_SIGNS = {"%%": "%%", "<!--": "-->", "<%": "%>", "{{cloze ": "}}"}
_OPENS = re.compile("|".join(map(re.escape, _SIGNS)))
_SHORT = re.compile(r"(?:%%|<!--)([^%<>\n]{1,40})(?:%%|-->)")
_MOST_READINGS = 20


def split_comments(text: str) -> tuple[str, list[str]]:
    """What a reader of the note sees, and what is hidden from them."""
    if not _OPENS.search(text):
        return text, []
    shown: list[str] = []
    comments: list[str] = []
    is_code, readings = in_code(read(text)), 1
    position = looked_to = 0
    written, first = text, len(text)
    while opening := _OPENS.search(text, looked_to):
        looked_to = opening.end()
        if is_code(opening.start()):
            continue
        end = text.find(closing := _SIGNS[opening[0]], looked_to)
        first = min(first, opening.start())
        if end < 0 and closing == "%%":
            # One sign is astray, and nobody can tell which. So all after the first may be secret.
            return written[:first], [written[first:].removeprefix("%%").strip()]
        comment = text[looked_to : end if end >= 0 else None]
        shown.append(text[position : opening.start()])
        position = looked_to + len(comment) + len(closing)
        is_a_mark = is_only_a_mark(comment) and not ends_a_mark(comment)
        if is_a_mark and (closer := _closer(text, position)):
            comment += "\n" + text[position : closer.start()]
            position = closer.end()
        elif is_a_mark and (has_a_phrase(comment) or marks_the_rest(comment)):
            # It marks what it stands with, and so it stays for the other marks to be found.
            shown.append(f"({comment.strip()})")
            looked_to = position
            continue
        comments.append(comment.strip())
        looked_to = position
        # An empty line in its place would end a secret callout.
        if text[opening.start() - 1 : opening.start()] in "\n" and text.startswith("\n", position):
            position += 1
        # A comment's ticks and lists are no markup. Past many such comments, nothing is code.
        if readings <= _MOST_READINGS and re.search("[`~\n]", comment):
            readings += 1
            before = "".join(shown)
            text, shown, position, looked_to = before + text[position:], [], 0, len(before)
            is_code = in_code(read(text if readings <= _MOST_READINGS else ""))
    return "".join([*shown, text[position:]]), list(filter(None, comments))


def _closer(text: str, position: int) -> re.Match[str] | None:
    """Two comments can fence a secret in, as "GM only" and "/GM only" do."""
    for comment in _SHORT.finditer(text, position):
        if ends_a_mark(comment[1]):
            return comment
        if is_only_a_mark(comment[1]):
            break
    return None
