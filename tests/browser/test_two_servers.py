from playwright.sync_api import expect

from tests.browser.gestures import steps
from tests.browser.people import Crowd
from tests.browser.table import Table


def test_a_roll_sent_to_one_server_reaches_a_browser_on_the_other(
    chromium, make_server, postgres, redis
):
    shared = {
        "DATABASE_URL": postgres.new_database(),
        "REDIS_URL": redis.url,
        "ZWIELICHT_SECRET_KEY": "the same on both servers",
    }
    one, other = make_server(**shared).start(), make_server(**shared).start()
    with Crowd(chromium, one) as here, Crowd(chromium, other) as there:
        table = Table(here, here.sign_up("Marit"))
        gm = there.person(cookies=table.gm.http.cookies).open(table.path)
        player = table.seat("Jonas", table.ysolde).open(table.path)

        # Presence is not in the database, so it can only have come through Redis.
        expect(gm.find(f"#card-{table.ysolde} .presence[data-js-online]")).to_be_visible()
        player.press(player.find("#roll"))
        expect(steps(gm, "check")).to_have_count(1)
