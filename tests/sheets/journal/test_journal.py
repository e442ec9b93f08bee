"""Who sees and changes a page, showing it, and its NPC."""

from PIL import Image

from campaigns import limits
from campaigns.actions.editing import version_of
from sheets.models import Npc
from tests.factories import MemberFactory
from tests.party import Person, picture
from tests.pushes import pushed
from tests.sheets.journal.examples import id_of, new_page


def readers(party, page):
    people = (party.gm, party.anna, party.ben)
    found = [p.member.name for p in people if p.send("GET", page).status_code == 200]
    lists = {p.member.name: p.list(party.campaign + "pages/") for p in people}
    assert found == [name for name in lists if id_of(page) in [row["id"] for row in lists[name]]]
    return found


def screen(person, path):
    return person.browser().get(f"/{path}", follow=True).content.decode()


def test_a_gms_page_starts_hidden_and_each_choice_replaces_the_last(party):
    gm, page = party.gm, new_page(party, "Plot")
    assert readers(party, page) == ["Greta"]
    gm.post(page + "share/", members=[party.anna.member.pk])
    gm.post(page + "share/", members=[party.ben.member.pk])
    assert readers(party, page) == ["Greta", "Ben"]
    gm.post(page + "share/", everybody=True)
    assert readers(party, page) == ["Greta", "Anna", "Ben"]
    party.anna.refused(403, page, "PATCH", text="Mine now")
    gm.refused(400, page + "share/", members=[10**6])
    gm.post(page + "share/", everybody=False)
    assert readers(party, page) == ["Greta"]


def test_everybody_adds_to_a_players_page_but_only_its_author_manages_it(party):
    page = new_page(party, "Case notes", party.anna)
    party.ben.patch(page, text="The butler")
    for path, method, body in [
        (page, "PATCH", {"title": "Mine"}),
        (page, "DELETE", {}),
        (page + "share/", "POST", {}),
    ]:
        party.ben.refused(403, path, method, **body)
    party.anna.refused(403, page, "PATCH", gm_text="")
    party.anna.refused(403, party.campaign + "pages/", title="X", gm_text="Y")
    party.anna.post(page + "share/", everybody=False)
    assert readers(party, page) == ["Greta", "Anna"]
    assert "The other players cannot read it. The GM can." in screen(party.anna, page)


def test_a_gm_who_steps_down_no_longer_sees_their_hidden_pages(party):
    page = new_page(party, "Plot")
    party.gm.post(f"members/{party.anna.member.pk}/role/", role="gm")
    party.anna.post(f"members/{party.gm.member.pk}/role/", role="player")
    assert readers(party, page) == ["Anna"]


def test_a_stale_edit_gets_the_other_text(party):
    page = new_page(party, "Case notes", party.anna)
    party.ben.patch(page, text="His")
    refusal = party.anna.refused(409, page, "PATCH", text="Hers", versions={"text": version_of("")})
    assert refusal["current"] == "His"


def test_gm_text_leaves_no_trace_and_an_edit_pushes_little(party):
    page = new_page(party, "Mill", everybody=True)
    assert pushed(party, party.anna, party.gm.patch(page, gm_text="Haunted")) == ""
    edit = party.gm.patch(page, text="x" * limits.NOTES, gm_text="Cursed")
    assert list(party.log(party.anna)[-1]["data"]["versions"]) == ["text"]
    assert "gm_text" not in party.anna.get(page)
    assert 0 < len(pushed(party, party.anna, edit)) < 250


def test_a_deleted_page_comes_back_as_it_was(party):
    page = new_page(party, "Case notes", party.anna)
    party.anna.delete(page)
    deleted = party.campaign + "pages/?deleted=true"
    assert (readers(party, page), party.ben.list(deleted)) == ([], [])
    assert [row["title"] for row in party.anna.list(deleted)] == ["Case notes"]
    party.ben.refused(404, page + "restore/")
    party.anna.post(page + "restore/")
    assert readers(party, page) == ["Greta", "Anna", "Ben"]
    party.anna.refused(409, page + "restore/")


def test_the_limit_counts_for_new_and_for_restored_pages(party, monkeypatch):
    monkeypatch.setattr(limits, "PAGES", 1)
    party.gm.delete(deleted := new_page(party, "One"))
    new_page(party, "Two")
    assert "1 pages" in party.gm.refused(409, party.campaign + "pages/", title="Three")["detail"]
    party.gm.refused(409, deleted + "restore/")


def test_showing_reaches_only_its_readers_and_the_log_forgets_a_page_taken_back(party):
    gm, page = party.gm, new_page(party, "The letter")
    gm.post(party.campaign + "table-screen/")
    table = f"table/{gm.get(party.campaign)['table_code']}/"
    gm.refused(409, page + "show/")
    gm.post(page + "share/", members=[party.anna.member.pk])
    shown = gm.post(page + "show/")
    assert f'data-shown="{id_of(page)}"' in pushed(party, party.anna, shown)
    assert pushed(party, party.ben, shown) == ""
    gm.refused(409, party.event(shown) + "reveal/")
    assert "The letter" not in screen(Person(), table)
    gm.post(page + "show/", everybody=True)
    assert 'id="shown-title">The letter' in screen(Person(), table)
    redrawn = pushed(party, party.ben, gm.post(page + "share/"))
    for html in (redrawn, screen(party.ben, party.campaign), screen(Person(), table)):
        assert ("A page was shown." in html, "The letter" in html) == (True, False)


