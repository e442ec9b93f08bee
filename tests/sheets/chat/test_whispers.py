import re
from html import unescape

import pytest

from sheets.chat.whispers import as_addressed
from tests.factories import MemberFactory
from tests.party import Person
from tests.pushes import pushed


def seat(party, *names, **options):
    return [MemberFactory(campaign=party.row, name=name, **options) for name in names]


def say(party, text, person=None):
    return (person or party.ben).post(party.campaign + "chat/", text=text)


def refusal(party, text):
    return str(party.ben.refused(400, party.campaign + "chat/", text=text))


def test_the_sender_the_addressee_and_the_gms_read_a_whisper(party):
    cleo, second_gm = Person(*seat(party, "Cleo")), Person(*seat(party, "Dora", gm=True))
    whisper = say(party, "/w Anna <b>the key</b>")
    for person in (party.ben, party.anna, party.gm, second_gm):
        assert party.log(person)[-1]["data"]["text"] == "<b>the key</b>"
        assert "&lt;b&gt;the key" in pushed(party, person, whisper)
    party.undo(whisper)
    assert party.log(party.anna)[-1]["kind"] == "undo"
    assert party.log(cleo)[-1]["seq"] < whisper["seq"]
    assert pushed(party, cleo, whisper) == ""


def test_a_whisper_cannot_be_revealed(party):
    whisper = say(party, "/w gm I pocket it")
    party.gm.refused(409, party.event(whisper) + "reveal/")
    assert "reveal/" not in pushed(party, party.gm, whisper)


def test_a_name_is_found_however_it_is_typed(party):
    seat(party, "Anna Maria", "D’Arcy", "Jörg", "GM", "Dr. No", "SL Sam")
    for line, name, words in [
        ("/w anna hello", "Anna", "hello"),
        ("/W ANNA  MARIA hello", "Anna Maria", "hello"),
        ("/w Anna Maria, hello", "Anna Maria", "hello"),
        ("/w Anna Mariachi band", "Anna", "Mariachi band"),
        ("/w Anna: Maria lies", "Anna", "Maria lies"),
        ('/w "Anna" Maria lies', "Anna", "Maria lies"),
        ("/w „Anna Maria“ hallo", "Anna Maria", "hallo"),
        ("/w @Anna ...well", "Anna", "...well"),
        ("/whisper d'arcy one\ntwo", "D’Arcy", "one\ntwo"),
        ("/flüstern JO\u0308RG hallo", "Jörg", "hallo"),
        ("/w dr. no /r 2d6", "Dr. No", "/r 2d6"),
        ("\ufeff／ｗ\u3000Ａｎｎａ\u3000ｈｉ", "Anna", "ｈｉ"),
        ("!w Anna hello", "Anna", "hello"),
        ("\\w\u00a0Anna\u00a0hello", "Anna", "hello"),
        ("/w gm hello", None, "hello"),
        ("/w GM: hello", None, "hello"),
        ("/w SL hallo", None, "hallo"),
        ('/w "GM": hello', "GM", "hello"),
        ('/w "SL Sam": hello', "SL Sam", "hello"),
    ]:
        said = say(party, line)
        to = said["data"]["to"]
        assert (to and to["name"], said["data"]["text"], said["secret"]) == (name, words, True)


def test_an_unknown_or_ambiguous_name_is_refused(party):
    seat(party, "Kai Berg", "Kai Klein", "Tom", "TOM", "GM I")
    seat(party, "Anna Lena", removed=True, user=None)
    for line in ("/w Ann x", "/w Anna-Lena x", "/w Kai x", "!w Nobody x"):
        assert "You can whisper to: Greta, Anna, Ben" in refusal(party, line)
    for line in ("/w tom x", "/w gm I pocket it"):
        assert "more than one person" in refusal(party, line)
    assert "Anna Lena has left" in refusal(party, "/w Anna Lena x")
    assert say(party, "/w TOM x")["data"]["to"]["name"] == "TOM"


def test_a_colon_ends_the_name_although_a_longer_one_fits(party):
    seat(party, "Anna: I", "Dr: No")
    said = say(party, "/w Anna: I have the key")["data"]
    assert (said["to"]["name"], said["text"]) == ("Anna", "I have the key")
    assert say(party, "/w Dr: No hello")["data"]["to"]["name"] == "Dr: No"


