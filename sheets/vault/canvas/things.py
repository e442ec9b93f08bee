"""Finds the page or the character that a card names, or makes an empty page for it."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models.functions import Length
from django.utils.translation import gettext as _

from campaigns.actions.play import Play
from campaigns.files.spooled import SpooledList
from campaigns.inputs import is_visible
from campaigns.stored import ensure_room_for
from campaigns.stored.values import one_line
from sheets.core.access import characters_of
from sheets.journal.markup import key_of
from sheets.journal.models import Page, PageKind, pages_of
from sheets.vault.archive import File
from sheets.vault.canvas.drafts import Wanted
from sheets.vault.canvas.format import SUFFIX
from sheets.vault.exported import Body, stems_of
from sheets.vault.front_matter import FrontMatter
from sheets.vault.matching import Plan
from sheets.vault.models import STEP, PageOrigin
from sheets.vault.note_files import Written, note_of
from sheets.vault.notes import Note, Vault
from sheets.vault.storing import store_vault
from sheets.vault.undoing import note_new_pages

_MOST_NAMESAKES = 50


def things_for(
    play: Play,
    wanted: Iterable[Wanted],
    boards: Collection[int],
    former: dict[str, str],
    plan: Plan,
) -> dict[Wanted, str]:
    """Each as `page:7` or `character:3`. `plan.empty` gets the ids of the pages that it makes.

    A canvas is often named after one of its notes, so its own board is not meant by a title.
    `former` has what earlier imports pinned, by the keys of the titles that their cards had.
    """
    notes = {each: _note_for(each) for each in wanted}
    if not notes:
        return {}
    found, deleted = _imported_before(play, notes)
    titled, missing = _by_title(play, boards), list[Wanted]()
    present = {thing for things in titled.values() for thing in things}
    for key, thing in former.items():
        titled[key] += [thing] * (thing in present)
    # Two files of one name are two things.
    claimed = {thing: each.path for each, thing in found.items() if "/" in each.path}
    for each in (each for each in notes if each not in found):
        is_a_file = "/" in each.path
        things = [
            thing
            for thing in titled[key_of(notes[each].title)][:_MOST_NAMESAKES]
            if not is_a_file or claimed.get(thing, each.path) == each.path
        ]
        if each.is_character:
            things.sort(key=lambda thing: not thing.startswith("character:"))
        if not things and each in deleted:
            plan.warnings.add(each.path, _("Its page was deleted here, and stays deleted."))
            continue
        if not things:
            things = [f"new:{len(missing)}"]
            titled[key_of(notes[each].title)] += things
            missing.append(each)
        found[each] = things[0]
        if is_a_file:
            claimed[things[0]] = each.path
    plan.empty = _make_pages(play, [notes[each] for each in missing], plan)
    made = {f"new:{number}": f"page:{pk}" for number, pk in enumerate(plan.empty)}
    return {each: made.get(thing, thing) for each, thing in found.items()}


def _note_for(wanted: Wanted) -> Note:
    """As its file would give it, so that importing that file later fills the page."""
    file, title = File(wanted.path, 0, bytes), one_line(wanted.title)
    names = [title if is_visible(title) else _("Untitled card")]
    note = note_of(file, Written(FrontMatter(), "", names))
    if file.suffix == SUFFIX or wanted.is_character:
        note.kind = PageKind.PERSON if wanted.is_character else PageKind.BOARD
    note.links = [{}, {}]
    return note


def _imported_before(
    play: Play, notes: dict[Wanted, Note]
) -> tuple[dict[Wanted, str], set[Wanted]]:
    """Those whose note has a page, and those whose page was deleted."""
    origins = PageOrigin.objects.filter(page__campaign=play.campaign).exclude(path="")
    rows = origins.order_by("page__removed", Length("steps"), "page")
    whole, ending = dict[str, tuple[int, bool]](), dict[str, tuple[int, bool]]()
    for steps, page, removed in rows.values_list("steps", "page", "page__removed"):
        whole.setdefault(steps, (page, removed))
        for end in _ends_of(steps):
            ending.setdefault(end, (page, removed))
    found, deleted = {}, set()
    for each, note in notes.items():
        # The vault may have been zipped from a folder above it, or from one within.
        nested = [ending.get(note.steps), *map(whole.get, _ends_of(note.steps))]
        page, removed = next(filter(None, nested), (0, False))
        if removed:
            deleted.add(each)
        elif page and not each.is_character:
            found[each] = f"page:{page}"
    return found, deleted


def _ends_of(steps: str) -> list[str]:
    return [steps[:length] for length in range(len(steps), 0, -STEP)]


def _by_title(play: Play, boards: Collection[int]) -> dict[str, list[str]]:
    """A GM's pages come first, and then the characters. A page also goes by its file's name."""
    rows = list(pages_of(play.viewer).values_list("pk", "title", "author"))
    stems = stems_of((pk, title) for pk, title, _author in rows)
    names = characters_of(play.viewer).order_by("pk").values_list("pk", "name")
    ranked = [(1, f"character:{pk}", {name}) for pk, name in names]
    ranked += [
        (2 if author else 0, f"page:{pk}", {title, stems[pk]})
        for pk, title, author in rows
        if pk not in boards
    ]
    titled = defaultdict(list)
    for _rank, thing, titles in sorted(ranked, key=lambda each: each[0]):
        for key in set(map(key_of, titles)):
            titled[key].append(thing)
    return titled


def _make_pages(play: Play, notes: list[Note], plan: Plan) -> list[int]:
    if not notes:
        return []
    ensure_room_for(Page, play.campaign, adding=len(notes))
    vault = Vault(notes, len(notes), SpooledList.of(bytes), plan.warnings)
    for note in notes:
        vault.write(note, Body("", ""))
        plan.warnings.add(note.path, _("No note has this name, so it got an empty page."))
    own = Plan(new=list(range(len(notes))))
    store_vault(play.campaign, vault, own)
    note_new_pages(play, vault, own)
    return [own.pages[number] for number in own.new]
