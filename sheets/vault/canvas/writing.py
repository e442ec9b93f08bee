"""A board as a canvas. Its ids and its scale go only by what the viewer sees."""

import base64
import io
import math
from collections.abc import Callable
from dataclasses import dataclass

import msgspec
from PIL import Image

from sheets.boards.visibility import SeenBoard, SeenPin
from sheets.journal.markup import linkable
from sheets.vault.canvas.files import PICTURE_END, PICTURE_START, heading_of
from sheets.vault.canvas.format import LARGEST_CANVAS, Canvas, Edge, Node, Ours
from sheets.vault.canvas.layout import ASPECT

_WIDTH, _HEIGHT = 260, 160
_LEAST_SIDE, _SIDE_FOR_A_PIN = 2_000, 450
# For the edges, and for the cards that find no room for their texts.
_RESERVE = LARGEST_CANVAS // 5


@dataclass(frozen=True)
class Cover:
    path: str
    image: bytes


def canvas_of(board: SeenBoard, paths: dict[int, str], cover: Cover | None) -> Canvas:
    """For a vault, in which `paths` has each page's note, without its suffix."""
    aspect = ASPECT
    if cover:
        with Image.open(io.BytesIO(cover.image)) as picture:
            aspect = picture.width / picture.height
    side = max(_LEAST_SIDE, _SIDE_FOR_A_PIN * math.sqrt(len(board.pins)))
    width, height = round(side * math.sqrt(aspect)), round(side / math.sqrt(aspect))
    frame = Node(_id(0), "group", 0, 0, width, height, label=board.title)
    frame.zwielicht = Ours("frame")
    if cover:
        frame.background, frame.background_style = cover.path, "cover"
    own = Node(
        _id(1), "file", -3 * _WIDTH, 0, 2 * _WIDTH, 2 * _HEIGHT, file=f"{paths[board.id]}.md"
    )
    own.zwielicht = Ours("board", board.title)
    cards = {pin.thing: _card(n, pin, frame, paths) for n, pin in enumerate(board.pins, 2)}
    edges = [
        _edge(number, cards[each.from_], cards[each.to], each.label)
        for number, each in enumerate(board.relations, len(board.pins) + 2)
    ]
    return Canvas([frame, own, *cards.values()], edges)


def _id(number: int) -> str:
    return f"{number:016x}"


def _card(number: int, pin: SeenPin, frame: Node, paths: dict[int, str]) -> Node:
    x, y = round(pin.x * frame.width) - _WIDTH // 2, round(pin.y * frame.height) - _HEIGHT // 2
    card = Node(_id(number), "file", x, y, _WIDTH, _HEIGHT, zwielicht=Ours(title=pin.title))
    model, _colon, pk = pin.thing.partition(":")
    if model == "page":
        card.file = f"{paths[int(pk)]}.md"
    else:
        card.type, card.text = "text", f"[[{linkable(pin.title)}]]"
        card.zwielicht = Ours("character", pin.title)
    return card


def _edge(number: int, start: Node, end: Node, label: str) -> Edge:
    """Between the sides that face each other."""
    right, down = end.x - start.x, end.y - start.y
    is_level = abs(right) * _HEIGHT > abs(down) * _WIDTH
    sides = ("right", "left") if is_level else ("bottom", "top")
    leaves, meets = sides if (right if is_level else down) >= 0 else sides[::-1]
    ends = {"from_node": start.id, "from_side": leaves, "to_node": end.id, "to_side": meets}
    return Edge(id=_id(number), label=label, **ends)


def carry_files(canvas: Canvas, note_at: Callable[[str], str], cover: Cover | None) -> None:
    """Without its vault a canvas would show only missing files, so its cards take them in."""
    room, frame = LARGEST_CANVAS - _RESERVE, canvas.nodes[0]
    if cover and (size := len(data := base64.b64encode(cover.image).decode())) < room:
        room -= size
        frame.type, frame.text = "text", PICTURE_START + data + PICTURE_END
        frame.label = frame.background = frame.background_style = None
        frame.zwielicht = Ours("frame", file=cover.path)
    for node in canvas.nodes:
        if path := node.file:
            role, title = node.zwielicht.role, node.zwielicht.title
            head, text = _divided(note_at(path), path)
            node.type, node.file, node.text = "text", None, heading_of(title) + text
            node.zwielicht = Ours(role, title, path, head)
            if (size := len(msgspec.json.encode(node))) > room:
                node.text, node.zwielicht = f"[[{linkable(title)}]]", Ours(role, title)
            else:
                room -= size


def _divided(note: str, path: str) -> tuple[str, str]:
    """A card shows neither the front matter nor the embed of a picture that is not there."""
    text = note.partition("\n---\n")[2]
    text = text.removeprefix(f"![[{path.rpartition('/')[2].removesuffix('.md')}.webp]]\n\n")
    return note[: len(note) - len(text)], text


def as_json(canvas: Canvas) -> bytes:
    return msgspec.json.format(msgspec.json.encode(canvas), indent=1)
