"""A player's week: the home, what is unread, play by post, and the pause."""

from playwright.sync_api import expect

from tests.browser.audit import Audit
from tests.browser.gestures import button, chat_box, enter, expect_saved, link, problem, roll, steps
from tests.browser.network import SlowAnswers
from tests.browser.people import LAPTOP, PHONE, TABLET


def play(table, name, npc=None, summary=""):
    session = f"sessions/{table.api('POST', 'sessions/', name=name)['id']}/"
    if npc:
        table.reveal(npc)
    table.gm.api("POST", session + "end/")
    table.gm.api("PATCH", session, summary=summary)
    return session


def unread(person, table):
    return person.api("GET", f"{table.path[1:]}unread/")


def test_a_player_misses_two_sessions_reads_up_writes_a_scene_and_answers_a_check(table):
    audit = Audit()
    jonas = table.seat("Jonas", table.ysolde, timezone_id="America/New_York")
    gm = table.crowd.person(LAPTOP, table.gm.http.cookies, timezone_id="Europe/Berlin")
    play(table, "The heist", table.collector, "We broke in.\n\nWe got *out*.")
    chase = play(table, "The chase", table.captain)
    table.say("/w Jonas The captain is your brother.")
    gm.open(table.path + "sessions/")
    date = gm.find("#next-date input")
    date.fill("2999-03-05T19:30")
    expect_saved(date)
    gm.reload()
    expect(date).to_have_value("2999-03-05T19:30")

    jonas.open(table.path)
    home = jonas.find("#home")
    expect(jonas.find("#roll")).to_be_hidden()
    expect(home.locator(".hearth time")).to_contain_text("5 March at 13:30")
    assert "5\u00a0March" in home.locator(".hearth time").text_content()
    expect(home.locator(".missed h3")).to_have_text(["The heist", "The chase"])
    expect(home.locator(".summary p")).to_have_text(["We broke in.", "We got out."])
    audit(jonas, "home")
    jonas.follow(link(home, "Read all of The heist"))
    expect(jonas.find("#news .count")).to_have_text("1")
    jonas.open(table.path)
    expect(home).to_contain_text("The captain is your brother.")
    jonas.press(button(home, "I have caught up"))
    expect(home.locator(".missed")).to_have_count(0)
    expect(home.locator(".last-time h3")).to_have_text("The chase")
    table.gm.api("PATCH", chase, summary="Written on Sunday.")
    jonas.reload()
    expect(home.locator(".missed .summary")).to_have_text("Written on Sunday.")
    jonas.press(button(home, "Mark as read"))
    expect(jonas.find("#news")).to_be_hidden()

    gm.open(table.path)
    gm.find("#speakers").select_option(label="Debt collector")
    chat_box(gm).press_sequentially("You owe me.")
    chat_box(gm).press("Shift+Enter")
    chat_box(gm).press_sequentially("**Tonight.**\n")
    expect(home.locator(".unread-posts strong")).to_have_text("Tonight.")
    box = chat_box(jonas)
    jonas.find("#speakers").select_option(label="Ysolde Marrow")
    box.press_sequentially("/me backs of.")
    jonas.press(button(jonas.page, "New line"))
    box.press_sequentially("\nNot tonight.")
    jonas.reload()
    expect(box).to_have_value("/me backs of.\n\nNot tonight.")
    audit(jonas, "a long post")
    jonas.press(button(jonas.find("#chat"), "Send"))
    post = steps(gm, "chat").first
    expect(post.locator(".prose p")).to_have_text(["Ysolde Marrow backs of.", "Not tonight."])
    expect(box).to_have_attribute("placeholder", "As Ysolde Marrow")
    jonas.press(steps(jonas, "chat").first.locator("p").first)
    jonas.press(button(jonas.find("#log > li").first, "Edit"))
    jonas.dialog.locator("textarea").fill("backs off.")
    audit(jonas, "mending", "#dialog")
    jonas.press(button(jonas.dialog, "Save the post"))
    expect(post.locator(".prose")).to_have_text("Ysolde Marrow backs off.")
    expect(post.locator(".tag")).to_have_text("edited")

    jonas.open("/")
    table.api("POST", "roll-requests/", characters=[table.ysolde], note="Over the wall")
    jonas.open(table.path)
    expect(home.locator(".prompt")).to_contain_text("Over the wall")
    jonas.press(button(home, "Answer"))
    roll(jonas, "9")
    gm.open(f"/{chase}")
    told = gm.find(".story .written")
    expect(told).to_contain_text(["After the session", "You owe me.", "backs off.", "Success"])
    audit.expect_nothing()


