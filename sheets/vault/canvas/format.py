"""What a canvas holds. Other programs add fields of their own, which are passed over."""

import re
from collections import Counter
from typing import Annotated

import msgspec
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.errors import Invalid
from campaigns.files.jsonfiles import parse_json
from campaigns.files.textfiles import decode, ensure_no_other_format

SUFFIX = "canvas"
LARGEST_CANVAS = 10 * limits.MEGABYTE
MOST_NODES = 1_000
_FAR = 1_000_000_000
# Half an emoji, which no database stores.
_HALF = re.compile(r"(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w", re.IGNORECASE)
_COMPLAINT = re.compile(r"(?:.*required field `(?P<key>\w+)`|.*) - at `\$\.(?P<place>[^`]+)`")

Pixels = Annotated[float, msgspec.Meta(ge=-_FAR, le=_FAR)]
Line = Annotated[str, msgspec.Meta(max_length=limits.DESCRIPTION)]


class Ours(msgspec.Struct, omit_defaults=True, frozen=True):
    """What a download says of a node, so that it imports as the same board.

    `role` is `frame` for the board's area, `board` for its own page, or `character`. A card that
    stands for a note or a picture has that `file`'s path, and as `head` what precedes its text.
    """

    role: Line = ""
    title: Line = ""
    file: Line = ""
    head: str = ""


class Node(msgspec.Struct, omit_defaults=True, rename="camel"):
    id: Line
    type: Line
    x: Pixels
    y: Pixels
    width: Pixels
    height: Pixels
    text: str | None = None
    file: Line | None = None
    subpath: Line | None = None
    url: str | None = None
    label: Line | None = None
    background: Line | None = None
    background_style: Line | None = None
    color: Line | int | None = None
    zwielicht: Ours = Ours()

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def area(self) -> float:
        return self.width * self.height

    def holds(self, other: "Node") -> bool:
        x, y = other.centre
        is_within = self.x <= x <= self.x + self.width and self.y <= y <= self.y + self.height
        return is_within and self.area > max(other.area, 0)


class Edge(msgspec.Struct, omit_defaults=True, rename="camel", kw_only=True):
    id: Line = ""
    from_node: Line
    from_side: Line | None = None
    from_end: Line | None = None
    to_node: Line
    to_side: Line | None = None
    to_end: Line | None = None
    label: str | None = None
    color: Line | int | None = None


class Canvas(msgspec.Struct):
    nodes: list[Node] = []
    edges: list[Edge] = []


def canvas_in(content: bytes, warnings: list[str]) -> Canvas:
    ensure_no_other_format(content, field="file", advice="")
    decoded = decode(content, field="file")
    warnings += decoded.warnings
    text = _HALF.sub(lambda found: found[1] or "\ufffd", decoded.text.strip() and decoded.text)
    try:
        canvas = msgspec.convert(parse_json(text or "{}", field="file"), Canvas)
    except msgspec.ValidationError as error:
        raise Invalid("file", _flaw(str(error))) from error
    if not canvas.nodes:
        raise Invalid("file", _("That canvas is empty."))
    if len(canvas.nodes) > MOST_NODES:
        raise too_many_cards()
    if len(canvas.edges) > limits.RELATIONS:
        message = _("A canvas can have at most %(limit)s connections.")
        raise Invalid("file", message % {"limit": limits.RELATIONS})
    ((commonest, count),) = Counter(node.id for node in canvas.nodes).most_common(1)
    if count > 1:
        message = _("Several cards have the id “%(id)s”. Each needs one of its own.")
        raise Invalid("file", message % {"id": commonest[: limits.NAME]})
    return canvas


def too_many_cards() -> Invalid:
    message = _("A board holds at most %(limit)s pins, and this canvas has more cards. Divide it.")
    return Invalid("file", message % {"limit": limits.PINS})


def _flaw(complaint: str) -> str:
    found = _COMPLAINT.fullmatch(complaint)
    if found is None:
        return _("That is no canvas: it must be a JSON object with “nodes”.")
    if found["key"]:
        message = _("%(place)s lacks “%(key)s”.")
    elif "<=" in complaint or ">=" in complaint or "out of range" in complaint:
        message = _("The value of %(place)s is too large.")
    else:
        message = _("The value of %(place)s has the wrong type.")
    return message % found.groupdict()
