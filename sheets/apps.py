from importlib import import_module

from django.apps import AppConfig

from sheets.features import modules_named


class SheetsConfig(AppConfig):
    name = "sheets"

    def import_models(self) -> None:
        super().import_models()
        for module in ("campaigns.stored.rows", "sheets.core.rows"):
            import_module(module)
        modules_named("models")

    def ready(self) -> None:
        # Importing them registers their kinds of event, panels and dialogs.
        for name in ("events", "panels", "dialogs", "views"):
            modules_named(name)
