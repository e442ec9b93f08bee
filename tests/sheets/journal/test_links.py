"""What a link binds to, and how it reads for whom."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.live.delivery import Order, prepare
from sheets.journal import markup
from sheets.journal.links import Source, Written, bind_waiting, write_links
from sheets.journal.models import Binding, Link, Page
from sheets.web.updates import UpdateRenderer
from tests.pushes import pushed, subscription_of
from tests.sheets.journal.examples import id_of, new_page


def links(person, page, field="links"):
    return [f"pages/{each['id']}/" for each in person.get(page)[field]]


def html(person, path):
    return person.browser().get(f"/{path}").content.decode()


def anchor(page, words):
    return f'<a href="/{page}" data-journal>{words}</a>'


def test_a_link_binds_to_the_oldest_page_and_stays_through_a_rename(party):
    gm, first, _second = party.gm, new_page(party, "The Mill"), new_page(party, "the mill")
    source = new_page(party, "Town", text="[[THE  MILL]] and [[the mill|that place]]")
    gm.patch(first, title="Ruin")
    gm.patch(source, text=gm.get(source)["text"] + " More.")
    assert (links(gm, source), links(gm, first, "backlinks")) == ([first], [source])
    assert anchor(first, "Ruin") in html(gm, source)
    assert anchor(first, "that place") in html(gm, source)


def test_a_link_to_nothing_binds_when_a_page_is_made_renamed_or_shared(party):
    hidden = new_page(party, "C")
    source = new_page(party, "Notes", party.anna, text="[[A]] [[B]] [[C]]")
    assert links(party.gm, source) == []
    made, renamed = new_page(party, "A", party.ben), new_page(party, "X", party.ben)
    party.ben.patch(renamed, title="B")
    party.gm.post(hidden + "share/", everybody=True)
    assert links(party.anna, source) == [made, renamed, hidden]


def test_a_players_link_keeps_their_page_when_an_older_namesake_is_shared(party):
    older, own = new_page(party, "Cult"), new_page(party, "Cult", party.anna)
    source = new_page(party, "Notes", party.anna, text="[[Cult]]")
    party.gm.post(older + "share/", everybody=True)
    assert links(party.anna, source) == links(party.gm, source) == [own]


def test_a_gm_who_edits_a_players_page_does_not_take_over_its_links(party):
    new_page(party, "Cult")
    source = new_page(party, "Notes", party.anna, text="[[Cult]]")
    party.gm.patch(source, text="[[Cult]]!")
    assert links(party.gm, source) == []


def test_a_link_to_a_hidden_page_behaves_like_a_link_to_nothing(party):
    hidden = new_page(party, "Cult")
    source = new_page(party, "Poster", everybody=True, text="[[Cult]], [[Void]]")
    before = party.anna.get(source), html(party.anna, source + "part/")
    assert "<p>Cult, Void</p>" in before[1]
    renamed = party.gm.patch(hidden, title="The Duke's men")
    assert (party.anna.get(source), html(party.anna, source + "part/")) == before
    assert pushed(party, party.anna, renamed) == ""
    # If only one of the two bound now, Anna would know that the other is taken.
    own = [new_page(party, title, party.anna) for title in ("Cult", "Void")]
    for page in own:
        party.anna.patch(page, title="Renamed")
    assert (links(party.anna, source), links(party.gm, source)) == (own, [hidden, own[1]])


def test_a_link_that_is_cut_and_pasted_still_leads_to_the_renamed_page(party):
    gm, mill = party.gm, new_page(party, "Mill")
    source = new_page(party, "Town", text="[[Mill]] [[Half-typed]]")
    gm.patch(mill, title="Ruin")
    gm.patch(source, text="")
    assert (links(gm, mill, "backlinks"), Link.objects.count()) == ([], 1)
    gm.patch(source, text="[[Mill]]")
    assert links(gm, source) == [mill]
    gm.patch(source, text="")
    new_mill = new_page(party, "Mill")
    gm.patch(source, text="[[Mill]]")
    assert links(gm, source) == [new_mill]


def test_a_link_passes_to_a_namesake_while_its_page_is_deleted(party):
    first, second = new_page(party, "Mill"), new_page(party, "Mill")
    source = new_page(party, "Town", text="[[Mill]]")
    party.gm.delete(first)
    assert links(party.gm, source) == [second]
    party.gm.post(first + "restore/")
    assert links(party.gm, source) == [first]


def test_links_lead_to_characters_also_to_later_and_renamed_ones(party):
    source = new_page(party, "Notes", party.anna, text="[[hero]] [[Newcomer]] [[Pal]]")
    party.anna.patch(party.hero, name="Heroine")
    party.ben.patch(party.friend, name="Pal")
    party.ben.post(party.campaign + "characters/", name="Newcomer")
    found = party.anna.get(source)["characters"]
    assert {each["title"] for each in found} == {"Heroine", "Newcomer", "Pal"}


def test_backlinks_come_only_from_texts_that_the_reader_may_read(party):
    gm, mill = party.gm, new_page(party, "Mill", everybody=True)
    hidden = new_page(party, "Plot", text="[[Mill]]")
    aside = new_page(party, "Town", everybody=True, gm_text="[[Mill]]")
    gm.patch(party.friend, gm_notes="[[Mill]]")
    party.anna.patch(party.hero, private_notes="[[Mill]]")
    party.anna.post(party.campaign + "chat/", text="/w gm Is it [[Mill|there]]?")
    party.undo(party.ben.post(party.campaign + "chat/", text="[[Mill]]"))

    def mentions(person):
        return [each["title"] for each in person.get(mill)["mentions"]]

    assert links(gm, mill, "backlinks") == [hidden, aside]
    assert links(party.anna, mill, "backlinks") == links(party.anna, aside) == []
    assert mentions(gm) == ["Hero", "Friend", "Is it there?"]
    assert (mentions(party.anna), mentions(party.ben)) == (["Hero", "Is it there?"], [])


def test_chat_has_links_and_web_addresses_and_a_line_binds_later_too(party):
    text = "<b>[[Mill]]</b> https://example.org/a?b=1&c=2, www.example.org or map.md"
    line = pushed(party, party.ben, party.anna.post(party.campaign + "chat/", text=text))
    assert "&lt;b&gt;Mill&lt;/b&gt;" in line
    assert 'href="https://example.org/a?b=1&amp;c=2"' in line
    assert ('href="http://www.example.org"' in line, "or map.md" in line) == (True, True)
    mill = new_page(party, "Mill")
    shared = party.gm.post(mill + "share/", everybody=True)
    assert anchor(mill, "Mill") in pushed(party, party.ben, shared)


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("[[]] [[ ]] [[|x]] `[[code]]`\n\n    [[block]]", []),
        ("| a |\n|---|\n| [[Mill\\|there]] |", ["mill"]),
        ("[[Clue #3]] [[[Inner]]] **[[Straße|x]]**", ["clue #3", "inner", "strasse"]),
    ],
)
def test_which_links_a_text_has(text, keys):
    assert markup.keys_in(text) == keys


def test_what_people_write_stays_text(party):
    page = new_page(party, "<i>[x]</i>")
    text = "[[<i> x </i>|<u>]] <script> ![p](http://example.org/p.png) [j](javascript:x)"
    drawn = html(party.gm, new_page(party, "Notes", text=text) + "part/")
    assert anchor(page, "&lt;u&gt;") in drawn
    assert not any(bad in drawn for bad in ("<script", "<img", 'href="javascript'))


def test_a_web_address_in_a_page_opens_in_a_new_tab(party):
    drawn = html(party.gm, new_page(party, "Notes", text="https://example.org, map.md") + "part/")
    assert '<p><a href="https://example.org" target="_blank"' in drawn
    assert "</a>, map.md</p>" in drawn


def test_notes_on_a_sheet_follow_a_page_that_is_shared_and_renamed(party):
    mill = new_page(party, "Mill")
    party.anna.patch(party.hero, notes="At the [[Mill]]")
    party.gm.post(mill + "share/", members=[party.anna.member.pk])
    renamed = party.gm.patch(mill, title="Ruin")
    sheet = subscription_of(party.anna, f"sheet:{party.hero_id}")
    (push,) = prepare(party.row.pk, [Order(sheet, renamed["seq"] - 1, False)], UpdateRenderer)
    assert anchor(mill, "Ruin") in push.messages[0]
    assert "<p>At the Mill</p>" in html(party.ben, party.hero)


def test_suggestions_hold_only_what_the_writer_sees(party):
    new_page(party, "Hexenturm")
    new_page(party, "Der Wächter [alt]", everybody=True)

    def suggested(person, typed):
        found = person.list(f"{party.campaign}pages/suggestions/?q={typed}")
        return [each["title"] for each in found]

    assert suggested(party.gm, "he") == ["Hero", "Hexenturm"]
    assert suggested(party.anna, "he") == ["Hero"]
    assert suggested(party.anna, "WACH") == ["Der Wächter alt"]


def test_many_pages_are_bound_in_a_few_queries(party, django_assert_max_num_queries):
    meant = id_of(new_page(party, "Elsewhere"))
    pages = Page.objects.bulk_create(
        Page(campaign=party.row, title="Index", text="[[Index]] [[Other]]") for _each in range(300)
    )
    with django_assert_max_num_queries(30):
        texts = [Written(Source.of(page, "text"), page.text, {"other": meant}) for page in pages]
        write_links(party.row, party.gm.member, texts)
        bind_waiting(party.row, ["Index"])
    assert Binding.objects.count() == 600
    assert links(party.gm, f"pages/{pages[9].pk}/") == [f"pages/{pages[0].pk}/", f"pages/{meant}/"]


def test_the_chip_for_a_missing_page_goes_once_the_gm_has_used_it(party):
    notes = new_page(party, "Case notes", party.anna, text="Who is [[Vex]]?")
    chip = 'name="title" value="Vex"'
    assert chip in html(party.gm, notes + "part/")
    new_page(party, "Vex")
    assert chip not in html(party.gm, notes + "part/")
    assert chip in html(party.anna, notes + "part/")


def test_links_of_a_gm_who_has_left_still_bind(party):
    party.gm.post(f"members/{party.anna.member.pk}/role/", role="gm")
    plot = new_page(party, "Plot", party.anna, text="Behind it is [[Vex]].")
    party.gm.delete(f"members/{party.anna.member.pk}/")
    vex = new_page(party, "Vex")
    assert links(party.gm, plot) == [vex]


def test_links_bind_when_a_characters_deletion_is_undone(party):
    party.gm.delete(party.friend)
    deleted = party.log(party.gm)[-1]
    plot = new_page(party, "Plot", text="About [[Friend]].")
    party.undo(deleted)
    assert [link["title"] for link in party.gm.get(plot)["characters"]] == ["Friend"]


def test_a_pages_backlinks_nest_few_queries(party):
    """With stale statistics, PostgreSQL runs each level once for every row of the one around it."""
    mill, source = new_page(party, "The Mill"), new_page(party, "Town", text="[[The Mill]]")
    with CaptureQueriesContext(connection) as queries:
        assert links(party.gm, mill, "backlinks") == [source]
    assert max(query["sql"].count("SELECT") for query in queries) <= 3


@pytest.mark.parametrize("link", ["[[The traitor]]", "![[The traitor]]"])
def test_a_gm_sees_the_old_title_that_players_read_of_a_hidden_page(party, link):
    voss = new_page(party, "The traitor")
    ball = new_page(party, "Ball", everybody=True, text=f"{link} [[The traitor|he]]", gm_text=link)
    assert "for players:" not in html(party.gm, ball)
    party.gm.patch(voss, title="Voss")
    assert html(party.gm, ball).count("(for players: “The traitor”)") == 1
    assert "for players:" not in html(party.anna, ball)
    party.gm.post(voss + "share/", members=[party.anna.member.pk])
    assert "(for other players: “The traitor”)" in html(party.gm, ball)
    party.gm.post(voss + "share/", everybody=True)
    assert "players: “" not in html(party.gm, ball)
