"""The whole story on screen and on paper."""

from playwright.sync_api import expect


def test_a_gm_writes_the_epilogue_in_place_and_prints_it_only_once_it_is_published(table):
    gm = table.gm.open(table.path + "sessions/")
    gm.follow(gm.page.get_by_role("link", name="The whole story"))
    gm.find("#epilogue textarea").fill("The bell **never** rang again.")
    gm.page.emulate_media(media="print")
    expect(gm.find("#epilogue")).to_be_hidden()
    gm.page.emulate_media(media="screen")
    gm.follow(gm.page.get_by_role("button", name="Publish the epilogue"))
    gm.page.emulate_media(media="print")
    expect(gm.find("#epilogue strong")).to_be_visible()
    expect(gm.page.get_by_role("button")).to_have_count(0)
    jonas = table.seat("Jonas", table.ysolde).open(table.path + "story/")
    expect(jonas.find("#epilogue .prose")).to_have_text("The bell never rang again.")
    assert jonas.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_second_gms_page_follows_the_epilogue(table):
    table.api("PATCH", "epilogue/", epilogue="Dusk")
    gm = table.gm.open(table.path + "story/")
    table.api("PATCH", "epilogue/", epilogue="Dawn")
    expect(gm.find("#epilogue .prose")).to_have_text("Dawn")