def test_the_home_gives_way_to_a_session_and_comes_back_after_it(table):
    players = [
        table.seat(name, character, device)
        for name, character, device in (
            ("Jonas", table.ysolde, PHONE),
            ("Kai", table.corvin, LAPTOP),
            ("Lea", table.odile, TABLET),
        )
    ]
    play(table, "The heist")
    for player in players:
        expect(player.open(table.path).find("#home")).to_be_visible()
        player.show("play")
        expect(player.find("#roll")).to_be_visible()
        player.show("home")
        expect(player.find("#roll")).to_be_hidden()
    session = table.api("POST", "sessions/", name="The chase")["id"]
    table.reveal(table.captain)
    for player in players:
        expect(player.find("#roll")).to_be_visible()
        expect(player.find("[data-tab=home]")).to_be_hidden()
        expect(player.find("#opponents")).to_contain_text("Captain")
    table.gm.api("POST", f"sessions/{session}/end/")
    for player in players:
        expect(player.find("[data-tab=home]")).to_be_visible()
        expect(player.find("#home .last-time")).to_contain_text("Captain")
        expect(player.find("#roll")).to_be_visible()
        player.reload()
        expect(player.find("#home .last-time")).to_be_visible()
        expect(player.find(".missed")).to_have_count(0)


def test_a_page_that_sleeps_through_a_session_has_missed_it(table):
    jonas = table.seat("Jonas", table.ysolde)
    with jonas.page.expect_response("**/api/v1/**/missed/"):
        jonas.open(table.path)
    with jonas.offline():
        play(table, "The heist", table.captain)
        jonas.page.clock.set_fixed_time(jonas.page.evaluate("Date.now()") / 1000 + 86_400)
    expect(jonas.find("#home .missed h3")).to_have_text("The heist")
    expect(jonas.find("#home .missed")).to_be_visible()


def test_a_whisper_stays_unread_through_reloads_until_it_has_been_on_the_screen(table, jonas):
    whisper = table.say("/w Jonas Run.")["seq"]
    for number in range(25):
        table.say(f"Line {number}")
    table.api("POST", "pages/", title="The letter", everybody=True)
    expect(jonas.find("#news .count")).to_have_text("27")
    jonas.reload()
    expect(jonas.find(".tabs [data-tab=log] .count")).to_have_text("26")
    jonas.show("log")
    expect(jonas.find("#news .count")).to_have_text("2")
    assert unread(jonas, table) == {"whispers": [whisper], "posts": [], "pages": 1}
    jonas.open(table.path + "rules/")
    expect(jonas.page).to_have_title("(1)\u00a0Rules · The Lanterns · Zwielicht")
    jonas.press(jonas.find("#news"))
    expect(jonas.dialog).to_contain_text("Run.")
    jonas.follow(link(jonas.dialog, "The letter"))
    expect(jonas.find("#news .count")).to_have_text("1")
    jonas.open(table.path).show("log")
    jonas.find(f"#entry-{whisper}").scroll_into_view_if_needed()
    expect(jonas.find("#news")).to_be_hidden()


def test_a_gm_counts_a_whisper_on_any_screen_and_reads_it_there(table, jonas):
    gm = table.gm.open(table.path + "settings/")
    enter(chat_box(jonas), "/w gm I pocket the key.")
    expect(gm.find("#news .count")).to_have_text("1")
    gm.press(gm.find("#news"))
    expect(gm.dialog).to_contain_text("Jonas whispers to the GM: I pocket the key.")
    gm.press(button(gm.dialog, "Mark as read"))
    expect(gm.dialog).to_contain_text("You have read every whisper")
    expect(gm.find("#news .count")).to_be_empty()


