"""Beside a sheet, the cards of a large party are fetched when they come into view."""

import pytest
from playwright.sync_api import expect

from sheets.web.large_party import MOST_CARDS


@pytest.fixture
def party(table):
    return [table.api("POST", "characters/", name=f"No. {n}")["id"] for n in range(MOST_CARDS)]


def test_a_card_loads_when_it_is_seen_and_then_stays_fresh(table, jonas, party):
    jonas.reload()
    card = jonas.show("scene").locator(f"#card-{party[-1]}")
    card.scroll_into_view_if_needed()
    expect(card.locator(".gauges")).to_be_visible()
    table.edit(party[-1], character_class="Fence")
    expect(card).to_contain_text("Fence")


def test_a_card_that_loads_does_not_push_the_others_away(jonas, party):
    jonas.reload()
    held = []
    jonas.page.route(f"**/characters/{party[0]}/card/", lambda route: held.append(route))
    card = jonas.show("scene").locator(f"#card-{party[0]}")
    card.scroll_into_view_if_needed()
    jonas.until(lambda: held)
    reserved = card.bounding_box()["height"]
    held[0].continue_()
    expect(card.locator(".gauges")).to_be_visible()
    assert card.bounding_box()["height"] == pytest.approx(reserved, abs=8)
