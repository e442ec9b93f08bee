import json

import pytest

from sheets.boards.models import Pin, Relation
from sheets.journal.models import Page, PagePicture
from sheets.models import Item
from sheets.vault.canvas import writing
from tests.factories import CharacterFactory
from tests.sheets.vault.examples import canvas, card, edge
from tests.sheets.vault.test_canvas_import import NOTES, WEB, counts
from tests.sheets.vault.test_import import png

MAP = card("map", -500, -500, width=4000, height=2000, file="City.png")


@pytest.fixture(params=[(), (MAP,)], ids=["board", "map"])
def board(gm, request):
    hero = CharacterFactory(campaign=gm.member.campaign, name="Ilka [the Red]")
    files = {**NOTES, "Web.canvas": canvas(*request.param, *WEB), "City.png": png(40)}
    pages = {page["title"]: page for page in gm.take(files)[0]}
    gm.call("patch", pages["Web"]["id"], title="Who? Why?", text="Ask.", gm_text="Nobody knows.")
    gm.call("patch", pages["Baron"]["id"], title="Baron: K/L")
    Pin.objects.create(board_id=pages["Web"]["id"], character=hero, x=1, y=0)
    Item.objects.create(character=hero, kind="bond", name="Debt", page_id=pages["Baron"]["id"])
    return pages["Web"]


def contents(journal):
    pages = Page.objects.filter(campaign=journal.member.campaign).exclude(title__startswith="Ilka")
    cover = PagePicture.objects.filter(page__in=pages).values_list("page__title", "image")
    rows = sorted(pages.values_list("title", "kind", "text", "gm_text"))
    return [row for row in rows if row[0] != "Grey flour"], [(t, bytes(i)) for t, i in cover]


def assert_valid(document):
    needs = {"text": "text", "file": "file", "group": "label"}
    ids = [each["id"] for each in document["nodes"] + document["edges"]]
    assert len(set(ids)) == len(ids)
    for node in document["nodes"]:
        assert {type(node[key]) for key in ("x", "y", "width", "height")} == {int}
        assert isinstance(node[needs[node["type"]]], str)
    for each in document["edges"]:
        assert {each["fromNode"], each["toNode"]} <= set(ids[: len(document["nodes"])])


def test_alone_its_cards_hold_their_pages(gm, board):
    answer = gm.canvas(board)
    assert answer["Content-Disposition"] == 'attachment; filename="who-why.canvas"'
    assert_valid(document := answer.json())
    assert "file" not in {node["type"] for node in document["nodes"]}
    assert "# The Mill\n\nIt turns.\n" in [node.get("text") for node in document["nodes"]]
    assert [each["label"] for each in document["edges"]] == ["owns", "related to", "Debt"]


def test_in_the_zip_it_points_to_the_notes_and_lies_on_its_picture(gm, board):
    files = gm.exported()
    assert_valid(document := json.loads(files["Boards/Who Why.canvas"]))
    named = [node["file"] for node in document["nodes"] if node["type"] == "file"]
    assert (len(named), set(named) - set(files)) == (4, set())
    picture = "Boards/Who Why.webp"
    assert document["nodes"][0].get("background") == (picture if picture in files else None)
    assert (picture in files) == bool(board["picture_version"])


@pytest.mark.parametrize("name", ["who-why.canvas", "pages.zip"])
def test_a_download_gives_the_same_board_in_another_campaign_and_nothing_new_in_its_own(
    gm, other_gm, board, name
):
    content = gm.export() if name.endswith(".zip") else gm.canvas(board).content
    before = counts()
    assert gm.take(content, name=name)[1] == ""
    assert counts() == before
    (copy,) = (page for page in other_gm.take(content, name=name)[0] if page["kind"] == "board")
    (places, relations), (copied, related) = gm.seen(board), other_gm.seen(copy)
    assert (related, contents(other_gm)) == (relations, contents(gm))
    assert copied == {title: pytest.approx(place, abs=0.001) for title, place in places.items()}
    before = counts()
    other_gm.take(content, name=name)
    assert counts() == before


def test_what_is_added_in_obsidian_comes_back(gm, board):
    document = gm.canvas(board).json()
    mill = next(node for node in document["nodes"] if "It turns." in node.get("text", ""))
    twin = {**mill, "id": "twin", "text": "# The Weir\n\nLoud.", "x": 500}
    mill["text"] = mill["text"].replace("turns", "burns")
    drawn = canvas(*document["nodes"], twin, edge("twin", mill["id"], label="drives"))
    gm.take(drawn, name="who-why.canvas")
    assert Page.objects.get(title="The Mill").text == "It burns."
    assert "The Weir drives The Mill" in gm.seen(board)[1]


def test_what_is_hidden_leaves_no_trace(gm, player, board):
    assert player.canvas(board).status_code == 404
    for each in Page.objects.exclude(title="Grey flour").values("id"):
        gm.share(each)
    Pin.objects.exclude(page__title="Baron: K/L").update(hidden=False)
    Relation.objects.exclude(label="owns").update(hidden=False)
    with_secrets = player.canvas(board).content, player.exported()["Boards/Who Why.canvas"]
    assert b"The Mill" in with_secrets[0]
    assert b"Nobody knows" not in with_secrets[0]
    # What is left gets other ids, as if there had never been anything between them.
    kept = list(Pin.objects.filter(hidden=False).exclude(page__title="Grey flour"))
    for model in (Pin, Relation):
        model.objects.all().delete()
    Pin.objects.bulk_create(Pin(**{**values, "id": None}) for values in map(_values, kept))
    Page.objects.filter(title="Grey flour").delete()
    Page.objects.update(gm_text="")
    assert (
        player.canvas(board).content,
        player.exported()["Boards/Who Why.canvas"],
    ) == with_secrets


def _values(pin):
    return {field.attname: getattr(pin, field.attname) for field in Pin._meta.fields}


def test_pages_that_would_make_it_too_large_to_import_are_links(gm, board, monkeypatch):
    monkeypatch.setattr(writing, "LARGEST_CANVAS", writing._RESERVE + 3_000)
    Page.objects.filter(title="The Mill").update(text="Long. " * 600)
    answer, before = gm.canvas(board), counts()
    assert "[[The Mill]]" in [node.get("text") for node in answer.json()["nodes"]]
    gm.take(answer.content, name="who-why.canvas")
    assert counts() == before


def test_only_a_board_downloads_as_a_canvas(gm):
    assert gm.canvas({"id": gm.write("Plain")}).status_code == 404
    empty = gm.canvas({"id": gm.write("Empty", kind="board")})
    assert_valid(empty.json())
    assert gm.send(empty.content, "empty.canvas").json()["created"] == 0
