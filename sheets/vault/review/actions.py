"""Moving a part of an imported page between its two texts, and approving what the players get."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.access import gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict
from campaigns.inputs import Flag, Id, Input, Many, Text
from campaigns.log.events import ref
from campaigns.models import Audience, Event
from campaigns.texts.markdown import read
from sheets.deleted.pictures import keeping_the_picture
from sheets.journal.actions import edit_page
from sheets.journal.events import PagePlaced
from sheets.journal.links import Source, Written, write_links
from sheets.journal.models import PAGE, Binding, Page, PagePicture
from sheets.journal.pictures import pictures_in, remove_page_picture, set_page_picture
from sheets.journal.sharing import share_page
from sheets.journal.showing import show_page
from sheets.texts.keeping import admit_anew, admitting
from sheets.vault.hiding.cutting import joined, put_back, take_out
from sheets.vault.hiding.updates import cut_of_cover, without
from sheets.vault.matching import digests_of
from sheets.vault.models import HiddenPart, as_stored
from sheets.vault.review.parts import hidden_by_key, origin_of, sections_by_key, version_for_players


class SectionInput(Input):
    key = Text(max_length=32, help_text="As the page's review lists it.")


class ApprovalInput(Input):
    version = Text(max_length=32, help_text="That of the review which you have seen.")
    everybody = Flag(default=False, help_text="Then share it with everybody.")
    members = Many(Id(), limits.MEMBERS, help_text="Then share it with only these.")
    show = Flag(default=False, help_text="Then show it to its readers.")


def _changed_meanwhile() -> Conflict:
    return Conflict(_("The page has changed meanwhile. Please look at it again."))


@action(on=PAGE, by=gm, takes=SectionInput)
def hide_section(play: Play, page: Page, *, key: str) -> Event:
    """Move a section of an imported page, or the picture above it, to its `gm_text`.

    Its readers lose the earlier versions of the text, which have that section too.
    """
    with _moving(page) as parts:
        text, root = page.text, read(page.text)
        if key == page.picture_version:
            cut = cut_of_cover(key)
            image = PagePicture.objects.get(page=page).image
            page.pictures.get_or_create(field="gm_text", key=key, defaults={"image": image})
            remove_page_picture.perform(play, page)
        elif section := sections_by_key(text, root).get(key):
            text, (cut,) = take_out(text, root, [section.stretch])
            admit_anew(play, page)
        else:
            raise _changed_meanwhile()
        parts.append(msgspec.structs.replace(cut.part, by_hand=True))
        return _save(play, page, text=text, gm_text=joined(page.gm_text.rstrip(), cut.text))


@action(on=PAGE, by=gm, takes=SectionInput)
def give_back_section(play: Play, page: Page, *, key: str) -> Event:
    """Move a part that an import or a GM has hidden back to its place in the page's `text`."""
    with _moving(page) as parts:
        if key not in (hidden := hidden_by_key(page, parts)):
            raise _changed_meanwhile()
        start, part = hidden[key]
        parts.remove(part)
        gm_text, words = without(page.gm_text, start, part)
        if part.is_title:
            _save(play, page, gm_text=gm_text)
            return edit_page.perform(play, page, title=words.removeprefix("# ")[: limits.NAME])
        covers = page.pictures.filter(field="gm_text", key__in=pictures_in(words) * part.is_cover)
        if cover := covers.first():
            event = _save(play, page, gm_text=gm_text)
            with keeping_the_picture(play, page):
                set_page_picture.perform(play, page, file=bytes(cover.image))
            covers.filter(in_text=False).delete()
            return event
        parts.append(msgspec.structs.replace(part, by_hand=False, is_given=True))
        return _save(play, page, gm_text=gm_text, text=put_back(page.text, words, part))


@contextmanager
def _moving(page: Page) -> Iterator[list[HiddenPart]]:
    """Gives its hidden parts to change. A move is no edit, so its note still updates the page."""
    origin = origin_of(page)
    parts, is_as_imported = origin.parts, digests_of([page.pk])[page.pk] == origin.content
    yield parts
    if is_as_imported:
        origin.content = digests_of([page.pk])[page.pk]
    origin.hidden, origin.reviewed = as_stored(parts), bool(origin.reviewed)
    origin.save()


def _save(play: Play, page: Page, **texts: str) -> Event:
    """The text that loses a part comes first, to make room for pictures. Links keep their aim."""
    if max(map(len, texts.values())) > limits.NOTES:
        message = _("There is no room for that: a text can have at most %(limit)s characters.")
        raise Conflict(message % {"limit": limits.NOTES})
    losing, *gaining = texts
    bindings = Binding.objects.filter(link__page=page, link__field=losing, page__removed=False)
    meant = dict(bindings.filter(by_chance=False).order_by("-pk").values_list("link__key", "page"))
    event = edit_page.perform(play, page, **texts)
    for field in gaining:
        write_links(play.campaign, None, [Written(Source.of(page, field), texts[field], meant)])
        moved = page.pictures.filter(field=field, in_text=True).values("key")
        page.pictures.filter(field=losing, in_text=False, key__in=moved).delete()
    return event


@action(on=PAGE, by=gm, takes=ApprovalInput)
def approve_page(
    play: Play,
    page: Page,
    *,
    version: str,
    everybody: bool,
    show: bool,
    members: list[int] | None = None,
) -> Event:
    """Say that you have seen what the players get of an imported page, and share or show it."""
    origin = origin_of(page)
    if version != version_for_players(page):
        raise _changed_meanwhile()
    origin.reviewed = True
    origin.save(update_fields=["reviewed"])
    with admitting(play, page):
        # A showing shares by itself, so that its undo takes that back.
        if (everybody and not show) or (members and not everybody):
            event = share_page.perform(play, page, everybody=everybody, members=members)
        else:
            play.touch(page.subject)
            event = play.record(PagePlaced(ref(page)), audience=Audience.GM)
    return show_page.perform(play, page, everybody=everybody) if show else event
