"""What holds after any play. The database's own constraints hold the rest."""

from collections import Counter

from django.apps import apps

# An edit sets these or fits them to a new maximum, or deletes such a line. The log notes neither.
FITTED_BY_EDITS = {"toughness_lost", "armour_marked", "filled", "used", "value"}
DELETED_BY_EDITS = {"item", "companion", "companionstate", "gainedentry"}
# Indexes and deliveries, which undo leaves alone.
DERIVED = ("link", "binding", "search", "discord")


def snapshot():
    """Every row of the game, by its model. One that is marked as removed counts as gone."""
    models = apps.get_app_config("sheets").get_models(include_auto_created=True)
    return {
        model._meta.model_name: [
            row for row in model.objects.order_by("pk").values() if not row.get("removed")
        ]
        for model in models
        if not model._meta.model_name.startswith(DERIVED)
    }


def check_the_rows(campaign, state):
    for character in campaign.characters.select_related("campaign"):
        assert character.toughness.left >= 0
        if character.out:
            assert character.toughness.left == 0
            assert not character.prompts.filter(kind="cost", removed=False).exists()
        else:
            assert not (character.retired or character.fate or character.fate_words)
    fates = Counter(prompt["npc_id"] for prompt in state["prompt"] if prompt["kind"] == "fate")
    for npc in state["npc"]:
        is_beaten = npc["toughness_lost"] == npc["max_toughness"]
        assert fates[npc["id"]] + bool(npc["fate"]) <= is_beaten
    offers = Counter((offer["helper_id"], offer["character_id"]) for offer in state["offer"])
    assert all(times == 1 and helper != helped for (helper, helped), times in offers.items())
    assert all(item["used"] <= (item["uses"] or 0) for item in state["item"])
    read = {row["page_id"] for row in state["page_readers"]}
    for page in (page for page in state["page"] if page["on_table"]):
        assert page["everybody"] or page["id"] in read or page["author_id"]
    people = (row for row in state["scenepage"] if row["page_id"] and not row["is_place"])
    assert max(Counter(row["page_id"] for row in people).values(), default=1) == 1
    assert sum(session["last_seq"] is None for session in state["gamesession"]) <= 1


def check_the_log(campaign):
    """It has no gap, each change starts where the last one ended, and the rows agree with it."""
    campaign.refresh_from_db()
    events = list(campaign.events.order_by("seq"))
    assert [event.seq for event in events] == list(range(1, campaign.last_seq + 1))
    told = {}
    for change in (change for event in events for change in event.changes):
        is_deletion = change["field"] == "removed" and change["object"] in DELETED_BY_EDITS
        if not (is_deletion or change["field"] in FITTED_BY_EDITS):
            key = change["object"], change["id"], change["field"]
            assert told.get(key, change["before"]) == change["before"], change
            told[key] = change["after"]
    for (name, pk, field), value in told.items():
        row = apps.get_model("sheets", name).objects.get(pk=pk)
        assert getattr(row, field) == value, (name, pk, field)
