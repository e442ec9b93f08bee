"""Finds the page that each note became before, and decides what happens to it."""

from dataclasses import dataclass, field
from itertools import count, takewhile

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.models import Campaign
from campaigns.names import name_key
from sheets.journal.audience import readers_of
from sheets.journal.links import in_parts
from sheets.journal.models import Page
from sheets.vault.converting import without_suffix
from sheets.vault.exported import Body, stems_of
from sheets.vault.hiding.updates import is_retracted
from sheets.vault.models import PageOrigin, digest_of, source_of
from sheets.vault.notes import Note, Vault, sequel_of
from sheets.vault.recognising import recognised
from sheets.vault.updating import complete, keep_back
from sheets.vault.warnings import Warnings

CONTENT = ("title", "kind", "text", "gm_text", "picture_version")
_MOST_LABELS = 8


@dataclass
class Plan:
    """Notes by their numbers. `pages` has the id of the page of each that has one."""

    pages: dict[int, int] = field(default_factory=dict)
    new: list[int] = field(default_factory=list)
    changed: list[int] = field(default_factory=list)
    # Pages that equal their note, and were made here or have come to equal it by an edit.
    adopted: list[int] = field(default_factory=list)
    # The ids of pages whose readers lose something to the text for GMs.
    retracted: set[int] = field(default_factory=set)
    # The ids of the pages that were made for cards whose notes did not come.
    empty: list[int] = field(default_factory=list)
    warnings: Warnings = field(default_factory=Warnings)

    def hidden(self, vault: Vault) -> list[str]:
        """What goes to the texts for GMs, note by note."""
        listed = Warnings()
        for note in (vault.notes[number] for number in sorted(self.new + self.changed)):
            if labels := list(dict.fromkeys(note.hidden_labels)):
                more = ["…"] if len(labels) > _MOST_LABELS else []
                parts = " · ".join(labels[:_MOST_LABELS] + more)
                listed.add(note.path, _("For GMs only: %(parts)s") % {"parts": parts})
        return listed.listed()


def plan_import(campaign: Campaign, vault: Vault, *, hold_back: bool) -> Plan:
    planner = _Planner(campaign, vault, hold_back)
    for number in range(vault.files):
        planner.plan_file(number)
    planner.plan.new.sort()
    return planner.plan


