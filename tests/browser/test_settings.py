from playwright.sync_api import expect

from tests.browser.gestures import button, editing, enter, expect_saved, field, link, roll, steps


def test_a_rule_setting_reaches_the_sheets_at_once(table, jonas):
    gm = table.gm.open(f"{table.path}settings/")
    field(gm.page, "settings.base_toughness").fill("3")
    expect(jonas.find("#toughness")).to_contain_text("6/6")
    field(gm.page, "settings.toughness").uncheck()
    expect(jonas.find("#toughness")).to_have_count(0)
    expect(field(gm.page, "settings.base_toughness")).to_have_count(0)
    field(gm.page, "settings.toughness").check()
    expect(jonas.find("#toughness")).to_contain_text("6/6")

    table.act(table.ysolde, "stress", track="mind", amount=4, faces=[10])
    expect(jonas.find("#stress")).to_contain_text("40%")
    field(gm.page, "settings.fallout_on").select_option("below")
    expect_saved(field(gm.page, "settings.fallout_on"))
    expect(jonas.find("#stress")).to_contain_text("30%")


def test_skills_and_domains_are_added_renamed_and_removed(table, jonas):
    gm = table.gm.open(f"{table.path}settings/")
    enter(field(gm.find("#add-skill"), "name"), "Sail")
    gm.find("#skills [value=Sneak]").fill("Creep")
    gm.press(button(gm.page, "Remove Crime"))
    builder = jonas.find("#builder")
    expect(builder.get_by_label("Creep")).to_be_visible()
    expect(builder.get_by_label("Crime")).to_have_count(0)

    sail = button(editing(jonas, "traits"), "Sail")
    jonas.press(sail)
    expect(sail).to_have_attribute("aria-pressed", "true")
    jonas.show("play")
    roll(jonas, "8 1", "Sail")
    expect(steps(jonas, "check")).to_contain_text("1 + Sail")


def test_a_campaign_is_deleted_once_its_name_is_typed_and_restored(table, jonas):
    gm = table.gm.open(f"{table.path}settings/")
    gm.press(button(gm.page, "Delete the campaign"))
    enter(field(gm.dialog, "name"), "Lanterns")
    expect(field(gm.dialog, "name")).to_have_attribute("aria-invalid", "true")
    field(gm.dialog, "name").fill("The Lanterns")
    with jonas.moving_on():
        gm.follow(button(gm.dialog, "Delete the campaign"))
    expect(gm.page.get_by_role("heading", level=1)).to_have_text("My campaigns")
    expect(gm.find(f"a[href='{table.path}']")).to_have_count(0)
    expect(link(jonas.page, "To the front page")).to_be_visible()
    gm.follow(button(gm.find("#deleted li").first, "Restore"))
    expect(jonas.open(table.path).find("#roll")).to_be_visible()
