"""Making a new campaign of an export."""

from campaigns.models import Member, User
from sheets.transfer.campaign.checking import check_campaign
from sheets.transfer.campaign.storing import store_campaign


def import_campaign(user: User, document: object, *, key: str | None = None) -> Member:
    """Makes a new campaign of an export, and returns the user's seat in it, a GM's."""
    return store_campaign(user, check_campaign(document), key=key)
