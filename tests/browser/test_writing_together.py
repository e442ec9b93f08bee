"""Several people in one text, its editor, and the ways back."""

import base64
import os
import random
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import button, editing, expect_closed, expect_saved, field, steps
from tests.browser.network import SLOW_LINE, SlowAnswers
from tests.browser.people import LAPTOP
from tests.party import picture

# With 900, the three write for about three minutes.
TURNS = int(os.environ.get("TURNS", "45"))


def shared_page(table, text):
    page = table.api("POST", "pages/", title="Agreements", text=text)["id"]
    table.gm.api("POST", f"pages/{page}/share/", everybody=True, writable=True)
    return f"pages/{page}/"


def edit(person, page):
    """Gives the field, with the caret at its end."""
    person.open(f"/{page}")
    if not person.find(".page-editor[open]").count():
        person.press(person.find(".page-editor > summary"))
    box = field(person.page, "text")
    box.focus()
    box.press("Control+End")
    return box


def select(box, start, end):
    box.evaluate("(box, range) => box.setSelectionRange(...range)", [start, end])


def selected(box):
    return box.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)")


def change(person, page, old, new):
    text = person.api("GET", page)["text"]
    person.api("PATCH", page, text=text.replace(old, new), base={"text": text})


def test_three_write_one_page_on_a_slow_line_and_offline_and_lose_and_double_nothing(table):
    page, dice = shared_page(table, "Gm\nSlow\nAway\nLast"), random.Random(1)
    slow, away = (table.seat(name, device=LAPTOP) for name in ("Slow", "Away"))
    slow.page.add_init_script(SLOW_LINE)
    boxes = {person: edit(person, page) for person in (table.gm, slow, away)}
    written = Counter(boxes[slow].input_value().split())
    numbers = iter(range(10**6))

    def write(turns):
        for _ in range(turns):
            person, word = dice.choice(list(boxes)), f"w{next(numbers)}x"
            if dice.random() < 0.3:
                person.page.keyboard.press(dice.choice(["Control+End", "Control+Home"]))
                person.page.keyboard.press("End")
                person.page.keyboard.insert_text(f"\n{word}")
            else:
                person.page.keyboard.type(f" {word}", delay=15)
            written[word] += 1
            person.page.wait_for_timeout(dice.choice([0, 0, 50, 400]))

    write(TURNS // 3)
    with away.offline():
        write(TURNS // 3)
    write(TURNS // 3)
    for box in boxes.values():
        expect_saved(box)
    text = table.gm.api("GET", page)["text"]
    assert Counter(text.split()) == written, text
    for box in boxes.values():
        expect(box).to_have_value(text)


def test_a_field_takes_in_others_words_around_its_selection_and_says_who_writes(table):
    page, jonas = shared_page(table, "One\nThe lamp is lit\nThree"), table.seat("Jonas")
    box = edit(jonas, page)
    select(box, 8, 12)
    change(table.gm, page, "One\nThe ", "Zero\nOne\nThe old ")
    change(table.gm, page, "Three", "Three\nFour")
    expect(box).to_have_value("Zero\nOne\nThe old lamp is lit\nThree\nFour")
    expect(jonas.find(".writers")).to_have_text("Marit is writing")
    assert selected(box) == "lamp"
    jonas.page.keyboard.type("torch")
    expect_saved(box)
    assert jonas.api("GET", page)["text"] == "Zero\nOne\nThe old torch is lit\nThree\nFour"


def test_words_arrive_while_ones_own_are_unsaved_and_two_share_no_empty_line(table):
    page, jonas = shared_page(table, "One\n"), table.seat("Jonas")
    box = edit(jonas, page)
    change(table.gm, page, "One\n", "One\nHers")
    expect(box).to_have_value("One\nHers")
    # An open link is not saved.
    jonas.page.keyboard.type("His [[Mi")
    change(table.gm, page, "One", "Zero One")
    expect(box).to_have_value("Zero One\nHis [[Mi\nHers")
    jonas.page.keyboard.type("ll]].")
    expect_saved(box)
    assert jonas.api("GET", page)["text"] == "Zero One\nHis [[Mill]].\nHers"


def test_an_input_methods_unfinished_word_stays(table):
    page, jonas = shared_page(table, "One\nTwo "), table.seat("Jonas")
    box, device = edit(jonas, page), jonas.page.context.new_cdp_session(jonas.page)
    device.send("Input.imeSetComposition", {"text": "もん", "selectionStart": 2, "selectionEnd": 2})
    change(table.gm, page, "One", "Zero One")
    expect(jonas.find(".writers")).to_be_visible()
    device.send("Input.insertText", {"text": "門"})
    expect(box).to_have_value("Zero One\nTwo 門")
    expect_saved(box)
    assert jonas.api("GET", page)["text"] == "Zero One\nTwo 門"


def test_a_save_without_an_answer_counts_once_even_after_a_reload(table):
    page, jonas = shared_page(table, "One"), table.seat("Jonas")
    box, answers = edit(jonas, page), SlowAnswers(jonas, f"**/api/v1/{page}")
    jonas.page.keyboard.insert_text(" foo")
    answers.wait()
    jonas.page.keyboard.press("Backspace")
    jonas.page.keyboard.insert_text("g lifts")
    change(table.gm, page, "One", "Zero\nOne")
    answers.lose()
    answers.end()
    jonas.reload()
    expect(box).to_have_value("Zero\nOne fog lifts")
    expect_saved(box)
    assert jonas.api("GET", page)["text"] == "Zero\nOne fog lifts"


def test_both_are_told_when_they_change_the_same_word(table):
    page, jonas = shared_page(table, "We owe five marks."), table.seat("Jonas", table.ysolde)
    boxes = hers, his = edit(table.gm, page), edit(jonas, page)
    with jonas.offline():
        his.fill("We owe nine marks.")
        hers.fill("We owe six marks.")
        expect_saved(hers)
    for person, box in zip((table.gm, jonas), boxes, strict=True):
        expect(box).to_have_value("We owe six nine marks.")
        expect(person.find(".long-text .clash")).to_contain_text("the same words")
    jonas.open(table.path).show("log")
    expect(steps(jonas, "words_clashed")).to_contain_text("same words as Marit")


def test_two_gms_write_the_prep_on_a_page_without_panels(table):
    gm = table.gm.open(table.path + "sessions/")
    box = field(gm.page, "prep")
    box.fill("- [ ] The bridge")
    expect_saved(box)
    table.api("PATCH", "next-session/", prep="The tower", base={"prep": ""})
    expect(box).to_have_value("- [ ] The bridge\nThe tower")
    gm.press(gm.find(".editor > summary"))
    gm.page.get_by_role("checkbox", name="The bridge").check()
    gm.until(lambda: table.api("GET", "next-session/")["prep"] == "- [x] The bridge\nThe tower")


def test_a_wiped_page_is_back_in_three_taps(table):
    page, jonas = shared_page(table, "No spiders, and no heights."), table.seat("Jonas")
    box = edit(jonas, page)
    box.press("Control+a")
    box.press("x")
    expect_saved(box)
    jonas.reload()
    with jonas.pressing(3):
        jonas.press(jonas.find(".page-editor > summary"))
        jonas.press(button(jonas.page, "History"))
        expect(jonas.dialog.locator("del")).to_contain_text("No spiders")
        jonas.press(button(jonas.dialog, "Restore"))
    expect_closed(jonas)
    expect(box).to_have_value("No spiders, and no heights.")


def test_buttons_write_the_markdown(table):
    page, jonas = shared_page(table, "Jobs\nPay Piet\nRow home"), table.seat("Jonas")
    box = edit(jonas, page)
    for start, end, *names in (
        (9, 14, "Link to a page"),
        (5, 9, "Bold", "Italic", "Bold"),
        (6, 24, "List", "Checklist"),
        (0, 0, "Heading"),
    ):
        select(box, start, end)
        for name in names:
            jonas.press(button(jonas.page, name))
    expect(box).to_have_value("## Jobs\n- [ ] *Pay* [[Piet]]\n- [ ] Row home")
    jonas.press(jonas.find(".page-editor > summary"))
    jonas.page.get_by_role("checkbox", name="Row home").tap()
    jonas.until(lambda: jonas.api("GET", page)["text"].endswith("]]\n- [x] Row home"))


CARRY = """(box, [name, content]) => {
  const data = new DataTransfer();
  data.items.add(new File([Uint8Array.from(atob(content), (c) => c.charCodeAt(0))], "a.png", { type: "image/png" }));
  const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
  box.dispatchEvent(name === "paste" ? new ClipboardEvent(name, options) : new DragEvent(name, options));
}"""  # noqa: E501


def test_a_picture_is_chosen_pasted_or_dropped_into_its_place(table):
    page, gm, image = shared_page(table, "Above\nBelow"), table.gm, picture().getvalue()
    box = edit(gm, page)
    select(box, 5, 5)
    with gm.page.expect_file_chooser() as chooser:
        gm.press(button(gm.page, "Insert a picture").first)
    chooser.value.set_files({"name": "a.png", "mimeType": "image/png", "buffer": image})
    gm.until(lambda: "webp" in box.input_value())
    box.evaluate(CARRY, ["paste", base64.b64encode(image).decode()])
    gm.until(lambda: box.input_value().count("webp") == 2)
    box.evaluate(CARRY, ["drop", base64.b64encode(b"No picture").decode()])
    expect(gm.find(".upload-problem")).to_contain_text("cannot be read")
    field(gm.page, "gm_text").evaluate(CARRY, ["drop", base64.b64encode(image).decode()])
    expect_saved(field(gm.page, "gm_text"))
    expect_saved(box)
    jonas = table.seat("Jonas").open(f"/{page}")
    expect(jonas.find("#page-read img")).to_have_count(2)
    jonas.until(lambda: jonas.find("#page-read img").first.evaluate("img => img.naturalWidth"))
    expect(jonas.find("#page-read p")).to_have_text(["Above", "Below"])


def test_a_removed_line_comes_back_from_its_notice_or_from_the_list(jonas):
    details = editing(jonas, "equipment")
    knife = button(details, "Remove Wick knife")
    jonas.press(knife)
    expect(knife).to_have_count(0)
    expect(jonas.find("#toast")).to_contain_text("Removed: Wick knife")
    jonas.press(button(jonas.find("#toast"), "Undo"))
    jonas.press(knife)
    expect(knife).to_have_count(0)
    jonas.press(button(jonas.menu(), "Deleted things"))
    jonas.press(button(jonas.dialog, "Restore"))
    expect(jonas.dialog).to_contain_text("Whatever you delete")
    expect(knife).to_have_count(1)


@pytest.mark.parametrize(
    "begun",
    ["[[The traitor Voss|the cap", "[[The traitor Voss|]]", f"[[The traitor Voss|{'a' * 301}]]"],
    ids=len,
)
def test_half_a_link_reaches_no_player_and_is_kept_for_its_writer(table, begun):
    page, gm, jonas = shared_page(table, "Ask"), table.gm, table.seat("Jonas")
    box = edit(gm, page)
    gm.page.keyboard.insert_text(f" {begun}")
    field(gm.page, "gm_text").focus()
    expect(gm.find(".long-text .problem")).to_contain_text("title: [[The traitor Voss|")
    box = edit(gm, page)
    expect(box).to_have_value(f"Ask {begun}")
    gm.page.keyboard.type("\nLater")
    expect(box).to_have_attribute("data-js-state", "refused")
    assert jonas.api("GET", page)["text"] == "Ask"
    box.fill("Ask [[The traitor Voss|the captain]]\nLater")
    expect_saved(box)
    assert jonas.api("GET", page)["text"] == "Ask the captain\nLater"


def test_the_title_of_a_link_waits_while_its_writer_is_in_another_tab(table):
    text = "Ask [[The traitor|him]]"
    page, gm = shared_page(table, text), table.gm
    box = edit(gm, page)
    gm.page.keyboard.insert_text(" [[The traitor")
    gm.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(box).to_have_attribute("data-js-state", "refused")
    assert gm.api("GET", page)["text"] == text
    field(gm.page, "gm_text").fill("[[Nobody|reads this")
    for each in (box, field(gm.page, "gm_text")):
        each.blur()
        expect_saved(each)
    assert gm.api("GET", page)["text"] == f"{text} [[The traitor"
