"""A campaign's settings, and the warning that backups fail."""

from rules.settings import (
    BASE_TOUGHNESS_RANGE,
    FalloutOn,
    FalloutTotal,
    MalusWeight,
    OutAt,
    ShiftFrom,
    WoundAt,
)
from rules.stress import Track
from sheets.setup.api import see_backup
from sheets.web.panels import Context, PanelContext

_CHOICES = {
    "fallout_on": FalloutOn,
    "wound_at": WoundAt,
    "out_at": OutAt,
    "malus": MalusWeight,
    "fallout_total": FalloutTotal,
    "shift_from": ShiftFrom,
}


def settings_context(view: PanelContext) -> Context:
    table = view.table
    return {
        "members": table.members,
        "own_seat": view.viewer.member_id,
        "traits": table.traits,
        "backup": see_backup(),
        "tracks": [track.value for track in Track],
        "base_range": BASE_TOUGHNESS_RANGE,
        "setting_options": {name: [v.value for v in values] for name, values in _CHOICES.items()},
    }


def backup_context(view: PanelContext) -> Context:
    return {"backup": see_backup()}
