import pytest

from campaigns import limits
from sheets.boards.models import Pin, Relation
from sheets.journal.models import Page
from tests.factories import CharacterFactory
from tests.pushes import pushed
from tests.sheets.vault.conftest import Journal
from tests.sheets.vault.examples import canvas, card, edge
from tests.sheets.vault.test_import import png

WEB = (
    card("baron", 0, 0, file="NPCs/Baron.md"),
    card("mill", 3000, 0, text="[[The Mill]]"),
    card("flour", 0, 1000, text="# Grey flour\n\nFrom [[Baron]]. %%Bone meal.%%"),
    edge("baron", "mill", label="owns"),
    edge("flour", "baron"),
)
NOTES = {"NPCs/Baron.md": "Stout.", "Places/The Mill.md": "It turns."}
RELATIONS = ["Baron owns The Mill", "Grey flour related to Baron"]


def page(title):
    return Page.objects.get(title=title, removed=False)


def counts():
    return [model.objects.filter(removed=False).count() for model in (Page, Pin, Relation)]


def test_a_canvas_in_a_vault_becomes_a_board_of_its_notes(gm):
    files = {**NOTES, "Web.canvas": canvas(*WEB), "Index.md": "See [[Web.canvas]]."}
    answer = gm.send({f"Vault/{name}": content for name, content in files.items()}).json()
    assert (answer["created"], answer["pins"], answer["relations"]) == (5, 3, 2)
    board = gm.page(page("Web").pk)
    assert (board["kind"], gm.seen(board)[1]) == ("board", RELATIONS)
    assert [each["title"] for each in board["backlinks"]] == ["Index"]
    flour = gm.page(page("Grey flour").pk)
    assert (flour["text"], flour["gm_text"]) == ("From [[Baron]].", "Bone meal.")
    assert [each["title"] for each in flour["links"]] == ["Baron"]


def test_the_layout_keeps_its_proportions_within_a_margin(gm):
    places, _relations = gm.seen(gm.draw(*WEB)[0])
    assert places == {"Baron": (0.08, 0.29), "The Mill": (0.92, 0.29), "Grey flour": (0.08, 0.71)}
    alone, _warnings = gm.draw(card("a", -9000, 7, text="Alone"), name="One.canvas")
    assert gm.seen(alone)[0] == {"Alone": (0.5, 0.5)}


def test_sharing_the_board_and_its_pages_shows_no_pin_and_no_relation(gm, player):
    board, _warnings = gm.draw(*WEB)
    assert player.client.get(player.address).json()["results"] == []
    for each in Page.objects.values("id"):
        gm.share(each)
    assert player.seen(board) == ({}, [])
    Pin.objects.update(hidden=False)
    assert (len(player.seen(board)[0]), player.seen(board)[1]) == (3, [])


def test_a_card_finds_an_earlier_note_then_a_title_and_else_gets_an_empty_page(gm):
    gm.take({"Vault/NPCs/Baron.md": "---\ntitle: Kest\n---\nStout."})
    gm.write("Baron")
    mill = gm.write("The Mill")
    hero = CharacterFactory(campaign=gm.member.campaign, name="Ilka")
    more = card("ilka", 9, 9, file="PCs/Ilka.md"), card("weir", 90, 9, file="Orte/Weir.md")
    board, warnings = gm.draw(*WEB, *more)
    assert set(gm.seen(board)[0]) == {"Kest", "The Mill", "Grey flour", "Ilka", "Weir"}
    assert Pin.objects.filter(character=hero).count() == Pin.objects.filter(page=mill).count() == 1
    assert (page("Weir").kind, page("Weir").text) == ("place", "")
    assert "Orte/Weir.md: No note has this name" in warnings


@pytest.mark.parametrize("folder", ["", "Vault/"])
def test_the_vault_fills_the_pages_of_a_canvas_that_came_alone(gm, folder):
    gm.draw(*WEB)
    files = {**NOTES, "Web.canvas": canvas(*WEB)}
    _pages, warnings = gm.take({folder + name: content for name, content in files.items()})
    assert (page("Baron").text, page("The Mill").text) == ("Stout.", "It turns.")
    assert counts() == [4, 3, 2]
    assert "another folder" not in warnings


