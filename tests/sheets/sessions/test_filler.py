"""What a recap leaves out, because it tells no story."""

from tests.sheets.clocks.examples import new_clock
from tests.sheets.sessions.test_lines import page, say, star, story
from tests.sheets.sessions.test_sessions import start


def gang(party, name="Guard", **values):
    """The paths of an NPC and its two copies."""
    first = party.npc(name, **values)[1]
    return [first, *(f"npcs/{pk}/" for pk in party.gm.post(first + "copies/", copies=2)["ids"])]


def fell(party, npc, **fate):
    party.gm.post(npc + "damage/", amount=9)
    return fate and party.gm.post(party.prompt("fate") + "fate/", **fate)


def scene(party, **body):
    return party.gm.post(party.campaign + "new-scene/", **body)


def test_of_a_gang_only_a_fate_in_words_and_a_starred_entry_are_told(party):
    session, (first, second, third) = start(party), gang(party)
    fell(party, first, fate="dead")
    fell(party, second, words="changes sides")
    assert story(party.ben, session) == ["The fate of Guard 2: changes sides"]
    star(party, fell(party, third, fate="dead"))
    assert story(party.ben, session)[-1] == "The fate of Guard 3: dead"
    assert len(party.ben.get(session)["moments"]) == 3


def test_a_starred_entrance_of_a_gang_is_told(party):
    session = start(party)
    star(party, party.gm.post(party.npc()[1] + "copies/", copies=2))
    assert story(party.ben, session) == ["Guard × 2 enter the scene."]


def test_a_named_opponent_enters_without_the_gang_around_them(party):
    session = start(party)
    npcs = [party.npc(name, hidden=True)[0] for name in ("Guard", "Guard 2", "Voss")]
    prepared = party.gm.post(party.campaign + "scenes/", name="The vault", npcs=npcs)
    party.gm.post(f"scenes/{prepared['id']}/begin/")
    assert story(party.ben, session) == ["The vault", "Voss enters the scene."]


def test_a_wound_or_a_public_page_gives_a_numbered_opponent_a_name(party):
    session = start(party)
    party.gm.post(party.npc("Guard 2", relevant=True)[1] + "wound/", die=4, description="Lame")
    party.npc("Subject 7")
    about = party.gm.post(party.campaign + "pages/", title="Subject 7")["id"]
    guard = ["Guard 2 enters the scene.", "Guard 2 takes a severe wound: Lame"]
    assert story(party.ben, session) == guard
    party.gm.post(f"pages/{about}/share/", everybody=True)
    assert story(party.ben, session) == [*guard, "Subject 7 enters the scene."]


def test_what_is_left_out_tells_no_secret_of_an_npc(party):
    session, lone = start(party), party.npc("Voss")[1]
    guards, told = gang(party), ["Voss enters the scene."]
    assert story(party.ben, session) == told
    party.gm.post(lone + "copies/", hidden=True)
    party.gm.patch(guards[0], relevant=True, gm_notes="The true heir")
    party.gm.post(guards[1] + "page/")
    assert story(party.ben, session) == told


def test_each_scene_tells_once_where_a_clock_stood_and_what_was_used(party):
    session = start(party)
    raid = new_clock(party, "Raid", hidden=False)[1]
    bombs = party.anna.post(party.hero + "items/", kind="equipment", name="Bombs", uses=5)["id"]
    for name in ("Outside", "Inside"):
        scene(party, name=name)
        for _twice in range(2):
            party.anna.post(f"items/{bombs}/use/")
            party.gm.post(raid + "tick/")
            party.check(9)
    assert story(party.ben, session) == [
        *("Outside", "Hero uses Bombs.", "The clock “Raid” stands at 2 of 6."),
        *("Inside", "Hero uses Bombs.", "The clock “Raid” stands at 4 of 6."),
    ]


def test_a_scene_without_a_name_stands_only_between_two_lines(party):
    session = start(party)
    for word in ("One", "Two"):
        scene(party), scene(party)
        star(party, say(party, word))
    scene(party)
    assert story(party.ben, session) == ["Greta: One", "New scene", "Greta: Two"]
    assert "- ★ Greta: One\n\n* * *\n\n- ★" in party.ben.send("GET", session + "markdown/").text


def test_a_page_is_shown_once_and_one_that_is_hidden_again_leaves_no_line(party):
    session = start(party)
    letter = f"pages/{party.gm.post(party.campaign + 'pages/', title='Letter')['id']}/"
    for _twice in range(2):
        party.gm.post(letter + "show/", everybody=True)
    assert story(party.ben, session) == ["Shown: Letter"]
    party.gm.post(letter + "share/", everybody=False)
    assert story(party.ben, session) == []


def test_a_favour_is_told_without_its_bookkeeping_and_the_party_lays_low_together(party):
    session = start(party)
    bond = party.anna.post(party.hero + "items/", kind="bond", name="Mother")["id"]
    party.anna.post(f"items/{bond}/favour/", faces=[3])
    party.gm.post(party.prompt("cost") + "settle/", amount=1)
    guard, path = party.npc("Guard 2")
    fell(party, path)
    party.gm.post(party.campaign + "regeneration/", characters=[], npcs=[guard])
    party.gm.post(party.campaign + "lay-low/")
    party.gm.post(session + "end/", faces=[10])
    assert story(party.ben, session) == [
        "Hero asks Mother for a favour: Failure.",
        "Hero and Friend lay low.",
    ]


def test_stress_that_stayed_as_it_was_gets_no_chart(party):
    party.gm.post(party.hero + "stress/", track="mind", amount=2, faces=[10])
    session = start(party)
    party.check(9)
    party.gm.post(session + "end/")
    html, markdown = page(party.gm, session), party.gm.send("GET", session + "markdown/").text
    assert 'class="chart"' not in html
    assert ("<h2>Hero</h2>" in html, "<h2>Friend</h2>" in html) == (True, False)
    assert markdown.endswith("| --- |\n| Hero |  | 2 | 1 |  |  |\n")
    assert len(party.gm.get(session)["arcs"]) == 2
