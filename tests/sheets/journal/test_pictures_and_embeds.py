import pytest

from campaigns import limits
from tests.party import Person
from tests.sheets.journal.examples import add_picture, coloured, id_of, new_page
from tests.sheets.journal.test_links import anchor, html


def sees(person, page, key):
    return person.send("GET", f"{page}pictures/{key}/").status_code == 200


def drawn(person, page):
    return html(person, page + "texts/text/drawn/").replace("\n", "")


def test_a_picture_is_as_secret_as_its_text(party):
    gm, page = party.gm, new_page(party, "Map", everybody=True, text="North")
    public, secret = add_picture(gm, page, "red"), add_picture(gm, page, "blue", field="gm_text")
    assert gm.get(page)["text"] == f"North\n\n![[{public}.webp]]\n"
    assert f'<img src="/api/v1/{page}pictures/{public}/"' in drawn(party.anna, page)
    assert (sees(party.anna, page, public), sees(party.anna, page, secret)) == (True, False)
    gm.patch(page, text=f"![[{secret}.webp|The vault]]", gm_text=f"![[{public}.webp]]")
    assert (sees(party.anna, page, public), sees(party.anna, page, secret)) == (False, True)
    assert 'alt="The vault"' in drawn(party.anna, page)
    gm.post(page + "share/")
    assert (sees(party.anna, page, secret), sees(gm, page, public)) == (False, True)


def test_knowing_its_key_shows_no_picture(party):
    case = new_page(party, "Case", party.anna)
    keys = [
        add_picture(party.gm, new_page(party, "Plot"), "red"),
        add_picture(party.gm, case, "blue", field="gm_text"),
    ]
    text = "".join(f"![[{key}.webp]]" for key in keys)
    party.anna.patch(case, text=text)
    party.gm.patch(case, text=text + " The GM saves it too.")
    assert not any(sees(party.anna, case, key) for key in keys)
    party.anna.refused(403, case + "pictures/", file=coloured("red"), field="gm_text")


def test_a_player_moves_their_picture_to_another_page(party):
    first, second = (new_page(party, title, party.anna) for title in "AB")
    key = add_picture(party.anna, first, "red")
    party.anna.patch(first, text="")
    party.anna.patch(second, text=f"![[{key}.webp]]")
    assert (sees(party.ben, first, key), sees(party.ben, second, key)) == (False, True)


def test_the_first_picture_in_a_text_stands_for_a_page_without_one_above(party):
    page = new_page(party, "Map", everybody=True)
    add_picture(party.gm, page, "blue", field="gm_text")
    assert party.anna.send("GET", page + "picture/").status_code == 404
    key = add_picture(party.gm, page, "red")
    assert party.anna.get(page)["picture_version"] == key
    assert party.anna.send("GET", page + "picture/").status_code == 200


def test_the_table_screen_shows_pictures_and_follows_an_embedded_page(party):
    code = party.gm.post(party.campaign + "table-screen/")["code"]
    inner, page = new_page(party, "Inner", everybody=True), new_page(party, "A", text="![[Inner]]")
    key = add_picture(party.gm, inner, "red")
    party.gm.post(page + "show/", everybody=True)
    address, screen = f"/table/{code}/pictures/{id_of(inner)}/{key}/", Person().browser()
    assert address in screen.get(f"/table/{code}/").text
    assert screen.get(address).status_code == 200


def test_a_page_holds_a_limited_number_of_pictures(party, monkeypatch):
    monkeypatch.setattr(limits, "PAGE_PICTURES", 2)
    page = new_page(party, "Map")
    spare = add_picture(party.gm, page, "grey", append=False)
    for field in ("text", "gm_text"):
        add_picture(party.gm, page, "red", field=field)
    for route in ("pictures/", "picture/"):
        assert "2 pictures" in party.gm.refused(400, page + route, file=coloured("blue"))["file"][0]
    text = party.gm.get(page)["text"]
    party.gm.refused(400, page, "PATCH", text=f"{text} ![[{spare}.webp]]")
    party.gm.patch(page, text=f"![[{spare}.webp]]")


PIET = "# Life\nRuns the ferry. ^4a7c1e\n\n## Debts\nTen marks.\n\n# Death\n- Drowned ^end"


@pytest.mark.parametrize(
    ("part", "shown", "left_out"),
    [
        ("", ["Runs the ferry.</p>", "Drowned"], ["4a7c1e"]),
        ("#^4a7c1e", ["Runs the ferry.</p>"], ["Ten marks", "4a7c1e"]),
        ("#^end", ["Drowned"], ["Death"]),
        ("#life", ["Runs", "Ten marks"], ["Drowned"]),
        ("#Nothing", [], ["Runs"]),
        ("#^None", [], ["Ten marks"]),
    ],
)
def test_an_embed_shows_what_its_reader_may_see(party, part, shown, left_out):
    piet = new_page(party, "Piet", text=PIET, gm_text="A spy")
    crew = new_page(party, "Crew", everybody=True, text=f"![[Piet{part}]]")
    assert "embed" not in drawn(party.anna, crew)
    party.gm.post(piet + "share/", everybody=True)
    party.gm.patch(piet, title="Pieter")
    for person in (party.anna, party.gm):
        page = drawn(person, crew)
        assert all(words in page for words in [*shown, anchor(piet, "Pieter")])
        assert not any(words in page for words in [*left_out, "A spy"])


def test_an_embedded_page_keeps_its_masks_and_embeds_nothing_in_turn(party):
    new_page(party, "Inner", everybody=True, text="[[Voss|He]] wrote ![[Outer]]")
    outer = new_page(party, "Outer", everybody=True, text="![[Inner]]")
    page = drawn(party.anna, outer)
    assert f"<p>He wrote {anchor(outer, 'Outer')}</p>" in page
    assert ("Voss" in page, page.count('class="embed"')) == (False, 1)


def test_a_link_may_name_a_heading_and_a_title_may_hold_its_sign(party):
    piet, clue = new_page(party, "Piet"), new_page(party, "Clue #3")
    page = drawn(party.gm, new_page(party, "Notes", text="[[Piet#Life]] [[Clue #3]]"))
    assert f"{anchor(piet, 'Piet › Life')} {anchor(clue, 'Clue #3')}" in page


def test_only_a_writer_can_tick_a_task(party):
    page = new_page(party, "Jobs", everybody=True, text="- [x] Row\r- [ ] Pay Piet")
    assert 'aria-label="Pay Piet" disabled' in drawn(party.anna, page)
    assert 'data-line="- [ ] Pay Piet" data-column="3"' in drawn(party.gm, page)


def test_a_copy_of_the_campaign_has_the_pictures_in_its_texts(party):
    key = add_picture(party.anna, new_page(party, "Map", party.anna), "red")
    copy = party.gm.post(party.campaign + "copy/", name="Sequel", journal=True)["id"]
    (page,) = party.gm.list(f"campaigns/{copy}/pages/")
    assert sees(party.gm, f"pages/{page['id']}/", key)