def test_two_missing_notes_of_one_name_are_two_pages(gm):
    parts = card("a", file="North/Gate.md"), card("b", 500, file="South/Gate.md"), edge("a", "b")
    for _time in range(2):
        gm.draw(*parts, card("c", 900, file="Web.md"))
        assert counts() == [4, 3, 1]


@pytest.mark.parametrize(
    ("text", "title", "shown", "hidden"),
    [
        ("A red glove", "A red glove", "", ""),
        ("**Ledger**\n\nTorn.", "Ledger", "Torn.", ""),
        ("Two lines\nof one thought", "Two lines", "Two lines\nof one thought", ""),
        ("%%The killer%%\nA cook", "A cook", "", "The killer"),
        ("GM: the cook did it", "Card for GMs", "", "GM: the cook did it"),
        ("## Secret plan\nFlood it.", "Card for GMs", "", "## Secret plan\nFlood it."),
        ("Ask [[Killer|the cook]]", "Ask the cook", "Ask [[Killer|the cook]]", ""),
        ("word " * 20, "word " * 11 + "word…", ("word " * 20).strip(), ""),
    ],
)
def test_a_cards_title_is_its_first_words_that_are_no_secret(gm, text, title, shown, hidden):
    gm.draw(card("a", text=text))
    assert (page(title).text, page(title).gm_text) == (shown, hidden)


def test_links_pictures_and_other_files_get_pages(gm):
    parts = (
        card("a", url="https://www.example.com/old_mill"),
        card("b", 400, file="Art/Seal.png"),
        card("c", 800, file="Rules.pdf"),
        card("d", 1200, file="Other.canvas"),
    )
    other = canvas(card("a", file="Art/Seal.png"))
    files = {"Web.canvas": canvas(*parts), "Art/Seal.png": png(40), "Other.canvas": other}
    _pages, warnings = gm.take(files)
    pinned = {pin.page.title: pin.page for pin in page("Web").pins.all()}
    assert "https://www.example.com/old_mill" in pinned["example.com/old mill"].text
    assert (pinned["Seal"].kind, bool(pinned["Seal"].picture_version)) == ("handout", True)
    assert (pinned["Rules"].gm_text, pinned["Other"].kind) == ("`Rules.pdf`", "board")
    assert page("Other").pins.get().page == pinned["Seal"]
    assert "“Rules.pdf” was left out" in warnings
    assert "Seal.png" not in warnings


@pytest.mark.parametrize("field", ["file", "background"])
def test_a_picture_under_all_cards_makes_a_map(gm, field):
    picture = card("map", -1000, 0, width=2000, height=1000, **{field: "Art/City.png"})
    drawn = canvas(picture, card("a", 400, 200, text="Docks"))
    gm.take({"City.canvas": drawn, "Art/City.png": png(40)})
    gm.take(drawn, name="City.canvas")
    assert page("City").picture_version
    assert gm.seen({"id": page("City").pk})[0] == {"Docks": (0.75, 0.25)}


def test_what_a_board_cannot_draw_is_kept_in_words(gm):
    long = "has paid " * 20 + "for it"
    board, warnings = gm.draw(
        card("court", -100, -100, width=900, height=400, label="The Court", color="1"),
        card("inner", -50, -50, width=300, height=200, label="Traitors"),
        card("a", text="Cook", color="#102030"),
        card("b", 400, file="Baron.md", subpath="#Debts"),
        card("c", 2000, text="Mob"),
        edge("a", "b", label=long, color="1"),
        edge("c", "court", label="hates"),
    )
    assert (board["text"], "Its text for GMs lists" in warnings) == ("", True)
    assert [line for line in board["gm_text"].split("\n") if line.startswith("- ")] == [
        "- **The Court**: Traitors, [[Baron]]",
        "- **Traitors**: [[Cook]]",
        "- **Red**: [[The Court]], [[Cook]] – [[Baron]]",
        "- **#102030**: [[Cook]]",
        "- [[Baron]] › #Debts",
        f"- [[Cook]] – [[Baron]]: {long}",
    ]
    assert {each["title"] for each in board["links"]} == {"The Court", "Cook", "Baron"}
    assert gm.seen(board)[1] == [f"Cook {long[:98]}… Baron", "Mob hates The Court"]