def test_a_phone_that_wakes_opens_no_shown_page_that_was_taken_back(party):
    gm, letter, mistake = party.gm, new_page(party, "Letter"), new_page(party, "Plot")
    first = gm.post(letter + "show/", everybody=True)
    second = gm.post(mistake + "show/", everybody=True)
    gm.post(mistake + "share/", everybody=False)
    for slept_since in (first, second):
        assert 'data-shown=""' in pushed(party, party.anna, slept_since)
    gm.post(letter + "show/")
    assert f'data-shown="{id_of(letter)}"' in pushed(party, party.anna, first)


def test_a_picture_keeps_its_shape_and_is_asked_for_again(party):
    page = new_page(party, "Map", everybody=True)
    party.gm.post(page + "picture/", file=picture(Image.new("RGB", (4096, 64))))
    address, browser = f"/api/v1/{page}picture/", party.anna.browser()
    known = {"If-None-Match": browser.get(address)["ETag"]}
    assert browser.get(address, headers=known).status_code == 304
    party.gm.post(page + "share/")
    assert browser.get(address, headers=known).status_code == 404


def test_a_villain_is_written_once_and_enters_the_scene_in_one_step(party):
    gm, page = party.gm, new_page(party, "Voss", kind="person")
    npc = f"npcs/{gm.post(page + 'npc/', toughness=10, skill=2)['id']}/"
    gm.refused(409, page + "npc/", toughness=3)
    gm.refused(409, npc + "page/")
    gm.patch(page, title="Captain Voss")
    assert "Voss" not in screen(gm, party.campaign)
    gm.post(npc + "place/", place="scene")
    assert f'href="/{page}"' in screen(gm, party.campaign)
    gm.patch(page, title="The traitor")
    assert party.anna.get(npc)["name"] == "Captain Voss"
    assert f'href="/{page}"' not in screen(party.anna, party.campaign)
    gm.patch(page, title="captain voss")
    assert f'href="/{page}"' in pushed(party, party.anna, gm.post(page + "share/", everybody=True))


def test_an_npc_in_disguise_leads_no_player_to_its_page(party):
    gm, page = party.gm, new_page(party, "Voss", kind="person", everybody=True)
    npc, link = f"npcs/{gm.post(page + 'npc/', toughness=10)['id']}/", f'href="/{page}"'
    gm.patch(npc, name="A hooded figure")
    entrance = pushed(party, party.anna, gm.post(npc + "place/", place="scene"))
    assert ("A hooded figure" in entrance, link in entrance) == (True, False)
    assert link in screen(gm, party.campaign)
    assert party.anna.get(page).get("npc") is None
    assert link in pushed(party, party.anna, gm.patch(npc, name="Voss"))
    gm.patch(npc, name="Hood")
    assert link in pushed(party, party.anna, gm.patch(page, title="Hood"))


def test_npcs_without_a_page_are_found_and_read_in_the_journal(party):
    npc = party.npc("Lurker", hidden=True, gm_notes="Bites")[1]
    assert f'href="/{npc}"' in screen(party.gm, party.campaign + "journal/?q=lurk")
    assert "Bites" in screen(party.gm, npc)
    assert "Lurker" not in screen(party.anna, party.campaign + "journal/?group=npc")
    page = f"pages/{party.gm.post(npc + 'page/')['id']}/"
    assert party.gm.get(page)["npc"] == id_of(npc)


def test_the_dashboard_has_only_what_is_readied_or_pinned(party):
    gm, page = party.gm, new_page(party, "The map")
    ready = party.npc("Ambusher", hidden=True, ready=True)[1]
    small = screen(gm, party.campaign)
    Npc.objects.bulk_create(
        Npc(campaign=party.row, name=f"Extra {number}", max_toughness=3) for number in range(200)
    )
    assert len(screen(gm, party.campaign)) == len(small)
    assert ("Ambusher" in small, "The map" in small) == (True, False)
    for npc in (f"npcs/{Npc.objects.last().pk}/", ready):
        push = pushed(party, gm, gm.patch(npc, name="Renamed"))
        assert (len(push) < 5_000, "Renamed" in push) == (True, npc == ready)
    assert "The map" in pushed(party, gm, gm.post(page + "pin/"))


def test_a_page_is_not_shown_to_players_who_have_left(party):
    clue, diary = new_page(party, "Clue"), new_page(party, "Diary", party.ben, everybody=False)
    party.gm.post(clue + "share/", members=[party.ben.member.pk])
    party.gm.delete(f"members/{party.ben.member.pk}/")
    for page in (clue, diary):
        party.gm.refused(409, page + "show/")
        assert "page-show-chosen" not in screen(party.gm, page)


def test_a_page_that_two_gms_show_together_is_shown_once(party):
    other_gm, page = Person(MemberFactory(campaign=party.row, gm=True)), new_page(party, "Map")
    show = {"everybody": True, "since": party.log(party.gm)[-1]["seq"]}
    shown = party.gm.post(page + "show/", **show)
    assert other_gm.refused(409, page + "show/", **show)["done_in"] == shown["seq"]
    assert other_gm.post(page + "show/", since=shown["seq"])["kind"] == "page_shown"
