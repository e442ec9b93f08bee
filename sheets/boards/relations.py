"""Relating two things, and changing or removing a relation."""

from typing import Any

from django.utils.translation import gettext as _

from campaigns.access import CAMPAIGN, anyone
from campaigns.actions.editing import save_fields
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict, Invalid
from campaigns.inputs import EditInput, Flag, Id, Input, Name
from campaigns.models import Campaign, Event
from campaigns.stored import ensure_room_for
from campaigns.stored.secrecy import ensure_may_write
from sheets.boards.audience import place, players_who_see, relation_writer, remove
from sheets.boards.models import (
    RELATION,
    REMOVED_RELATION,
    Relation,
    Thing,
    columns_for,
    relations_of,
)
from sheets.boards.things import ThingField, board_in, thing_in
from sheets.journal.audience import record_for, writer
from sheets.journal.models import Page


class NewRelationInput(Input):
    vars()["from"] = ThingField(help_text="Such as `page:7` or `character:3`.")
    to = ThingField()
    label = Name()  # type: ignore[assignment]
    hidden = Flag(required=False, help_text="For GMs only. Theirs starts hidden.")
    board = Id(
        required=False, help_text="For a player: only those who see this board get the relation."
    )


class RelationInput(EditInput):
    label = Name()  # type: ignore[assignment]


def _columns(start: Thing, end: Thing) -> dict[str, Thing | None]:
    return columns_for(start, "from_") | columns_for(end, "to_")


def _board_of_theory(play: Play, board_id: int | None) -> Page | None:
    if board_id is None or play.viewer.is_gm:
        return None
    board = board_in("board", play.viewer, board_id)
    writer(play.viewer, board)
    return board


def _ensure_may_stand(play: Play, relation: Relation) -> None:
    """A GM may confirm a theory, so a theory and a GM's relation are never the same."""
    alike = relations_of(play.viewer).filter(
        author__isnull=relation.author_id is None,
        board=relation.board,
        label=relation.label,
        **_columns(*relation.ends),
    )
    if alike.exists():
        raise Conflict(_("That relation is there already."))
    ensure_room_for(Relation, play.campaign)


@action(on=CAMPAIGN, by=anyone, takes=NewRelationInput)
def create_relation(
    play: Play,
    campaign: Campaign,
    *,
    label: str,
    hidden: bool | None = None,
    board: int | None = None,
    **written: Any,
) -> Event:
    """Relate two things, as in: `from` blackmails `to`."""
    viewer = play.viewer
    ensure_may_write(viewer, Relation, ["hidden"] if hidden else [])
    start, end = (thing_in(field, viewer, written[field]) for field in ("from", "to"))
    if start == end:
        raise Invalid("to", _("A relation joins two different things."))
    relation = Relation(
        campaign=campaign,
        label=label,
        author=play.player,
        board=_board_of_theory(play, board),
        hidden=viewer.is_gm if hidden is None else hidden,
        **_columns(start, end),
    )
    _ensure_may_stand(play, relation)
    return place(play, relation)


@action(on=RELATION, by=relation_writer, takes=RelationInput)
def edit_relation(
    play: Play, relation: Relation, *, label: str, versions: dict[str, str] | None = None
) -> Event:
    """Change a relation's label."""
    edited = save_fields(play, relation, {"label": label}, versions)
    return record_for(play, edited, players_who_see(relation))


@action(on=RELATION, by=relation_writer)
def reverse_relation(play: Play, relation: Relation) -> Event:
    """Turn a relation round."""
    start, end = relation.ends
    return place(play, relation, **_columns(end, start))


@action(on=RELATION, by=relation_writer)
def remove_relation(play: Play, relation: Relation) -> Event:
    """Delete a relation. It can be restored."""
    return remove(play, relation)


@action(on=REMOVED_RELATION, by=relation_writer)
def restore_relation(play: Play, relation: Relation) -> Event:
    """Bring a relation back. A player may restore those that they have deleted."""
    _ensure_may_stand(play, relation)
    return place(play, relation, removed=False, removed_by=None)
