from importlib import import_module
from importlib.util import find_spec

from django.apps import AppConfig

# The lowest first. A feature imports only those before it; `pyproject.toml` enforces that.
FEATURES = [
    "web",
    "characters",
    "npcs",
    "clocks",
    "resolution",
    "undoing",
    "journal",
    "boards",
    "scenes",
    "chat",
    "pause",
    "sessions",
    "story",
    "texts",
    "deleted",
    "transfer",
    "vault",
    "storage",
    "library",
    "prep",
    "growth",
    "home",
    "offline",
    "search",
    "remote",
    "discord",
    "setup",
]


class SheetsConfig(AppConfig):
    name = "sheets"

    def import_models(self) -> None:
        super().import_models()
        for module in ("campaigns.stored.rows", "sheets.core.rows"):
            import_module(module)
        # By name, so that an export's lists keep their order when a feature moves.
        _import_from(sorted(FEATURES), "models")

    def ready(self) -> None:
        _import_from(FEATURES, "events")
        _import_from(FEATURES, "hooks")


def _import_from(features: list[str], name: str) -> None:
    for feature in features:
        if find_spec(module := f"sheets.{feature}.{name}"):
            import_module(module)
