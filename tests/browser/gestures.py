"""Finding things on a page as a person would, and the moves that many tests share."""

import re

from playwright.sync_api import expect


def button(place, name):
    """By the start of its name."""
    return place.get_by_role("button", name=re.compile(rf"^\s*{re.escape(name)}", re.I))


def link(place, name):
    return place.get_by_role("link", name=name)


def field(place, name):
    return place.locator(f":is([name='{name}'], [data-field='{name}']):not([type=hidden])")


def choice(place, name, value):
    return place.locator(f"[name='{name}'][value='{value}']:not([type=hidden])")


def move_line(preview, words, place):
    preview.locator(".source-line", has_text=words).locator("select").select_option(place)


def problem(place):
    return place.get_by_role("alert")


def prompt(person, kind):
    return person.find(f".waiting [data-kind={kind}]")


def steps(person, kind):
    """Newest entry first."""
    return person.find(f"#log [data-kind={kind}]")


def card(person, character):
    return person.find(f"#card-{character}")


def marks(place, track):
    return place.locator(f"[data-track={track}] b")


def centre(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def unfold(person, control):
    folded = control.locator("xpath=ancestor::details[not(@open)]/summary")
    expect(control).to_be_attached()
    if folded.count():
        person.press(folded)
    return control


def editing(person, part):
    """A part of the sheet, opened as fields."""
    editor = person.show("details").locator(f"#{part}-editor")
    if editor.get_attribute("open") is None:
        person.press(editor.locator("> summary"))
    return person.find(f"#{part}")


def type_dice(person, place, faces):
    unfold(person, field(place, "faces")).fill(faces)


def roll(player, faces, *choices):
    """A check with real dice. Each choice is the label of a chip."""
    builder = player.find("#builder")
    for label in choices:
        builder.get_by_label(label).check()
    type_dice(player, builder, faces)
    player.press(player.find("#roll"))
    expect(field(builder, "faces")).to_have_value("")


def harm(gm, form, track, die, faces):
    """Two clicks, once the dice are typed in."""
    type_dice(gm, form, faces)
    with gm.pressing(2):
        gm.press(choice(form, "track", track))
        gm.press(choice(form, "amount", die))


def enter(box, text):
    box.fill(text)
    box.press("Enter")


def chat_box(person):
    person.show("log")
    return field(person.find("#chat"), "text")


def filter_log(person, name, label):
    person.find("#log-filtering").check()
    field(person.find("#log-filters"), name).select_option(label=label)


def expect_saved(box):
    expect(box).to_have_attribute("data-js-state", "saved")


def expect_closed(person):
    expect(person.dialog).to_be_hidden()


def upload(place, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    field(place, "file").set_input_files(file)
