import re

import pytest

from tests.browser.gestures import editing, link

A4_POINTS = (595, 842)
# Whatever is cut off by the edge of a box.
CLIPPED = """(paper) => [paper, ...paper.querySelectorAll("div, section, p")]
  .filter((box) => getComputedStyle(box).overflow !== "visible")
  .filter((box) => box.scrollHeight > box.clientHeight + 1).length"""


def pages_of(person):
    pdf = person.page.pdf(prefer_css_page_size=True)
    sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    assert all(tuple(map(float, size)) == pytest.approx(A4_POINTS, abs=2) for size in sizes)
    return len(sizes)


def test_a_sheet_takes_one_a4_page_and_a_long_one_flows_onto_more(table):
    gm = table.gm.open(f"/characters/{table.ysolde}/")
    gm.follow(link(editing(gm, "who"), "Print"))
    assert pages_of(gm) == 1

    words = "Many long words about the city. " * 50 + "The end."
    table.edit(table.ysolde, notes=words * 2, refresh_action=words)
    for kind in ("class_ability", "equipment", "bond"):
        table.act(table.ysolde, "items", kind=kind, name="Thing", description=words)
    table.act(table.ysolde, "fallout", track="mind", severity="severe", description=words)
    table.act(table.ysolde, "wounds", description=words)
    gm.reload()
    assert pages_of(gm) > 1
    gm.page.emulate_media(media="print")
    assert gm.find(".paper").inner_text().count("The end.") == 8
    assert gm.find(".paper").evaluate(CLIPPED) == 0
