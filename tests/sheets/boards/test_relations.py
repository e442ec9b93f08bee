"""Relations, the players' theories, and bonds as threads."""

from tests.pushes import pushed
from tests.sheets.boards.examples import between, new_board, pin, relate, thing
from tests.sheets.journal.examples import id_of, new_page


def labels(party, person, path=None):
    query = f"?thing={thing(path)}" if path else ""
    return [each["label"] for each in person.list(f"{party.campaign}relations/{query}")]


def test_both_ends_list_a_relation_once_it_is_revealed(party):
    broker = new_page(party, "Broker", everybody=True)
    thread = relate(party, broker, party.hero, "blackmails")
    addresses = [f"/{broker}", f"/{party.hero}", f"/{party.hero}relations/"]

    def listed(person):
        return ["blackmails" in person.browser().get(each).text for each in addresses]

    assert (listed(party.gm), listed(party.anna)) == ([True] * 3, [False] * 3)
    html = pushed(party, party.gm, reveal := party.gm.post(thread + "reveal/"))
    assert "blackmails" in html and "blackmails" in pushed(party, party.ben, reveal)
    assert listed(party.anna) == [True] * 3
    assert (
        labels(party, party.ben, broker) == labels(party, party.ben, party.hero) == ["blackmails"]
    )


def test_it_can_be_renamed_and_turned_round(party):
    thread = relate(party, party.hero, party.friend)
    party.gm.patch(thread, label="  is  owed by "), party.gm.post(thread + "reverse/")
    (found,) = party.gm.list(party.campaign + "relations/")
    wanted = between(party.friend, party.hero, "is owed by")
    assert found == {"id": id_of(thread), "hidden": True, **wanted}


def test_bad_relations_are_refused(party):
    gm, listed, hero = party.gm, party.campaign + "relations/", party.hero
    gm.delete(first := relate(party, hero, party.friend))
    relate(party, hero, party.friend)
    gm.refused(409, first + "restore/")
    gm.refused(409, listed, **between(hero, party.friend))
    assert "to" in gm.refused(400, listed, **between(hero, hero))
    assert "label" in gm.refused(400, listed, **between(hero, party.friend, " "))
    assert "label" in gm.refused(400, listed, **between(hero, party.friend, "x" * 101))
    assert "from" in party.anna.refused(400, listed, **between(new_page(party, "Secret"), hero))
    party.anna.refused(403, listed, **between(hero, party.friend, hidden=True))


def test_a_right_guess_is_not_refused_as_a_repeat_of_the_hidden_truth(party):
    relate(party, party.hero, party.friend, "betrays")
    relate(party, party.hero, party.friend, "betrays", party.anna)
    (theory,) = party.ben.list(party.campaign + "relations/")
    assert theory["author"] == party.anna.member.pk and "hidden" not in theory


def test_a_theory_is_as_private_as_its_board_and_belongs_to_all_who_keep_that(party):
    anna, ben, board = party.anna, party.ben, new_board(party, by=party.anna, everybody=False)
    made = anna.post(
        party.campaign + "relations/", **between(party.friend, party.hero, board=id_of(board))
    )
    theory = f"relations/{made['id']}/"
    assert (labels(party, anna), labels(party, ben), pushed(party, ben, made)) == (["owes"], [], "")
    ben.refused(
        400, party.campaign + "relations/", **between(party.hero, party.friend, board=id_of(board))
    )
    anna.post(board + "share/", everybody=True)
    ben.patch(theory, label="robs")
    anna.post(board + "share/", writable=False)
    ben.refused(403, theory, "DELETE")
    assert labels(party, ben) == ["robs"]


def test_a_player_never_changes_a_gms_relation(party):
    board = new_board(party, by=party.anna)
    thread = relate(party, party.hero, party.friend, hidden=False, board=id_of(board))
    party.anna.refused(403, thread, "PATCH", label="adores")
    party.anna.refused(403, thread, "DELETE")


def test_a_bond_with_a_page_is_a_thread_for_those_who_see_that_page(party):
    gm, board, baker = party.gm, new_board(party), new_page(party, "The baker")
    bond = gm.post(party.hero + "items/", kind="bond", name="the Baker", page=id_of(baker))["id"]
    pin(gm, board, party.hero), pin(gm, board, baker)
    wanted = {"id": None, "bond": bond, **between(party.hero, baker, "Bond")}
    assert gm.get(board + "board/")["relations"] == [wanted]
    assert labels(party, party.anna, party.hero) == []
    gm.post(baker + "share/", everybody=True)
    renamed = gm.patch(f"items/{bond}/", name="Her old master")
    assert labels(party, party.anna, baker) == ["Her old master"]
    assert "data-changed" in pushed(party, party.ben, renamed)
    assert "data-changed" in pushed(party, party.ben, gm.delete(f"items/{bond}/"))
    assert party.ben.get(board + "board/")["relations"] == []
