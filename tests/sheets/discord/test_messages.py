"""What stands in the channel after play."""

import re

import pytest

from campaigns.access import Viewer
from campaigns.log.events import KINDS
from campaigns.log.queries import load_chains
from campaigns.log.visibility import see_entry
from campaigns.models import Campaign
from sheets.discord.models import DiscordConnection, DiscordMessage
from tests.discord import stand_in
from tests.factories import UserFactory
from tests.fixtures.story import Story
from tests.routes.test_markers import plant
from tests.scene import Scene
from tests.sheets.boards.examples import relate
from tests.sheets.discord.examples import ANNAS_ID, connect
from tests.sheets.journal.examples import new_page
from tests.sheets.scenes.examples import page_id

BENS_ID = "280351110224678913"


def say(party, text, person=None):
    return (person or party.anna).post(party.campaign + "chat/", text=text)


def plain(text):
    return re.sub(r"\\(.)", r"\1", text).replace("\u200b", "")


def test_a_check_and_what_follows_are_one_message_that_is_edited(party, channel, send):
    check = party.check(3, 4, skill="Fight")
    send()
    roll = "**Hero** · Fight\n-# Base 1 + Fight → 2d10\n🎲 `3` **`4`** ❌ **Failure**\n-# real dice"
    assert channel.texts == [roll]
    hit = party.gm.post(party.prompt("cost") + "settle/", track="mind", amount="d6", faces=[4, 1])
    send()
    party.gm.patch(f"fallout/{hit['data']['fallout']['id']}/", description="Shaken")
    send()
    (text,) = channel.texts
    assert text.startswith(roll) and "**Hero** takes **4** stress on Mind. `d6: 4`" in text
    assert "⚠️ **Minor fallout** Shaken" in text
    party.undo(check)
    send()
    *taken_back, last = channel.texts[0].splitlines()
    assert all(re.fullmatch(r"(-# )?~~.+~~", line) for line in taken_back)
    assert last == "-# ↩️ Undone by Greta."
    assert [request.method for request in channel.requests] == ["POST", *["PATCH"] * 3]
    assert all(request.body["allowed_mentions"] == {"parse": []} for request in channel.requests)


def test_a_correction_strikes_the_old_version(party, channel, send):
    check = party.check(9)
    send()
    party.gm.post(party.event(check) + "correct-check/", mastery="Luck", faces=[2])
    send()
    text = "\n".join(channel.texts)
    assert text.startswith("~~**Hero**~~") and "Corrected by Greta." in text
    assert "\n-# Base 1 + Luck → 2d10\n" in text


def test_a_secret_roll_shows_only_its_public_consequence_until_it_is_revealed(party, channel, send):
    check = party.check(2, 3, secret=True, mastery="Poison")
    send()
    assert channel.requests == []
    party.gm.post(party.prompt("cost") + "settle/", track="mind", amount="d3", faces=[1, 9])
    send()
    assert "takes **1** stress" in channel.texts[0]
    assert not re.search("Poison|Failure|`", channel.texts[0])
    party.gm.post(party.event(check) + "reveal/")
    send()
    (text,) = channel.texts
    assert "Poison" in text and "`2` **`3`**" in text


def test_a_revealed_roll_takes_the_place_of_its_reveal_also_in_a_backlog(party, channel, send):
    roll = say(party, "/gmroll d6 # first")
    say(party, "second")
    party.gm.post(party.event(roll) + "reveal/")
    send()
    assert "second" in channel.texts[0] and "first" in channel.texts[1]


def test_nothing_from_before_the_connection_is_sent(party, send):
    chat, secret = say(party, "Earlier"), say(party, "/gmroll d6 # Earlier")
    party.check(2, 3, mastery="Earlier")
    channel = connect(party)
    party.undo(chat)
    party.gm.post(party.event(secret) + "reveal/")
    party.gm.post(party.prompt("cost") + "settle/", track="mind", amount=1, faces=[9])
    send()
    (text,) = channel.texts
    assert "takes **1** stress" in text and "Earlier" not in text


