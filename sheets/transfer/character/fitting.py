"""Fits what was read to a campaign and to whoever imports it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.access import Viewer
from campaigns.models import Trait, TraitKind
from campaigns.stored.secrecy import may_read
from sheets.models import Character
from sheets.transfer.character.draft import Draft, shortened
from sheets.transfer.character.file import Sheet
from sheets.transfer.character.recognising import Reading
from sheets.transfer.overflow import divided
from sheets.transfer.sheet_checks import most_toughness
from sheets.transfer.text.words import match_trait

_MOST_LABELS = 50


@dataclass(frozen=True)
class Fitted:
    """`in_notes` has the labels of what went into the private notes.

    `overflow` is what the notes have no room for.
    """

    sheet: Sheet
    traits: list[Trait]
    in_notes: list[str]
    warnings: list[str]
    overflow: str


def fit(viewer: Viewer, reading: Reading) -> list[Fitted]:
    """Uses up the reading."""
    traits = list(viewer.campaign.traits.all())
    return [_fit(viewer, draft, traits) for draft in reading.drafts]


def warnings_of(characters: list[Fitted]) -> list[str]:
    if len(characters) == 1:
        return characters[0].warnings
    return [f"{each.sheet.name}: {warning}" for each in characters for warning in each.warnings]


def _fit(viewer: Viewer, draft: Draft, known: list[Trait]) -> Fitted:
    traits = _match_traits(draft, known)
    _fit_toughness(draft, viewer.campaign.base_toughness)
    sheet = draft.sheet
    if not viewer.is_gm:
        # A player's own secrets are theirs to read.
        draft.note(_("GM notes"), draft.secrets)
    elif draft.secrets:
        sheet.gm_notes = f"{sheet.gm_notes}\n\n{draft.secrets}".strip()
    if sheet.gm_notes and not may_read(viewer, Character, "gm_notes"):
        sheet.gm_notes = ""
        draft.warn(
            _("The file’s notes for the GM were left out. To keep them, let the GM import it.")
        )
    labels = _write_leftovers(draft)
    sheet.gm_notes, secret = divided(sheet.gm_notes)
    sheet.private_notes, private = divided(sheet.private_notes)
    if secret or private:
        message = _(
            "Notes hold at most %(limit)s characters. They go on in the journal, on a page that "
            "is not shared."
        )
        draft.warn(message % {"limit": limits.NOTES})
    return Fitted(sheet, traits, labels, draft.warnings, f"{private}\n\n{secret}".strip())


def _match_traits(draft: Draft, known: list[Trait]) -> list[Trait]:
    sheet, matched = draft.sheet, set()
    for kind, label, names in (
        (TraitKind.SKILL, _("Skills"), sheet.skills),
        (TraitKind.DOMAIN, _("Domains"), sheet.domains),
    ):
        unique = list(dict.fromkeys(names))
        found = {name: match_trait(known, kind, name) for name in unique[: limits.TRAITS]}
        matched |= set(found.values())
        missing = [name for name in unique if not found.get(name)]
        draft.note(label, ", ".join(missing))
        for name in missing:
            draft.warn_of_unknown_trait(name)
    traits = [trait for trait in known if trait in matched]
    sheet.skills = [trait.name for trait in traits if trait.kind == TraitKind.SKILL]
    sheet.domains = [trait.name for trait in traits if trait.kind == TraitKind.DOMAIN]
    return traits


def _fit_toughness(draft: Draft, base: int) -> None:
    """The maximum depends on the campaign's base toughness."""
    sheet = draft.sheet
    maximum = most_toughness(sheet, base)
    if sheet.out:
        sheet.toughness_lost = maximum
    elif sheet.toughness_lost > maximum:
        sheet.toughness_lost = maximum - 1
        draft.warn(_("More toughness was crossed off than this campaign gives. One point is left."))


def _write_leftovers(draft: Draft) -> list[str]:
    sheet = draft.sheet
    parts = [f"### {label}\n\n" + "\n\n".join(texts) for label, texts in draft.leftovers.items()]
    labels = list(draft.leftovers)
    if len(labels) > _MOST_LABELS:
        labels[_MOST_LABELS:] = ["…"]
    if labels:
        message = _("These have no field here, so they are in the private notes: %(labels)s")
        draft.warn(message % {"labels": shortened(", ".join(labels), 15 * limits.NAME)})
    sheet.private_notes = "\n\n".join(filter(None, [sheet.private_notes, *parts]))
    return labels
