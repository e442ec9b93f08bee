"""The starter pack, which ships as one file for each language."""

from importlib.resources import files

from campaigns.actions.play import Play
from campaigns.models import EVERYTHING, Audience, Campaign, Event
from sheets.library.actions import note_removed
from sheets.library.events import LibraryFilled
from sheets.library.merging import Merge
from sheets.library.models import entries_in
from sheets.library.packs import Pack, read_pack


def starter_pack(language: str) -> Pack:
    return read_pack((files("sheets.library") / "data" / f"starter.{language}.json").read_bytes())


def has_starter(campaign: Campaign) -> bool:
    return entries_in(campaign).filter(key__startswith="starter/").exists()


def fill(play: Play, merge: Merge) -> Event:
    note_removed(play, merge.returning, removed=False)
    merge.store()
    play.touch(EVERYTHING)
    counts = merge.count("added"), merge.count("replaced"), merge.count("unchanged")
    return play.record(LibraryFilled(*counts, merge.warnings, merge.name), audience=Audience.GM)


def add_starter(play: Play, language: str) -> Event:
    """What the library already has stays as the GM left it."""
    return fill(play, Merge(play.campaign, starter_pack(language), replace=False))