@pytest.mark.parametrize(
    ("ends", "relations"),
    [
        ({}, ["A knows B"]),
        ({"toEnd": "none"}, ["A knows B"]),
        ({"fromEnd": "arrow", "toEnd": "none"}, ["B knows A"]),
        ({"fromEnd": "arrow"}, ["A knows B", "B knows A"]),
    ],
)
def test_a_relation_follows_its_arrow(gm, ends, relations):
    knows = edge("a", "b", label=" knows\n", **ends)
    board, _warnings = gm.draw(card("a", text="A"), card("b", 500, text="B"), knows, knows)
    assert gm.seen(board)[1] == relations


def test_flawed_parts_are_named_and_the_rest_is_imported(gm):
    board, warnings = gm.draw(
        *WEB,
        card("again", 50, 50, text="![[Baron]]"),
        card("itself", file="Web.canvas"),
        card("odd", type="portal"),
        edge("baron", "nobody", label="seeks"),
        edge("mill", "mill", label="grinds"),
    )
    assert (len(gm.seen(board)[0]), gm.seen(board)[1]) == (3, RELATIONS)
    for words in ("pins each page once", "“odd” was left", "“seeks” was left", "“grinds” was left"):
        assert words in warnings


def test_importing_again_doubles_nothing_and_keeps_what_the_gm_did(gm):
    mill = gm.write("The Mill")
    board, _warnings = gm.draw(*WEB)
    gm.call("patch", mill, title="The Ruin")
    Pin.objects.update(hidden=False, x=0.3)
    Pin.objects.filter(page=page("Grey flour")).update(removed=True)
    Relation.objects.filter(label="owns").update(hidden=False, label="burnt")
    Relation.objects.exclude(label="burnt").update(removed=True)
    before = list(Pin.objects.values()), list(Relation.objects.values()), counts()
    gm.draw(*WEB)
    assert (list(Pin.objects.values()), list(Relation.objects.values()), counts()) == before
    gm.draw(*WEB[:2], {**WEB[2], "text": "White flour"}, edge("mill", "baron", label="feeds"))
    assert page("White flour").pk == before[0][2]["page_id"]
    assert gm.seen(board)[1] == ["Baron burnt The Ruin", "The Ruin feeds Baron"]


def labelled(gm, label, name="Web.canvas"):
    """The labels on the board afterwards."""
    cards = card("a", text="[[Ada]]"), card("b", x=900, text="[[Bo]]")
    board, _warnings = gm.draw(*cards, edge("a", "b", label=label), name=name)
    return [line.split()[1] for line in gm.seen(board)[1]]


def test_a_changed_label_replaces_its_relation_and_undo_brings_that_back(gm):
    assert [labelled(gm, each) for each in ("pays", "robs", "pays")] == [
        ["pays"],
        ["robs"],
        ["pays"],
    ]
    gm.undo()
    assert [each.label for each in Relation.objects.filter(removed=False)] == ["robs"]
    assert labelled(gm, "robs") == ["robs"]


def test_a_label_replaces_nothing_that_is_revealed_or_comes_from_another_canvas(gm):
    labelled(gm, "pays")
    assert labelled(gm, "fears", "Other.canvas") == ["fears", "pays"]
    Relation.objects.filter(label="pays").update(hidden=False)
    assert labelled(gm, "robs") == ["fears", "pays", "robs"]


def test_a_players_guess_does_not_stand_for_the_gms_connection(gm, player):
    gm.draw(*WEB)
    Relation.objects.update(author=player.member, hidden=False)
    assert gm.send({"Other.canvas": canvas(*WEB)}).json()["relations"] > 0
    assert Relation.objects.filter(author=None, hidden=True).exists()


