"""What a search finds, and what it keeps to itself. Both databases must give these results."""

import re
from urllib.parse import urlencode

import pytest

from tests.party import Party, Person
from tests.routes.test_markers import FOR_THE_GM, FOR_THE_OWNER, plant
from tests.scene import Scene
from tests.sheets.clocks.examples import new_clock
from tests.sheets.sessions.test_sessions import start


def hits(party, q, person=None, **query):
    address = f"{party.campaign}search/?{urlencode({'q': q, **query})}"
    return (person or party.gm).list(address)


def found(party, q, person=None, **query):
    return [(hit["kind"], hit["title"]) for hit in hits(party, q, person, **query)]


def said(party, q, person=None):
    return [hit["excerpt"] for hit in hits(party, q, person, within="log")]


def say(party, text, person=None):
    return (person or party.gm).post(party.campaign + "chat/", text=text)


def box(party, q, person=None, **query):
    return (person or party.gm).browser().get(f"/{party.campaign}search/", {"q": q, **query})


def write_page(party, title, person=None, **values):
    made = (person or party.gm).post(party.campaign + "pages/", title=title, **values)
    return f"pages/{made['id']}/"


LINES = [
    "Der Schleusenwächter in der STRAßE",
    "Cafe\u0301 Łódź, Ærø, İstanbul, ΟΔΟΣ, ﬁn, Schleu\u00adse",
    'He said "100%" AND snake_case or a*b, back\\slash',
    "It’s 1000 snakescase 東京都 🐉",
]


def test_it_ignores_case_and_accents_and_takes_every_sign_as_text(party):
    for line in LINES:
        say(party, line)
    expected = {
        **dict.fromkeys(["wächter", "WACHTER", "strasse", "Straẞe", "strasse  wach", "ss"], (0,)),
        **dict.fromkeys(["café", "lodz", "aero", "istanbul", "οδος", "fin"], (1,)),
        **dict.fromkeys(['"100%"', "0%", "%", "_", "e_c", "*", "a*b", "AND", "k\\s", '"'], (2,)),
        **dict.fromkeys(["it's", "東京", "東京都", "🐉"], (3,)),
        **dict.fromkeys(["wächter lodz", "wach*", "sn%se", "wachter OR lodz", "\u0301", " "], ()),
        "schleuse": (1, 0),
    }
    assert {q: tuple(map(LINES.index, said(party, q))) for q in expected} == expected


def test_the_match_is_marked_in_a_few_words_around_it(party):
    party.anna.patch(party.hero, notes="Größe " * 300 + "**<b>Wächterstraße</b>** " + "Ende " * 300)
    (hit,) = hits(party, "TERSTRASS")
    assert [hit["excerpt"][start:end] for start, end in hit["marks"]] == ["terstraß"]
    assert re.fullmatch(r"…(Größe )+<b>Wächterstraße</b>( Ende)+…", hit["excerpt"])
    assert "&lt;b&gt;Wäch<mark>terstraß</mark>e&lt;/b&gt;" in box(party, "TERSTRASS").text


def test_it_finds_every_kind_of_thing_with_names_first(party):
    gm, hero = party.gm, party.hero
    write_page(party, "Diary", text="A raven came.")
    write_page(party, "Craven Street")
    write_page(party, "Raven")
    party.npc("Raven queen")
    new_clock(party, "Ravens gather")
    gm.patch(start(party, name="Dusk"), summary="The raven spoke.")
    gm.patch(party.campaign + "next-session/", prep="More ravens")
    gm.post(hero + "items/", kind="bond", name="Mother", description="Keeps a raven")
    companion = gm.post(hero + "companions/", name="Old raven")["id"]
    gm.post(f"companions/{companion}/states/", name="Ravenous")
    gm.post(hero + "fallout/", track="mind", severity="minor", description="Fears ravens")
    gm.post(hero + "damage/", amount=99, description="Raven bite")
    gm.patch(party.friend, notes="Saw the raven")
    say(party, "A raven!", party.anna)
    assert found(party, "raven") == [
        *[("page", "Raven"), ("npc", "Raven queen"), ("clock", "Ravens gather")],
        *[("companion", "Old raven"), ("fallout", "Fears ravens"), ("wound", "Raven bite")],
        *[("state", "Ravenous"), ("page", "Craven Street"), ("character", "Friend")],
        *[("page", "Diary"), ("prep", "Prep for the next session"), ("session", "Dusk")],
        *[("item", "Mother"), ("chat", "Anna"), ("log", "Opponents")],
    ]
    browser = gm.browser()
    for hit in hits(party, "raven"):
        address, _hash, place = hit["url"].partition("#")
        opened = browser.get(address, follow=True)
        assert opened.status_code == 200
        assert not place or hit["kind"] == "clock" or f'id="{place}"' in opened.text, hit
    assert found(party, "crime", party.ben) == [("character", "Hero")]


def test_it_follows_edits_deletions_and_undo(party):
    item = party.anna.post(party.hero + "items/", kind="equipment", name="Lantern")["id"]
    assert found(party, "lantern") == [("item", "Lantern")]
    party.anna.patch(f"items/{item}/", name="Candle")
    assert (found(party, "lantern"), found(party, "candle")) == ([], [("item", "Candle")])
    deleted = party.gm.delete(party.hero)
    party.gm.patch(party.campaign, name="Renamed")
    assert found(party, "candle") == []
    party.undo(deleted)
    assert found(party, "candle") == [("item", "Candle")]
    party.gm.patch(f"traits/{party.row.traits.get(name='Crime').pk}/", name="Villainy")
    assert found(party, "villainy") == [("character", "Hero")]
    party.undo(say(party, "Oops"))
    assert [hit["undone"] for hit in hits(party, "oops")] == [True]


