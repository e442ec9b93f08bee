"""The sheet on the train: what a player's browser keeps, and when that goes."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import Audit
from tests.browser.gestures import button, link
from tests.browser.people import LAN_HOST

KEPT = """async () => {
  let texts = "";
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const key of await cache.keys()) texts += await (await cache.match(key))?.text();
  }
  return texts;
}"""


def kept(person):
    return person.page.evaluate(KEPT)


def share(table, title, text):
    return table.api("POST", "pages/", title=title, text=text, everybody=True, gm_text="Secret")[
        "id"
    ]


def with_a_copy(table, **options):
    jonas = table.seat("Jonas", table.ysolde, service_workers="allow", **options).open(table.path)
    jonas.until(lambda: '"version":' in kept(jonas))
    return jonas


def test_the_home_the_sheet_and_the_pages_open_without_the_server(fragile_table):
    table, audit = fragile_table, Audit()
    share(table, "The letter", "Come to [[The mill]] at dusk.")
    share(table, "The mill", "It *creaks*.")
    session = f"sessions/{table.api('POST', 'sessions/')['id']}/"
    table.gm.api("POST", session + "end/")
    table.gm.api("PATCH", session, summary="We fled.")
    jonas = with_a_copy(table)
    table.crowd.server.stop()

    jonas.reload()
    expect(jonas.find(".age")).to_contain_text("1 minute ago")
    expect(jonas.find("#details")).to_contain_text("Ysolde Marrow")
    expect(jonas.find("script, button, input:enabled, textarea")).to_have_count(0)
    jonas.open("/")
    expect(jonas.find("#home")).to_contain_text("We fled.")
    jonas.follow(link(jonas.page, "Journal"))
    jonas.follow(link(jonas.page, "The letter"))
    jonas.follow(link(jonas.page, "The mill"))
    expect(jonas.find(".prose em")).to_have_text("creaks")
    jonas.open(f"/characters/{table.corvin}/")
    expect(jonas.find("h1")).to_have_text("This needs the server")
    for address in (table.path, f"/characters/{table.ysolde}/", table.path + "journal/"):
        audit(jonas.open(address), f"the copy of {address}")
    audit.expect_nothing()

    table.crowd.server.start()
    jonas.follow(link(jonas.page, "Try again"))
    expect(jonas.find("body[data-live] #journal")).to_be_visible()


def test_what_is_taken_back_goes_at_the_next_contact(table):
    letter, mill = share(table, "The letter", "At dusk."), share(table, "The mill", "It creaks.")
    jonas = with_a_copy(table)
    assert [words in kept(jonas) for words in ("At dusk", "Secret", "<script")] == [
        True,
        False,
        False,
    ]
    table.gm.api("POST", f"pages/{letter}/share/", everybody=False)
    jonas.until(lambda: "At dusk" not in kept(jonas) and "The letter" not in kept(jonas))
    jonas.open("/account/")
    table.gm.api("PATCH", f"pages/{mill}/", text="It is still.")
    jonas.open("/")
    jonas.until(lambda: "It is still." in kept(jonas))
    assert "It creaks." not in kept(jonas)


@pytest.mark.parametrize("end", ["logging out", "a lost seat", "becoming a GM"])
def test_the_copy_goes_with(table, end):
    jonas = with_a_copy(table).open("/account/")
    seat = f"members/{table.api('GET', 'members/')['results'][-1]['id']}/"
    if end == "logging out":
        jonas.follow(button(jonas.page, "Log out"))
    elif end == "a lost seat":
        table.gm.api("DELETE", seat)
        jonas.open(table.path)
    else:
        table.gm.api("POST", seat + "role/", role="gm")
        jonas.open(table.path)
    jonas.until(lambda: jonas.page.evaluate("caches.keys()") == [])


def test_a_gms_browser_keeps_nothing_even_in_a_players_view(table):
    table.seat("Jonas", table.ysolde)
    seat = table.api("GET", "members/")["results"][-1]["id"]
    gm = table.crowd.person(cookies=table.gm.http.cookies, service_workers="allow")
    gm.open(table.path).open(f"{table.path}?as={seat}")
    assert gm.page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    assert gm.page.evaluate("caches.keys()") == []


def test_over_plain_http_the_sheet_is_taken_along_as_one_file(table, tmp_path):
    jonas = table.seat("Jonas", table.ysolde, service_workers="allow")
    address = jonas.url.replace("127.0.0.1", LAN_HOST).replace("localhost", LAN_HOST)
    cookies = jonas.http.cookies.items()
    jonas.page.context.add_cookies([{"name": n, "value": v, "url": address} for n, v in cookies])
    jonas.open(address + table.path)
    assert jonas.page.evaluate("navigator.serviceWorker") is None
    with jonas.page.expect_download() as download:
        jonas.press(link(jonas.menu(), "Take my sheet along"))
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    jonas.page.context.set_offline(True)
    jonas.open(file.as_uri())
    expect(jonas.find("#details h2").first).to_have_text("Ysolde Marrow")
    assert jonas.page.evaluate("document.fonts.ready.then((all) => all.check('600 1em Grenze'))")


def test_the_copy_can_be_removed_without_the_server(fragile_table):
    jonas = with_a_copy(fragile_table)
    fragile_table.crowd.server.stop()
    jonas.reload()
    jonas.press(jonas.find("footer summary"))
    jonas.follow(link(jonas.page, "Remove the copy"))
    expect(jonas.find("h1")).to_have_text("The copy is removed")
    assert jonas.page.evaluate("caches.keys()") == []


def test_the_copy_goes_from_an_open_page_whose_log_in_has_ended(table):
    jonas = with_a_copy(table)
    jonas.http.post("/logout/", headers={"X-CSRFToken": jonas.http.cookies["csrftoken"]})
    jonas.until(lambda: jonas.page.evaluate("caches.keys()") == [])
