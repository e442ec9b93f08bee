"""What an import has no room for goes on in the journal, so that no word is cut."""

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.actions.play import Play
from campaigns.log.events import ref
from sheets.journal.actions import add_page
from sheets.journal.audience import record_for_readers
from sheets.journal.events import PagePlaced
from sheets.journal.models import pages_of


def divided(text: str) -> tuple[str, str]:
    """As many whole lines or words as a long text holds, and the rest."""
    if len(text) <= limits.NOTES:
        return text, ""
    ends = (text.rfind(sign, limits.NOTES // 2, limits.NOTES) + 1 for sign in "\n ")
    end = next(filter(None, ends), limits.NOTES)
    return text[:end], text[end:]


def keep_in_journal(play: Play, name: str, text: str) -> None:
    """On pages that only the importer and the GMs see. A second import does not double them."""
    title = (_("Imported notes: %(name)s") % {"name": name})[: limits.NAME]
    while text:
        part, text = divided(text)
        if not pages_of(play.viewer).filter(text=part).exists():
            page = add_page(play, title=title, text=part, everybody=False)
            record_for_readers(play, page, PagePlaced(ref(page)))
