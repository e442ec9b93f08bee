"""The present scene, less what its viewer may not see."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, prefetch_related_objects

from campaigns.access import Viewer
from campaigns.models import Campaign
from sheets.core.queries import Table
from sheets.journal.faces import is_called_alike, picture_version_of, pictures_in_text
from sheets.journal.models import Page
from sheets.scenes.models import PresentScene, ScenePage


@dataclass(frozen=True)
class SeenScenePage:
    """`kept_from` is for GMs: "all" or "some" of the players do not get this page."""

    id: int
    title: str
    picture_version: str
    kept_from: str = ""


@dataclass(frozen=True)
class SeenSetting:
    """`scene_id` is for GMs."""

    name: str
    scene_id: int | None
    place: SeenScenePage | None
    people: list[SeenScenePage]


@dataclass(frozen=True)
class StoredSetting:
    present: PresentScene
    place: Page | None
    people: list[Page]
    # By the id of each of these pages.
    picture_versions: dict[int, str]


def stored_setting(campaign: Campaign) -> StoredSetting:
    """For `Table.once`."""
    present = PresentScene.objects.filter(campaign=campaign, removed=False).first()
    if present is None:
        return StoredSetting(PresentScene(), None, [], {})
    rows = ScenePage.objects.filter(present=present, removed=False, page__removed=False)
    rows = rows.select_related("page__npc").defer("page__gm_text", "page__npc__gm_notes")
    place, people, versions = None, [], {}
    for row in rows.annotate(embeds=Exists(pictures_in_text(OuterRef("page")))):
        assert row.page
        versions[row.page.pk] = picture_version_of(row.page, embeds=row.embeds)
        if row.is_place:
            place = row.page
        else:
            people.append(row.page)
    kept = [page for page in (place, *people) if page and not page.everybody]
    prefetch_related_objects(kept, "readers")
    return StoredSetting(present, place, people, versions)


def _is_an_opponent(page: Page) -> bool:
    """Under another name the NPC is disguised, and the person's leaving would give that away."""
    return bool(page.npc and page.npc.in_scene and is_called_alike(page, page.npc))


def see_setting(table: Table, viewer: Viewer, *, with_opponents: bool = False) -> SeenSetting:
    """A person who is in the scene as an NPC too is left out, unless `with_opponents`."""
    stored = table.once(stored_setting)

    def kept_from(page: Page) -> str:
        if page.everybody or not viewer.is_gm:
            return ""
        players = {seat.pk for seat in table.members if not seat.is_gm}
        return "some" if players & page.insiders else "all"

    def see(page: Page | None) -> SeenScenePage | None:
        if not (page and page.is_seen_by(viewer)):
            return None
        return SeenScenePage(page.pk, page.title, stored.picture_versions[page.pk], kept_from(page))

    people = (page for page in stored.people if with_opponents or not _is_an_opponent(page))
    return SeenSetting(
        name=stored.present.name,
        scene_id=stored.present.scene_id if viewer.is_gm else None,
        place=see(stored.place),
        people=[seen for page in people if (seen := see(page))],
    )
