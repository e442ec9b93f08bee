from playwright.sync_api import expect

from tests.browser.audit import Audit
from tests.browser.gestures import (
    button,
    chat_box,
    expect_saved,
    field,
    link,
    prompt,
    steps,
    upload,
)
from tests.party import picture


def journal(person):
    return person.find("#journal")


def open_journal(person):
    person.press(link(person.menu() if person.on_phone else person.find(".wide-links"), "Journal"))
    return journal(person)


def test_a_page_is_written_linked_shown_and_taken_back(table, gm, jonas):
    audit, book = Audit(), open_journal(gm)
    gm.press(button(book, "New page"))
    field(gm.dialog, "title").fill("The map")
    gm.press(button(gm.dialog, "Begin it, hidden"))
    text = field(book, "text")
    text.press_sequentially("It leads to [[ashen")
    expect(gm.find("#suggestions")).to_have_text("The Ashen Lock")
    audit(gm, "editor")
    text.press("Enter")
    expect(text).to_have_value("It leads to [[The Ashen Lock]]")
    field(book, "gm_text").fill("A forgery")
    upload(book, "map.png", picture().getvalue())
    expect_saved(field(book, "gm_text"))
    table.act(table.ysolde, "checks", faces=[1])
    expect(prompt(gm, "cost")).to_be_visible()

    with gm.pressing(1):
        gm.press(button(book, "Show to everybody"))
    expect(jonas.find("#shown")).to_contain_text("It leads to The Ashen Lock")
    assert "A forgery" not in jonas.page.content()
    audit(jonas, "shown page")
    jonas.press(link(jonas.find("#shown"), "The Ashen Lock"))
    jonas.press(link(journal(jonas).locator(".backlinks"), "The map"))
    expect(button(journal(jonas), "Enlarge the picture")).to_be_visible()
    jonas.page.go_back()
    expect(journal(jonas).locator("h2:visible")).to_have_text("The Ashen Lock")
    jonas.page.go_forward()
    expect(button(journal(jonas), "Enlarge the picture")).to_be_visible()

    gm.press(button(book, "Share…"))
    gm.press(button(gm.dialog, "Stop sharing"))
    expect(journal(jonas)).to_contain_text("it is not yours to see")
    jonas.show("log")
    expect(steps(jonas, "page_shown")).to_have_text("A page was shown.")
    audit.expect_nothing()


def test_a_page_that_is_shown_joins_the_list_of_an_open_journal(table, gm, jonas):
    page = table.api("POST", "pages/", title="The map")["id"]
    jonas.open(table.path + "journal/")
    gm.api("POST", f"pages/{page}/show/", everybody=True)
    expect(jonas.find("#journal-page h2")).to_have_text("The map")
    expect(jonas.find("#journal-lines")).to_contain_text("The map")


def test_players_keep_case_notes_and_link_to_them_in_chat(table, jonas, kai):
    jonas.press(button(open_journal(jonas), "New page"))
    field(jonas.dialog, "title").fill("Case notes")
    jonas.press(button(jonas.dialog, "Begin it for everybody"))
    expect(field(journal(jonas), "text")).to_be_visible()

    chat_box(kai).press_sequentially("See [[ca")
    kai.press(kai.find("#suggestions").get_by_text("Case notes"))
    kai.page.keyboard.press("Enter")
    kai.press(link(steps(kai, "chat"), "Case notes"))
    field(journal(kai), "text").fill("The butler did it")
    expect(field(journal(jonas), "text")).to_have_value("The butler did it")
    kai.press(button(journal(kai), "Close the journal"))
    expect(chat_box(kai)).to_be_visible()


def test_unsaved_words_stay_when_their_page_is_taken_back(table, jonas, kai):
    page = kai.api("POST", table.path[1:] + "pages/", title="Case notes")["id"]
    text = field(jonas.open(f"/pages/{page}/").find("#journal-page"), "text")
    text.focus()
    kai.api("POST", f"pages/{page}/share/", everybody=False)
    expect(jonas.find("#journal-lines")).not_to_contain_text("Case notes")
    text.fill("The butler did it")
    expect(text).to_have_attribute("data-js-state", "refused")
    with jonas.page.expect_response(f"**/pages/{page}/part/*"):
        text.blur()
    jonas.page.wait_for_timeout(300)
    expect(text).to_have_value("The butler did it", timeout=1000)


