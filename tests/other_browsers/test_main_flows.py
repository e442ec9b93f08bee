"""A player's and a GM's main flows in Firefox and WebKit. The rest of the table uses the API."""

import pytest

from tests.browser.people import PASSWORD, Crowd
from tests.browser.table import Table
from tests.other_browsers.engines import firefox, webkit

ENTER, SHIFT = "\ue007", "\ue008"
NOTE_THE_COPY = """setInterval(async () => {
  if (await caches.match("/copies/styles.css")) document.body.dataset.copied = "";
}, 100)"""


@pytest.fixture(params=[firefox, webkit])
def window(request, tmp_path):
    with request.param(tmp_path) as opened:
        yield opened


@pytest.fixture
def table(make_server):
    with Crowd(None, make_server().start()) as crowd:
        yield Table(crowd, crowd.sign_up("Marit"))


def play_on_a_phone(window, table):
    table.api("POST", "library/starter/")
    window.resize(450, 800)
    window.open(table.gm.url + table.invite)
    window.type("main [name=name]", "Jonas" + ENTER)
    window.see("body[data-live] #choice")
    window.type("main [name=name]", "Änne" + ENTER)
    while "finish" not in window.see(".options .primary, .finish").get_attribute("class"):
        step = window.see("h1").text
        window.press(".options .primary")
        window.miss("h1", step)
    window.press(".finish")
    window.see("body[data-live] #identity", "Änne")
    own = max(sheet["id"] for sheet in table.api("GET", "characters/")["results"])

    window.press("#roll")
    window.see("#last-result .outcome")
    table.api("POST", "roll-requests/", characters=[own], note="Mind the gap")
    window.see("[data-kind=roll_request]", "Mind the gap")
    window.press("#roll")
    window.miss("[data-kind=roll_request]")
    assert len(table.events("check")) == 2

    window.press(".tabs [data-tab=details]")
    window.press("#who-editor > summary")
    window.type("[data-field=background]", " of the")
    table.act(own, "stress", track="mind", amount=2, faces=[10])
    table.say("Meanwhile")
    window.type("[data-field=background]", " docks")
    window.see("[data-field=background][data-js-state=saved]")
    assert table.sheet(own)["background"].endswith("of the docks")

    window.press(".tabs [data-tab=log]")
    window.type("#chat [name=text]", "/w gm I pocket the key" + ENTER)
    window.see("#log [data-kind=whisper]", "I pocket the key")
    page = table.api("POST", "pages/", title="The letter", text="Come at dusk")["id"]
    table.gm.api("POST", f"pages/{page}/show/", everybody=True)
    window.see("#shown", "Come at dusk")


def run_the_evening(window, table):
    window.resize(1366, 860)
    window.open(f"{table.gm.url}/login/?next={table.path}")
    window.type("[name=username]", "Marit")
    window.type("[name=password]", PASSWORD + ENTER)
    window.see("body[data-live] .dashboard")

    table.act(table.odile, "checks", faces=[3])
    table.act(table.tam, "checks", faces=[3])
    cost = f"#prompt-{table.events('check')[-1]['cost']['id']}"
    window.press(f"{cost} [data-opens-cost]")
    window.press(f"{cost} [name=track][value=silver]")
    window.press(f"{cost} [name=amount][value=d8]")
    window.see("#log > :first-child [data-kind=stress]")
    window.press("#log > :first-child [data-kind=stress] [aria-label=Undo]")
    window.see("#log .undone[data-kind=stress]")
    assert table.sheet(table.tam)["stress"]["silver"] == 0

    window.press("#clocks button", "one step on")
    window.see("#clocks", "1/6")

    window.press(".wide-links a", "Journal")
    window.press("#journal button", "New page")
    window.type("#dialog [name=title]", "The map")
    window.press("#dialog button", "Begin it, hidden")
    window.type("#journal textarea[data-field=text]", "It leads to [[ashen")
    window.see("#suggestions", "The Ashen Lock")
    window.type("#journal textarea[data-field=text]", ENTER)
    window.see("#journal textarea[data-field=text][data-js-state=saved]")
    window.press("#journal button", "Show to everybody")

    window.press(".top button", "Search")
    window.type("#search input[type=search]", "leads")
    window.see("#search .hits", "The map")
    assert len(table.events("page_shown")) == 2


def reveal_on_a_board(window, table):
    board = table.api("POST", "pages/", title="The web", kind="board", everybody=True)["id"]
    for x, title in ((0.2, "Boss"), (0.8, "Thug")):
        table.gm.api("POST", f"pages/{board}/pins/", title=title, x=x, y=0.5, hidden=True)
    boss, thug = (pin["thing"] for pin in table.gm.api("GET", f"pages/{board}/board/")["pins"])
    table.api("POST", "relations/", **{"from": boss}, to=thug, label="pays")
    window.open(f"{table.gm.url}/pages/{board}/")
    window.press(".board-label [data-does=reveal]")
    window.miss(".board-card.veiled")
    window.press(".board-card", "Thug")
    window.see("#page-relations", "pays")


def test_a_player_and_then_the_gm_play_an_evening(table, window):
    play_on_a_phone(window, table)
    run_the_evening(window, table)
    reveal_on_a_board(window, table)


def test_a_player_writes_a_post_and_reads_their_sheet_without_the_server(table, window):
    table.gm.api("POST", f"sessions/{table.api('POST', 'sessions/')['id']}/end/")
    table.api("PATCH", "next-session/", starts_at="2999-03-05T19:30+01:00")
    window.resize(450, 800)
    window.open(table.gm.url + table.invite)
    window.type("main [name=name]", "Jonas" + ENTER)
    window.press(f"body[data-live] #prepared-{table.ysolde} button")
    window.see("#home .hearth time", "March")
    window.press(".tabs [data-tab=log]")
    window.type("#chat textarea", f"One line,{SHIFT}{ENTER}{SHIFT}and *another*.{ENTER}")
    window.see("#log .post", "One line,<br>")
    window.run(NOTE_THE_COPY)
    window.see("body[data-copied]")
    table.crowd.server.stop()
    window.open(f"{table.gm.url}/characters/{table.ysolde}/")
    window.see(".copy #details", "Ysolde Marrow")
    window.see(".age time", "ago")