def test_the_gm_chooses_the_language_and_the_topics(party, send):
    channel = connect(party, language="de", topics={"chat": False})
    party.undo(say(party, "Hello"))
    check = party.check(9)
    send()
    party.gm.patch(party.campaign + "discord/", topics={"rolls": False, "chat": True})
    party.undo(check)
    party.check(8)
    say(party, "Again")
    send()
    assert "~~" in channel.texts[0] and "Erfolg" in channel.texts[0]
    assert channel.texts[1:] == ["**Anna:** Again"]


@pytest.mark.parametrize(
    "text",
    [
        f"@everyone <@{BENS_ID}> <@&1> <#2> <t:3> :smile:",
        "**a** _b_ ~~c~~ ||d|| `e` [f](https://example.org) \\",
        "x\n# a\n> b\n- c\n1. d\n-# e\n```",
    ],
)
def test_users_text_stays_text(party, channel, send, text):
    say(party, re.sub(r"[^\w\s]|_", r"\\\g<0>", text))
    send()
    written = channel.texts[0].removeprefix("**Anna:** ")
    assert plain(written) == text
    assert not re.search(r"[*_~`|<>\[\]#-]|://|:\w|^\d\.", re.sub(r"\\.", "\0", written), re.M)
    assert channel.pinged == []


def test_a_post_keeps_its_emphasis_and_its_speaker_and_follows_an_edit(party, channel, send):
    text = "*Run*, [now](https://example.org)! ||Really||\n\n- a rope"
    post = party.anna.post(party.campaign + "chat/", text=text, character=party.hero_id)
    send()
    assert channel.texts == ["**Hero:** *Run*, now! \\|\\|Really\\|\\|\n- a rope"]
    party.anna.post(party.event(post) + "edit/", text="Stay.")
    send()
    assert channel.texts == ["**Hero:** Stay.\n-# edited"]


