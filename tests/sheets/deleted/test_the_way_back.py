import io
from datetime import timedelta

import pytest
from django.utils import timezone
from PIL import Image

from campaigns.actions.unfinished import clear_up_unfinished
from campaigns.models import Campaign, MergedEdit
from tests.party import Party, Person, upload
from tests.sheets.journal.examples import add_picture, coloured, id_of, new_page
from tests.sheets.journal.test_links import html
from tests.sheets.library.examples import new_entry, pack_file
from tests.sheets.transfer.calls import assert_round_trip


def listed(party, person):
    return {(t["object"], t["name"]): t for t in person.list(party.campaign + "deleted/?own=true")}


def is_red(person, path):
    return Image.open(io.BytesIO(person.send("GET", path).content)).getpixel((0, 0))[0] > 200


def test_a_player_gets_a_bond_back_with_its_stress(party):
    bond = f"items/{party.anna.post(party.hero + 'items/', kind='bond', name='Mother')['id']}/"
    party.anna.post(bond + "favour/", faces=[3])
    party.gm.post(party.prompt("cost") + "settle/", amount=2)
    before = party.sheet("items")
    party.anna.refused(409, bond + "restore/")
    party.anna.delete(bond)
    party.ben.refused(403, bond + "restore/")
    assert listed(party, party.ben) == {}
    party.anna.post(listed(party, party.anna)["item", "Mother"]["restore"])
    assert party.sheet("items") == before and before[0]["stress"] == 2


def test_a_replaced_picture_comes_back_and_so_does_its_successor(party):
    for path in (party.hero + "portrait/", new_page(party, "Map", party.anna) + "picture/"):
        party.anna.refused(409, path + "restore/")
        for colour in ("red", "blue", "blue"):
            party.anna.post(path, file=coloured(colour))
        party.anna.post(path + "restore/")
        assert is_red(party.ben, path)
        party.anna.delete(path)
        newest, older = party.anna.list(party.campaign + "deleted/?own=true")[:2]
        assert is_red(party.anna, newest["picture"])
        party.anna.post(older["restore"])
        assert not is_red(party.ben, path)


def test_a_picture_that_was_taken_out_of_a_text_comes_back(party):
    page = new_page(party, "Map", party.anna)
    key = add_picture(party.gm, page, "red", field="gm_text")
    party.gm.patch(page, gm_text="Only words")
    assert listed(party, party.anna) == {}
    party.gm.post(listed(party, party.gm)["picture", "Map"]["restore"])
    assert party.gm.get(page)["gm_text"] == f"Only words\n\n![[{key}.webp]]\n"
    assert listed(party, party.gm) == {}


def library(party):
    return {e["name"]: e["text"] for e in party.gm.list(party.campaign + "library/")}


def test_a_pack_is_taken_back_with_what_it_replaced(party):
    undo = party.campaign + "library/undo-import/"
    party.gm.refused(409, undo)
    new_entry(party, "equipment", "Rope", text="Mine")
    _id, lamp = new_entry(party, "equipment", "Lamp", text="Mine")
    pasted = party.gm.post(party.campaign + "library/paste/", kind="equipment", text="Chalk")
    entries = ({"kind": "equipment", "name": n, "text": "Theirs"} for n in ("Rope", "Lamp", "Net"))
    party.gm.post(party.campaign + "library/import/", file=pack_file(*entries))
    party.gm.patch(lamp, text="Edited since")
    assert party.gm.post(undo)["data"] == {"removed": 1, "restored": 1, "kept": 1}
    assert library(party) == {"Rope": "Mine", "Lamp": "Edited since", "Chalk": ""}
    party.gm.refused(409, undo)
    party.gm.post(undo, seq=pasted["seq"])
    assert library(party).keys() == {"Rope", "Lamp"}
    assert_round_trip(party.row)


def test_purging_deletes_for_good_and_leaves_a_log_that_still_works(party):
    gm, page = party.gm, new_page(party, "Burnt", text="Ashes " * 500)
    add_picture(gm, page, "red")
    gm.post(page + "show/", everybody=True)
    party.anna.patch(party.hero, notes="Ashes " * 500)
    party.anna.post(party.hero + "portrait/", file=coloured("red"))
    kept = new_page(party, "Kept")
    gm.delete(kept), gm.delete(page)
    deletion = gm.delete(party.hero)
    party.anna.refused(403, party.campaign + "deleted/purge/")
    gm.post(party.campaign + "deleted/purge/", things=[f"page:{id_of(page)}"])
    assert listed(party, gm).keys() == {("page", "Kept"), ("character", "Hero")}
    gm.post(party.campaign + "deleted/purge/")
    assert (listed(party, gm), gm.get(party.campaign + "storage/")["used"]) == ({}, 0)
    gm.refused(404, page + "restore/")
    for way_back in (party.hero + "restore/", party.event(deletion) + "undo/"):
        assert "for good" in gm.refused(409, way_back)["detail"]
    assert "A page was shown." in html(party.ben, party.friend)
    assert_round_trip(party.row)


def test_purging_histories_leaves_each_text_as_it_stands(party):
    case = new_page(party, "Case", party.anna, text="A first long draft")
    party.anna.patch(case, text="Short", base={"text": "A first long draft"})
    party.gm.post(party.campaign + "deleted/purge/")
    assert len(party.gm.list(case + "history/")) == 2
    party.gm.post(party.campaign + "deleted/purge/", things=["histories"])
    assert [each["text"] for each in party.gm.list(case + "history/")] == ["Short"]
    assert not MergedEdit.objects.exists()


