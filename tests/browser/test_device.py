import pytest
from playwright.sync_api import expect

from tests.browser.gestures import button
from tests.browser.people import LAPTOP

FIREFOX = "Mozilla/5.0 (Android 14; Mobile; rv:140.0) Gecko/140.0 Firefox/140.0"


@pytest.mark.parametrize(
    ("device", "vibrates"),
    [({}, True), ({"user_agent": FIREFOX}, False), ({"device": LAPTOP}, False)],
)
def test_vibration_is_offered_only_where_it_happens(table, device, vibrates):
    player = table.seat("Jonas", table.ysolde, **device).open(table.path)
    assert player.page.evaluate("'vibrate' in navigator")
    player.press(button(player.menu(), "Sound and notifications"))
    expect(player.dialog.get_by_label("Vibrate")).to_be_enabled(enabled=vibrates)
    expect(player.dialog.get_by_text("cannot vibrate")).to_be_visible(visible=not vibrates)
