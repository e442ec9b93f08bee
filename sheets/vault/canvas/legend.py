"""What a board cannot draw, in words for its text for GMs."""

from collections import defaultdict
from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns import limits
from campaigns.stored.values import one_line
from sheets.vault.canvas.format import Canvas, Edge, Node

_COLOURS = {
    "1": gettext_lazy("Red"),
    "2": gettext_lazy("Orange"),
    "3": gettext_lazy("Yellow"),
    "4": gettext_lazy("Green"),
    "5": gettext_lazy("Cyan"),
    "6": gettext_lazy("Purple"),
}


def name_of(group: Node) -> str:
    return one_line(group.label or "") or _("Unnamed group")


def legend_of(canvas: Canvas, frame: Node | None, links: dict[str, str]) -> str:
    """`links` has a link to what each card has become, by the card's id."""
    groups = [node for node in canvas.nodes if node.type == "group" and node is not frame]
    names = {group.id: name_of(group) for group in groups} | links
    nodes = [node for node in canvas.nodes if node.id in names]
    edges = [edge for edge in canvas.edges if edge.from_node in names and edge.to_node in names]

    def line(edge: Edge) -> str:
        return f"{names[edge.from_node]} – {names[edge.to_node]}"

    long = ((line(edge), one_line(edge.label or "")) for edge in edges)
    parts = {
        _("Groups"): _groups(groups, nodes, names),
        _("Colours"): _colours([(n, names[n.id]) for n in nodes] + [(e, line(e)) for e in edges]),
        _("Parts of notes"): (f"{names[n.id]} › {one_line(n.subpath)}" for n in nodes if n.subpath),
        _("Long labels"): (f"{ends}: {label}" for ends, label in long if len(label) > limits.NAME),
    }
    listed = {title: "\n".join(f"- {each}" for each in lines) for title, lines in parts.items()}
    return "\n\n".join(f"## {title}\n\n{lines}" for title, lines in listed.items() if lines)


def _groups(groups: list[Node], nodes: list[Node], names: dict[str, str]) -> Iterator[str]:
    """Each card stands in the smallest group around it, and so does each group."""
    by_size, members = sorted(groups, key=lambda group: group.area), defaultdict(list)
    for node in nodes:
        if around := next((group for group in by_size if group.holds(node)), None):
            members[around.id].append(names[node.id])
    for group in groups:
        picture = [f"![[{group.background}]]"] if group.background else []
        within = ", ".join(members[group.id] + picture)
        yield f"**{name_of(group)}**" + (f": {within}" if within else "")


def _colours(named: list[tuple[Node | Edge, str]]) -> Iterator[str]:
    by_colour = defaultdict(list)
    for each, name in named:
        if each.color:
            by_colour[one_line(str(each.color))].append(name)
    for colour, names in by_colour.items():
        yield f"**{_COLOURS.get(colour, colour)}**: {', '.join(names)}"
