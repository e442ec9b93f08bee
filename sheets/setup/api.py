"""Starting a campaign, and how safe it is."""

from datetime import datetime

import msgspec
from rest_framework.request import Request

from campaigns.access import CAMPAIGN, gm
from campaigns.api.campaigns import SeenCampaign, see_campaign
from campaigns.api.endpoints import (
    IDEMPOTENCY_KEY,
    handler,
    repeat_key,
    user_of,
)
from campaigns.backup_record import BackupProblem, read_record
from sheets.setup.actions import NewCampaignInput, start_campaign


class SeenBackup(msgspec.Struct):
    """`problem` says why the last automatic one could not be made."""

    made_at: datetime | None
    problem: BackupProblem | None


def see_backup() -> SeenBackup:
    record = read_record()
    return SeenBackup(max((each.at for each in record.backups), default=None), record.problem)


@handler(takes=NewCampaignInput, status=201, parameters=[IDEMPOTENCY_KEY])
def create_campaign(request: Request) -> SeenCampaign:
    """Start a campaign, with this user as its GM."""
    user = user_of(request)
    seat = start_campaign(user, request.data, key=repeat_key(request))
    return see_campaign(CAMPAIGN.viewer(user, {"id": seat.campaign_id}))


@handler()
def get_backup(request: Request, **path: int) -> SeenBackup:
    """When the server last backed up all its campaigns."""
    gm(CAMPAIGN.viewer(user_of(request), path))
    return see_backup()