def test_undo_takes_back_pins_and_relations_and_they_can_come_again(gm):
    gm.take(NOTES)
    board, _warnings = gm.draw(*WEB)
    gm.draw(*WEB, edge("mill", "baron", label="feeds"))
    gm.undo()
    assert (gm.seen(board)[1], counts()) == (RELATIONS, [4, 3, 2])
    gm.draw(*WEB, edge("mill", "baron", label="feeds"))
    assert counts() == [4, 3, 3]


def test_undo_takes_a_revealed_pin_off_the_players_open_board(party):
    gm = Journal(party.gm.member)
    board, _warnings = gm.draw(card("a", text="Flour"))
    gm.share(board)
    gm.draw(card("a", text="Flour"), card("b", 900, text="[[Hero]]"))
    revealed = party.gm.post(f"pins/{Pin.objects.last().pk}/reveal/")
    gm.undo()
    assert 'id="board-news" data-changed' in pushed(party, party.anna, {"seq": revealed["seq"] + 1})


def test_undo_leaves_only_what_was_there_before(gm):
    gm.write("The Mill")
    for _time in range(2):
        gm.draw(*WEB)
        assert counts() == [4, 3, 2]
        gm.undo()
        assert counts() == [1, 0, 0]


def many(count, start=0):
    return [card(str(n), n * 300, text=f"Card {n}") for n in range(start, start + count)]


def with_x(number):
    return canvas(card("a", 77, text="A")).replace(b"77", number)


REFUSED = {
    "empty file": (b"", "That canvas is empty."),
    "no nodes": (b"{}", "That canvas is empty."),
    "cut off": (canvas(*WEB)[:-20], "damaged or cut off"),
    "a list": (b"[1]", "That is no canvas"),
    "a picture": (png(40), "That is a picture"),
    "nesting": (b'{"a":' + b"[" * 100_000, "nested more than"),
    "NaN": (with_x(b"NaN"), "a number that cannot be read"),
    "infinite": (with_x(b"1e999"), "nodes[0].x is too large"),
    "huge": (with_x(b"-" + b"9" * 400), "nodes[0].x is too large"),
    "a word": (with_x(b'"left"'), "nodes[0].x has the wrong type"),
    "nodes": (b'{"nodes": {}}', "nodes has the wrong type"),
    "no id": (b'{"nodes": [{"type": "text"}]}', "nodes[0] lacks “id”"),
    "twins": (canvas(*many(2), *many(1)), "Several cards have the id “0”"),
    "pins": (canvas(*many(limits.PINS + 1)), "at most 300 pins"),
    "edges": (canvas(*many(2), *[edge("0", "1")] * 5001), "at most 5000 connections"),
    "size": (b" " * (10 * limits.MEGABYTE + 1), "at most 10 MB"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_canvas_is_refused_alone_and_left_out_of_a_vault(gm, name):
    content, cause = REFUSED[name]
    answer = gm.send(content, "Web.canvas")
    assert (answer.status_code, counts()) == (400, [0, 0, 0])
    assert cause in answer.content.decode()
    assert "no notes" not in answer.content.decode()
    assert cause in gm.take({"Web.canvas": content, "A.md": "a"})[1]
    assert counts() == [1, 0, 0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_and_half_an_emoji_do_no_harm(gm, encoding):
    text = canvas(card("a", text="Mühle ?")).decode().replace("?", r"\ud83d\u0000 \ud83d\ude00")
    gm.take(text.encode(encoding), name="Web.canvas")
    assert Pin.objects.get().page.title == "Mühle \ufffd 😀"


@pytest.mark.parametrize(("limit", "most"), [("PINS", 4), ("RELATIONS", 2), ("PAGES", 6)])
def test_an_import_that_does_not_fit_changes_nothing(gm, monkeypatch, limit, most):
    gm.draw(*WEB)
    monkeypatch.setattr(limits, limit, most)
    more = canvas(*many(2), card("z", file="Z.md"), edge("0", "1"))
    answer = gm.send(more, "Web.canvas")
    assert (answer.status_code, counts()) == (409, [4, 3, 2])
    assert f"the limit is {most} {limit.lower()}" in answer.content.decode()
