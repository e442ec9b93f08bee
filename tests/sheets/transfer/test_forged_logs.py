"""Whatever the import lets in must be safe to read, undo, correct and answer."""

import json
import os
from random import Random

import pytest
from django.urls import reverse

from campaigns.access import Viewer
from campaigns.errors import Invalid
from campaigns.log.queries import LogPage, load_chains
from campaigns.log.visibility import see_entry
from sheets.transfer.campaign.actions import import_campaign
from sheets.transfer.campaign.checking import check_campaign
from sheets.transfer.campaign.export import export_campaign
from sheets.web.entries import render_entries
from tests.fixtures import FOLDER
from tests.sheets.transfer.calls import client_of, places

EXPORT = (FOLDER / "version-1" / "campaign.json").read_bytes()
ROUNDS = int(os.environ.get("FORGERY_ROUNDS", "2"))
FORGERIES = 80
ANSWERS = {
    "cost": ("settle", {"track": "blood", "amount": 2}),
    "attack": ("attack", {}),
    "roll_request": ("roll", {}),
    "ask": ("allow", {}),
    "fate": ("fate", {"fate": "dead"}),
    "world_note": ("world-note", {"text": "Rain"}),
}


def forged(random):
    """Swaps values for others from the file, or for odd ones, and keeps each that passes."""
    file = json.loads(EXPORT)
    spots = list(places([file[key] for key in ("events", "prompts", "wounds", "npcs", "sessions")]))
    kept = 0
    while kept < FORGERIES:
        holder, key = random.choice(spots)
        alike = [json.dumps(other[key]) for other, name in spots if name == key]
        odd = ["null", "0", "1", "99", "true", '""', '"x"', "[]"]
        right, holder[key] = holder[key], json.loads(random.choice(random.choice([alike, odd])))
        try:
            check_campaign(json.loads(json.dumps(file)))
            kept += holder[key] != right
        except Invalid:
            holder[key] = right
    return file


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.exhaustive
def test_a_forged_log_that_passes_breaks_no_request_and_no_other_campaign(story, seed):
    random, original = Random(seed), export_campaign(story.id)
    campaign = import_campaign(story.gm, forged(random)).campaign
    client, home = client_of(story.gm), f"/api/v1/campaigns/{campaign.pk}"
    client.force_login(story.gm)
    player = campaign.members.filter(role="player").earliest("id")

    def read_everything():
        lists = [
            f"{home}/{name}/" for name in ("events", "characters", "npcs", "prompts", "export")
        ]
        recaps = [f"/api/v1/sessions/{s.pk}/markdown/" for s in campaign.game_sessions.all()]
        pages = [
            *(reverse(name, args=[campaign.pk]) for name in ("campaign", "sessions")),
            f"{reverse('party', args=[campaign.pk])}?as={player.pk}",
            *(reverse("recap", args=[s.pk]) for s in campaign.game_sessions.all()),
            *(reverse("sheet", args=[c.pk]) for c in campaign.characters.filter(removed=False)),
        ]
        for url in lists + recaps + pages:
            assert client.get(url).status_code == 200, url
        for seat in campaign.members.all():
            viewer, chains = Viewer(campaign, seat), load_chains(campaign, range(1_000)).values()
            assert render_entries(viewer, LogPage([see_entry(viewer, c) for c in chains], None))

    def post(url, data=None):
        assert client.post(url, data, format="json").status_code in (200, 400, 404, 409)

    read_everything()
    for prompt in campaign.prompts.filter(removed=False) if seed % 2 else ():
        route, data = ANSWERS[prompt.kind]
        post(f"/api/v1/prompts/{prompt.pk}/{route}/", data)
    for event in campaign.events.exclude(topic="").order_by("-seq"):
        correction = {"check": "correct-check", "stress": "correct-harm", "damage": "correct-harm"}
        last = campaign.events.count()
        if event.audience == "secret":
            post(f"{home}/events/{event.seq}/reveal/")
        if event.kind in correction:
            post(f"{home}/events/{event.seq}/{correction[event.kind]}/")
        for seq in [*range(campaign.events.count(), last, -1), event.seq]:
            post(f"{home}/events/{seq}/undo/")
    read_everything()
    assert export_campaign(story.id) == original