@pytest.mark.parametrize("letter", ["*", "🎲", "a ", "a\n"])
def test_what_is_too_long_is_cut_and_still_struck_through(party, channel, send, letter):
    party.undo(say(party, "/r d6 # " + letter * (1_990 // len(letter))))
    send()
    assert channel.texts[0].startswith("~~**Anna:**") and channel.texts[0].endswith("~~…")


def test_an_undone_post_loses_its_words_and_an_undone_showing_its_message(party, channel, send):
    letter = new_page(party, "Letter", everybody=True, text="Burn this")
    events = say(party, "Voss lied"), party.gm.post(letter + "show/")
    send()
    assert len(channel.texts) == 2
    for event in events:
        party.undo(event)
    send()
    assert channel.texts == ["~~**Anna:** …~~\n-# ↩️ Undone by Greta."]


def test_only_those_who_are_openly_asked_are_pinged_and_only_once(party, channel, send):
    requests = party.campaign + "roll-requests/"
    for person, given in ((party.anna, ANNAS_ID), (party.ben, f"<@{BENS_ID}>")):
        person.patch(f"members/{person.member.pk}/discord/", discord_id=given)
    party.gm.post(requests, characters=[party.friend_id], secret=True, skill="Sneak")
    party.undo(party.gm.post(requests, characters=[party.friend_id], skill="Fix"))
    party.gm.post(requests, characters=[party.hero_id], note=f"<@{BENS_ID}>")
    send()
    party.anna.post(party.prompt("roll_request") + "roll/", faces=[9])
    send()
    assert channel.pinged == [ANNAS_ID]
    assert channel.texts[1].startswith(f"<@{ANNAS_ID}>\n🎲 A check, please: **Hero**")
    allowed = [request.body["allowed_mentions"].get("users") for request in channel.requests]
    assert list(filter(None, allowed)) == [[ANNAS_ID]]


def test_a_shown_page_follows_its_edits_and_leaves_when_it_is_taken_back(party, channel, send):
    gm, values = party.gm, {"title": "Letter", "text": "Meet **me** at [[Dock]].", "gm_text": "Lie"}
    page_id = gm.post(party.campaign + "pages/", **values)["id"]
    page = f"pages/{page_id}/"
    gm.post(page + "share/", members=[party.anna.member.pk])
    gm.post(page + "show/")
    send()
    assert channel.requests == []
    gm.post(page + "show/", everybody=True)
    send()
    assert channel.texts == ["### 📖 Letter\nMeet **me** at Dock."]
    gm.patch(page, text="Run.")
    send()
    assert channel.texts == ["### 📖 Letter\nRun."]
    gm.post(page + "share/", everybody=False)
    send()
    assert channel.texts == []


def test_a_summary_is_sent_whole_and_once(party, channel, send):
    session = f"sessions/{party.gm.post(party.campaign + 'sessions/', name='Dusk')['id']}/"
    party.gm.refused(409, session + "discord/")
    words = [f"word{number}" for number in range(600)]
    summary = "We *ran*.\n\n- one\n- two\n\n" + " ".join(words)
    party.row.game_sessions.update(summary=summary, prep="A trap")
    party.gm.post(session + "discord/")
    party.gm.refused(409, session + "discord/")
    send()
    assert channel.texts[:2] == ["### Dusk begins", "### 📜 Dusk\nWe *ran*.\n\n- one\n- two"]
    assert " ".join(channel.texts[2:]).split() == words


def send_whole_log(campaign, send, language="en"):
    channel = stand_in().new_channel()
    DiscordConnection.objects.all().delete()
    address = {"webhook_id": channel.id, "token": channel.token}
    DiscordConnection.objects.create(
        campaign=campaign, language=language, since=0, cursor=0, **address
    )
    send()
    return channel


@pytest.mark.parametrize("language", ["en", "de"])
def test_every_public_kind_of_the_story_reaches_the_channel(send, caplog, language):
    campaign = Story(UserFactory()).campaign
    channel = send_whole_log(campaign, send, language)
    sent = {
        each.entry: channel.messages.get(each.message_id) for each in DiscordMessage.objects.all()
    }
    for entry, chain in load_chains(campaign, campaign.events.values("entry")).items():
        kinds = {seen.kind for seen in see_entry(Viewer(campaign), chain) if KINDS[seen.kind].topic}
        if chain[0].kind not in ("summary_sent", "page_shown"):
            assert bool(sent.get(entry)) == bool(kinds), kinds
    assert not re.search(
        r"</?\w+|&\w+;|\bNone\b|\*{4}|  ", "\n".join(channel.texts).replace("\\<", "")
    )
    assert {request.status for request in channel.requests} == {200}
    assert "could not be drawn" not in caplog.text


def test_no_secret_reaches_the_channel(send):
    scene = Scene()
    markers = set().union(*plant(scene)) - {ANNAS_ID}
    channel = send_whole_log(Campaign.objects.get(pk=scene.row.pk), send)
    heard = plain(str([request.body.get("content") for request in channel.requests]))
    assert "The last word" in heard
    assert {marker for marker in markers if marker in heard} == set()


def test_the_scene_is_told_with_its_public_pages_for_as_long_as_they_are(party, channel, send):
    host, mole = page_id(party, "Host", everybody=True), page_id(party, "Mole")
    party.gm.patch(party.campaign + "scene/", name="Supper", enter=[mole, host])
    send()
    (text,) = channel.texts
    assert ("Supper" in text, "Host" in text, "Mole" in text) == (True, True, False)
    party.gm.post(f"pages/{host}/share/", everybody=False)
    send()
    (text,) = channel.texts
    assert ("Supper" in text, "Host" in text) == (True, False)


def test_a_request_tells_its_stakes(party, channel, send):
    party.configure(track_names={"silver": "Purse"})
    party.gm.post(party.campaign + "roll-requests/", stakes={"track": "silver", "amount": "d8"})
    send()
    assert "Stakes: d8 stress on Purse (grave)" in plain(channel.texts[-1]).splitlines()


@pytest.mark.parametrize("way", ["hide", "unshare", "undo"])
def test_a_revealed_thread_leaves_when_it_is_taken_back(party, channel, send, way):
    gm, boss = party.gm, f"pages/{page_id(party, 'Boss', everybody=True)}/"
    thread = relate(party, boss, party.hero, "pays")
    reveal = gm.post(thread + "reveal/")
    send()
    assert "Hero" in channel.texts[0] and "pays" in channel.texts[0]
    paths = {
        "hide": thread + "hide/",
        "unshare": boss + "share/",
        "undo": party.event(reveal) + "undo/",
    }
    gm.post(paths[way])
    send()
    assert "pays" not in str(channel.texts)
