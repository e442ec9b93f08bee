"""Beside a sheet, a large party comes as names. Each card is fetched when it comes into view."""

from functools import cached_property

from django.db.models import prefetch_related_objects

from campaigns.access import Viewer
from sheets.core.access import may_edit
from sheets.core.queries import Table, sheet_rows
from sheets.core.visibility import SeenCharacter, see_character
from sheets.models import Character

MOST_CARDS = 12


class TableAtSheet(Table):
    """For one sheet's page. Of a large party it reads only the sheets that its viewer may edit."""

    def __init__(self, viewer: Viewer, character_id: int) -> None:
        super().__init__(viewer.campaign)
        self._viewer, self._character_id = viewer, character_id

    @cached_property
    def _rows(self) -> list[Character]:
        return list(self.campaign.characters.filter(removed=False).select_related("owner"))

    @property
    def is_large(self) -> bool:
        return len(self._rows) > MOST_CARDS

    @cached_property
    def _whole(self) -> list[Character]:
        return [
            row
            for row in self._rows
            if not self.is_large or row.pk == self._character_id or may_edit(self._viewer, row)
        ]

    @cached_property
    def characters(self) -> dict[int, Character]:
        prefetch_related_objects(self._whole, *sheet_rows())
        return {row.pk: row for row in self._rows}

    def characters_for(self, viewer: Viewer) -> list[SeenCharacter]:
        """Those that were read. The table's own questions about wounds need them all."""
        rows = list(self.characters.values())
        if viewer == self._viewer:
            rows = self._whole
        prefetch_related_objects(rows, *sheet_rows())
        return [see_character(viewer, row) for row in rows]
