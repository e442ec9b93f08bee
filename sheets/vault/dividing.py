"""Divides the texts of a note that are too long for one page, or have too many pictures."""

import re
from collections.abc import Iterator

from campaigns import limits
from campaigns.texts.markdown import LINK, PICTURE, Node, read
from sheets.vault.exported import Body
from sheets.vault.hiding.cutting import with_definitions_at_hand
from sheets.vault.hiding.sections import ends_of_headings

# As the converter writes it.
EMBEDDED = re.compile(rf"!\[\[{PICTURE.pattern}[^\]\n]*\]\]")
# For the link to the next page, and for closing a fence.
_RESERVE = 300
_LONGEST_REPEAT = 2_000


def fits(body: Body, *, has_cover: bool) -> bool:
    pictures = sum(len(set(EMBEDDED.findall(text))) for text in (body.text, body.gm_text))
    is_short = max(len(body.text), len(body.gm_text)) <= limits.NOTES
    return is_short and pictures + has_cover <= limits.PAGE_PICTURES


def divided(body: Body, *, has_cover: bool) -> Iterator[Body]:
    """The texts of each page."""
    if not fits(body, has_cover=has_cover):
        body = Body(with_definitions_at_hand(body.text), body.gm_text)
    while not fits(body, has_cover=has_cover):
        room = limits.PAGE_PICTURES - has_cover
        text, rest = _split(body.text, room)
        gm_text, gm_rest = _split(body.gm_text, room - len(set(EMBEDDED.findall(text))))
        yield Body(text, gm_text)
        body, has_cover = Body(rest, gm_rest), False
    yield body


def _split(text: str, pictures: int) -> tuple[str, str]:
    """The second part repeats the headings above it, so that no secret loses its name."""
    limit = _room_in(text, pictures)
    if limit >= len(text):
        return text, ""
    root = read(text[:limit])
    place = _best_place(text, root, limit)
    ends = ends_of_headings(root.children, len(text))
    above = [b for b in root.children if b.end <= place < ends.get(b.start, 0)]
    repeated = "".join(f"{text[each.start : each.end].rstrip()}\n\n" for each in above)
    closing, opening = _rims(text, root, place)
    if len(repeated + opening) > _LONGEST_REPEAT:
        repeated = closing = opening = ""
    # A heading's picture would be repeated for ever.
    rest = EMBEDDED.sub("", repeated + opening) + text[place:].lstrip("\n")
    return text[:place].rstrip() + closing, rest


def _room_in(text: str, pictures: int) -> int:
    keys, limit = set(), limits.NOTES - _RESERVE
    for embed in EMBEDDED.finditer(text, 0, limits.NOTES):
        keys.add(embed["key"])
        if len(keys) > pictures:
            return min(limit, embed.start())
    return limit


def _best_place(text: str, root: Node, limit: int) -> int:
    """Before a heading, a block, an item, a line or a word, whichever keeps half of the page."""
    blocks = root.children
    items = [item for block in blocks[-1:] if block.kind == "List" for item in block.children]
    headings = [block for block in blocks if block.kind == "Heading"]
    at_a_line = [limit] if text[limit - 1 : limit] == "\n" else []
    starts = [
        *(text.rfind("\n", 0, node.start) + 1 for node in headings[-1:]),
        *at_a_line,
        *(text.rfind("\n", 0, node.start) + 1 for some in (blocks, items) for node in some[-1:]),
        *(text.rfind(gap, 0, limit) + 1 for gap in "\n "),
    ]
    place = next((start for start in starts if start > limit // 2), limit)
    links = LINK.finditer(text, max(0, place - 700), place + 700)
    around = next((link for link in links if link.start() < place < link.end()), None)
    return around.start() - text.startswith("!", around.start() - 1) if around else place


def _rims(text: str, root: Node, place: int) -> tuple[str, str]:
    """What ends a fence, a table or a callout on the first page, and begins it on the second."""
    for block in root.children[-1:]:
        lines = text[block.start : place].split("\n")
        if len(lines) <= 2:
            break
        if block.kind == "CodeBlock" and block.value != "Indented":
            return "\n" + lines[0].removesuffix(lines[0].lstrip("`~"))[:20], f"{lines[0]}\n"
        if block.kind in ("Table", "Callout"):
            return "", "\n".join([*lines[: 2 if block.kind == "Table" else 1], ""])
    return "", ""
