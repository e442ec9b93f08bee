"""The present scene: what a GM sets, and what each viewer gets of it."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns import limits
from tests.party import Person, picture, state_of_play
from tests.pushes import pushed
from tests.sheets.clocks.examples import new_clock
from tests.sheets.journal.examples import add_picture
from tests.sheets.scenes.examples import page_id
from tests.sheets.transfer.calls import assert_round_trip


def change(party, **values):
    return party.gm.patch(party.campaign + "scene/", **values)


def present(party, person):
    return person.get(party.campaign + "scene/")


def names(party, person, of="people"):
    return [each["name"] for each in present(party, person)[of]]


def screen(party, person, **query):
    return person.browser().get(f"/{party.campaign}", query, follow=True).content.decode()


def table_screen(party):
    party.row.refresh_from_db()
    if not party.row.table_code:
        party.gm.post(party.campaign + "table-screen/")
        party.row.refresh_from_db()
    return Person().browser().get(f"/table/{party.row.table_code}/").content.decode()


def test_a_campaign_that_never_set_one_has_its_opponents_and_clocks_as_the_scene(party):
    party.npc("Guard"), party.npc("Lurker", hidden=True)
    new_clock(party, "The raid", hidden=False), new_clock(party, "The ritual")
    scene = present(party, party.anna)
    assert (scene["name"], scene["page"], scene["people"]) == ("", None, [])
    assert (names(party, party.anna, "npcs"), names(party, party.anna, "clocks")) == (
        ["Guard"],
        ["The raid"],
    )
    assert names(party, party.gm, "clocks") == ["The raid", "The ritual"]


def test_a_name_a_place_and_a_person_are_set_told_and_undone_in_one_go(party):
    inn, host = page_id(party, "The inn", "place", everybody=True), page_id(party, "Host")
    cook = page_id(party, "Cook", everybody=True)
    before = state_of_play()
    changed = change(party, name="Last <orders>", page=inn, enter=[host, cook])
    scene = present(party, party.anna)
    assert (scene["name"], scene["page"], scene["place"]) == ("Last <orders>", inn, "The inn")
    assert (scene["people"], scene["npcs"]) == ([{"id": cook, "name": "Cook"}], [])
    html = pushed(party, party.anna, changed)
    assert 'id="scene"' in html
    assert "Cook</a> enters the scene." in html
    assert ("Last &lt;orders&gt;" in html, "<orders>" in html, "Host" in html) == (
        True,
        False,
        False,
    )
    assert "Cook" not in pushed(party, party.anna, party.undo(changed)).partition("<li")[0]
    assert state_of_play() == before


def test_a_hidden_page_lends_neither_title_nor_picture_until_it_is_shared(party):
    vault = page_id(party, "The vault", "place")
    party.gm.post(f"pages/{vault}/picture/", file=picture())
    before = screen(party, party.anna).partition("<main")[2].partition('id="pane-log"')[0]
    changed = change(party, page=vault, enter=[page_id(party, "The mole")])
    assert pushed(party, party.anna, changed) == ""
    assert 'id="scene"' in before
    assert screen(party, party.gm).count("</svg>Hidden from the players</small>") == 2
    for html in (screen(party, party.anna), table_screen(party)):
        assert not any(word in html for word in ("The vault", "The mole", 'class="picture"'))
    assert present(party, party.anna)["page"] is None

    shared = party.gm.post(f"pages/{vault}/share/", everybody=True)
    assert f"/api/v1/pages/{vault}/picture/?v=" in pushed(party, party.anna, shared)
    assert f"/table/{party.row.table_code}/pictures/{vault}/?v=" in table_screen(party)


def test_a_person_whom_only_one_player_knows_enters_for_that_player_alone(party):
    contact = page_id(party, "Contact")
    party.gm.post(f"pages/{contact}/share/", members=[party.anna.member.pk])
    entered = change(party, enter=[contact])
    assert (names(party, party.anna), names(party, party.ben)) == (["Contact"], [])
    assert f'id="person-{contact}"' in pushed(party, party.anna, entered)
    assert pushed(party, party.ben, entered) == ""
    assert "Contact" in screen(party, party.gm, **{"as": party.anna.member.pk})
    assert "Contact" not in screen(party, party.gm, **{"as": party.ben.member.pk})
    assert "Contact" not in table_screen(party)
    assert "Only some players see this" in screen(party, party.gm)
    party.gm.refused(409, party.event(entered) + "reveal/")
    undone = party.undo(entered)
    assert 'id="scene"' in pushed(party, party.anna, undone)
    assert pushed(party, party.ben, undone) == ""


def test_one_undo_takes_back_a_change_of_public_private_and_hidden_pages(party):
    host, contact = page_id(party, "Host", everybody=True), page_id(party, "Contact")
    party.gm.post(f"pages/{contact}/share/", members=[party.anna.member.pk])
    mole, before = page_id(party, "Mole"), state_of_play()
    changed = change(party, enter=[contact, mole, host])
    assert f'id="person-{contact}"' in pushed(party, party.anna, changed)
    assert "Contact" not in pushed(party, party.ben, changed) + str(party.log(party.ben))
    party.undo(changed)
    assert state_of_play() == before


@pytest.mark.parametrize("how", ["taken back", "deleted"])
def test_a_page_that_goes_leaves_the_scene_and_the_log_of_open_screens(party, how):
    host = page_id(party, "The host", everybody=True)
    change(party, enter=[host])
    path = f"pages/{host}/"
    gone = party.gm.delete(path) if how == "deleted" else party.gm.post(path + "share/")
    html = pushed(party, party.anna, gone)
    assert ('id="scene"' in html, "The scene changes." in html) == (True, True)
    assert "The host" not in html + screen(party, party.anna)


@pytest.mark.parametrize("for_anna", [False, True])
def test_the_undo_of_a_secret_change_reaches_those_who_got_its_page_since(party, for_anna):
    vex, spy = page_id(party, "Vex"), page_id(party, "The spy")
    party.gm.post(f"pages/{vex}/share/", members=[party.anna.member.pk] * for_anna)
    entered, hidden = change(party, enter=[vex]), change(party, enter=[spy])
    party.gm.post(f"pages/{vex}/share/", everybody=True)
    assert 'id="scene"' not in pushed(party, party.ben, party.undo(hidden))
    html = pushed(party, party.ben, party.undo(entered))
    assert ('id="scene"' in html, "Vex" in html) == (True, False)


def test_a_purged_page_leaves_an_undo_and_an_export_that_work(party):
    inn = page_id(party, "The inn", "place", everybody=True)
    change(party, page=inn)
    left = change(party, page=None)
    party.gm.delete(f"pages/{inn}/")
    party.gm.post(party.campaign + "deleted/purge/")
    party.undo(left)
    assert present(party, party.gm)["page"] is None
    assert_round_trip(party.row)


def test_a_new_title_or_picture_reaches_open_screens(party):
    host = page_id(party, "The host", everybody=True)
    path = f"pages/{host}/"
    change(party, enter=[host])
    assert "<bdi>Old Tom</bdi>" in pushed(party, party.anna, party.gm.patch(path, title="Old Tom"))
    seq = party.row.events.count()
    key = add_picture(party.gm, path, "red")
    assert f"/picture/?v={key}" in pushed(party, party.anna, {"seq": seq + 1})


def test_a_person_who_gets_numbers_shows_once_and_lends_the_opponent_their_face(party):
    voss = page_id(party, "Voss", everybody=True)
    party.gm.post(f"pages/{voss}/picture/", file=picture())
    change(party, enter=[voss])
    npc = f"npcs/{party.gm.post(f'pages/{voss}/npc/', toughness=6)['id']}/"
    assert (names(party, party.anna), names(party, party.anna, "npcs")) == (["Voss"], [])
    html = pushed(party, party.anna, party.gm.post(npc + "place/", place="scene"))
    assert (names(party, party.anna), names(party, party.anna, "npcs")) == ([], ["Voss"])
    assert ('id="scene"' in html, html.count('<img class="face"')) == (True, 1)
    removed = party.gm.delete(f"pages/{voss}/picture/")
    assert 'id="opponents"' in pushed(party, party.anna, removed)
    party.gm.post(npc + "place/", place="away")
    assert names(party, party.anna) == ["Voss"]


def test_a_disguised_npc_has_no_face_and_does_not_replace_its_person(party):
    voss = page_id(party, "Voss", everybody=True)
    party.gm.post(f"pages/{voss}/picture/", file=picture())
    npc = f"npcs/{party.gm.post(f'pages/{voss}/npc/', toughness=6)['id']}/"
    party.gm.patch(npc, name="A masked man")
    party.gm.post(npc + "place/", place="scene")
    assert '<img class="face"' not in screen(party, party.anna) + table_screen(party)
    change(party, enter=[voss])
    assert names(party, party.anna) == ["Voss"]


def test_a_plain_new_scene_takes_its_name_and_keeps_the_rest(party):
    inn, host = (page_id(party, title, everybody=True) for title in ("The inn", "The host"))
    party.npc("Guard"), new_clock(party, hidden=False)
    change(party, name="Supper", page=inn, enter=[host])
    before = present(party, party.anna)
    party.gm.post(party.campaign + "new-scene/", name="The brawl")
    assert present(party, party.anna) == before | {"name": "The brawl"}
    nameless = party.gm.post(party.campaign + "new-scene/", page=None, leave=[host])
    empty = {"name": "", "page": None, "place": "", "people": []}
    assert present(party, party.anna) == before | empty
    party.undo(nameless)
    assert present(party, party.anna) == before | {"name": "The brawl"}


def test_the_same_change_twice_is_told_once(party):
    host = page_id(party, "The host", everybody=True)
    for _time in range(2):
        change(party, name="Supper", enter=[host, host], leave=[host])
    assert names(party, party.anna) == ["The host"]
    assert [event["kind"] for event in party.log(party.anna)].count("scene_changed") == 1


def test_a_page_that_is_gone_or_one_person_too_many_changes_nothing(party, monkeypatch):
    path, gone = party.campaign + "scene/", page_id(party, "Gone")
    party.gm.delete(f"pages/{gone}/")
    assert party.gm.refused(400, path, "PATCH", name="X", page=gone).keys() == {"page"}
    assert party.gm.refused(400, path, "PATCH", enter=[gone]).keys() == {"enter"}
    monkeypatch.setattr(limits, "SCENE_PEOPLE", 1)
    first, second = page_id(party, "First"), page_id(party, "Second")
    change(party, enter=[first])
    assert "at most 1" in party.gm.refused(400, path, "PATCH", enter=[second])["enter"][0]
    change(party, enter=[second], leave=[first])


def test_a_roll_neither_reads_nor_draws_the_scene(party):
    change(party, name="Supper", enter=[page_id(party, "The host", everybody=True)])
    party.gm.post(f"pages/{page_id(party, 'Menu')}/show/", everybody=True)
    roll = party.check(3, npc=party.npc()[0], weapon="unarmed")
    with CaptureQueriesContext(connection) as queries:
        html = pushed(party, party.anna, roll)
    assert f'id="step-{roll["seq"]}"' in html
    assert ('id="scene"' in html, 'id="shown"' in html) == (False, False)
    assert not any("scene" in query["sql"] for query in queries)


def test_the_search_and_the_recap_know_the_scene(party):
    session = party.gm.post(party.campaign + "sessions/")["id"]
    change(party, name="Supper", enter=[page_id(party, "The host", everybody=True)])
    hits = party.anna.list(party.campaign + "search/?q=supper")
    assert [hit["kind"] for hit in hits] == ["present_scene", "log"]
    (line,) = party.anna.get(f"sessions/{session}/")["story"]
    assert line["text"] == "The scene: Supper · The host enters the scene."


def test_a_form_that_was_opened_for_another_name_or_place_changes_nothing(party):
    scene = party.campaign + "scene/"
    opened = party.gm.patch(scene, name="Old")["seq"]
    for overtake in (
        lambda: party.gm.post(party.campaign + "new-scene/", name="New"),
        lambda: party.gm.patch(scene, name="Newer"),
    ):
        latest = overtake()
        party.gm.refused(409, scene, "PATCH", name="Old", since=opened)
        opened = latest["seq"]
    assert present(party, party.anna)["name"] == "Newer"


def test_sharing_a_page_that_was_shown_to_one_player_does_not_show_it_to_the_table(party):
    letter = party.gm.post(party.campaign + "pages/", title="The letter")["id"]
    party.gm.post(f"pages/{letter}/share/", members=[party.anna.member.pk])
    party.gm.post(f"pages/{letter}/show/")
    assert 'id="shown-title"' in screen(party, party.anna)
    party.gm.post(f"pages/{letter}/share/", everybody=True)
    assert 'id="shown-title"' not in table_screen(party)
