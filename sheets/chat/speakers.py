"""As whom a member can speak."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from campaigns.access import Viewer, gm
from campaigns.actions.play import Play
from campaigns.errors import Invalid
from campaigns.log.events import Ref, ref
from sheets.core.access import may_edit, owner
from sheets.core.guards import named_character
from sheets.core.queries import Table
from sheets.scenes.visibility import see_setting


def speakers_of(table: Table, viewer: Viewer) -> list[Ref]:
    """A post tells its speaker's name to everybody, so nobody hidden is among them."""
    characters = [ref(each) for each in table.characters.values() if may_edit(viewer, each)]
    if not viewer.is_gm:
        return characters
    anybody = Viewer(viewer.campaign)
    return [
        *(Ref("page", page.id, page.title) for page in see_setting(table, anybody).people),
        *(Ref("npc", npc.id, npc.name) for npc in table.npcs_for(anybody)),
        *characters,
    ]


def speaker_named(play: Play, chosen: Mapping[str, int | None]) -> Ref | None:
    """`chosen` has ids by the name of their model."""
    named = [(model, pk) for model, pk in chosen.items() if pk]
    if not named:
        return None
    viewer, ((model, pk), *others) = play.viewer, named
    if others:
        raise Invalid(model, _("A post has one speaker."))
    if model == "character":
        character = named_character(play, model, pk)
        owner(viewer, character)
        return ref(character)
    gm(viewer)
    for speaker in speakers_of(Table(viewer.campaign), viewer):
        if (speaker.object, speaker.id) == (model, pk):
            return speaker
    raise Invalid(model, _("You can only speak as somebody in the scene whom all players see."))