def test_a_post_for_somebody_who_has_left_is_not_sent_under_another_name(table, gm):
    table.reveal(table.captain)
    gm.find("#speakers").select_option(f"npc:{table.captain}")
    chat_box(gm).fill("Arrest them!")
    table.gm.api("POST", f"npcs/{table.captain}/place/", place="hidden")
    expect(gm.find(f"#speakers [value='npc:{table.captain}']")).to_have_count(0)
    chat_box(gm).press("Enter")
    expect(problem(gm.find("#chat"))).to_contain_text("somebody in the scene")
    expect(chat_box(gm)).to_have_value("Arrest them!")


def test_one_tap_pauses_every_screen(table, gm, jonas, kai):
    audit = Audit()
    screen = table.crowd.person().open(f"/table/{table.api('POST', 'table-screen/')['code']}/")
    kai.open(table.path + "rules/")
    with jonas.pressing(1):
        jonas.press(button(jonas.page, "Pause the game"))
    for person in (gm, jonas, kai, screen):
        expect(person.find("#pause")).to_contain_text("The game is paused.")
    audit(jonas, "paused")
    expect(gm.find("#log > li").first).not_to_contain_text("Jonas")
    gm.press(button(gm.page, "Play on"))
    for person in (gm, jonas, kai, screen):
        expect(person.find("#pause .banner")).to_have_count(0)
    audit.expect_nothing()


def test_posts_that_the_log_has_not_loaded_stay_unread(table):
    kai = table.seat("Kai", table.corvin, LAPTOP)
    for number in range(40):
        table.say(f"Line {number}")
    expect(kai.open(table.path).find("#news .count")).to_have_text("10")
    kai.press(button(kai.page, "Older entries"))
    expect(kai.find("#news .count")).to_be_empty()


def test_catching_up_late_brings_up_nothing_that_was_watched_meanwhile(table):
    jonas = table.seat("Jonas", table.ysolde)
    play(table, "The heist", table.collector)
    table.api("POST", "sessions/")
    expect(jonas.open(table.path).find("#missed h3")).to_have_text("The heist")
    table.reveal(table.captain)
    expect(jonas.find("#builder")).to_contain_text("Captain")
    jonas.press(button(jonas.page, "I have caught up"))
    expect(jonas.find(".missed")).to_have_count(0)


def test_the_speaker_stays_while_lines_wait_for_a_slow_server(table, gm):
    gm.find("#speakers").select_option(label="Tam Brasse")
    answers = SlowAnswers(gm, "**/chat/")
    chat_box(gm).press_sequentially("Halt!\nDrop it!\n")
    expect(gm.find("#speakers")).to_be_disabled()
    answers.wait()
    answers.end()
    expect(steps(gm, "chat")).to_have_text(["Tam Brasse: Drop it!", "Tam Brasse: Halt!"])
    expect(gm.find("#speakers")).to_be_enabled()


def test_half_a_date_is_refused_aloud(table):
    gm = table.gm.open(table.path + "sessions/")
    date = gm.find("#next-date input")
    date.press_sequentially("0305")
    date.blur()
    expect(problem(gm.find("#next-date"))).to_contain_text("whole date")
    date.fill("2999-03-05T19:30")
    expect_saved(date)


def test_whoever_watched_a_session_end_was_not_away(table):
    session = f"sessions/{table.api('POST', 'sessions/')['id']}/"
    jonas = table.seat("Jonas", table.ysolde)
    with jonas.page.expect_response("**/missed/"):
        jonas.open(table.path)
    table.reveal(table.captain)
    table.gm.api("PATCH", session, summary="We got out.")
    with jonas.page.expect_response("**/missed/"):
        table.gm.api("POST", session + "end/")
    jonas.open(table.path)
    expect(jonas.find("#missed-title")).to_have_text("Summary")
    expect(jonas.find("#home .missed")).to_contain_text("We got out.")
    expect(jonas.find("#home .missed .story")).to_have_count(0)


def test_half_a_date_stops_the_end_of_the_session_until_it_is_mended_or_dropped(table, gm):
    table.api("POST", "sessions/")
    gm.press(gm.find("#session-end"))
    gm.dialog.locator("[type=datetime-local]").press_sequentially("05032999")
    for _press in range(2):
        gm.press(button(gm.find("#ending"), "End the session"))
        expect(problem(gm.dialog)).to_contain_text("Give a whole date")
    gm.page.keyboard.press("Escape")
    expect(gm.find("#save-status")).to_have_text("")
    assert not table.events("session_ended")
