"""An import of characters."""

from campaigns.log.events import EventData
from sheets.core.events import CharacterRef


class CharactersImported(EventData):
    """Keeps an import's answer for a repeated request."""

    kind = "characters_imported"
    characters: list[CharacterRef]
    warnings: list[str]
