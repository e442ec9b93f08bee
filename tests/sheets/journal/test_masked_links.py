"""Of a link whose target they may not see, a player gets only the words."""

import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns import limits
from campaigns.access import Viewer
from campaigns.actions.editing import version_of
from campaigns.masks import Mask, Masked, as_read
from campaigns.models import Campaign, Member
from sheets.journal.models import Link, Page
from sheets.vault.models import PageOrigin, digest_of
from tests.factories import MemberFactory
from tests.party import Party, Person, upload
from tests.pushes import pushed
from tests.sheets.journal.examples import new_page
from tests.sheets.journal.test_links import anchor, html, links
from tests.sheets.vault.examples import zipped

LINK = "[[The traitor Voss|the captain]]"
TEXT, READ = f"Ask {LINK} about it.", "Ask the captain about it."


def download(party, person):
    content = person.send("GET", party.campaign + "pages/export/").getvalue()
    archive = zipfile.ZipFile(io.BytesIO(content))
    return "".join(archive.read(name).decode() for name in archive.namelist())


def found(party, person, words):
    return person.list(f"{party.campaign}search/?q={words}")


def write_everywhere(party, text=TEXT):
    """Gives the addresses at which Anna reads it."""
    gm = party.gm
    pages = [new_page(party, "Poster", everybody=True), new_page(party, "Case", party.anna)]
    for page in pages:
        gm.patch(page, text=text)
    gm.post(pages[0] + "show/")
    gm.patch(party.hero, notes=text, private_notes=text)
    session = f"sessions/{gm.post(party.campaign + 'sessions/')['id']}/"
    gm.patch(session, summary=text)
    for line in (TEXT, f"/w Anna {TEXT}"):
        gm.post(party.event(gm.post(party.campaign + "chat/", text=line)) + "star/")
    party.anna.post(party.campaign + "missed/", seq=1)
    lists = [
        party.campaign + part for part in ("characters/", "events/", "missed/", "search/?q=captain")
    ]
    api = [*pages, party.hero, party.hero + "export/", session + "?secrets=true", *lists]
    api += [session + "markdown/", *(path + "history/" for path in (*pages, party.hero, session))]
    screens = [*pages, party.hero, party.hero + "print/", session, party.campaign + "sessions/"]
    return [*(f"/api/v1/{path}" for path in api), *(f"/{path}" for path in screens)]


@pytest.mark.parametrize("has_page", [True, False])
def test_a_player_gets_only_the_words_wherever_a_link_stands(party, has_page):
    if has_page:
        new_page(party, "The traitor Voss")
    browser = party.anna.browser()
    for address in write_everywhere(party):
        text = browser.get(address).content.decode()
        assert ("Voss" in text, "the captain" in text) == (False, True), address
    assert found(party, party.anna, "Voss") == found(party, party.anna, "%7Cthe") == []
    assert len(found(party, party.gm, "Voss")) == 6 + has_page
    assert (download(party, party.anna).count(READ), download(party, party.gm).count(TEXT)) == (
        2,
        2,
    )


def test_a_link_in_code_is_masked_everywhere_too(party):
    for address in write_everywhere(party, f"`{TEXT}`"):
        text = party.anna.browser().get(address).content.decode()
        assert ("Voss" in text, "the captain" in text) == (False, True), address


def test_a_link_reads_as_typed_while_its_page_is_shared(party):
    voss = new_page(party, "The traitor Voss")
    poster = new_page(party, "Poster", everybody=True, text=TEXT)
    line = party.gm.post(party.campaign + "chat/", text=TEXT)

    def read(person):
        return {person.get(poster)["text"], person.get(party.event(line))["data"]["text"]}

    shared = party.gm.post(voss + "share/", members=[party.anna.member.pk])
    assert (read(party.anna), read(party.ben)) == ({TEXT}, {READ})
    assert anchor(voss, "the captain") in pushed(party, party.anna, shared)
    party.gm.post(voss + "share/")
    assert read(party.anna) == {READ}


