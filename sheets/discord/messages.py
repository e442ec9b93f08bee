"""What the channel should show for an entry: what the table screen sees of it."""

from dataclasses import dataclass

from django.db.models import Q

from campaigns.access import Viewer
from campaigns.log.events import (
    KINDS,
    Revealed,
    Undone,
)
from campaigns.log.queries import LogPage, load_chains
from campaigns.log.visibility import SeenEvent, see_entry, seen_data, seen_of_kind
from campaigns.masks import as_read
from campaigns.models import Campaign, Event
from campaigns.texts.drawing import as_html
from sheets.boards.events import BoardRevealed, PinMoved
from sheets.core import labels
from sheets.discord import markup
from sheets.discord.html_text import lines_of
from sheets.discord.markup import MessageLine, Run
from sheets.discord.models import DiscordMention
from sheets.journal.events import PageShown
from sheets.journal.models import pages_of
from sheets.resolution.events.checks import RollRequested
from sheets.scenes.events import SceneChanged
from sheets.web.entries import render_entries

# As many as leave most of a message for the entry.
_MOST_MENTIONS = 50


@dataclass(frozen=True)
class Message:
    """Without content, it should not stand in the channel. `mentions` may be pinged."""

    content: str
    topic: str = ""
    mentions: tuple[str, ...] = ()


def is_public_news(campaign: Campaign, event: Event, chain: list[Event]) -> bool:
    """Whether the table screen saw it when it happened. A secret roll waits for its reveal."""
    until_then = [each for each in chain if each.seq <= event.seq]
    return any(seen.seq == event.seq for seen in see_entry(Viewer(campaign), until_then))


def _steps(campaign: Campaign, chain: list[Event], since: int) -> list[SeenEvent]:
    def is_new(step: SeenEvent) -> bool:
        if step.kind == Undone.kind:
            return any(seq > since for seq in seen_data(step, Undone).events)
        return (step.entry if step.kind == Revealed.kind else step.seq) > since

    seen = see_entry(Viewer(campaign), chain)
    return [step for step in seen if KINDS[step.kind].topic and is_new(step)]


def _asked(campaign: Campaign, steps: list[SeenEvent]) -> tuple[str, ...]:
    """The Discord ids of the players whom the GM has openly asked for a check."""
    characters = [
        character.id
        for step, request in seen_of_kind(steps, RollRequested)
        if not (step.undone or request.secret)
        for character in request.characters
    ]
    if not characters:
        return ()
    owners = campaign.characters.filter(pk__in=characters).values("owner")
    given = DiscordMention.objects.filter(member__in=owners, member__user__isnull=False)
    return tuple(sorted(set(given.values_list("discord_id", flat=True))))[:_MOST_MENTIONS]


def _document(heading: str, text: str) -> list[MessageLine]:
    prose = lines_of(as_html(text), is_prose=True)
    return [MessageLine(markup.HEADING, [Run(heading)]), *prose]


def _page(campaign: Campaign, page_id: int) -> list[MessageLine]:
    """The log only links to a page. One that has been taken back leaves the channel."""
    page = pages_of(Viewer(campaign)).filter(pk=page_id).first()
    return _document(f"📖 {page.title}", as_read(Viewer(campaign), page, "text")) if page else []


def entries_outdated_by(campaign: Campaign, event: Event, *, since: int) -> list[list[Event]]:
    """Those that name a page, a pin or a relation which this event has changed, or taken back."""
    changed = [s for s in event.touched.split() if s.startswith(("page:", "pin:", "relation:"))]
    if not changed or event.kind == PinMoved.kind:
        return []
    naming = Q()
    for subject in changed:
        naming |= Q(about__contains=f" {subject} ")
    kinds = (PageShown.kind, SceneChanged.kind, BoardRevealed.kind)
    earlier = campaign.events.filter(naming, kind__in=kinds, seq__gt=since, seq__lt=event.seq)
    return list(load_chains(campaign, earlier.values("entry")).values())


def entry_message(campaign: Campaign, chain: list[Event], *, since: int) -> Message:
    """In the active language, and with nothing from before the event `since`."""
    steps = _steps(campaign, chain, since)
    if steps and steps[0].kind == PageShown.kind:
        lines = [] if steps[0].undone else _page(campaign, seen_data(steps[0], PageShown).page.id)
    else:
        lines = lines_of(render_entries(Viewer(campaign), LogPage([steps], None)))
    if not lines:
        return Message("")
    asked = _asked(campaign, steps)
    calling = " ".join(f"<@{each}>" for each in asked) + "\n" if asked else ""
    content = calling + markup.one_message(lines, markup.MESSAGE_LENGTH - len(calling))
    return Message(content, str(KINDS[steps[0].kind].topic), asked)


def summary_messages(campaign: Campaign, session_id: int) -> list[Message]:
    session = campaign.game_sessions.filter(pk=session_id).first()
    if session is None or not session.summary.strip():
        return []
    summary = as_read(Viewer(campaign), session, "summary")
    lines = _document(f"📜 {labels.session_name(session.name)}", summary)
    return [Message(content) for content in markup.many_messages(lines)]
