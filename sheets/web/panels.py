"""The parts that screens are made of. A page and a push draw them with the same code."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from campaigns.access import Viewer
from sheets.core.queries import Table
from sheets.core.visibility import sheet_audience_key
from sheets.models import Character

# The screens at which a member plays, and those together with the table screen.
PLAY_SCREENS = ("dashboard", "party", "sheet")
SCENE_SCREENS = (*PLAY_SCREENS, "table")

Context = dict[str, Any]


@dataclass(frozen=True)
class PanelContext:
    """Who looks, and at which character's sheet, if any."""

    table: Table
    viewer: Viewer
    character_id: int | None = None

    @property
    def character(self) -> Character:
        assert self.character_id
        return self.table.characters[self.character_id]


def by_role(view: PanelContext) -> object:
    return view.viewer.is_gm, view.viewer.member is None


def by_player(view: PanelContext) -> object:
    return "gm" if view.viewer.is_gm else view.viewer.member_id


def by_seat(view: PanelContext) -> object:
    return view.viewer.member_id


def by_sheet(view: PanelContext) -> object:
    audience = sheet_audience_key(view.viewer, view.character)
    return view.character_id, audience, view.viewer.member is None


@dataclass(frozen=True)
class Panel:
    """`follows` names what outdates it: `character` for any, `this` for the one on the screen,
    and `character.out` for that field of any.

    Viewers with the same `shared_by` get the same HTML, so the context may depend on nothing else.
    `parts` takes an `Update` that leaves the panel as a whole alone, and draws what it changes.
    `pieces` names the fields that its template shows in a `{% piece %}`. A panel that has this
    list, even an empty one, shows no field of any such list outside a piece.
    """

    name: str
    context: Callable[[PanelContext], Context]
    follows: tuple[str, ...]
    shared_by: Callable[[PanelContext], object]
    template: str
    parts: Callable[[Any], Iterable[str]] | None
    pieces: tuple[str, ...] | None


PANELS: dict[str, Panel] = {}
SCREENS: dict[str, list[Panel]] = {name: [] for name in (*SCENE_SCREENS, "settings", "journal")}


def add_panel(
    template: str,
    context: Callable[[PanelContext], Context],
    *,
    on: Iterable[str],
    shared_by: Callable[[PanelContext], object],
    follows: tuple[str, ...] = (),
    parts: Callable[[Any], Iterable[str]] | None = None,
    pieces: tuple[str, ...] | None = None,
) -> None:
    """Screens find it under its template's name, or its partial's, as in `panels.party`."""
    name = template.partition("#")[2] or PurePosixPath(template).stem
    panel = PANELS[name] = Panel(name, context, follows, shared_by, template, parts, pieces)
    for screen in on:
        SCREENS[screen].append(panel)