def test_a_page_that_was_renamed_before_it_was_shared_keeps_its_old_title_secret(party):
    voss = new_page(party, "The traitor Voss")
    case = new_page(party, "Case", party.anna)
    party.gm.patch(case, text=TEXT)
    party.gm.patch(voss, title="Captain")
    party.gm.post(voss + "share/", everybody=True)
    seen = party.anna.get(case)["text"]
    assert seen == "Ask [[Captain|the captain]] about it."
    assert anchor(voss, "the captain") in html(party.anna, case)
    party.anna.patch(case, text=seen + " Soon.")
    assert party.gm.get(case)["text"] == TEXT + " Soon."


def test_a_plain_link_keeps_the_old_title_of_a_shared_page_secret_too(party):
    voss = new_page(party, "The traitor Voss", text="## Looks\n\nTall.")
    text = "Ask [[The traitor Voss]] or [[Nobody|him]].\n\n![[The traitor Voss#Looks]]"
    poster = new_page(party, "Poster", text=text)
    party.gm.patch(voss, title="Captain")
    for page in (voss, poster):
        party.gm.post(page + "share/", members=[party.anna.member.pk], writable=True)
    seen = party.anna.get(poster)["text"]
    assert seen == "Ask [[Captain]] or him.\n\n![[Captain#Looks]]"
    assert "Tall." in html(party.anna, poster) and links(party.anna, poster) == [voss]
    assert "Voss" not in f"{found(party, party.anna, 'Ask')} {download(party, party.anna)}"
    party.anna.patch(poster, text=f"Soon. {seen}\n\nEnd.")
    assert party.gm.get(poster)["text"] == f"Soon. {text}\n\nEnd."


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        (f"First. {READ} Last.", f"First. {TEXT} Last."),
        (f"We fear the captain. {READ}!", f"We fear the captain. {TEXT}!"),
        ("Ask `the captain` about it.", f"Ask `{LINK}` about it."),
        (f"    {READ}\n\nx", f"    {TEXT}\n\nx"),
        ("Ask [[Watch|the captain]] about it.", "Ask [[Watch|the captain]] about it."),
        ("Bathe captains.", "Bathe captains."),
        ("Ask the cook about it.", "Ask the cook about it."),
    ],
)
def test_a_players_edit_keeps_the_links_that_they_cannot_see(party, typed, stored):
    voss, case = new_page(party, "The traitor Voss"), new_page(party, "Case", party.anna)
    for path, field in ((case, "text"), (party.hero, "notes")):
        party.gm.patch(path, **{field: TEXT})
        answer = party.anna.patch(path, **{field: typed}, versions={field: version_of(READ)})
        assert (party.gm.get(path)[field], party.anna.get(path)[field]) == (stored, typed)
        party.anna.patch(path, **{field: READ}, versions=answer["data"]["versions"])
        assert party.anna.get(path)[field] == READ
    assert links(party.gm, case) == ([voss] if LINK in stored else [])


def test_a_link_with_an_ending_survives_an_edit_on_both_sides_of_it(party):
    case = new_page(party, "Case", party.anna)
    party.gm.patch(case, text=f"We saw {LINK}s there")
    party.anna.patch(case, text="Then we saw the captains there!")
    assert party.gm.get(case)["text"] == f"Then we saw {LINK}s there!"


def test_neither_a_conflict_nor_a_version_tells_the_title(party):
    case = new_page(party, "Case", party.anna)
    edit = party.gm.patch(case, text=TEXT)
    assert version_of(TEXT) not in str(party.log(party.anna))
    stale = party.anna.refused(409, case, "PATCH", text="Mine", versions={"text": version_of("")})
    assert (stale["current"], stale["version"]) == (READ, version_of(READ))
    guess = party.anna.patch(party.hero, notes=TEXT)
    assert guess["data"]["versions"]["notes"] != edit["data"]["versions"]["text"]
    party.gm.patch(case, text="Again", versions=edit["data"]["versions"])


