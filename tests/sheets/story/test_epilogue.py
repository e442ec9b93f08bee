"""The epilogue, from its draft to the book."""

import pytest

from tests.sheets.sessions.test_lines import page
from tests.sheets.story.test_book import files, forms


@pytest.fixture
def epilogue(party):
    party.gm.patch(party.campaign + "epilogue/", epilogue="The bell never rang again.")
    return party.campaign + "epilogue/"


def hits(person, party, words="bell"):
    return [hit["kind"] for hit in person.get(f"{party.campaign}search/?q={words}")["results"]]


def test_players_read_it_only_while_it_is_published(party, epilogue):
    def found():
        texts = [*forms(party.anna, party), *files(party.gm, party), str(party.anna.get(epilogue))]
        return {"never rang" in text for text in texts} | {hits(party.anna, party) == ["epilogue"]}

    assert found() == {False}
    assert hits(party.gm, party) == ["epilogue"]
    assert party.gm.get(epilogue) == {"epilogue": "The bell never rang again.", "published": False}
    party.gm.post(epilogue + "publish/")
    assert found() == {True}
    party.gm.post(epilogue + "publish/", published=False)
    assert found() == {False}


def test_publishing_is_told_once_and_writing_not_at_all(party, epilogue):
    known = len(party.log(party.anna))
    party.gm.patch(epilogue, epilogue="It rang.")
    for _twice in range(2):
        party.gm.post(epilogue + "publish/")
    assert [event["kind"] for event in party.log(party.anna)[known:]] == ["epilogue_published"]


def test_an_empty_one_cannot_be_published(party):
    party.gm.refused(409, party.campaign + "epilogue/publish/")
    party.gm.patch(party.campaign + "epilogue/", epilogue=" \n")
    party.gm.refused(409, party.campaign + "epilogue/publish/")


def test_edits_are_merged_and_its_history_stays_with_gms(party, epilogue):
    base = {"epilogue": "The bell never rang again."}
    party.gm.patch(party.campaign + "next-session/", prep="Apart")
    party.gm.patch(epilogue, epilogue="The old bell never rang again.", base=base, draft="a")
    party.gm.patch(epilogue, epilogue="The bell never rang again. Fin.", base=base, draft="b")
    party.gm.patch(epilogue, epilogue="Gone")
    party.gm.post(epilogue + "publish/")
    _present, earlier = party.gm.list(epilogue + "history/")
    assert earlier["text"] == "The old bell never rang again. Fin."
    restore = f"text-versions/{earlier['id']}/restore/"
    party.anna.refused(403, epilogue + "history/", "GET")
    party.anna.refused(404, restore)
    party.gm.post(restore)
    assert party.anna.get(epilogue)["epilogue"] == earlier["text"]
    assert party.gm.get(party.campaign + "next-session/")["prep"] == "Apart"


def test_it_gives_away_no_hidden_page_not_even_on_a_gms_paper(party, epilogue):
    party.gm.post(party.campaign + "pages/", title="Ledger", text="The mayor paid.")
    party.gm.patch(epilogue, epilogue="![[Ledger]] and [[Murderer|a stranger]]")
    party.gm.post(epilogue + "publish/")
    redrawn = page(party.gm, epilogue + "texts/epilogue/drawn/")
    assert redrawn.strip() == "<p>Ledger and a stranger</p>"
    assert redrawn in page(party.gm, party.campaign + "story/")
    assert "Murderer" not in str([party.anna.get(epilogue), *forms(party.anna, party)])
    assert hits(party.anna, party, "murderer") == []
    assert hits(party.anna, party, "stranger") == ["epilogue"]