def test_the_villain_enters_the_scene_from_his_page_in_one_click(table, gm):
    gm.api("POST", f"npcs/{table.captain}/place/", place="away")
    book = open_journal(gm)
    field(book, "q").fill("voss")
    expect(book.locator("#journal-lines li")).to_have_count(1)
    gm.press(link(book, "Captain Aurel Voss"))
    with gm.pressing(1):
        gm.press(button(book.locator("#journal-page"), "Into the scene"))
    expect(link(gm.find("#in-scene"), "The page about Captain Aurel Voss")).to_be_visible()


def test_an_edit_that_arrives_while_its_page_opens_is_shown(table, gm):
    page = table.api("POST", "pages/", title="The map", text="North")["id"]
    book, held = open_journal(gm), []
    gm.page.route(
        f"**/pages/{page}/part/*", lambda route: held.append((route, route.fetch())), times=1
    )
    gm.press(link(book, "The map"))
    gm.until(lambda: held)
    gm.api("PATCH", f"pages/{page}/", text="South")
    table.say("Look again")
    expect(steps(gm, "chat")).to_have_count(1)
    route, response = held[0]
    route.fulfill(response=response)
    expect(book).to_contain_text("South")


def test_a_page_that_is_taken_back_while_it_opens_does_not_stay(table, gm, jonas):
    page, held = table.api("POST", "pages/", title="The map", text="North")["id"], []
    jonas.page.route(
        f"**/pages/{page}/part/*", lambda route: held.append((route, route.fetch())), times=1
    )
    gm.api("POST", f"pages/{page}/show/", everybody=True)
    jonas.press(link(jonas.find("#shown"), "In the journal"))
    jonas.until(lambda: held)
    gm.api("POST", f"pages/{page}/share/", everybody=False)
    expect(steps(jonas, "page_shown")).to_have_text("A page was shown.")
    route, response = held[0]
    route.fulfill(response=response)
    expect(journal(jonas)).to_contain_text("it is not yours to see")


def test_an_enlarged_picture_closes_when_it_is_taken_back(table, gm, jonas):
    page = table.api("POST", "pages/", title="The map")["id"]
    book = open_journal(gm)
    gm.press(link(book, "The map"))
    upload(book, "map.png", picture().getvalue())
    expect(book.locator(".thumbnail")).to_be_visible()
    for method, path in (("POST", "share/"), ("DELETE", "picture/")):
        gm.api("POST", f"pages/{page}/show/", everybody=True)
        jonas.press(button(jonas.find("#shown"), "Enlarge the picture"))
        gm.api("PATCH", f"pages/{page}/", text=f"Before {path}")
        expect(jonas.find("#shown")).to_contain_text(f"Before {path}")
        expect(jonas.dialog.locator("img")).to_be_visible()
        gm.api(method, f"pages/{page}/{path}")
        expect(jonas.dialog).to_be_hidden()


def test_a_player_writes_around_a_link_that_they_cannot_see(table, gm, jonas):
    case = f"pages/{jonas.api('POST', table.path[1:] + 'pages/', title='Case')['id']}/"
    gm.press(link(open_journal(gm), "Case"))
    jonas.press(link(open_journal(jonas), "Case"))
    gm.page.clock.install()
    text = field(journal(gm), "text")
    text.press_sequentially("Ask [[The traitor Voss")
    gm.page.clock.run_for(5000)
    assert gm.api("GET", case)["text"] == ""
    text.press_sequentially("|the captain]].")
    expect(field(journal(jonas), "text")).to_have_value("Ask the captain.")
    for more in (" Soon.", " Today."):
        field(journal(jonas), "text").press("End")
        field(journal(jonas), "text").press_sequentially(more)
        expect_saved(field(journal(jonas), "text"))
    assert gm.api("GET", case)["text"] == "Ask [[The traitor Voss|the captain]]. Soon. Today."
    assert "traitor" not in jonas.page.content()


def test_a_suggested_title_waits_for_its_words(table, gm):
    table.api("POST", "pages/", title="The traitor Voss")
    poster = f"pages/{table.api('POST', 'pages/', title='Poster', everybody=True)['id']}/"
    gm.press(link(open_journal(gm), "Poster"))
    text = field(journal(gm), "text")
    text.press_sequentially("Ask [[The tr")
    expect(gm.find("#suggestions")).to_have_text("The traitor Voss")
    gm.page.clock.install(time=0)
    gm.page.clock.pause_at(1000)
    for key in ("Enter", "ArrowLeft", "ArrowLeft", "|"):
        text.press(key)
        gm.page.clock.run_for(1000)
    assert gm.api("GET", poster)["text"] == ""
    text.press_sequentially("him")
    gm.page.clock.run_for(1000)
    expect_saved(text)
    assert gm.api("GET", poster)["text"] == "Ask [[The traitor Voss|him]]"
