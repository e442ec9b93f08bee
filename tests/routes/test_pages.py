"""Every page and dialog, opened by everybody. A route that is not listed fails here."""

from collections import defaultdict

import pytest

from tests.features import call_each
from tests.party import Person, everything, upload
from tests.routes.crawl import addresses
from tests.scene import BY_FIELD, GM, MEMBER, OWNER, PLAYER, PUBLIC, USER

pytestmark = pytest.mark.django_db

POST_ONLY = {"logout", "import_preview", "pack_preview", "list_preview"}
ROUTES = {
    PUBLIC: "front signup login set_language join table table_portrait",
    USER: "account claim receipt",
    MEMBER: "campaign party log rules sessions recap sheet print card check_odds",
    OWNER: "wound_dialog prompt_dialog request_odds",
    GM: "settings event_dialog npc_dialog fallout_dialog companion_dialog",
}
LISTED = [ROUTES, *call_each("pages")]
WHO = {name: who for routes in LISTED for who, names in routes.items() for name in names.split()}
# A dialog that is not listed is for GMs.
DIALOGS = ("campaign_dialog", "character_dialog")
WHO |= {f"campaign_dialog:{name}": MEMBER for name in ("new-character", "import")}
WHO |= {
    f"character_dialog:{name}": OWNER
    for name in ("relief", "refresh", "lay-low", "portrait", "more")
}


READERS = {"text": MEMBER, "notes": MEMBER, "summary": MEMBER, "private_notes": OWNER}


def who_may_open(name, address):
    if WHO.get(name) == BY_FIELD:
        return READERS.get(address.split("/")[-3], GM)
    return WHO.get(f"{name}:{address.split('/')[-2]}", GM) if name in DIALOGS else WHO[name]


@pytest.mark.slow
def test_a_page_opens_for_those_who_may_and_opening_it_changes_nothing(scene):
    people = [scene.gm, scene.anna, scene.ben, scene.outsider, Person()]
    allowed = {GM: 1, OWNER: 2, MEMBER: 3, USER: 4, PUBLIC: 5}
    browsers = [person.browser() for person in people]
    before, opens = everything(), defaultdict(bool)
    for name, address in addresses(scene):
        if address.startswith("/api/"):
            continue
        answers = [browser.get(address) for browser in browsers]
        statuses = [answer.status_code for answer in answers]
        if name in POST_ONLY:
            assert set(statuses) == {405}
            continue
        if WHO.get(name) == PLAYER:
            opens[name] |= statuses[1] == 200
            assert (statuses[0], statuses[3], statuses[4]) == (403, 404, 302), address
            continue
        if name == "post_dialog":  # For its writer, whoever that is.
            opens[name] |= statuses[0] == 200
            assert statuses.count(200) == 1, address
            continue
        count = allowed[who_may_open(name, address)]
        # Not every event or prompt has a dialog, and then nobody gets one.
        opens[name] |= statuses[0] < 400
        assert all((status < 400) == (statuses[0] < 400) for status in statuses[:count]), address
        assert set(statuses[count:3]) <= {403, 404}, address
        assert count > 3 or statuses[3] == 404, address
        assert count > 4 or answers[4]["Location"].startswith("/login/"), address
    assert opens == {name.partition(":")[0]: True for name in WHO}
    # Only a reader's own marks in the journal go.
    assert everything() | {"unread": []} == before | {"unread": []}


def test_only_a_gm_takes_a_players_view_and_only_of_their_own_table(scene):
    gm, ben, page = scene.gm.browser(), scene.ben.browser(), f"/{scene.hero}"
    assert gm.get(page, {"as": scene.anna.member.pk}).status_code == 200
    assert ben.get(page, {"as": scene.anna.member.pk}).status_code == 403
    assert gm.get(page, {"as": scene.outsider.member.pk}).status_code == 404


def test_only_members_preview_an_import(scene):
    export = scene.gm.send("GET", scene.hero + "export/").content
    statuses = [
        person.browser().post(f"/{scene.campaign}import-preview/", {"file": upload(export)})
        for person in (scene.ben, scene.outsider, Person())
    ]
    assert [answer.status_code for answer in statuses] == [200, 404, 302]


def test_a_table_link_shows_no_other_campaigns_portraits(scene):
    campaign = f"campaigns/{scene.outsider.member.campaign_id}/"
    scene.outsider.post(campaign + "table-screen/")
    code = scene.outsider.get(campaign)["table_code"]
    assert Person().browser().get(f"/table/{code}/portraits/{scene.hero_id}/").status_code == 404
