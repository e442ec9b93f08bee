"""What GMs add to the whole story. All else in it is read from play."""

from django.db import models
from django.db.models import QuerySet

from campaigns.access import Viewer
from campaigns.models import Campaign
from campaigns.stored import stores
from campaigns.stored.values import Id, Notes, Record


class Story(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    epilogue = models.TextField(blank=True)
    # Until then the epilogue is a draft, which only GMs read.
    published = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign"], name="one_story")]

    @property
    def subject(self) -> str:
        return f"story:{self.pk}"


@stores(Story, "story")
class StoryRow(Record, kw_only=True):
    id: Id
    epilogue: Notes = ""
    published: bool = False


def stories_of(viewer: Viewer) -> QuerySet[Story]:
    """The one filter for the epilogue."""
    stories = Story.objects.filter(campaign=viewer.campaign)
    return stories if viewer.is_gm else stories.filter(published=True)


def story_of(viewer: Viewer) -> Story:
    """A blank one, where there is none for this viewer."""
    return stories_of(viewer).first() or Story(campaign=viewer.campaign)
