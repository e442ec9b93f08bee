import pytest
from markdown_it import MarkdownIt

TRICKS = [
    "<script>alert(1)</script> <img src=x onerror=alert(1)>",
    "[a](javascript:alert(1)) ![b](//example.org/b.png) <https://example.org>",
    "**a** _b_ `c` ~~d~~ | e \\| f &amp; \\",
    "# a",
    "1. a",
    "> - a",
    "---",
    "[a]: b",
]


def start(party, **body):
    return f"sessions/{party.gm.post(party.campaign + 'sessions/', **body)['id']}/"


def test_one_session_runs_at_a_time_and_ends_once(party):
    session = start(party)
    party.gm.refused(409, party.campaign + "sessions/")
    party.gm.post(session + "end/")
    party.gm.refused(409, session + "end/")
    start(party)
    names = [session["name"] for session in party.anna.list(party.campaign + "sessions/")]
    assert names == ["Session 1", "Session 2"]


def test_a_recap_tells_what_stands_of_its_own_evening(party):
    stress = party.hero + "stress/"
    party.gm.post(stress, track="mind", amount=2, faces=[10])
    session = start(party)
    party.check(9), party.check(10, secret=True)
    party.gm.post(stress, track="mind", amount=2, faces=[1], description="Shaken")
    party.undo(party.gm.post(stress, track="mind", amount=9, faces=[1]))
    party.anna.patch(party.wound()[1], description="A cut")
    party.gm.post(session + "end/")
    party.gm.post(party.campaign + "lay-low/")
    hero, _friend = party.gm.get(session)["arcs"]
    points = [(point["total"], point["mark"]) for point in hero["stress"]]
    assert points == [(2, ""), (4, "fallout"), (1, ""), (1, "wound"), (1, "")]
    assert (hero["fallout"], hero["wounds"]) == (["Minor fallout: Shaken"], ["A cut"])
    assert {outcome for outcome, count in hero["outcomes"].items() if count} == {"success"}


@pytest.mark.parametrize("trick", TRICKS)
def test_tricks_stay_text_when_the_download_is_rendered(party, trick):
    party.gm.patch(party.campaign, name=trick)
    party.anna.patch(party.hero, name=trick)
    session = start(party, name=trick)
    party.gm.post(party.hero + "damage/", amount=9, description=trick)
    response = party.anna.send("GET", session + "markdown/")
    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(response.text)
    inline = [token for block in blocks for token in block.children or ()]
    assert {token.type for token in inline} == {"text"}
    assert sum(token.content.count(trick) for token in inline) == 6
    assert not set("<>/\\") & set(response["Content-Disposition"])


def test_a_recap_follows_corrections_by_hand(party):
    session = start(party)
    hit = party.gm.post(party.hero + "stress/", track="mind", amount=2, faces=[1])
    party.gm.post(f"fallout/{hit['data']['fallout']['id']}/by-hand/", severity="severe")
    party.gm.post(party.wound()[1] + "by-hand/", removed=True)
    party.gm.post(party.hero + "by-hand/", out=True)
    told = [moment["text"] for moment in party.gm.get(session)["moments"]]
    assert told == ["Hero – Severe fallout: not yet named", "Hero is out."]


def test_the_end_of_a_session_takes_a_shown_page_off_the_table_screen(party):
    code, session = party.gm.post(party.campaign + "table-screen/")["code"], start(party)
    page = party.gm.post(party.campaign + "pages/", title="Map", text="Here be drains")["id"]
    party.gm.post(f"pages/{page}/show/", everybody=True)
    assert b"Here be drains" in party.anna.browser().get(f"/table/{code}/").content
    party.gm.post(session + "end/")
    assert b"Here be drains" not in party.anna.browser().get(f"/table/{code}/").content


def download(party, summary):
    session = start(party)
    party.check(9)
    party.gm.patch(session, summary=summary)
    return party.anna.send("GET", session + "markdown/").text


def test_the_download_keeps_the_summarys_markdown(party):
    summary = (
        "## The night\n\nWe **fled** (1 < 2), see <https://example.org/a_b>.\n\n"
        "- one\n  - two\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n```\n<b>\n\n\n![x]\n```"
    )
    assert f"\n\n{summary}\n\n| Character |" in download(party, summary)


@pytest.mark.parametrize(
    "summary",
    [*TRICKS, "<!-- open", "<script", "\\\\<b>", "```\nopen", "~~~~\nopen", "- ```\n  open"],
)
def test_a_summary_embeds_nothing_and_leaves_the_rest_of_the_download_alone(party, summary):
    blocks = MarkdownIt("commonmark").enable("table").parse(download(party, summary))
    kinds = {token.type for block in blocks for token in (block, *(block.children or ()))}
    assert "table_open" in kinds
    assert not kinds & {"html_block", "html_inline", "image"}


@pytest.mark.parametrize(
    ("stored", "language", "shown"),
    [
        ("Session 1", "de", "Spielabend 1"),
        ("Spielabend 12", "en", "Session 12"),
        ("Session 0", "de", "Session 0"),
        ("Session 2: The heist", "de", "Session 2: The heist"),
    ],
)
def test_a_numbered_session_is_named_in_each_readers_language(party, stored, language, shown):
    session = start(party, name=stored)
    browser = party.gm.browser(headers={"Accept-Language": language})
    for path in (party.campaign, party.campaign + "sessions/", session):
        page = browser.get(f"/{path}").text
        assert shown in page
        assert stored == shown or stored not in page
    assert browser.get(f"/api/v1/{session}markdown/").text.startswith(f"# {shown}\n")


def test_a_cost_that_is_settled_after_the_end_is_in_the_recap(party):
    session = start(party)
    party.check(6)
    party.gm.post(session + "end/")
    party.gm.post(party.prompt("cost") + "settle/", track="mind", amount=3, faces=[1])
    assert party.gm.get(session)["arcs"][0]["fallout"] == ["Minor fallout: not yet named"]


def test_a_recaps_download_leaves_inline_code_as_it_is(party):
    session = f"sessions/{party.gm.post(party.campaign + 'sessions/')['id']}/"
    party.gm.patch(session, summary="`<b>` and <b>")
    assert "`<b>` and \\<b>" in party.gm.send("GET", session + "markdown/").text
