"""Importing notes."""

from collections import defaultdict
from typing import Any

from rest_framework import serializers

from campaigns.access import CAMPAIGN, gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.inputs import Input
from campaigns.log.events import Ref
from campaigns.models import EVERYTHING, Audience, Campaign, Event
from campaigns.stored import ensure_room_for
from sheets.journal.audience import readers_of, record_for_readers
from sheets.journal.events import PagePlaced
from sheets.journal.models import Page, pages_of
from sheets.transfer.character.inputs import FILE_ERRORS
from sheets.vault.events import NotesImported
from sheets.vault.matching import plan_import
from sheets.vault.notes import Vault, read_vault
from sheets.vault.storing import store_vault


class Files(serializers.FileField):
    """One file, or several under the same name."""

    def get_value(self, dictionary: Any) -> Any:
        if hasattr(dictionary, "getlist"):
            return dictionary.getlist(self.field_name) or serializers.empty
        return dictionary.get(self.field_name, serializers.empty)

    def to_internal_value(self, data: Any) -> Any:
        one = super().to_internal_value
        return [one(each) for each in (data if isinstance(data, list) else [data])]


class NotesInput(Input):
    is_slow = True

    file = Files(
        allow_empty_file=True,
        error_messages=FILE_ERRORS,
        help_text="A ZIP, a Markdown file or a text file. Repeat the field for several.",
    )

    def validate_file(self, files: list[Any]) -> Vault:
        return read_vault(files)


@action(on=CAMPAIGN, by=gm, takes=NotesInput)
def import_pages(play: Play, campaign: Campaign, *, file: Vault) -> Event:
    """Make a hidden page of each note. One that was imported before updates its page."""
    plan = plan_import(campaign, file)
    ensure_room_for(Page, campaign, adding=len(plan.new))
    store_vault(campaign, file, plan)
    _tell_readers(play, {plan.pages[number] for number in plan.changed})
    play.touch(EVERYTHING)
    pages = [Ref("page", plan.pages[number], "") for number in sorted(plan.pages)]
    warnings = plan.warnings.listed() + file.warnings.listed()
    happened = NotesImported(pages, len(plan.new), len(plan.changed), warnings)
    return play.record(happened, audience=Audience.GM)


def _tell_readers(play: Play, changed: set[int]) -> None:
    """One event for each circle of players, so that none learns of another's pages."""
    circles: dict[frozenset[int] | None, list[Page]] = defaultdict(list)
    pages = pages_of(play.viewer).without_texts().prefetch_related("readers") if changed else ()
    for page in (page for page in pages if page.pk in changed):
        readers = readers_of(page)
        if readers != set():
            circles[None if readers is None else frozenset(readers)].append(page)
    for first, *others in circles.values():
        for page in others:
            play.touch(page.subject)
        record_for_readers(play, first, PagePlaced(Ref("page", first.pk, "")))
