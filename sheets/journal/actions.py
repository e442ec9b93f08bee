"""Writing a page, giving it an NPC, and deleting it."""

from typing import Any

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.access import CAMPAIGN, anyone, gm
from campaigns.actions.editing import Base, TextEditInput, save_fields
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict
from campaigns.inputs import Choice, Flag, Input, LongText, Name, Number
from campaigns.log.events import Added, ref
from campaigns.models import Audience, Campaign, Event
from campaigns.stored import ensure_room_for, long_texts_of
from campaigns.stored.secrecy import all_for_gms, ensure_may_write, for_gms
from sheets.core.access import NPC
from sheets.journal.audience import author, readers_of, record_for_readers, writer
from sheets.journal.events import PagePlaced
from sheets.journal.links import bind_around, bind_waiting
from sheets.journal.models import PAGE, PAGE_OR_DELETED, Page, PageKind
from sheets.models import Npc
from sheets.npcs.actions import NpcFields


class PageFields(Input):
    is_slow = True

    kind = Choice(PageKind, required=False)
    text = LongText()
    gm_text = LongText()


class NewPageInput(PageFields):
    title = Name()
    everybody = Flag(
        required=False, help_text="Left out, a GM's page is hidden and a player's is shared."
    )


class PageInput(PageFields, TextEditInput):
    title = Name(required=False)


class NumbersInput(NpcFields):
    toughness = Number(1, limits.NPC_TOUGHNESS)


def add_page(play: Play, **values: Any) -> Page:
    """A player's page is shared unless they say otherwise, and a GM's is hidden."""
    ensure_room_for(Page, play.campaign)
    values.setdefault("everybody", play.player is not None)
    texts = {field: text for field in long_texts_of(Page) if (text := values.pop(field, ""))}
    page = Page.objects.create(campaign=play.campaign, author=play.player, **values)
    if texts:
        save_fields(play, page, texts, None)
    bind_waiting(play.campaign, [page.title], by=play.member)
    return page


@action(on=CAMPAIGN, by=anyone, takes=NewPageInput)
def create_page(play: Play, campaign: Campaign, **values: Any) -> Event:
    """Begin a page. Only a GM may give it `gm_text`."""
    ensure_may_write(play.viewer, Page, [field for field in values if values[field]])
    page = add_page(play, **values)
    return record_for_readers(play, page, PagePlaced(ref(page)))


@action(on=PAGE, by=writer, takes=PageInput)
def edit_page(
    play: Play,
    page: Page,
    *,
    versions: dict[str, str] | None = None,
    base: Base | None = None,
    **values: Any,
) -> Event:
    """Change any fields of a page. The readers of a `writable` one may change its `text`."""
    # First: the next refusal depends on the stored values, and would confirm a guess at them.
    ensure_may_write(play.viewer, page, values)
    if any(values[name] != getattr(page, name) for name in values.keys() - {"text"}):
        author(play.viewer, page)
    old_title = page.title
    edited = save_fields(play, page, values, versions, base)
    if all_for_gms(page, values):
        return play.record(edited, audience=Audience.GM)
    edited.withhold(*for_gms(page))
    event = record_for_readers(play, page, edited)
    if page.title != old_title:
        bind_waiting(play.campaign, [page.title], by=play.member)
        _rename_npc(play, page, old_title)
    return event


def _rename_npc(play: Play, page: Page, old_title: str) -> None:
    """Not in the scene, where the players would learn a hidden page's new title."""
    if page.npc and page.author_id is None and page.npc.name == old_title and not page.npc.in_scene:
        play.record(save_fields(play, page.npc, {"name": page.title}, None), audience=Audience.GM)


@action(on=PAGE, by=author)
def delete_page(play: Play, page: Page) -> Event:
    """Delete a page. It can be restored."""
    earlier = readers_of(page)
    play.save_final(page, removed=True, on_table=False)
    bind_around(play, page)
    return record_for_readers(play, page, PagePlaced(ref(page)), earlier)


@action(on=PAGE_OR_DELETED, by=author)
def restore_page(play: Play, page: Page) -> Event:
    """Restore a deleted page, for those who could see it before."""
    if not page.removed:
        raise Conflict(_("%(name)s is not deleted.") % {"name": page.title})
    ensure_room_for(Page, play.campaign)
    play.save_final(page, removed=False)
    bind_around(play, page)
    return record_for_readers(play, page, PagePlaced(ref(page)))


@action(on=PAGE, by=gm, takes=NumbersInput)
def give_page_numbers(play: Play, page: Page, *, toughness: int, **values: Any) -> Event:
    """Make the NPC that a page is about, put away. The answer's `id` is the NPC's."""
    if page.npc and not page.npc.removed:
        raise Conflict(_("This page already has an NPC."))
    ensure_room_for(Npc, play.campaign)
    npc = Npc(
        campaign=play.campaign, name=page.title, max_toughness=toughness, put_away=True, **values
    )
    play.save_final(page, npc=play.add(npc))
    return play.record(Added(ref(npc)), audience=Audience.GM)


@action(on=NPC, by=gm)
def give_npc_page(play: Play, npc: Npc) -> Event:
    """Begin a hidden page about an NPC."""
    earlier = Page.objects.filter(npc=npc)
    if earlier.filter(removed=False).exists():
        raise Conflict(_("%(name)s already has a page.") % {"name": npc.name})
    earlier.update(npc=None)
    page = add_page(play, title=npc.name, kind=PageKind.PERSON, npc=npc)
    return record_for_readers(play, page, PagePlaced(ref(page)))
