"""Writes the pages of a vault past the ORM, because every table on the server waits meanwhile."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from django.db import connection
from django.db.models import Model, Q
from django.utils.translation import gettext as _

from campaigns.files.progress import counted
from campaigns.models import Campaign
from campaigns.texts.markdown import PICTURE
from sheets.journal.links import bind_waiting
from sheets.journal.markup import disguised_links, key_of
from sheets.journal.models import Binding, Link, Page, PagePicture, Picture, TypedLink
from sheets.transfer.campaign.bulk import Insert, reserve_ids
from sheets.vault.matching import Plan
from sheets.vault.models import PageOrigin, as_stored
from sheets.vault.notes import Vault

_CONTENT = ("title", "kind", "picture_version", "text", "gm_text")
_AT_ONCE = 100

# The page that a link leads to, and whether by chance, by the link's page, field and key.
_Leads = dict[tuple[int, str, str], tuple[int, bool]]


def store_vault(campaign: Campaign, vault: Vault, plan: Plan) -> None:
    """Gives the new pages their ids in `plan.pages`. The caller holds the lock."""
    written = plan.new + plan.changed
    known, shared = _keys_of_titles(campaign)
    plan.pages.update(zip(plan.new, reserve_ids(Page, len(plan.new)), strict=True))
    replaced = [plan.pages[number] for number in plan.changed]
    earlier = _where_links_lead(replaced)
    _forget_links(replaced)
    repictured = ((plan.pages[n],) for n in plan.changed if not vault.notes[n].lacks_picture)
    _run(f"DELETE FROM {PagePicture._meta.db_table} WHERE page_id = %s", repictured)
    _insert(Page, [*_CONTENT, "id"], _pages(vault, plan, plan.new), campaign_id=campaign.pk)
    assignments = ", ".join(f"{connection.ops.quote_name(name)} = %s" for name in _CONTENT)
    statement = f"UPDATE {Page._meta.db_table} SET {assignments} WHERE id = %s"
    _run(statement, _pages(vault, plan, plan.changed))
    pictures = ((plan.pages[n], vault.notes[n].picture) for n in written)
    images = ((page, vault.pictures[place]) for page, place in pictures if place is not None)
    _insert(PagePicture, ["page_id", "image"], images)
    _store_pictures_in_texts(vault, plan)
    _store_origins(vault, plan)
    # Before the vault's own links are there, which it would read for nothing.
    titles = (vault.notes[number].title for number in written)
    bind_waiting(campaign, [title for title in titles if key_of(title) not in known])
    bind_waiting(campaign, _store_links(campaign, vault, plan, earlier, known, shared))


def _pages(vault: Vault, plan: Plan, numbers: list[int]) -> Iterator[tuple[Any, ...]]:
    for number in counted(numbers, _("Storing the pages…")):
        note, page = vault.notes[number], plan.pages[number]
        yield (
            note.title,
            note.kind.value,
            note.picture_version,
            *vault.texts[note.place],
            page,
        )


def _store_pictures_in_texts(vault: Vault, plan: Plan) -> None:
    """One that a page no longer embeds is kept, so that it can be restored."""
    table = Picture._meta.db_table
    replaced = ((False, plan.pages[number]) for number in plan.changed)
    _run(f"UPDATE {table} SET in_text = %s WHERE page_id = %s", replaced)
    for number in (n for n in plan.new + plan.changed if vault.notes[n].pictures):
        note, page = vault.notes[number], plan.pages[number]
        for field, text in zip(("text", "gm_text"), vault.texts[note.place], strict=True):
            keys, own = set(PICTURE.findall(text)), Picture.objects.filter(page=page, field=field)
            for key in sorted(keys - set(own.values_list("key", flat=True))):
                if (place := note.pictures.get(key)) is not None:
                    own.create(page_id=page, field=field, key=key, image=vault.pictures[place])
                elif key in note.kept_pictures:
                    image = Picture.objects.get(pk=note.kept_pictures[key]).image
                    own.create(page_id=page, field=field, key=key, image=image)
            own.filter(key__in=keys).update(in_text=True)


def _keys_of_titles(campaign: Campaign) -> tuple[set[str], set[str]]:
    """Those of all that a link can lead to, and those of what some player sees."""
    pages = Page.objects.filter(campaign=campaign, removed=False)
    seen = pages.filter(Q(everybody=True) | Q(author__isnull=False) | Q(readers__isnull=False))
    names = campaign.characters.filter(removed=False).values_list("name", flat=True)
    shared = set(map(key_of, [*seen.values_list("title", flat=True), *names]))
    return shared | set(map(key_of, pages.values_list("title", flat=True))), shared


def _where_links_lead(pages: list[int]) -> _Leads:
    """So that a link survives a rename also when its page's note comes without the other."""
    leads: _Leads = {}
    for start in range(0, len(pages), _AT_ONCE):
        links = Link.objects.filter(page__in=pages[start : start + _AT_ONCE], in_text=True)
        bindings = Binding.objects.filter(link__in=links, page__removed=False)
        rows = bindings.values_list("link__page", "link__field", "link__key", "page", "by_chance")
        for page, field, key, target, by_chance in rows:
            leads.setdefault((page, field, key), (target, by_chance))
        leads = _aliases(pages[start : start + _AT_ONCE], leads) | leads
    return leads