def test_a_player_keeps_the_links_that_they_have_typed(party):
    own = "[[The traitor Voss|my suspect]]"
    case = new_page(party, "Case", party.anna, text=own)
    party.gm.patch(case, text=f"{own} {LINK}")
    party.ben.patch(case, text="my suspect the captain!")
    assert party.anna.get(case)["text"] == f"{own} the captain!"
    assert party.ben.get(case)["text"] == "my suspect the captain!"
    theory = new_page(party, "The traitor Voss", party.anna)
    assert party.ben.get(case)["text"] == f"{own} the captain!"
    assert f"{anchor(theory, 'my suspect')} the captain!" in html(party.ben, case)
    assert party.anna.post(party.campaign + "chat/", text="[[A|b]]")["data"]["text"] == "[[A|b]]"


def test_a_right_guess_looks_like_a_wrong_one(party):
    case = new_page(party, "Case", party.anna)
    for guess in (LINK, "[[The traitor Voss|he]]", "[[The cook|the captain]]"):
        party.gm.patch(case, text=TEXT)
        party.anna.patch(case, text=f"{READ} {guess}")
        assert party.anna.get(case)["text"] == f"{READ} {guess}"


@pytest.mark.parametrize("has_page", [True, False])
def test_a_players_own_page_of_that_title_gives_nothing_away(party, has_page):
    if has_page:
        new_page(party, "The traitor Voss")
    poster = new_page(party, "Poster", everybody=True, text=TEXT)
    party.gm.post(party.campaign + "chat/", text=TEXT)
    theory = new_page(party, "The traitor Voss", party.anna)
    party.ben.patch(party.friend, name="The traitor Voss")
    seen, own = party.anna.get(poster), party.anna.get(theory)
    assert seen["text"] == READ
    assert seen["links"] + seen["characters"] + own["backlinks"] + own["mentions"] == []


def imported(party, content):
    content = zipped(content) if isinstance(content, dict) else content
    answer = party.gm.post(party.campaign + "pages/import/", file=upload(content, "v.zip"))
    return [f"pages/{page['id']}/" for page in answer["pages"]]


def cut_and_paste(party, poster):
    for text in ("", TEXT):
        party.gm.patch(poster, text=text)


def hide_and_give_back(party, poster):
    for listed, route in (("sections", "hide/"), ("hidden", "give-back/")):
        key = party.gm.get(poster + "review/")[listed][0]["key"]
        party.gm.post(poster + "review/" + route, key=key)


def import_again(party, poster):
    imported(party, {"Poster.md": TEXT + "\n\nMore."})


def import_an_edited_download(party, poster):
    content = party.gm.send("GET", party.campaign + "pages/export/").getvalue()
    archive = zipfile.ZipFile(io.BytesIO(content))
    imported(party, {name: archive.read(name) + b"\nMore." for name in archive.namelist()})


@pytest.mark.parametrize(
    "rewrite", [cut_and_paste, hide_and_give_back, import_again, import_an_edited_download]
)
def test_a_players_page_of_that_title_gives_nothing_away_when_the_link_returns(party, rewrite):
    (poster,) = imported(party, {"Poster.md": TEXT})
    party.gm.post(poster + "share/", everybody=True)
    theory = new_page(party, "The traitor Voss", party.anna)
    rewrite(party, poster)
    assert party.anna.get(poster)["text"].removesuffix("\n\nMore.") == READ
    assert links(party.gm, poster) == [theory]


def test_an_imported_link_never_meant_a_players_page(party):
    new_page(party, "The traitor Voss", party.anna)
    poster, voss = imported(party, {"Poster.md": TEXT, "The traitor Voss.md": "Guilty."})
    party.gm.post(poster + "share/", everybody=True)
    party.gm.delete(voss)
    assert party.anna.get(poster)["text"] == READ


