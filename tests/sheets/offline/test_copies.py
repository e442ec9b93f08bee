"""What a player's browser is told to keep, and the file to take along."""

import re

import pytest

from campaigns import limits
from tests.party import Person, picture
from tests.sheets.home.test_missed import play
from tests.sheets.journal.examples import add_picture, id_of, new_page


def copies(person):
    return person.browser().get("/copies/").json()["copies"]


def files(party, person=None):
    listed = (person or party.anna).browser().get(f"/{party.campaign}copy/").json()["files"]
    return {file["at"]: file for file in listed}


def documents(party):
    browser = party.anna.browser()
    return {at: f.get("text") or browser.get(f["source"]).text for at, f in files(party).items()}


def test_only_a_seat_as_a_player_has_a_copy(party):
    (copy,) = copies(party.anna)
    assert (copy["seat"], copy["home"]) == (party.anna.member.pk, f"/{party.campaign}")
    assert copies(party.gm) == copies(Person()) == []
    as_anna = party.gm.browser().get(copy["contents"], {"as": party.anna.member.pk})
    assert as_anna.status_code == 403
    party.gm.post(f"members/{party.anna.member.pk}/role/", role="gm")
    party.gm.delete(f"members/{party.ben.member.pk}/")
    assert copies(party.anna) == copies(party.ben) == []


def test_a_copy_runs_nothing_and_fetches_nothing(party):
    party.anna.post(party.hero + "portrait/", file=picture())
    party.anna.patch(party.hero, private_notes='I owe Piet. <img src="/api/v1/account/">')
    party.gm.post(party.campaign + "advances/", characters=[party.hero_id], tier="low")
    party.gm.post(party.campaign + "chat/", text="Rain.", character=party.hero_id)
    play(party, "The heist", summary="We fled.")
    mill = new_page(party, "The mill", everybody=True, text="- [ ] Look", gm_text="It burns.")
    party.gm.post(mill + "picture/", file=picture())
    add_picture(party.gm, mill, "green")
    kept = documents(party)
    assert kept[f"/{mill}"].count('src="data:image/webp') == 2
    assert "I owe Piet. &lt;img" in kept[f"/{party.hero}"]
    assert "We fled." in kept[f"/{party.campaign}"]
    assert f"/{party.friend}" not in kept
    for at, html in kept.items():
        assert not re.findall(
            r'<script|<link|<form|<button|<textarea|src="(?!data:)|url\("\.', html
        )
        assert "It burns." not in html
        assert at.endswith((".css", "remove")) or (
            "<time></time>" in html and "<style></style>" in html
        )


CHANGES = {
    "its text": lambda p: p.gm.patch(p.mill, text="Gone."),
    "its title": lambda p: p.gm.patch(p.mill, title="The ruin"),
    "its picture": lambda p: p.gm.post(p.mill + "picture/", file=picture()),
    "a link's target is taken back": lambda p: p.gm.post(p.cook + "share/", everybody=False),
    "an embedded text": lambda p: p.gm.patch(p.letter, text="Never mind."),
    "an embedded page is taken back": lambda p: p.gm.post(p.letter + "share/", everybody=False),
    "a link in an embedded page": lambda p: p.gm.post(p.duke + "share/", everybody=False),
    "the GM's text": lambda p: p.gm.patch(p.mill, gm_text="It burns."),
    "another page": lambda p: new_page(p, "The well", everybody=True),
    "a roll": lambda p: p.check(9),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_page_has_a_new_version_exactly_when_it_reads_differently(party, change):
    party.cook, party.duke = (new_page(party, t, everybody=True) for t in ("The cook", "The duke"))
    party.letter = new_page(party, "The letter", everybody=True, text="Ask [[The duke|him]].")
    text = "[[The cook|She]] left this. ![[The letter]]"
    party.mill = new_page(party, "The mill", everybody=True, text=text)

    def state():
        return files(party)[f"/{party.mill}"]["version"], documents(party)[f"/{party.mill}"]

    version, html = state()
    CHANGES[change](party)
    new_version, new_html = state()
    assert (new_version != version) == (new_html != html) == (list(CHANGES).index(change) < 7)


def test_a_board_lists_what_is_revealed_on_it(party):
    board = new_page(party, "The web", kind="board", everybody=True)
    pins = [
        party.gm.post(board + "pins/", thing=f"character:{pk}", x=0, y=0)
        for pk in (party.hero_id, party.friend_id)
    ]
    ends = {"from": f"character:{party.hero_id}", "to": f"character:{party.friend_id}"}
    relation = party.gm.post(party.campaign + "relations/", **ends, label="betrays")["id"]
    version = files(party)[f"/{board}"]["version"]
    assert (len(pins), "betrays" in documents(party)[f"/{board}"]) == (2, False)
    party.gm.post(f"relations/{relation}/reveal/")
    assert files(party)[f"/{board}"]["version"] != version
    assert "betrays" in documents(party)[f"/{board}"]


def test_past_the_limits_the_oldest_pages_and_pictures_are_left_out(party, monkeypatch):
    monkeypatch.setattr(limits, "COPIED_PAGES", 2)
    monkeypatch.setattr(limits, "COPIED_WITH_PICTURES", 1)
    pages = [new_page(party, title, everybody=True) for title in "ABC"]
    for page in pages:
        party.gm.post(page + "picture/", file=picture())
    kept = documents(party)
    assert ["<img" in kept[f"/{page}"] for page in pages[1:]] == [False, True]
    assert f"/pages/{id_of(pages[0])}/" not in kept
    assert "One older page is not in this copy." in kept[f"/{party.campaign}journal/"]


def test_the_file_has_the_sheet_and_the_last_recap_and_needs_nothing_else(party):
    party.anna.post(party.hero + "portrait/", file=picture())
    new_page(party, "The mill", everybody=True)
    party.anna.patch(party.hero, notes="Go to [[The mill]].", private_notes="I owe Piet.")
    party.gm.patch(party.hero, gm_notes="She is the heir.")
    play(party, "An early one", summary="We met.")
    play(party, "The heist", "Ferryman", summary="We **fled**.")
    response = party.anna.send("GET", party.hero + "html/?utc_offset=60")
    assert response["Content-Disposition"] == 'attachment; filename="hero.html"'
    html = response.text
    for words in ("Fight", "I owe Piet.", "<strong>fled</strong>", "Ferryman", "data:font/woff2"):
        assert words in html
    assert not re.findall(r'<script|<link|<button|(?:href|src)="/|We met|the heir', html)
    for_the_gm = party.gm.send("GET", party.hero + "html/").text
    assert 'src="data:image/webp' in for_the_gm
    assert not re.findall("I owe Piet|the heir", for_the_gm)
