"""A character on its way in. Whatever fits no field is kept for the notes."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.stored.values import one_line
from sheets.transfer.character.file import Sheet
from sheets.transfer.text.ledger import Ledger


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


@dataclass
class Draft:
    """`ledger` accounts for the lines of its source. Zwielicht's own files have none."""

    sheet: Sheet = field(default_factory=lambda: Sheet(name=""))
    ledger: Ledger = field(default_factory=Ledger)
    leftovers: dict[str, list[str]] = field(default_factory=dict)
    # What its source marks for the GM.
    secrets: str = ""
    warnings: list[str] = field(default_factory=list)

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)

    def note(self, label: str, text: str) -> None:
        if text:
            label = shortened(one_line(label), limits.NAME) or _("Notes")
            self.leftovers.setdefault(label, []).append(text)

    def keep_as_notes(self) -> None:
        self.warn(
            _(
                "This is not a Spire sheet that Zwielicht can read. Its content is in the "
                "private notes, and no value was filled in."
            )
        )

    def warn_of_unknown_trait(self, name: str) -> None:
        message = _("“%(name)s” is not on this campaign’s lists, so it is in the notes.")
        if len(self.warnings) < limits.TRAITS / 10:
            self.warn(message % {"name": shortened(name, limits.NAME)})