def test_long_results_come_page_by_page_and_from_this_campaign_only(party):
    say(Party(), "Line elsewhere")
    for number in range(45):
        say(party, f"Line {number}")
    assert said(party, "line") == [f"Line {number}" for number in reversed(range(45))]
    assert box(party, "line").text.count("<mark>") == 8
    assert box(party, "line", within="log", after=28).text.count("<mark>") == 17


def test_a_search_past_the_limit_is_refused(party):
    assert found(party, "h er" * 50) == []
    browser, long = party.gm.browser(headers={"HX-Request": "true"}), {"q": "x" * 201}
    answer = browser.get(f"/{party.campaign}search/", long)
    assert (answer.status_code, "200" in answer.text) == (400, True)
    assert "200" in party.gm.refused(400, f"{party.campaign}search/?q={'x' * 201}", "GET")["q"][0]


def test_no_secret_is_found_by_anybody_it_is_not_meant_for(db):
    scene = Scene()
    for_the_gm, for_the_owner = plant(scene)

    def marks(person, **query):
        texts = [box(scene, marker, person, **query).text for marker in for_the_gm | for_the_owner]
        return set(re.findall("<mark>(.*?)</mark>", "".join(texts)))

    assert marks(scene.gm) >= (FOR_THE_GM | FOR_THE_OWNER | {"Markgamesessionprep"})
    assert FOR_THE_OWNER <= marks(scene.anna) <= for_the_owner
    assert marks(scene.gm, **{"as": scene.ben.member.pk}) == set()
    assert hits(scene, "mark", scene.ben) == []
    assert Person().send("GET", scene.campaign + "search/?q=mark").status_code == 401


def test_secrets_change_nothing_in_a_players_results(party):
    shared = [write_page(party, f"Clue {n}", party.anna, text="An owl calls.") for n in range(22)]
    say(party, "An owl!")
    guard = party.npc("Guard")[1]

    def looks():
        pages = [party.ben.get(f"{party.campaign}search/?q={q}") for q in ("owl", "clue+owl", "o")]
        return pages, hits(party, "owl", party.ben), box(party, "owl", party.ben).text

    before = looks()
    for _each in range(25):
        hidden = write_page(party, "Owl", text="owl")
        say(party, "/gmroll d6 # owl", party.anna)
    party.gm.patch(hidden, title="Clue owl")
    party.gm.patch(shared[0], gm_text="owl owl owl")
    party.gm.patch(guard, gm_notes="An owl")
    party.anna.patch(party.hero, private_notes="My owl")
    assert looks() == before
    assert found(party, "guard owl", party.ben) == []
    party.gm.post(hidden + "share/", everybody=False, members=[party.ben.member.pk])
    assert found(party, "owl", party.ben)[0] == ("page", "Clue owl")
    assert ("page", "Clue owl") not in found(party, "owl", party.anna)


@pytest.mark.parametrize("q", ["owl", "ow"])
def test_a_secret_roll_is_found_once_it_is_revealed(party, q):
    roll = say(party, "/gmroll d6 # owl")
    assert said(party, q, party.ben) == []
    party.gm.post(party.event(roll) + "reveal/")
    assert said(party, q, party.ben) == ["1d6 · owl"]


def test_a_whisper_is_found_only_by_those_who_heard_it(party):
    say(party, "/w Anna The owl is a spy")
    assert found(party, "spy", party.anna) == [("chat", "Greta")]
    assert found(party, "spy", party.ben) == []


def test_stress_is_found_by_the_tables_present_word_for_its_track(party):
    party.gm.post(party.hero + "stress/", track="blood", amount=1, faces=[10])
    assert said(party, "hull", party.ben) == []
    party.configure(track_names={"blood": "Hull"})
    assert said(party, "hull hero", party.ben) == ["Hero · Hull"]
    party.configure(track_names={"blood": "Keel"})
    assert (len(said(party, "hull")), len(said(party, "keel"))) == (0, 1)


def test_the_fallout_of_a_deleted_bond_goes_with_it(party):
    bond = party.anna.post(party.hero + "items/", kind="bond", name="Mother")["id"]
    session = party.gm.post(party.campaign + "sessions/")["id"]
    party.anna.post(f"items/{bond}/favour/", faces=[3])
    party.gm.post(party.prompt("cost") + "settle/", amount=3)
    party.gm.post(f"sessions/{session}/end/", faces=[1])
    (fallout,) = party.sheet("items")[0]["fallout"]
    party.gm.patch(f"fallout/{fallout['id']}/", description="Evicted")
    assert found(party, "evicted") == [("fallout", "Evicted")]
    party.anna.delete(f"items/{bond}/")
    assert found(party, "evicted") == []


def test_a_weapon_is_found_by_its_tag(party):
    party.anna.post(party.hero + "items/", kind="weapon", name="Sabre", tags=["Brutal", "Heirloom"])
    assert found(party, "heirloom", party.ben) == [("item", "Sabre")]
