from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from sheets.journal.models import Page
from sheets.texts.models import TextVersion
from tests.party import Person, upload
from tests.sheets.journal.examples import id_of, new_page
from tests.sheets.journal.test_links import html

STORY = "The ferryman saw the captain at the weir, long after the last bell. " * 5


@pytest.fixture
def clock():
    with mock.patch("sheets.texts.keeping.timezone") as fake:
        fake.now.return_value = timezone.now()
        yield fake.now


def texts(person, path, field=""):
    return [each["text"] for each in person.list(f"{path}history/?field={field}")]


def restore(person, path, place):
    person.post(f"text-versions/{person.list(path + 'history/')[place]['id']}/restore/")


def test_a_burst_of_typing_is_one_version(party, clock):
    case = new_page(party, "Case", party.anna)
    for text in ("The", "The ferry", "The ferrx man", "The ferr", "The ferryman saw it"):
        party.anna.patch(case, text=text)
    party.ben.patch(case, text="The ferryman saw it all")
    clock.return_value += timedelta(minutes=6)
    party.ben.patch(case, text="The ferryman saw it all.")
    versions = party.anna.list(case + "history/?field=text")
    assert [(each["by"]["name"], each["text"][16:]) for each in versions] == [
        ("Ben", " it all."),
        ("Ben", " it all"),
        ("Anna", " it"),
    ]
    assert versions[0]["at"] > versions[1]["at"]


@pytest.mark.parametrize("text", [STORY, "Voss lied"])
def test_select_all_and_one_key_is_taken_back_and_so_is_that(party, text):
    case = new_page(party, "Case", party.anna, text=text)
    for typed in ("x", "xy"):
        party.anna.patch(case, text=typed)
    assert texts(party.ben, case) == ["xy", text]
    restore(party.ben, case, 1)
    assert party.gm.get(case)["text"] == text
    restore(party.ben, case, 1)
    assert party.gm.get(case)["text"] == "xy"


def test_what_a_held_key_deletes_is_kept(party):
    case = new_page(party, "Case", party.anna, text=STORY)
    for length in range(len(STORY), -1, -10):
        party.anna.patch(case, text=STORY[:length])
    assert texts(party.anna, case)[-1] == STORY
    assert len(texts(party.anna, case)) < 12


def test_a_year_of_play_stays_small_and_keeps_what_stood_before_a_deletion(party, clock):
    case, text = new_page(party, "Case", party.anna, text=STORY), ""
    for _week in range(52):
        for person in (party.anna, party.ben) * 3:
            clock.return_value += timedelta(minutes=20)
            person.patch(case, text=(text := text + "More. "))
        clock.return_value += timedelta(days=7)
    kept = texts(party.anna, case)
    assert (kept[0], kept[-1], len(kept) < 40) == (text, STORY, True)


def test_a_text_from_an_earlier_release_is_its_own_first_version(party):
    case = new_page(party, "Case", party.anna)
    Page.objects.filter(pk=id_of(case)).update(text="Old")
    assert party.ben.list(case + "history/")[0] | {"clashed_with": None} == {
        **dict.fromkeys(("id", "by", "at", "clashed_with")),
        "text": "Old",
    }
    party.anna.patch(case, text="Older")
    assert texts(party.ben, case) == ["Older", "Old"]


def test_a_player_sees_no_version_from_before_they_could_read_it(party):
    gm, page = party.gm, new_page(party, "Letter", text=f"{STORY} He is the traitor.")
    gm.patch(page, text="A letter")
    gm.post(page + "share/", members=[party.anna.member.pk], writable=True)
    party.anna.patch(page, text="A letter, torn")
    gm.patch(page, text="A letter, burnt")
    gm.post(page + "show/", everybody=True)
    assert texts(party.anna, page) == ["A letter, burnt", "A letter, torn", "A letter"]
    assert texts(party.ben, page) == ["A letter, burnt"]
    assert "traitor" not in html(party.anna, page + "texts/text/history/")
    draft = gm.list(page + "history/")[-1]
    party.anna.refused(404, f"text-versions/{draft['id']}/restore/")
    gm.post(page + "share/")
    party.anna.refused(404, page + "history/", "GET")
    for text in (STORY, "Open again"):
        gm.patch(page, text=text)
    gm.post(page + "share/", everybody=True)
    assert texts(party.anna, page) == ["Open again"]