def test_a_deleted_campaign_is_closed_to_all_and_comes_back_whole(party):
    code = party.gm.post(party.campaign + "table-screen/")["code"]
    links = [f"/table/{code}/", f"/join/{party.row.invite_code}/"]
    before, other = party.gm.get(party.campaign + "export/"), Party()
    party.gm.post(party.campaign + "delete/", name=party.row.name)
    clear_up_unfinished()
    for person in (party.gm, party.anna):
        person.refused(404, party.hero, "GET")
        assert person.list("campaigns/") == []
    assert {Person().browser().get(link).status_code for link in links} == {404}
    Person().refused(404, f"invites/{party.row.invite_code}/", name="Cleo")
    for person in (party.anna, other.gm):
        person.refused(404, party.campaign + "restore/")
        assert person.list("campaigns/?deleted=true") == []
    assert f"/api/v1/{party.campaign}restore/" in party.gm.browser().get("/").text
    party.gm.post(party.campaign + "restore/")
    assert party.gm.get(party.campaign + "export/") == before
    assert party.anna.get(party.hero)["may_edit"]
    assert {Person().browser().get(link).status_code for link in links} == {200}


@pytest.mark.parametrize("how", ["at once", "later", "by waiting"])
def test_a_campaign_goes_for_good(party, how):
    delete = party.campaign + "delete/"
    party.gm.post(delete, name=party.row.name, at_once=how == "at once")
    if how == "later":
        party.gm.post(delete, name=party.row.name, at_once=True)
    Campaign.objects.update(deleted_at=timezone.now() - timedelta(days=30, seconds=1))
    party.gm.refused(404, party.campaign + "restore/")
    assert Campaign.objects.exists() == (how == "by waiting")
    clear_up_unfinished()
    assert not Campaign.objects.exists()


def start(party):
    return f"sessions/{party.gm.post(party.campaign + 'sessions/')['id']}/"


def test_reopening_a_session_takes_back_what_its_end_brought(party):
    gm, first = party.gm, start(party)
    gm.post(first + "end/")
    session = start(party)
    gm.refused(409, session + "reopen/")
    bond = f"items/{party.anna.post(party.hero + 'items/', kind='bond', name='Mother')['id']}/"
    party.anna.post(bond + "favour/", faces=[3])
    gm.post(party.prompt("cost") + "settle/", amount=5)
    gm.post(party.hero + "fallout/", track="mind", severity="minor")
    gm.patch(f"fallout/{party.sheet('fallout')[0]['id']}/", lasts="session")
    before = party.sheet("fallout", "items")
    gm.post(session + "end/", faces=[1])
    assert party.sheet("fallout") != before[0] and party.sheet("items") != before[1]
    gm.refused(409, first + "reopen/")
    gm.post(session + "reopen/")
    assert party.sheet("fallout", "items") == before
    party.check(9)
    assert sum(gm.get(session)["arcs"][0]["outcomes"].values()) == 1
    gm.post(session + "end/", faces=[10])


def test_only_an_empty_session_can_be_deleted_and_its_prep_waits_again(party):
    gm, upcoming = party.gm, party.campaign + "next-session/"
    gm.patch(upcoming, prep="The bridge falls")
    session = start(party)
    gm.patch(upcoming, prep="And later the tower")
    roll = party.check(9)
    gm.refused(409, session, "DELETE")
    party.undo(roll)
    gm.patch(session, summary="Nothing")
    gm.refused(409, session, "DELETE")
    gm.patch(session, summary="")
    gm.post(session + "end/")
    gm.delete(session)
    assert gm.get(upcoming)["prep"] == "The bridge falls\n\nAnd later the tower"
    assert gm.list(party.campaign + "sessions/") == []
    assert f"/{session}" not in html(gm, party.campaign)
    assert_round_trip(party.row)


def noise():
    image = Image.effect_noise((1050, 1050), 100)
    file = io.BytesIO()
    image.save(file, "PNG")
    return upload(file.getvalue())


def test_a_player_and_a_campaign_have_limited_room(party, settings):
    settings.PLAYER_MB, settings.CAMPAIGN_MB = 1, 2
    first, second = (new_page(party, title, party.anna) for title in "AB")
    party.anna.post(first + "pictures/", file=noise())
    for route in (second + "pictures/", second + "picture/"):
        assert "1 MB" in party.anna.refused(409, route, file=noise())["detail"]
    party.anna.delete(first)
    party.anna.refused(409, second + "pictures/", file=noise())
    own = new_page(party, "Plot")
    for _ in range(2):
        party.gm.post(own + "picture/", file=noise())
    assert "2 MB" in party.gm.refused(409, own + "pictures/", file=noise())["detail"]
    party.gm.post(party.campaign + "deleted/purge/")
    party.anna.post(second + "pictures/", file=noise())


def test_a_players_count_tells_nothing_of_a_text_for_gms(party):
    case = new_page(party, "Case", party.anna, text="Mine")
    before = party.anna.get(party.campaign + "storage/")
    party.gm.patch(case, gm_text="She is wrong.")
    assert party.anna.get(party.campaign + "storage/") == before


def test_texts_and_their_histories_count_too_and_a_gm_can_still_shorten_one(party, settings):
    settings.PLAYER_MB, case = 1, new_page(party, "Case", party.anna)
    for sign in "一二三四五":
        party.anna.patch(case, text=sign * 50_000)
    party.anna.refused(409, case, "PATCH", text="六" * 50_000)
    party.anna.refused(409, party.campaign + "pages/", title="More", text="六" * 50_000)
    settings.CAMPAIGN_MB = 1
    party.gm.patch(case, text="五" * 49_000)
    party.gm.post(party.campaign + "deleted/purge/", things=["histories"])
    assert party.anna.get(party.campaign + "storage/")["used"] == 147_000
