"""Players lose the versions with words that a GM has since moved to where only GMs read them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Max, Model, Q, QuerySet

from campaigns.actions.editing import TextEdit
from campaigns.actions.play import Play
from campaigns.models import Campaign
from campaigns.stored import long_texts_of
from campaigns.stored.secrecy import for_gms
from campaigns.texts.changes import changes
from sheets.journal.links import Source
from sheets.journal.models import Page
from sheets.texts.keeping import keep_version
from sheets.texts.models import WITHDRAWN, TextVersion, versions_of

# In characters. Fewer words than the first stand in two texts by chance.
_SHORTEST, _LONGEST = 16, 200
# Both ends of a move are among the texts that were edited last, so no paste searches them all.
_MOST_TEXTS = 20
# Of an edit's passages, and of those that have moved.
_MOST_COMPARED, _MOST_PASSAGES = 200, 20
_AFTER_A_SENTENCE = re.compile(r"(?<=[.!?])\s")

# A text with its row and its field. Without a row, players never read its history.
_Text = tuple[Model | None, str, str]


def withdraw_moved_words(play: Play, edit: TextEdit) -> None:
    """Cutting and pasting are two edits, which may come in either order."""
    fields = long_texts_of(edit.row)
    if not (play.viewer.is_gm and edit.field in fields and (passages := _passages(edit))):
        return
    own = [(edit.row, field, getattr(edit.row, field)) for field in fields]
    texts = list(dict.fromkeys([*own, *_edited_last(play.campaign)]))
    hidden = "\n".join(text for row, field, text in texts if _is_hidden(row, field))
    secrets = [passage for passage in passages if passage in hidden]
    for row, field, text in texts:
        moved = [passage for passage in secrets if passage not in text][-_MOST_PASSAGES:]
        if moved and row and field not in for_gms(row):
            _withdraw(versions_of(play.campaign, Source.of(row, field)), moved)


def _withdraw(versions: QuerySet[TextVersion], passages: list[str]) -> None:
    """Not for what a player has deleted, which they must be able to get back."""
    holds_any = Q(*(("text__contains", passage) for passage in passages), _connector=Q.OR)
    for passage in passages if versions.filter(holds_any).exists() else ():
        holding = versions.filter(text__contains=passage)
        last = holding.values_list("pk", flat=True).first()
        cut = last and versions.filter(pk__gt=last).select_related("member").last()
        if cut and cut.member and cut.member.is_gm:
            holding.update(until=WITHDRAWN)


@contextmanager
def following_into_a_new_npc(play: Play, campaign: Campaign) -> Iterator[None]:
    """Its notes come with it, and not by an edit."""
    yield
    npc = campaign.npcs.latest("pk")
    if npc.gm_notes:
        edit = TextEdit(npc, "gm_notes", "", npc.gm_notes, "", npc.gm_notes, ())
        keep_version(play, edit)
        withdraw_moved_words(play, edit)


def _is_hidden(row: Model | None, field: str) -> bool:
    """From some player, by a GM."""
    if row is None or field in for_gms(row):
        return True
    return isinstance(row, Page) and not (row.everybody or row.author_id)


def _passages(edit: TextEdit) -> list[str]:
    """The lines and sentences that this edit has cut, or put into a hidden text, by length."""
    found = changes(edit.before + "\n", edit.after + "\n")
    stretches = [edit.before[change.start : change.end] for change in found]
    if _is_hidden(edit.row, edit.field):
        stretches += [change.words for change in found]
    lines = [line for words in stretches for line in words.splitlines()]
    # A paragraph grows over several versions, and the first of them has only its first sentence.
    sentences = (sentence for line in lines for sentence in _AFTER_A_SENTENCE.split(line))
    passages = dict.fromkeys(each.strip()[:_LONGEST] for each in (*lines, *sentences))
    return sorted((each for each in passages if len(each) >= _SHORTEST), key=len)[-_MOST_COMPARED:]


def _edited_last(campaign: Campaign) -> Iterator[_Text]:
    by_text = TextVersion.objects.filter(campaign=campaign).values(
        "page", "character", "npc", "session", "scene", "field"
    )
    newest = by_text.annotate(newest=Max("pk")).order_by("-newest").values_list("newest", flat=True)
    versions = TextVersion.objects.filter(pk__in=list(newest[:_MOST_TEXTS]))
    for version in versions.select_related("page", "character", "session"):
        row = version.page or version.character or version.session
        yield row, version.field, getattr(row, version.field) if row else version.text