def _aliases(pages: list[int], leads: _Leads) -> _Leads:
    """An alias was stored as `[[title|alias]]`, and comes bare if its note does not come too."""
    return {
        (page, field, key_of(link["words"])): target
        for field in ("text", "gm_text")
        for page, text in Page.objects.filter(pk__in=pages).values_list("pk", field)
        for link in disguised_links(text)
        if (target := leads.get((page, field, key_of(link["title"]))))
    }


def _forget_links(pages: list[int]) -> None:
    links = f"{Link._meta.db_table} WHERE page_id = %s"
    parts = (model._meta.db_table for model in (Binding, TypedLink))
    for statement in (
        *(f"DELETE FROM {table} WHERE link_id IN (SELECT id FROM {links})" for table in parts),
        f"DELETE FROM {links}",
    ):
        _run(statement, ((page,) for page in pages))


def _store_origins(vault: Vault, plan: Plan) -> None:
    """A page keeps the path by which it was first imported."""
    table, hidden = PageOrigin._meta.db_table, PageOrigin._meta.get_field("hidden")

    def rows(numbers: list[int], *, reviewed: bool | None) -> Iterator[tuple[Any, ...]]:
        for number in numbers:
            note = vault.notes[number]
            parts = hidden.get_db_prep_save(as_stored(note.hidden), connection)
            page, content = plan.pages[number], note.marked(note.digest)
            yield page, note.origin, note.steps, content, parts, reviewed

    insert = (
        f"INSERT INTO {table} (page_id, path, steps, content, hidden, reviewed) "
        "VALUES (%s, %s, %s, %s, %s, %s) "
        "ON CONFLICT (page_id) DO UPDATE SET content = excluded.content"
    )
    # A page that was written here needs no review.
    _run(insert, rows(plan.adopted, reviewed=True))
    _run(f"{insert}, hidden = excluded.hidden", rows(plan.new + plan.changed, reviewed=None))
    outdated = ((False, plan.pages[number]) for number in plan.changed)
    _run(f"UPDATE {table} SET reviewed = %s WHERE page_id = %s AND reviewed", outdated)
    steps = ((vault.notes[number].steps, page) for number, page in plan.pages.items())
    _run(f"UPDATE {table} SET steps = %s WHERE page_id = %s AND steps = ''", steps)


def _store_links(
    campaign: Campaign, vault: Vault, plan: Plan, earlier: _Leads, known: set[str], shared: set[str]
) -> set[str]:
    """Binds each to the note that it means. Returns the keys that may also lead to older things."""
    links = [
        (plan.pages[number], field, key, None if meant is None else plan.pages.get(meant))
        for number in plan.new + plan.changed
        for field, found in zip(("text", "gm_text"), vault.notes[number].links, strict=True)
        for key, meant in found.items()
        if key
    ]
    by_chance = {(*link, target) for link, (target, is_so) in earlier.items() if is_so}
    links = [
        (page, field, key, meant or earlier.get((page, field, key), (None,))[0])
        for page, field, key, meant in links
    ]
    ids = reserve_ids(Link, len(links))
    rows = ((pk, *link[:3]) for pk, link in zip(ids, links, strict=True))
    _insert(Link, ["id", "page_id", "field", "key"], rows, campaign_id=campaign.pk)
    pairs = zip(ids, links, strict=True)
    bound = ((pk, link[3], link in by_chance) for pk, link in pairs if link[3])
    _insert(Binding, ["link_id", "page_id", "by_chance"], bound)
    titled = known | {key_of(note.title) for note in vault.notes}
    return {key for _page, _field, key, meant in links if key in (shared if meant else titled)}


def _insert(
    model: type[Model], columns: Sequence[str], rows: Iterable[tuple[Any, ...]], **same: Any
) -> None:
    """The other columns get `same`, or else their defaults."""
    fields = (
        each for each in model._meta.concrete_fields if not (each.primary_key or each.generated)
    )
    others = {
        each.attname: each.get_db_prep_save(same.get(each.attname, each.get_default()), connection)
        for each in fields
        if each.attname not in columns
    }
    rest = tuple(others.values())
    for batch in _batches((row + rest for row in rows), 1 if model is PagePicture else _AT_ONCE):
        Insert(model, [*columns, *others], batch).run()


def _run(statement: str, rows: Iterator[tuple[Any, ...]]) -> None:
    with connection.cursor() as cursor:
        for batch in _batches(rows, _AT_ONCE):
            cursor.executemany(statement, batch)


def _batches(rows: Iterator[tuple[Any, ...]], size: int) -> Iterator[list[tuple[Any, ...]]]:
    """Django keeps every row of one call in memory until it ends."""
    while batch := list(islice(rows, size)):
        yield batch
