"""Boards by mouse, by touch and by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import Audit
from tests.browser.gestures import button, centre, choice, field, link, steps, upload
from tests.browser.network import SlowRequests
from tests.browser.people import PHONE
from tests.party import picture


class Board:
    """Shared with everybody. The hidden boss pays a thug, who is known and hunts Ysolde."""

    def __init__(self, table):
        self.table, self.api = table, table.gm.api
        self.id = self.page("The web", kind="board", everybody=True)
        self.path = f"/pages/{self.id}/"
        self.boss, self.thug = self.page("Boss"), self.page("Thug", everybody=True, text="Big.")
        boss, thug = f"page:{self.boss}", f"page:{self.thug}"
        self.pin(boss, 0.2, 0.2, hidden=True)
        self.thugs = self.pin(thug, 0.8, 0.3)
        self.pin(f"character:{table.ysolde}", 0.4, 0.8)
        table.api("POST", "relations/", **{"from": boss}, to=thug, label="pays")

    def page(self, title, **values):
        return self.table.api("POST", "pages/", title=title, **values)["id"]

    def pin(self, thing, x, y, **values):
        return self.api("POST", f"pages/{self.id}/pins/", thing=thing, x=x, y=y, **values)["id"]

    def read(self):
        return self.api("GET", f"pages/{self.id}/board/")

    def place_of(self, title):
        return next((pin["x"], pin["y"]) for pin in self.read()["pins"] if pin["title"] == title)


@pytest.fixture
def board(table):
    return Board(table)


def card(person, title, within="#journal"):
    return person.find(f"{within} .board-card").filter(has_text=title)


def face(person, title, within="#journal"):
    return card(person, title, within).locator(".face")


def drag(person, start, end):
    if not person.has_touch:
        mouse = person.page.mouse
        mouse.move(*start), mouse.down(), mouse.move(*end, steps=6), mouse.up()
        return
    devtools = person.page.context.new_cdp_session(person.page)
    for step in range(7):
        x, y = (a + (b - a) * step / 6 for a, b in zip(start, end, strict=True))
        touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        devtools.send("Input.dispatchTouchEvent", touch)
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def drag_by(person, control, right, down):
    x, y = centre(control)
    drag(person, (x, y), (x + right, y + down))


def test_a_gm_reveals_a_thread_in_one_click_and_takes_it_back(table, board, gm, jonas):
    assert not gm.page.evaluate("'L' in window"), "The library loads only with a board."
    screen = table.crowd.person().open(f"/table/{table.api('POST', 'table-screen/')['code']}/")
    gm.press(link(gm.find(".top"), "Journal").first)
    gm.press(link(gm.find("#journal"), "The web"))
    gm.press(gm.find("#page-show"))
    for watcher in (jonas, screen):
        expect(watcher.find("#shown .board-card")).to_have_count(2)
    with gm.pressing(1):
        gm.press(gm.find(".board-label [data-does=reveal]"))
    for watcher in (jonas, screen):
        expect(card(watcher, "Boss", "#shown")).to_be_visible()
        expect(watcher.find("#shown .board-label")).to_have_text("pays")
    expect(steps(gm, "board_revealed")).to_contain_text("Revealed: Boss – pays → Thug")
    jonas.press(face(jonas, "Boss", "#shown"))
    expect(jonas.find("#page-relations")).to_contain_text("pays")
    gm.press(button(steps(gm, "board_revealed"), "Undo"))
    expect(screen.find("#shown .board-card")).to_have_count(2)
    expect(jonas.find("#journal-page")).not_to_contain_text("pays")
    gm.press(card(gm, "Boss").locator("[data-does=reveal]"))
    expect(screen.find("#shown .board-card")).to_have_count(3)
    gm.press(button(gm.find("#toast"), "Undo"))
    expect(screen.find("#shown .board-card")).to_have_count(2)


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_pinning_moving_and_relating(table, board, by):
    gm = table.gm if by == "mouse" else table.crowd.person(PHONE, cookies=table.gm.http.cookies)
    gm.open(board.path)
    gm.press(button(gm.find(".board-bar"), "Pin"))
    field(gm.dialog, "q").fill("corv")
    expect(gm.dialog.locator("[name=thing]")).to_have_count(1)
    gm.page.keyboard.press("Enter")
    expect(card(gm, "Corvin")).to_contain_class("veiled")
    gm.press(button(gm.find(".board-bar"), "Pin"))
    field(gm.dialog, "q").fill("The <Fence>")
    gm.press(choice(gm.dialog, "kind", "person"))
    expect(card(gm, "The <Fence>")).to_have_attribute("data-kind", "person")

    drag_by(gm, face(gm, "Thug"), -20, 60)
    gm.until(lambda: board.place_of("Thug")[1] > 0.3)
    expect(gm.find("#journal-page h2")).to_have_text("The web")
    gm.press(button(gm.find(".board-tools"), "Move the last pin back"))
    gm.until(lambda: board.place_of("Thug") == (0.8, 0.3))

    gm.press(face(gm, "Ysolde"))
    expect(gm.find("#journal-page h2")).to_have_text("Ysolde Marrow")
    drag(gm, centre(card(gm, "Ysolde").locator("[data-does=relate]")), centre(face(gm, "Thug")))
    field(gm.dialog, "label").fill("robbed")
    gm.page.keyboard.press("Enter")
    expect(gm.find("#page-relations")).to_contain_text("robbed")
    made = board.read()["relations"][-1]
    assert (made["from"], made["to"]) == (f"character:{table.ysolde}", f"page:{board.thug}")
    assert made["hidden"] and board.place_of("Ysolde Marrow") == (0.4, 0.8)


def test_two_players_keep_a_board_together(table, board, jonas, kai):
    board.api("POST", f"pages/{board.id}/share/", writable=True)
    jonas.open(board.path), kai.open(board.path)
    before = centre(face(kai, "Thug"))
    drag_by(jonas, face(jonas, "Thug"), -40, 50)
    kai.until(lambda: centre(face(kai, "Thug"))[1] > before[1] + 30)
    kai.press(face(kai, "Ysolde"))
    kai.press(card(kai, "Ysolde").locator("[data-does=relate]"))
    kai.press(button(kai.dialog, "Thug"))
    field(kai.dialog, "label").fill("knows")
    kai.press(button(kai.dialog, "Add the theory"))
    expect(jonas.find(".board-label.theory")).to_have_text("knows")
    board.api("POST", f"pages/{board.id}/share/")
    expect(kai.find("live-board")).to_have_count(0)
    expect(kai.find("#journal-page h2")).to_have_text("Ysolde Marrow")


def test_a_move_that_is_not_saved_goes_back_and_says_so(table, board):
    gm = table.gm.open(board.path)
    before = centre(face(gm, "Thug"))
    gm.page.route("**/pins/*/", lambda route: route.abort())
    drag_by(gm, face(gm, "Thug"), -80, 80)
    expect(gm.find("#toast .problem")).to_be_visible()
    gm.until(lambda: centre(face(gm, "Thug")) == pytest.approx(before, abs=2))


def test_a_map_pans_and_zooms_with_its_pins_in_place(table, board, jonas):
    jonas.open(board.path)
    headers = {"X-CSRFToken": table.gm.http.cookies["csrftoken"]}
    table.gm.http.post(f"/api/v1{board.path}picture/", files={"file": picture()}, headers=headers)
    drawn = jonas.find(".leaflet-image-layer")

    def place():
        box, (x, y) = drawn.bounding_box(), centre(face(jonas, "Thug"))
        return (x - box["x"]) / box["width"], (y - box["y"]) / box["height"]

    expect(drawn).to_be_visible()
    first = drawn.bounding_box()
    assert place() == pytest.approx((0.8, 0.3), abs=0.02)
    jonas.press(button(jonas.find(".board-tools"), "Zoom in"))
    zoomed = drawn.bounding_box()
    drag(jonas, centre(jonas.find(".board-map")), (100, 300))
    assert zoomed["width"] > first["width"] and drawn.bounding_box()["x"] < zoomed["x"]
    assert place() == pytest.approx((0.8, 0.3), abs=0.02)
    assert board.place_of("Thug") == (0.8, 0.3)


def test_the_list_does_everything_by_keyboard(table, board):
    gm = table.gm.open(board.path)

    def enter(control):
        control.focus()
        gm.page.keyboard.press("Enter")

    enter(button(gm.find(".board-tools"), "As a list"))
    listed = gm.find(".board-list")
    enter(button(listed, "Reveal: Boss pays Thug"))
    expect(button(listed, "Reveal")).to_have_count(0)
    assert listed.evaluate("(list) => list.contains(document.activeElement)")
    enter(button(listed, "More for Thug"))
    enter(gm.dialog.locator("summary"))
    field(gm.dialog, "x").fill("0.5")
    gm.page.keyboard.press("Enter")
    gm.until(lambda: board.place_of("Thug") == (0.5, 0.3))
    enter(button(listed, "More for Thug"))
    enter(button(gm.dialog, "Take off"))
    expect(listed).not_to_contain_text("Thug")
    enter(button(gm.find("#toast"), "Undo"))
    enter(link(listed, "Thug").first)
    expect(gm.find("#journal-page")).to_contain_text("Big.")


def test_a_writer_sees_what_others_do_while_their_own_move_is_under_way(table, board, jonas):
    board.api("POST", f"pages/{board.id}/share/", writable=True)
    jonas.open(board.path)
    held = []
    jonas.page.route("**/pins/*/", lambda route: held.append((route, route.fetch())))
    drag_by(jonas, face(jonas, "Thug"), -20, 30)
    jonas.until(lambda: held)
    moved = board.api("PATCH", f"pins/{board.thugs}/", x=0.4, y=0.5)
    expect(jonas.find("body")).to_have_attribute("data-seq", str(moved["seq"]))
    held[0][0].fulfill(response=held[0][1])
    jonas.until(lambda: abs(centre(face(jonas, "Thug"))[0] - centre(face(jonas, "Ysolde"))[0]) < 2)
    board.pin(f"character:{table.tam}", 0, 0), board.pin(f"character:{table.odile}", 0.01, 0)
    expect(card(jonas, "Tam").locator("bdi")).to_be_in_viewport()


@pytest.mark.parametrize("screen", ["journal", "dashboard"])
def test_a_board_returns_beside_its_page_after_a_reload_and_after_back(table, board, screen):
    gm = table.gm.open(table.path + ("journal/" if screen == "journal" else ""))
    if screen == "dashboard":
        gm.press(link(gm.find(".top"), "Journal").first)
    gm.press(link(gm.find("#journal"), "The web"))
    gm.press(face(gm, "Thug"))
    expect(gm.find("#journal-page h2")).to_have_text("Thug")
    gm.reload()
    expect(card(gm, "Boss")).to_be_visible()
    gm.press(gm.find(".to-contents"))
    expect(gm.find("live-board")).to_have_count(0)
    gm.page.go_back()
    expect(gm.find(".board-pin.chosen")).to_contain_text("Thug")
    gm.press(button(gm.find(".board-bar"), "Close the board"))
    gm.until(lambda: not gm.page.evaluate("history.state.board"))
    gm.page.go_back()
    expect(gm.find("#journal-page h2")).to_have_text("The web")


def test_a_map_is_made_from_nothing_and_zooms_with_two_fingers(table):
    gm = table.crowd.person(PHONE, cookies=table.gm.http.cookies).open(table.path + "journal/")
    gm.press(button(gm.page, "New page"))
    field(gm.dialog, "title").fill("The docks")
    choice(gm.dialog, "kind", "board").check()
    gm.press(button(gm.dialog, "Begin it"))
    expect(gm.find("live-board")).to_contain_text("the board becomes a map")
    gm.press(gm.find(".page-editor > summary"))
    upload(gm.find("#page-picture"), "docks.png", picture().getvalue())
    drawn = gm.find(".leaflet-image-layer")
    drawn.scroll_into_view_if_needed()
    before, (x, y) = drawn.bounding_box()["width"], centre(gm.find(".board-map"))
    devtools = gm.page.context.new_cdp_session(gm.page)
    for reach in (20, 40, 60, 80):
        fingers = [{"x": x + side * reach, "y": y, "id": side + 1} for side in (-1, 1)]
        touch = {"type": "touchMove" if reach > 20 else "touchStart", "touchPoints": fingers}
        devtools.send("Input.dispatchTouchEvent", touch)
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    gm.until(lambda: drawn.bounding_box()["width"] > 1.5 * before)


def test_a_board_and_its_dialogs_are_accessible_on_a_phone(table, board):
    gm, audit = table.crowd.person(PHONE, cookies=table.gm.http.cookies).open(board.path), Audit()
    gm.press(face(gm, "Thug"))
    expect(gm.find("#page-relations")).to_be_visible()
    audit(gm, "board")
    gm.press(button(gm.find(".board-tools"), "As a list"))
    for name in ("Pin", "More for Thug", "More for pays", "Add a relation"):
        gm.press(button(gm.find("#journal"), name).first)
        expect(gm.dialog).to_be_visible()
        audit(gm, name)
        gm.press(button(gm.dialog, "Close"))
    audit(gm, "list")
    audit.expect_nothing()


def test_the_wheel_zooms_and_a_double_click_pins_but_reveals_only_once(table, board):
    gm = table.gm.open(board.path)
    gm.find(".board-label [data-does=reveal]").dblclick()
    expect(gm.find("#toast")).to_contain_text("Revealed.")
    expect(card(gm, "Boss")).not_to_contain_class("veiled")
    expect(gm.find("#toast .problem")).to_have_count(0)
    if gm.dialog.is_visible():
        gm.page.keyboard.press("Escape")
    (left, y), (right, _y) = centre(face(gm, "Boss")), centre(face(gm, "Thug"))
    gm.page.mouse.dblclick((left + right) / 2, y - 60)
    field(gm.dialog, "q").fill("Corvin")
    expect(gm.dialog.locator("[name=thing]")).to_have_count(1)
    gm.press(choice(gm.dialog, "thing", f"character:{table.corvin}"))
    expect(card(gm, "Corvin")).to_be_visible()
    assert board.place_of("Corvin Hale")[0] == pytest.approx(0.5, abs=0.01)
    gm.page.mouse.move(left + 100, y + 200)
    gm.page.mouse.wheel(0, -100)
    gm.until(
        lambda: centre(face(gm, "Thug"))[0] - centre(face(gm, "Boss"))[0] > 1.1 * (right - left)
    )


def test_a_press_counts_that_comes_before_the_boards_script(table, board):
    script = SlowRequests(table.gm, "**/js/boards/board*.js")
    gm = table.gm.open(board.path)
    button(gm.find(".board-tools"), "As a list").click()
    script.deliver()
    expect(button(gm.find(".board-list"), "Reveal: Boss pays Thug")).to_be_visible()


def test_the_first_two_pins_leave_room_for_a_label(table):
    board = table.api("POST", "pages/", title="The web", kind="board")["id"]
    gm = table.gm.open(f"/pages/{board}/")
    for name in ("Corvin", "Odile"):
        gm.press(button(gm.find(".board-bar"), "Pin"))
        field(gm.dialog, "q").fill(name)
        expect(gm.dialog.locator("[name=thing]")).to_have_count(1)
        gm.page.keyboard.press("Enter")
        expect(card(gm, name)).to_be_in_viewport(ratio=1)
    ends = {"from": f"character:{table.corvin}", "to": f"character:{table.odile}"}
    table.api("POST", "relations/", **ends, label="blackmails")
    expect(gm.find(".board-label").get_by_text("blackmails")).to_be_visible()