def test_a_page_that_the_gm_makes_later_is_what_the_link_meant(party):
    poster = new_page(party, "Poster", everybody=True, text=TEXT)
    voss = new_page(party, "The traitor Voss", everybody=True)
    assert (links(party.anna, poster), links(party.anna, voss, "backlinks")) == ([voss], [poster])


def test_a_page_that_is_deleted_and_made_again_is_what_the_link_means(party):
    first, _theory = (
        new_page(party, "The traitor Voss"),
        new_page(party, "The traitor Voss", party.anna, everybody=False),
    )
    poster = new_page(party, "Poster", everybody=True, text=TEXT)
    party.gm.delete(first)
    assert party.anna.get(poster)["text"] == READ
    again = new_page(party, "The traitor Voss", everybody=True)
    assert links(party.ben, poster) == [again]


def test_a_version_2_file_masks_a_gms_links_and_keeps_a_players_own(party):
    own = "[[Suspects|my list]] [[The traitor Voss]]"
    party.gm.patch(new_page(party, "Case", party.anna, text=own), text=f"{own} {LINK}")
    old = party.gm.get(party.campaign + "export/") | {"format_version": 2, "typed_links": []}
    copy = party.gm.post("campaigns/import/", file=upload(json.dumps(old).encode()))["id"]
    page, anna = Page.objects.get(campaign=copy), Member.objects.get(campaign=copy, name="Anna")
    assert as_read(Viewer(page.campaign, anna), page, "text") == f"{own} the captain"


def test_a_link_that_no_row_knows_is_masked_too(party):
    poster = new_page(party, "Poster", everybody=True, text=f"| a |\n|---|\n| {LINK} |")
    Link.objects.all().delete()
    assert "Voss" not in html(party.anna, poster)


def test_an_edit_that_would_outgrow_the_limit_with_its_links_is_refused(party):
    case = new_page(party, "Case", party.anna)
    party.gm.patch(case, text=TEXT)
    assert (
        "50000"
        in party.anna.refused(400, case, "PATCH", text=READ.ljust(limits.NOTES, "!"))["text"][0]
    )


def test_imported_notes_read_as_they_were_written(db):
    party = Party()
    notes = {
        "Ball.md": "[[Captain Roake]] greets [[masked-man]] and [[Cast/masked-man]].",
        "Ilse the Traitor.md": "---\naliases: [Captain Roake]\n---\n",
        "Cast/masked-man.md": "---\ntitle: Prince Aldric\n---\n",
    }
    pages = party.gm.post(party.campaign + "pages/import/", file=upload(zipped(notes), "v.zip"))
    ball, prince, ilse = (f"pages/{page['id']}/" for page in pages["pages"])
    party.gm.post(ball + "share/", everybody=True)
    assert party.anna.get(ball)["text"] == "Captain Roake greets [[masked-man]] and [[masked-man]]."
    assert links(party.gm, ball) == [ilse, prince]


def test_importing_again_mends_a_link_that_an_earlier_version_stored_under_its_title(party):
    notes = {"Ball.md": "[[masked-man]]", "masked-man.md": "---\ntitle: Prince Aldric\n---\n"}

    def take():
        pages = party.gm.post(party.campaign + "pages/import/", file=upload(zipped(notes), "v.zip"))
        return pages["pages"][0]["id"]

    ball, stored = take(), "[[Prince Aldric]]"
    party.gm.patch(f"pages/{ball}/", text=stored)
    PageOrigin.objects.filter(page=ball).update(content=digest_of("Ball", "note", stored, "", ""))
    party.gm.post(f"pages/{ball}/share/", everybody=True)
    assert party.anna.get(f"pages/{take()}/")["text"] == "[[masked-man]]"