def test_a_burst_that_spans_the_sharing_uncovers_no_draft(party):
    page = new_page(party, "Letter", text=STORY)
    party.gm.patch(page, text="A")
    party.gm.post(page + "share/", everybody=True)
    party.gm.patch(page, text="A letter")
    assert texts(party.anna, page) == ["A letter"]


def test_a_new_member_and_a_new_owner_begin_with_what_stands(party):
    for field in ("notes", "private_notes"):
        for text in (STORY, "Short"):
            party.anna.patch(party.hero, **{field: text})
    party.ben.refused(403, party.hero + "history/?field=private_notes", "GET")
    party.anna.refused(403, party.hero + "history/?field=gm_notes", "GET")
    party.anna.refused(400, party.hero + "history/?field=name", "GET")
    party.gm.post(party.hero + "owner/", owner=party.ben.member.pk)
    assert texts(party.ben, party.hero, "private_notes") == ["Short"]
    assert texts(party.ben, party.hero, "notes") == ["Short", STORY]
    cleo = Person(token=Person().post(f"invites/{party.row.invite_code}/", name="Cleo")["token"])
    assert texts(cleo, party.hero, "notes") == ["Short"]


def test_a_reader_restores_nothing(party):
    page = new_page(party, "Letter", everybody=True, text=STORY)
    party.gm.patch(page, text="")
    party.anna.refused(403, f"text-versions/{party.anna.list(page + 'history/')[1]['id']}/restore/")


def test_the_gm_gets_back_a_masked_link_whose_words_a_player_deleted(party):
    case = new_page(party, "Case", party.anna)
    party.gm.patch(case, text="Ask [[Voss|the captain]].")
    party.anna.patch(case, text="Ask.")
    assert texts(party.anna, case) == ["Ask.", "Ask the captain."]
    restore(party.gm, case, 1)
    assert party.gm.get(case)["text"] == "Ask [[Voss|the captain]]."


def test_a_gm_deletes_a_version_that_held_a_secret(party):
    page = new_page(party, "Letter", everybody=True, text=STORY)
    party.gm.patch(page, text="Dear all")
    present, earlier = (f"text-versions/{each['id']}/" for each in party.gm.list(page + "history/"))
    party.gm.refused(409, present, "DELETE")
    party.gm.delete(earlier)
    assert texts(party.anna, page) == ["Dear all"]


SECRET = "He has poisoned the well, and his wife knows."


@pytest.mark.parametrize("order", ["cut first", "paste first", "at once"])
def test_what_a_gm_moves_to_the_text_for_gms_leaves_the_players_history(party, clock, order):
    session = f"sessions/{party.gm.post(party.campaign + 'sessions/')['id']}/"
    for path, field, secret in (
        (new_page(party, "Voss", everybody=True), "text", "gm_text"),
        (party.hero, "notes", "gm_notes"),
        (session, "summary", "prep"),
    ):
        for text in ("Kind.", f"Kind. {SECRET} Tall."):
            party.gm.patch(path, **{field: text})
            clock.return_value += timedelta(minutes=6)
        cut, paste = {field: "Kind. Tall."}, {secret: SECRET}
        edits = {"cut first": [cut, paste], "paste first": [paste, cut], "at once": [cut | paste]}
        for edit in edits[order]:
            party.gm.patch(path, **edit)
        assert texts(party.anna, path, field) == ["Kind. Tall.", "Kind."]
        assert SECRET in texts(party.gm, path, field)[1]


def test_a_players_deletion_tells_nothing_of_the_text_for_gms(party):
    case = new_page(party, "Case", party.anna, text=SECRET)
    party.gm.patch(case, gm_text=SECRET)
    party.anna.patch(case, text="")
    assert texts(party.anna, case) == ["", SECRET]


def test_sharing_a_page_uncovers_no_link_that_was_taken_out_before(party):
    voss = new_page(party, "Voss")
    ball = new_page(party, "Ball", everybody=True, text=f"[[Voss|A mask]] bows. {STORY}")
    party.gm.patch(ball, text="A mask bows, and so does [[Voss]].")
    party.gm.post(voss + "share/", everybody=True)
    assert texts(party.anna, ball)[1] == f"A mask bows. {STORY}"


def test_an_import_that_is_taken_back_leaves_the_players_history(party):
    def take(text):
        answer = party.gm.post(party.campaign + "pages/import/", file=upload(text, "Voss.md"))
        return f"pages/{answer['pages'][0]['id']}/"

    party.gm.post(take(b"Kind.") + "share/", everybody=True)
    voss = take(SECRET.encode())
    party.gm.post(party.campaign + "pages/undo-import/")
    assert (texts(party.anna, voss), SECRET in texts(party.gm, voss)) == (["Kind."], True)