class _Planner:
    """`_matched` has the ids of pages by the numbers of their notes, and `_present` digests."""

    def __init__(self, campaign: Campaign, vault: Vault, hold_back: bool) -> None:
        self.plan, self._vault, self._hold_back = Plan(), vault, hold_back
        origins = PageOrigin.objects.filter(page__campaign=campaign).exclude(path="")
        self._origins = {origin.pk: origin for origin in origins.order_by("page")}
        self._by_path = {origin.path: page for page, origin in self._origins.items()}
        files = vault.notes[: vault.files]
        self._matched = {
            number: self._by_path[note.origin]
            for number, note in enumerate(files)
            if note.origin in self._by_path
        }
        namesakes = _namesakes(campaign, files, self._matched)
        known = digests_of(sorted(namesakes.values()))
        for number, page in namesakes.items():
            if _belongs_to(files[number], page, known[page], self._imported(page)):
                self._matched[number] = page
        every = list(self._origins.values())
        self._matched |= recognised(vault, every, self._matched, self.plan.warnings)
        for number in list(self._matched):
            self._match_sequels(number)
        self._present = digests_of(sorted(self._matched.values()))
        # Only the text of one that players read is ever loaded.
        pages = Page.objects.without_texts().prefetch_related("readers")
        differing = (self._matched[n] for n in self._matched if not self._is_same(n))
        self._pages = {p.pk: p for some in in_parts(differing) for p in pages.filter(pk__in=some)}

    def _imported(self, page: int) -> str | None:
        return self._origins[page].content if page in self._origins else None

    def _match_sequels(self, number: int) -> None:
        """They go by the first page's path. One that the note no longer needs is emptied."""
        note, first = self._vault.notes[number], self._origins.get(self._matched[number])
        # A page's own download knows nothing of the pages after it.
        if first is None or (note.source and first.path != note.origin and not note.sequels):
            return
        paths = (sequel_of(first.path, each) for each in count(2))
        for _path in list(takewhile(self._by_path.__contains__, paths))[len(note.sequels) :]:
            sequel = self._vault.add_sequel(note)
            sequel.links = [{}, {}]
            self._vault.write(sequel, Body("", ""))
        for place, later in enumerate(note.sequels, 2):
            path = self._vault.notes[later].origin = sequel_of(first.path, place)
            if path in self._by_path:
                self._matched[later] = self._by_path[path]

    def plan_file(self, first: int) -> None:
        """Its pages change together or not at all, as words may move from one to the next."""
        note, plan = self._vault.notes[first], self.plan
        numbers = [first, *note.sequels]
        known = {n: self._matched[n] for n in numbers if n in self._matched}
        pages = {number: page for number, page in known.items() if page in self._present}
        if known != pages:
            plan.warnings.add(note.path, _("Its page was deleted here, and stays deleted."))
        if first in known and first not in pages:
            return
        plan.pages |= pages
        new = [number for number in numbers if number not in known]
        for number in new:
            complete(self._vault, self._vault.notes[number], None, pages.values())
        rows = {n: self._fitted(n, list(pages.values())) for n in pages if not self._is_same(n)}
        changed = [number for number in rows if not self._is_same(number)]
        if refusal := next(filter(None, map(self._refusal, changed)), None):
            plan.warnings.add(note.path, refusal)
            return
        plan.new += new
        plan.changed += changed
        plan.adopted += [n for n in pages if n not in changed and not self._is_known(n)]
        for number in changed:
            self._tell_of(self._vault.notes[number], *rows[number])

    def _is_same(self, number: int) -> bool:
        return self._present.get(self._matched[number]) == self._vault.notes[number].digest

    def _is_known(self, number: int) -> bool:
        note = self._vault.notes[number]
        return self._imported(self._matched[number]) in (note.digest, note.marked(note.digest))

    def _fitted(self, number: int, pages: list[int]) -> tuple[Page, bool]:
        """Its page, and whether something new has to wait."""
        note, page = self._vault.notes[number], self._pages.pop(self._matched[number])
        complete(self._vault, note, page, pages)
        origins = [self._origins[each] for each in pages if each in self._origins]
        return page, keep_back(self._vault, note, page, origins, always=self._hold_back)

    def _refusal(self, number: int) -> str | None:
        note, page = self._vault.notes[number], self._matched[number]
        if _loses_nothing(note, self._present[page], self._imported(page)):
            if len(self._vault.body_of(note).gm_text) <= limits.NOTES:
                return None
            return _("Its text for GMs would be too long, so its page is kept as it is.")
        if note.source == source_of(page, for_gm=False):
            return _("It is from a player’s download, so its page is kept as it is.")
        return _("Its page was edited here, and is kept as it is.")

    def _tell_of(self, note: Note, page: Page, is_held: bool) -> None:
        body = self._vault.body_of(note)
        if is_held:
            message = _("Players read its page, so what is new waits in the text for GMs.")
            self.plan.warnings.add(note.path, message)
        if note.is_sequel and not (body.text or body.gm_text):
            message = _("It is shorter now, so the page “%(title)s” is empty.")
            self.plan.warnings.add(note.path, message % {"title": note.title})
        if readers_of(page) != set() and is_retracted(page.text, body):
            self.plan.retracted.add(page.pk)


def _loses_nothing(note: Note, present: str, imported: str | None) -> bool:
    """The page is as it was exported into this note, or as this same note last left it."""
    return present == note.version or note.marked(present) == imported


def _belongs_to(note: Note, page: int, present: str, imported: str | None) -> bool:
    """In a campaign that was copied or moved the ids are new, so the content counts too."""
    is_made_of = note.source in (source_of(page, for_gm=True), source_of(page, for_gm=False))
    return is_made_of or present == note.digest or _loses_nothing(note, present, imported)


def _namesakes(campaign: Campaign, notes: list[Note], matched: dict[int, int]) -> dict[int, int]:
    """For the other notes of our own export, the page that would get the same file's name."""
    found: dict[int, int] = {}
    if exported := [n for n, note in enumerate(notes) if note.version and n not in matched]:
        titles = Page.objects.filter(campaign=campaign, removed=False).values_list("pk", "title")
        taken = set(matched.values())
        free = {name_key(stem): pk for pk, stem in stems_of(titles).items() if pk not in taken}
        for number in exported:
            stem = without_suffix(notes[number].path.rpartition("/")[2])
            if page := free.pop(name_key(stem), None):
                found[number] = page
    return found


def digests_of(ids: list[int]) -> dict[int, str]:
    """Of those that are not deleted. A few at a time, because the texts can be long."""
    digests: dict[int, str] = {}
    for start in range(0, len(ids), 100):
        pages = Page.objects.filter(pk__in=ids[start : start + 100], removed=False)
        digests |= {pk: digest_of(*texts) for pk, *texts in pages.values_list("pk", *CONTENT)}
    return digests