@pytest.mark.parametrize("name", ["Anna: phone", "GM: Tom", "SL, Sam", "GM!", "GM I", "@gm"])
def test_the_lock_reaches_each_player_that_it_offers(party, name):
    seat(party, name)
    dialog = party.ben.browser().get(f"/{party.campaign}dialogs/whisper/").content.decode()
    addresses = map(unescape, re.findall(r'data-whisper-to="([^"]+)"', dialog))
    whispers = [say(party, f"/w {address}: phone me")["data"] for address in addresses]
    assert [each["to"] and each["to"]["name"] for each in whispers] == [None, "Anna", name]


def test_a_mistyped_whisper_is_never_posted(party):
    seat(party, "Anna Maria")
    for start in ("/w", "!w", "//w ", "w/ ", "w ", "7w ", ".w ", "!wisper ", "/msg ", "/w: "):
        for name in ("Anna", "gm"):
            assert "To whisper, write" in refusal(party, f"{start}{name} the key")
    for line in ("/w", "!w ", "/w Anna", "/w Anna Maria", "/w gm: ", "\u00ad/w Anna x"):
        assert "To whisper, write" in refusal(party, line)


@pytest.mark.parametrize("line", ["!wow Anna", "w/ pleasure", "Anna /w", '"Tell Anna I left."'])
def test_chat_that_only_looks_like_one_is_chat(party, line):
    assert say(party, line)["kind"] == "chat"


@pytest.mark.parametrize("name", ['Anna "Ace": phone', 'Jo: "Ace"', "GM „Tom“"])
def test_the_lock_reaches_a_name_with_quotes_in_it(party, name):
    (member,) = seat(party, name)
    said = say(party, f'/w {as_addressed(member)}: say "no"')["data"]
    assert (said["to"]["name"], said["text"]) == (name, 'say "no"')


def test_a_mistyped_longer_name_does_not_reach_the_shorter_one(party):
    seat(party, "Anna Maria", "Benni")
    for name in (
        "Anna Marie:",
        "anna marie",
        "Anna Mraia,",
        "@Anna Mary",
        "Anna M.:",
        "Anna Lena:",
    ):
        assert "Is it for Anna Maria or for Anna?" in refusal(party, f"/w {name} the key")
    for line in (
        "Anna: Marie lies",
        "Anna meet me",
        "Anna see you there at ten: yes",
        "Ben Tip: no",
    ):
        assert line.startswith(say(party, f"/w {line}")["data"]["to"]["name"])
    for line in ("Ben I saw it", "Anna, Marie lies", "Anna at 10:30", "Anna see https://a.example"):
        assert line.startswith(say(party, f"/w {line}")["data"]["to"]["name"])


@pytest.mark.parametrize("start", ["/gm", "/GM:", "!gm", "!gm.", "\\gm", "/sl", "／ｇｍ"])
def test_the_gm_as_a_command_is_a_whisper(party, start):
    said = say(party, f"{start} really, I pocket it")
    assert (said["secret"], said["data"]) == (True, {"text": "really, I pocket it", "to": None})


def test_a_secret_without_its_slash_is_never_posted(party):
    whispers = ("whisper gm", "Whisper to Anna:", "@gm", "@SL:", "flüster an die SL", "pm Anna")
    whispers += ("whisper Hero", "whisper Ana", "whisper to the DM", "@dm", "!dm", "@GMs")
    for start in (*whispers, "//gm", "7gm", "!whisper to the GM:"):
        assert "whisper" in refusal(party, f"{start} the key")
    for line in ("gmroll d8", "GM roll 2W6", "7gmroll d8", ".gmr d8", "!sr 2d6", "geheimwurf W8"):
        assert "/gmroll d8" in refusal(party, line)


@pytest.mark.parametrize(
    "line", ["GM, may I?", "@Anna yes", "whisper it", "gm rolls badly", "7 sl"]
)
def test_speaking_of_the_gm_or_of_whispers_is_chat(party, line):
    assert say(party, line)["data"] == {"text": line}


def test_me_tells_a_deed_and_an_unknown_command_is_called_so(party):
    deed = say(party, "/me winkt <b>")
    assert (deed["secret"], deed["data"]) == (False, {"text": "winkt <b>", "is_deed": True})
    assert "<bdi>Ben</bdi> winkt &lt;b&gt;" in pushed(party, party.anna, deed)
    for command in ("/help", "/rules", "/me"):
        assert f"“{command}” was not sent" in refusal(party, command)