def test_the_preps_history_moves_with_it(party):
    upcoming = party.campaign + "next-session/"
    for prep in (STORY, "Short"):
        party.gm.patch(upcoming, prep=prep)
    session = f"sessions/{party.gm.post(party.campaign + 'sessions/')['id']}/"
    assert (texts(party.gm, session, "prep"), texts(party.gm, upcoming)) == (["Short", STORY], [])
    party.gm.delete(session)
    assert texts(party.gm, upcoming)[-1] == STORY


def test_an_import_keeps_what_it_overwrites(party):
    for text in (b"First", b"Second"):
        answer = party.gm.post(party.campaign + "pages/import/", file=upload(text, "Weir.md"))
    assert texts(party.gm, f"pages/{answer['pages'][0]['id']}/") == ["Second", "First"]


def test_a_long_history_is_paged_and_its_dialog_shows_what_differs(party):
    case = new_page(party, "Case", party.anna, text="We owe <five> marks.")
    party.ben.patch(case, text="We owe <nine> marks.")
    dialog = html(party.anna, case + "texts/text/history/")
    assert "We owe &lt;<del>five</del><ins>nine</ins>&gt; marks." in dialog
    version = TextVersion.objects.last()
    for _ in range(60):
        version.pk = None
        version.save()
    assert len({each["id"] for each in party.anna.list(case + "history/")}) == 62


def test_a_moved_passage_also_leaves_the_versions_that_had_only_its_beginning(party, clock):
    voss = new_page(party, "Voss", everybody=True)
    passage = f"{SECRET} He leaves at dawn."
    for text in ("Kind.", f"Kind.\n\n{SECRET}", f"Kind.\n\n{passage}"):
        party.gm.patch(voss, text=text)
        clock.return_value += timedelta(minutes=6)
    party.gm.patch(voss, text="Kind.", gm_text=passage)
    assert set(texts(party.anna, voss)) == {"Kind."}


def test_a_history_keeps_the_old_title_of_a_shared_page_secret(party):
    voss = new_page(party, "The traitor Voss")
    ball = new_page(party, "Ball", text=f"[[The traitor Voss]] bows. {STORY}")
    party.gm.patch(voss, title="Captain")
    for page in (voss, ball):
        party.gm.post(page + "share/", everybody=True)
    party.gm.patch(ball, text="It is over.")
    assert texts(party.anna, ball) == ["It is over.", f"[[Captain]] bows. {STORY}"]


@pytest.mark.parametrize("writer", ["gm", "anna", "ben"])
def test_a_player_restores_the_links_that_they_could_follow(party, writer):
    new_page(party, "Mill", everybody=True)
    new_page(party, "Voss")
    party.ben.patch(party.friend, name="Brother Anselm")
    case = new_page(party, "Case", party.anna)
    text = f"[[Brother Anselm|He]] was at [[Mill|the mill]]. {STORY}"
    getattr(party, writer).patch(case, text=text)
    party.gm.patch(case, text=text + "[[Voss|A mask]]")
    party.anna.patch(case, text="")
    party.ben.patch(party.friend, notes="Play goes on.")
    restore(party.anna, case, 1)
    assert party.anna.get(case)["text"] == text + "A mask"


@pytest.mark.parametrize("guess", ["new page", "renamed page", "character", "namesake"])
@pytest.mark.parametrize("is_cut_first", [True, False])
def test_a_later_link_of_that_title_uncovers_none_in_the_history(party, guess, is_cut_first):
    new_page(party, "Voss")
    case, own = (new_page(party, title, party.anna) for title in ("Case", "Theory"))
    party.gm.patch(case, text=f"[[Voss|A mask]] bows. {STORY}")
    steps = [
        lambda: party.gm.patch(case, text=""),
        {
            "new page": lambda: new_page(party, "Voss", party.anna),
            "renamed page": lambda: party.anna.patch(own, title="Voss"),
            "character": lambda: party.ben.patch(party.friend, name="Voss"),
            "namesake": lambda: new_page(party, "Voss", everybody=True),
        }[guess],
    ]
    for step in steps if is_cut_first else reversed(steps):
        step()
    for text in ("", "[[Voss]]", ""):
        party.anna.patch(case, text=text)
        assert texts(party.anna, case)[-1] == f"A mask bows. {STORY}"


