import re
from html import unescape

import pytest
from django.utils.html import strip_tags

from sheets.templatetags.game import boxes
from tests.sheets.growth.examples import award


def paper(person, party):
    return person.browser().get(f"/{party.hero}print/").text.partition('class="paper"')[2]


def words(html):
    return " ".join(unescape(strip_tags(html)).split())


def counted(html):
    """Marked and unmarked boxes."""
    return html.count('<i class="x'), html.count('<i class="o')


def test_the_paper_has_what_the_sheet_has(party):
    party.configure(track_names={"mind": "Nerves"})
    party.anna.patch(party.hero, background="Dockhand", private_notes="A secret")
    party.anna.post(party.hero + "items/", kind="bond", name="Aunt Vi")
    party.gm.post(party.hero + "fallout/", track="mind", severity="minor", description="Shaken")
    party.gm.post(party.hero + "fallout/", track="blood", severity="severe", description="Lame")
    party.gm.post(f"fallout/{party.sheet('fallout')[-1]['id']}/resolve/")
    award(party, "medium", reason="The bridge")
    award(party, "high", characters=[party.friend_id])
    printed = words(paper(party.anna, party))
    for part in (
        "Dockhand",
        "Anna",
        "Shaken Minor fallout · Nerves",
        "Resolved (1) Lame Severe fallout · Blood",
        "Medium advance The bridge",
        "Aunt Vi Individual Stress 0",
    ):
        assert part in printed
    assert "A secret" not in printed and "High advance" not in printed


def test_toughness_has_a_box_for_each_point_on_paper_and_on_screen(party):
    party.anna.patch(party.hero, abilities={"endurance": 74})
    party.gm.post(party.hero + "damage/", amount=32)
    assert party.sheet("toughness", "max_toughness") == (10, 42)
    for page in (paper(party.anna, party), party.anna.browser().get(f"/{party.hero}").text):
        assert counted(re.search(r"big-boxes.*\n.*", page)[0]) == (32, 10)


@pytest.mark.parametrize(
    ("row", "expected", "goes_on"),
    [((25, 30), (25, 5), False), ((20, 10), (20, 0), False), ((21, 10), (20, 0), True)],
)
def test_a_row_of_boxes_is_whole_or_says_that_it_goes_on(row, expected, goes_on):
    assert (counted(boxes(*row)), "+" in boxes(*row)) == (expected, goes_on)
