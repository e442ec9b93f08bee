"""A character's stress through a session, as the coordinates of a step chart."""

from dataclasses import dataclass

from sheets.sessions.recap import Arc, Recap

LEFT, RIGHT, TOP, BOTTOM = 26, 350, 12, 112
# Where moderate and severe fallout begin.
GUIDES = (0, 5, 9)


@dataclass(frozen=True)
class Chart:
    arc: Arc
    line: str
    area: str
    marks: list[tuple[int, int, str]]
    guides: list[tuple[int, int]]


def charts_of(recap: Recap) -> list[Chart]:
    """All on the same scales, so that they can be compared. A flat line is not drawn."""
    arcs = [arc for arc in recap.arcs if not recap.is_flat(arc)]
    moments = sorted({point.seq for arc in arcs for point in arc.stress})
    step = (RIGHT - LEFT) / max(1, len(moments))
    x_of = {seq: round(LEFT + index * step) for index, seq in enumerate(moments)}
    highest = max([10, *(arc.peak for arc in arcs)])

    def y_of(total: int) -> int:
        return round(BOTTOM - total * (BOTTOM - TOP) / highest)

    def chart(arc: Arc) -> Chart:
        steps = "".join(f"H{x_of[point.seq]}V{y_of(point.total)}" for point in arc.stress)
        line = f"M{LEFT} {y_of(recap.began_with(arc))}{steps}H{RIGHT}"
        marks = [(x_of[p.seq], y_of(p.total), p.mark) for p in arc.stress if p.mark]
        return Chart(arc, line, f"{line}V{BOTTOM}H{LEFT}Z", marks, [(y_of(g), g) for g in GUIDES])

    return [chart(arc) for arc in arcs]
