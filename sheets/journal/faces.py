"""What a page lends to the scene: its picture, and for an opponent a link to it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.models import Campaign
from campaigns.names import name_key
from sheets.journal.models import Page, Picture
from sheets.journal.pictures import pictures_in
from sheets.models import Npc
from sheets.web.panels import PANELS, SCENE_SCREENS, Context, PanelContext
from sheets.web.updates import Update, ids_in


@dataclass(frozen=True)
class NpcPage:
    id: int
    picture_version: str
    is_public: bool


def pictures_in_text(page: Any) -> QuerySet[Picture]:
    return Picture.objects.filter(page=page, field="text", in_text=True)


def picture_version_of(page: Page, *, embeds: bool) -> str:
    """Needs no query. `embeds` says whether it has any `pictures_in_text`."""
    return page.picture_version or ("".join(pictures_in(page.text)[:1]) if embeds else "")


def is_called_alike(page: Page, npc: Npc) -> bool:
    """Under another name than its page's, an NPC is disguised."""
    return name_key(page.title) == name_key(npc.name)


def _about_npcs(campaign: Campaign) -> dict[int, NpcPage]:
    listed = Q(npc__hidden=False) | Q(npc__ready=True)
    pages = Page.objects.filter(listed, campaign=campaign, removed=False).select_related("npc")
    pages = pages.only("title", "everybody", "text", "picture_version", "npc__name")
    embeds = Exists(pictures_in_text(OuterRef("pk")))
    return {
        page.npc.pk: NpcPage(
            page.pk,
            picture_version_of(page, embeds=vars(page)["embeds"]),
            page.everybody and is_called_alike(page, page.npc),
        )
        for page in pages.annotate(embeds=embeds)
        if page.npc
    }


def pages_of_npcs(view: PanelContext) -> Context:
    """Players share this panel, so it has only what everybody may see."""
    pages = view.table.once(_about_npcs).items()
    return {"pages": {npc: page for npc, page in pages if view.viewer.is_gm or page.is_public}}


def edited_faces(update: Update) -> Iterator[str]:
    """An edit may have changed an opponent's picture."""
    edited = ids_in(update.outdated, "page") if update.screen in SCENE_SCREENS else []
    if edited and any(page.id in edited for page in pages_of_npcs(update.view)["pages"].values()):
        yield update.renderer.draw(PANELS["opponents"], update.view)
