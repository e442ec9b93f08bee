"""The first adventure, which ships as a campaign's export in each language."""

from collections.abc import Callable, Mapping
from importlib.resources import files
from typing import Any

from campaigns.actions.founding import gm_name_of
from campaigns.models import Member, User
from campaigns.stored.rows import CampaignRow
from sheets.transfer.campaign.checking import check_campaign, read_file
from sheets.transfer.campaign.storing import store_campaign

FOLDER = files("sheets.setup") / "data"


def found_adventure(
    user: User, values: Mapping[str, Any], key: str | None, finish: Callable[[Member], None]
) -> Member:
    """Takes a validated CampaignInput. Without a `name` the adventure keeps its own."""
    with (FOLDER / f"adventure.{values['language']}.json").open("rb") as source:
        checked = check_campaign(read_file(source))
    file = checked.file
    name = values.get("name", file.campaign.name)
    file.campaign = CampaignRow(name=name, **values.get("settings", {}))
    (seat,) = file.members
    seat.name = gm_name_of(user, values)
    return store_campaign(user, checked, key=key, finish=finish)
