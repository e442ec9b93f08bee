"""Prepared scenes as a GM reads them, in the API and on screen."""

import msgspec
from django.db.models import Prefetch, Q, QuerySet

from campaigns.access import Viewer
from sheets.scenes.models import PartKind, Scene, ScenePart, present_scenes_of

# Each list of ids in the API, with the column and the mark of the parts that it stands for.
PART_LISTS = {
    "people": ("page", False),
    "npcs": ("npc", False),
    "clocks": ("clock", False),
    "hidden_npcs": ("npc", True),
    "hidden_clocks": ("clock", True),
}
# In place of the library's own name for it, as that is a feature above this one.
OPPONENT = "opponent"


class PreparedPart(msgspec.Struct, omit_defaults=True):
    """It has one of `page`, `npc`, `entry` (an opponent of the library) and `clock`.

    The scene's start shares a page that is `shared`, and does not reveal what is `hidden`.
    """

    id: int
    kind: PartKind
    name: str
    count: int
    hidden: bool
    shared: bool
    page: int | None = None
    npc: int | None = None
    entry: int | None = None
    clock: int | None = None


class PreparedScene(msgspec.Struct):
    """`page` is its place, and `place` that page's title. `present` says that it is being played.

    `parts` has all else that it brings in, and the other lists hold their ids. Deleted things are
    left out.
    """

    id: int
    name: str
    page: int | None
    place: str
    shares_page: bool
    gm_text: str
    present: bool
    played: bool
    parts: list[PreparedPart]
    people: list[int]
    npcs: list[int]
    clocks: list[int]
    hidden_npcs: list[int]
    hidden_clocks: list[int]


def standing_parts() -> QuerySet[ScenePart]:
    """With what they bring in, unless that is deleted."""
    standing = Q(page__removed=False) | Q(npc__removed=False) | Q(clock__removed=False)
    parts = ScenePart.objects.filter(standing | Q(entry__removed=False, entry__kind=OPPONENT))
    parts = parts.select_related("page", "npc", "entry", "clock")
    return parts.defer("page__text", "page__gm_text", "npc__gm_notes")


def see_part(part: ScenePart) -> PreparedPart:
    if part.page:
        kind, name = PartKind.PERSON, part.page.title
    elif part.clock:
        kind, name = PartKind.CLOCK, part.clock.name
    else:
        opponent = part.npc or part.entry
        assert opponent
        kind, name = PartKind.OPPONENT, opponent.name
    ids = part.page_id, part.npc_id, part.entry_id, part.clock_id
    return PreparedPart(part.pk, kind, name, part.count, part.hidden, part.shared, *ids)


def _see(scene: Scene, present_id: int | None) -> PreparedScene:
    parts = [see_part(part) for part in scene.parts.all()]
    place = scene.place
    lists = {
        name: [pk for part in parts if (pk := getattr(part, column)) and part.hidden == hidden]
        for name, (column, hidden) in PART_LISTS.items()
    }
    return PreparedScene(
        id=scene.pk,
        name=scene.name,
        page=place.pk if place else None,
        place=place.title if place else "",
        shares_page=scene.shares_page,
        gm_text=scene.gm_text,
        present=scene.pk == present_id,
        played=scene.played,
        parts=parts,
        **lists,
    )


def prepared_scenes(viewer: Viewer, scenes: QuerySet[Scene]) -> list[PreparedScene]:
    """For some of `scenes_of(viewer)`."""
    present_id = present_scenes_of(viewer).values_list("scene", flat=True).first()
    scenes = scenes.select_related("page").defer("page__text", "page__gm_text")
    scenes = scenes.prefetch_related(Prefetch("parts", standing_parts()))
    return [_see(scene, present_id) for scene in scenes]


def prepared_scene(viewer: Viewer, scene: Scene) -> PreparedScene:
    return prepared_scenes(viewer, Scene.objects.filter(pk=scene.pk))[0]
