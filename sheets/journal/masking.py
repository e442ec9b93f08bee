"""What a player gets of a link whose words differ from its title.

Only its words, unless they have typed it themselves or may see what it was meant for. So a link to
a hidden page, a link to nothing and plain words are all the same to them.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Model, Q, QuerySet

from campaigns.access import Viewer
from campaigns.log.events import Edited
from campaigns.masks import Mask, Masked
from campaigns.models import EVERYTHING, Event
from campaigns.stored import long_texts_of
from campaigns.texts.markdown import LINK
from sheets.journal.destinations import BoundLinks, Target, is_seen, target_of, title_of
from sheets.journal.events import PagePlaced, PageShown
from sheets.journal.links import Source, links_in
from sheets.journal.markup import disguised_links, key_of, linkable, meanings, retitled
from sheets.journal.models import Binding, Link, Page, TypedLink

_Typists = dict[str, dict[int, int]]


@dataclass(frozen=True)
class _Known:
    """`typists` has, for a link as it is written, who has typed it into this text, and when."""

    links: BoundLinks
    typists: _Typists


def _typists(row: Model, links: QuerySet[Link], source: Source, text: str) -> _Typists:
    typists: _Typists = defaultdict(dict)
    if not isinstance(row, Event):
        typed = TypedLink.objects.filter(link__in=links.filter(field=source.field))
        for written, member_id, seq in typed.values_list("written", "member", "typed_in"):
            typists[written][member_id] = seq
    elif row.actor and not row.actor.is_gm:
        typists.update({link[0]: {row.actor.pk: row.seq} for link in disguised_links(text)})
    return typists


def _known_of(viewer: Viewer, row: Model, source: Source, text: str) -> _Known:
    """It stays on the row, which one round of pushes shows to every reader."""
    kept = vars(row).setdefault("_known_links", {})
    present = getattr(row, source.field, text)
    # The versions in a history go by the links of the present text, and those cut out of it.
    key = source, present, text != present
    if key not in kept:
        (links,) = links_in(viewer.campaign, [source])
        bound = BoundLinks([links], also_cut=text != present)
        kept[key] = _Known(bound, _typists(row, links, source, text))
    known: _Known = kept[key]
    return known


def link_masks(
    viewer: Viewer, row: Model, field: str, text: str, until: float = math.inf
) -> Iterator[Mask]:
    is_linked = isinstance(row, Event) or field in long_texts_of(row)
    source = Source.of(row, field)
    present = getattr(row, field, text)
    for link in disguised_links(text) if is_linked and "|" in text else ():
        known, keys = _known_of(viewer, row, source, text), meanings(link["title"])
        typed = known.typists.get(link[0], {})
        typists = {member_id for member_id, seq in typed.items() if seq < until}
        if viewer.member_id in typists:
            continue
        meant = (known.links.meant(source, key, typists) for key in keys)
        target = next((each for each in meant if each), None)
        # A GM may have taken it out of an earlier version just so that sharing does not uncover it.
        is_gone = (text != present and link[0] not in present) or (typed and not typists)
        if target is None or is_gone or not is_seen(viewer, target):
            yield Mask(*link.span(), link["words"].strip())
        elif key_of(title_of(target)) not in keys:
            # A page is often renamed before it is shared, and its old title is then the secret.
            yield Mask(*link.span(), retitled(link, title_of(target)))


def former_title_masks(viewer: Viewer, row: Model, field: str, text: str) -> Iterator[Mask]:
    """A link without words is drawn with its page's present title, and so it is sent too.

    Only a page's text can have been written before its readers could see it.
    """
    if not (isinstance(row, Page) and field == "text"):
        return
    bound = Binding.objects.filter(link__page=row, link__field=field, page__removed=False)
    if all(key == key_of(title) for key, title in bound.values_list("link__key", "page__title")):
        return
    source = Source.of(row, field)
    targets = _known_of(viewer, row, source, text).links.all_targets(viewer, source)
    bearers = defaultdict(set)
    for written, each in targets.items():
        for key in (written, key_of(title_of(each))):
            bearers[key].add(each)
    for link in LINK.finditer(text):
        target, part = target_of(link["title"], targets)
        if isinstance(target, Page) and not (link["words"] or "").strip():
            key = key_of(target.title)
            # Links to two namesakes could no longer be told apart.
            if key not in meanings(link["title"]) and len(bearers[key]) == 1:
                yield Mask(*link.span(), f"[[{linkable(target.title)}{part and '#'}{part}]]")


def as_it_stood(viewer: Viewer, row: Model, field: str, text: str, until: int) -> str:
    """A version that stood up to the event `until`, with the links that were no secret then."""
    if viewer.is_gm:
        return text
    source = Source.of(row, field)

    def was_open(mask: Mask) -> bool:
        link = LINK.fullmatch(text, mask.start, mask.end)
        keys = meanings(link["title"]) if link else {}
        meant = (_known_of(viewer, row, source, text).links.meant(source, key) for key in keys)
        target = next((each for each in meant if each), None)
        if not (target and is_seen(viewer, target) and key_of(title_of(target)) in keys):
            return False
        return _last_placed(viewer, target) < until

    masks = [
        *link_masks(viewer, row, field, text, until),
        *former_title_masks(viewer, row, field, text),
    ]
    return Masked(text, [mask for mask in sorted(masks) if not was_open(mask)]).text


def _last_placed(viewer: Viewer, target: Target) -> int:
    """The last event that may have made, shared or renamed it. It stays on the row."""
    if "_last_placed" not in vars(target):
        placing = Q(kind__in=(PagePlaced.kind, PageShown.kind))
        placing |= Q(kind=Edited.kind, data__versions__has_key="title")
        # A character that comes, goes or is renamed concerns every screen.
        placing |= Q(touched__contains=f" {EVERYTHING} ")
        events = viewer.campaign.events.filter(placing, about__contains=f" {target.subject} ")
        vars(target)["_last_placed"] = max(events.values_list("seq", flat=True), default=0)
    return int(vars(target)["_last_placed"])
