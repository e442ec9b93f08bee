"""Portraits, and pictures above a page's text, that were replaced or removed."""

from django.db import models

from campaigns.files.images import PictureBytes
from campaigns.models import Campaign
from campaigns.stored import stores
from campaigns.stored.values import EventNumber, Id, Record
from sheets.journal.models import Page
from sheets.models import Character


class FormerPicture(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    page = models.ForeignKey(Page, models.CASCADE, null=True, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    # The event that replaced it.
    until = models.PositiveIntegerField()
    image = models.BinaryField()

    class Meta:
        ordering = ["id"]


@stores(FormerPicture, "former_pictures")
class FormerPictureRow(Record, kw_only=True):
    id: Id
    page: Id | None = None
    character: Id | None = None
    until: EventNumber
    image: PictureBytes

    def __post_init__(self) -> None:
        if bool(self.page) == bool(self.character):
            raise ValueError("A former picture has either a `page` or a `character`")
