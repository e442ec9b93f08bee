"""Binds the links of chat, sheets and NPCs, whose actions know nothing of the journal.

It runs inside their writes.
"""

from collections.abc import Iterable
from typing import TypeVar

from django.db.models import Model, Q, QuerySet

from campaigns.actions.editing import TextEdit
from campaigns.actions.play import Play
from campaigns.log.events import (
    PostEdited,
    Topic,
    Words,
    changes_of,
    data_of,
    refs_in,
)
from campaigns.models import EVERYTHING, Event
from campaigns.stored import long_texts_of
from campaigns.stored.secrecy import for_gms
from sheets.journal.destinations import BoundLinks, title_of
from sheets.journal.links import Source, Written, bind_waiting, links_in, write_links
from sheets.journal.markup import disguised_links, key_of, keys_in_line
from sheets.journal.models import Binding, Link
from sheets.models import Character, Npc

M = TypeVar("M", bound=Model)


def follow_edit(play: Play, edit: TextEdit) -> None:
    if edit.field in long_texts_of(edit.row):
        before, after = ({link[0] for link in disguised_links(t)} for t in (edit.seen, edit.typed))
        text = getattr(edit.row, edit.field)
        written = Written(Source.of(edit.row, edit.field), text, typed=after - before)
        if edit.seen != edit.before:
            _forget_guessed_titles(play, written.source, edit)
        write_links(play.campaign, play.member, [written])


def _forget_guessed_titles(play: Play, source: Source, edit: TextEdit) -> None:
    """A player who types a page's former title must not learn from the link that it was one."""
    if new := set(keys_in_line(edit.typed)) - set(keys_in_line(edit.seen)):
        (links,) = links_in(play.campaign, [source])
        links = links.filter(field=source.field, key__in=new)
        bound = BoundLinks([links])
        for key, target in bound.all_targets(play.viewer, source).items():
            if target == bound.meant(source, key) and key != key_of(title_of(target)):
                links.filter(key=key).delete()


def _may_change_links(event: Event) -> bool:
    """An edit may also take them out."""
    if event.topic == Topic.CHAT:
        return "[[" in data_of(event, Words).text
    return event.kind == PostEdited.kind


def follow_event(event: Event) -> None:
    if _may_change_links(event):
        post = Written(Source("seq", event.entry, "text"), data_of(event, Words).text)
        write_links(event.campaign, event.actor, [post])
    if npcs := _appeared(event, "npc"):
        bind_new_npcs(Npc.objects.filter(pk__in=npcs))
    # A character that comes, goes or is renamed concerns every screen.
    if EVERYTHING in event.touched.split():
        ids = [found["id"] for found in refs_in(event.data) if found["object"] == "character"]
        # An undo names nobody, and has whom it brings back among its changes.
        characters = Character.objects.filter(pk__in=ids + _appeared(event, "character"))
        bind_new_characters(characters)
        bind_waiting(event.campaign, characters.values_list("name", flat=True), by=event.actor)


def _appeared(event: Event, model_name: str) -> list[int]:
    come = (each for each in changes_of(event) if (each.field, each.after) == ("removed", False))
    return [change.id for change in come if change.object == model_name]


def _unbound(rows: QuerySet[M]) -> Iterable[M]:
    """Those whose texts came with them, and not by an edit."""
    fields, column = long_texts_of(rows.model), str(rows.model._meta.model_name)
    has_brackets = Q(*((f"{field}__contains", "[[") for field in fields), _connector=Q.OR)
    bound = Link.objects.exclude(**{column: None}).values(column)
    return rows.filter(has_brackets).exclude(pk__in=bound).select_related("campaign")


def bind_new_characters(characters: QuerySet[Character]) -> None:
    """Each text counts as written by whoever usually writes it."""
    for character in _unbound(characters.filter(removed=False)):
        for field in long_texts_of(Character):
            written = Written(Source.of(character, field), getattr(character, field))
            writer = None if field in for_gms(character) else character.owner
            write_links(character.campaign, writer, [written])


def bind_new_npcs(npcs: QuerySet[Npc]) -> None:
    """A copy's links lead where those of its original do, also to a renamed page."""
    for npc in _unbound(npcs.filter(removed=False)):
        alike = Binding.objects.filter(
            link__campaign=npc.campaign, link__npc__gm_notes=npc.gm_notes, page__removed=False
        )
        meant = dict(alike.order_by("-pk").values_list("link__key", "page"))
        write_links(npc.campaign, None, [Written(Source.of(npc, "gm_notes"), npc.gm_notes, meant)])
