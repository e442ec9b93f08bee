"""Where a canvas's cards stand on a board, whose places are shares of its width and height."""

from collections.abc import Callable, Sequence

from sheets.vault.canvas.format import Node

Place = tuple[float, float]

# Of a board without a picture.
ASPECT = 3 / 2
_MARGIN = 0.08
# So that two neighbouring cards do not end up at opposite edges.
_LEAST_WIDTH = 1_200


def within(frame: Node, node: Node) -> Place:
    x, y = node.centre
    return _share((x - frame.x) / frame.width), _share((y - frame.y) / frame.height)


def _share(value: float) -> float:
    return round(min(1, max(0, value)), 4)


def frame_around(nodes: Sequence[Node]) -> Node:
    """It has a board's proportions, so both directions get the same scale."""
    xs, ys = zip(*[node.centre for node in nodes] or [(0, 0)], strict=True)
    span = max(max(xs) - min(xs), (max(ys) - min(ys)) * ASPECT, _LEAST_WIDTH)
    width = span / (1 - 2 * _MARGIN)
    x, y = (min(xs) + max(xs) - width) / 2, (min(ys) + max(ys) - width / ASPECT) / 2
    return Node("", "group", x, y, width, width / ASPECT)


def map_among(nodes: Sequence[Node], picture_of: Callable[[Node], str]) -> Node | None:
    """A picture on which all other cards lie."""
    largest = max(filter(picture_of, nodes), key=lambda node: node.area, default=None)
    cards = [node for node in nodes if node is not largest and node.type != "group"]
    return largest if largest and cards and all(map(largest.holds, cards)) else None
