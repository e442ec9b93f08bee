"""A connection whose label has changed in its canvas takes the place of its earlier relation."""

from collections import Counter
from collections.abc import Iterable, Iterator, Set

from campaigns.log.events import Ref, ref
from campaigns.names import name_key
from sheets.boards.models import Relation
from sheets.boards.things import written_as
from sheets.journal.links import in_parts
from sheets.vault.canvas.drafts import BoardDraft

# Two things, and the key of a label between them.
Said = tuple[str, str, str]


def said_in(draft: BoardDraft, ends: dict[str, str]) -> Iterator[Said]:
    for thread in draft.threads:
        if thread.start in ends and thread.end in ends:
            yield ends[thread.start], ends[thread.end], name_key(thread.wording)


def _ends_of(relation: Relation) -> tuple[str, str]:
    return (
        written_as(relation.from_page_id, relation.from_character_id),
        written_as(relation.to_page_id, relation.to_character_id),
    )


def remove_relabelled(
    earlier: Iterable[tuple[Ref, Ref]], new: Iterable[tuple[Relation, Ref]], in_use: Set[Said]
) -> list[Ref]:
    """Each relation comes with its board. One that a GM has revealed or changed stays."""
    successors = Counter((board.id, *_ends_of(relation)) for relation, board in new)
    came = {relation.id: (relation.name, board.id) for relation, board in earlier}
    replaced = []
    for some in in_parts(came if successors else ()):
        for relation in Relation.objects.filter(pk__in=some, hidden=True, removed=False):
            (label, board), ends = came[relation.pk], _ends_of(relation)
            is_outdated = relation.label == label and (*ends, name_key(label)) not in in_use
            if is_outdated and successors[board, *ends]:
                successors[board, *ends] -= 1
                replaced.append(ref(relation))
    for some in in_parts(each.id for each in replaced):
        Relation.objects.filter(pk__in=some).update(removed=True)
    return replaced
