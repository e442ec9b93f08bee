"""Characters and campaigns, in and out as files."""

from playwright.sync_api import expect

from tests.browser.gestures import button, link, marks, problem, steps, upload


def download(person, control):
    with person.page.expect_download() as started:
        person.press(control)
    return started.value.suggested_filename, started.value.path().read_bytes()


def test_an_exported_character_is_imported_after_a_preview(table, gm):
    table.act(table.corvin, "stress", track="mind", amount=3, faces=[1])
    gm.press(gm.find(f"#card-{table.corvin}-more"))
    file = download(gm, link(gm.dialog, "Export"))
    corvins = gm.find("#party article").filter(has_text="Corvin Hale")

    jonas = table.seat("Jonas").open(table.path)
    jonas.press(button(jonas.page, "Import a file"))
    upload(jonas.dialog, "broken.json", b'{"name": ')
    expect(problem(jonas.dialog)).to_be_in_viewport()
    upload(jonas.dialog, *file)
    items = "Borrowed sabre; A padded coat, once splendid; The widow"
    expect(jonas.find("#import-preview")).to_contain_text(items)
    expect(jonas.find("#import-preview")).to_contain_text("not yet named")
    expect(problem(jonas.dialog)).to_have_count(0)
    expect(corvins).to_have_count(1)

    jonas.follow(jonas.find("#import-preview button"))
    expect(jonas.find("#builder").get_by_label("Fight")).to_be_visible()
    expect(corvins).to_have_count(2)


def test_an_exported_campaign_is_imported_with_its_sheets_and_log(table):
    table.act(table.odile, "stress", track="silver", amount=3, faces=[9])
    gm = table.gm.open(f"{table.path}settings/")
    file = download(gm, link(gm.page, "Export the campaign"))

    gm.follow(link(gm.menu(), "My campaigns"))
    upload(gm.page, "other.json", b"[]")
    gm.press(button(gm.page, "Import"))
    expect(problem(gm.page)).to_be_in_viewport()
    upload(gm.page, *file)
    gm.follow(button(gm.page, "Import"))
    assert not gm.page.url.endswith(table.path)
    odile = gm.find("#party article").filter(has_text="Odile")
    expect(marks(odile, "silver")).to_have_text("3")
    gm.press(button(steps(gm, "stress"), "Undo"))
    expect(marks(odile, "silver")).to_have_text("0")