def test_links_in_an_npcs_notes_follow_a_rename_also_in_its_copies(party):
    gm, mill = party.gm, new_page(party, "Mill")
    _id, guard = party.npc(gm_notes="At the [[Mill]]")
    _id, cook = party.npc("Cook")
    gm.patch(cook, gm_notes="In the [[Mill]]")
    gm.patch(mill, title="Ruin")
    copy = f"npcs/{gm.post(guard + 'copies/')['data']['npcs'][0]['id']}/"
    for npc in (guard, cook, copy):
        assert anchor(mill, "Ruin") in html(gm, npc + "part/")
    assert [each["title"] for each in gm.get(mill)["mentions"]] == ["Guard", "Cook", "Guard 2"]
    gm.post(mill + "share/", everybody=True)
    assert party.anna.get(mill)["mentions"] == []


@given(st.lists(st.sampled_from(["he", "she", "he ", " ", "x", "\n"]), max_size=12), st.data())
def test_an_edit_is_stored_as_typed_but_for_what_was_masked(pieces, data):
    stored = "<he> met <she>, and <he> left."
    masked = Masked(stored, [Mask(0, 4, "he"), Mask(9, 14, "she"), Mask(20, 24, "he")])
    start = data.draw(st.integers(0, len(masked.text)))
    end = data.draw(st.integers(start, len(masked.text)))
    edited = masked.text[:start] + "".join(pieces) + masked.text[end:]
    assert masked.unmask(edited).replace("<", "").replace(">", "") == edited
    assert masked.unmask(masked.text) == stored


def test_a_players_page_of_that_title_gives_nothing_away_in_a_copied_campaign(party):
    new_page(party, "Poster", everybody=True, text=TEXT)
    new_page(party, "The traitor Voss", party.anna)
    copy = party.gm.post(party.campaign + "copy/", name="Sequel", journal=True)["id"]
    player = Person(MemberFactory(campaign=Campaign.objects.get(pk=copy)))
    pages = party.gm.get(f"campaigns/{copy}/pages/")["results"]
    for page in pages:
        party.gm.post(f"pages/{page['id']}/share/", everybody=True)
    assert player.get(f"pages/{pages[0]['id']}/")["text"] == READ


def test_an_edit_keeps_a_masked_link_that_stands_in_more_brackets(party):
    case = new_page(party, "Case", party.anna)
    party.gm.patch(case, text=f"[[{LINK}]]")
    party.anna.patch(case, text=party.anna.get(case)["text"] + " lied.")
    assert party.gm.get(case)["text"] == f"[[{LINK}]] lied."


def test_a_masked_link_does_not_move_into_another_link_with_its_words(party):
    new_page(party, "Mill", everybody=True)
    case = new_page(party, "Case", party.anna)
    party.gm.patch(case, text="We saw [[Voss|the captain]] at dusk.\nAsk [[Mill|the captain]] now.")
    party.anna.patch(case, text="Ask [[Mill|the captain]] later.")
    assert party.gm.get(case)["text"] == "Ask [[Mill|the captain]] later."


@pytest.mark.parametrize("guess", ["Voss", "Piet"])
def test_a_second_player_cannot_tell_a_right_guess_either(party, guess):
    new_page(party, "Voss")
    case = new_page(party, "Case", party.anna)
    party.gm.patch(case, text="[[Voss|He]] bows.")
    new_page(party, guess, party.anna)
    party.anna.patch(case, text=f"He bows. [[{guess}|Mine]]")
    assert party.ben.get(case)["text"] == f"He bows. [[{guess}|Mine]]"


@pytest.mark.parametrize("link", ["[[{}]]", "[[{}|he]]"])
@pytest.mark.parametrize("guess", ["The traitor", "the TRAITOR", "The cook"])
def test_a_guess_at_a_pages_former_title_leads_nowhere(party, link, guess):
    voss, case = new_page(party, "The traitor"), new_page(party, "Case", party.anna)
    party.gm.patch(case, text=link.format("The traitor"))
    party.gm.patch(voss, title="Voss")
    party.gm.post(voss + "share/", everybody=True)
    text = f"{link.format('Voss')} and [[{guess}]]"
    party.anna.patch(case, text=text)
    assert party.anna.get(case)["text"] == text
    assert party.anna.browser().get(f"/{case}").text.count(f'<a href="/{voss}" data-journal>') == 1