@pytest.mark.parametrize("is_cut_first", [True, False])
@pytest.mark.parametrize("place", ["another page", "a hidden page", "a sheet", "the prep"])
def test_a_secret_that_moves_elsewhere_leaves_the_players_history(party, place, is_cut_first):
    voss = new_page(party, "Voss", everybody=True, text=f"Kind. {SECRET}")
    path, field = {
        "another page": (new_page(party, "Well", everybody=True), "gm_text"),
        "a hidden page": (new_page(party, "Plot"), "text"),
        "a sheet": (party.hero, "gm_notes"),
        "the prep": (party.campaign + "next-session/", "prep"),
    }[place]
    steps = [
        lambda: party.gm.patch(voss, text="Kind."),
        lambda: party.ben.patch(party.friend, notes="Somebody writes meanwhile."),
        lambda: party.gm.patch(path, **{field: SECRET}),
    ]
    for step in steps if is_cut_first else reversed(steps):
        step()
    assert texts(party.anna, voss) == ["Kind."]
    assert SECRET in texts(party.gm, voss)[1]


def test_words_that_move_where_players_read_them_stay_in_the_history(party):
    voss = new_page(party, "Voss", everybody=True, text=f"Kind. {SECRET}")
    new_page(party, "Diary", party.ben, everybody=False, text=SECRET)
    party.gm.patch(voss, text="Kind.")
    new_page(party, "Well", everybody=True, text=SECRET)
    assert texts(party.anna, voss) == ["Kind.", f"Kind. {SECRET}"]


def test_a_right_guess_at_a_masked_link_uncovers_it_in_no_earlier_version(party):
    new_page(party, "Voss")
    case, link = new_page(party, "Case", party.anna), "[[Voss|A mask]]"
    party.gm.patch(case, text=f"{link} bows. {STORY}")
    party.anna.patch(case, text=f"{link} bows.")
    party.ben.patch(case, text="A mask bows. Deeply.")
    assert texts(party.anna, case) == [
        f"{link} bows. Deeply.",
        f"{link} bows.",
        f"A mask bows. {STORY}",
    ]


def test_a_right_guess_and_a_wrong_one_look_the_same_when_nothing_else_changes(party):
    new_page(party, "Voss")
    for guess in ("[[Voss|A mask]] bows.", "[[Piet|A mask]] bows."):
        case = new_page(party, "Case", party.anna)
        party.gm.patch(case, text="[[Voss|A mask]] bows.")
        party.anna.patch(case, text=guess)
        assert party.anna.get(case)["text"] == guess
        assert texts(party.anna, case) == [guess, "A mask bows."]
        restore(party.anna, case, 0)
        assert party.anna.get(case)["text"] == guess


def test_what_a_player_has_deleted_stays_in_their_history_whatever_a_gm_writes(party):
    for text in (f"{SECRET} {STORY}", ""):
        party.anna.patch(party.hero, private_notes=text)
    party.gm.patch(party.campaign + "next-session/", prep=SECRET)
    assert texts(party.anna, party.hero, "private_notes") == ["", f"{SECRET} {STORY}"]


@pytest.mark.parametrize("is_cut_first", [True, False])
def test_a_secret_that_moves_to_a_new_npc_leaves_the_players_history(party, is_cut_first):
    voss = new_page(party, "Voss", everybody=True, text=f"Kind. {SECRET}")
    steps = [lambda: party.gm.patch(voss, text="Kind."), lambda: party.npc(gm_notes=SECRET)]
    for step in steps if is_cut_first else reversed(steps):
        step()
    assert texts(party.anna, voss) == ["Kind."]


@pytest.mark.parametrize("first", ["he", "he bows to the whole court. Yes."])
def test_the_number_of_versions_tells_nothing_of_a_masked_title(party, first):
    new_page(party, "Hieronymus Voss")
    counts = set()
    for guess in ("Hieronymus Voss", "Magdalena Pietz", "Jan", "Bartholomew Crane the Younger"):
        case = new_page(party, "Case", party.anna)
        party.gm.patch(case, text="[[Hieronymus Voss|he]] bows to the whole court.")
        for text in (first, f"[[{guess}|he]]{first[2:]}"):
            party.anna.patch(case, text=text)
        counts.add(len(texts(party.anna, case)))
    assert len(counts) == 1
