"""Which posts and whispers a member has yet to see. Whoever joins or imports begins with none."""

from django.db.models import QuerySet

from campaigns.access import Viewer
from campaigns.log.events import Topic, Undone, Whisper, data_of
from campaigns.log.visibility import see_entry
from campaigns.models import Audience, Event, Member
from sheets.chat.models import UnreadPost


def unread_posts_of(viewer: Viewer) -> QuerySet[UnreadPost]:
    return UnreadPost.objects.filter(member=viewer.member)


def _is_whispered_to(member: Member, post: Event) -> bool:
    if post.kind != Whisper.kind:
        return False
    to = data_of(post, Whisper).to
    return to.id == member.pk if to else member.is_gm


def follow_posts(event: Event) -> None:
    campaign = event.campaign
    if event.topic == Topic.CHAT:
        UnreadPost.objects.bulk_create(
            UnreadPost(member=member, seq=event.seq, is_whisper=_is_whispered_to(member, event))
            for member in campaign.members.filter(removed=False).exclude(pk=event.actor_id or 0)
            if event.audience == Audience.ALL or see_entry(Viewer(campaign, member), [event])
        )
    elif event.kind == Undone.kind:
        undone = data_of(event, Undone).events
        UnreadPost.objects.filter(member__campaign=campaign, seq__in=undone).delete()
