"""A character on its way in. Whatever fits no field is kept for the notes."""

import re
from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaigns import limits
from campaigns.inputs import is_visible
from campaigns.models import TraitKind
from campaigns.stored.values import one_line
from rules.gear import WrittenWeapon, parse_weapon
from rules.stress import Severity, Track
from sheets.core import labels
from sheets.core.rows import FalloutLine, ItemLine
from sheets.models import ItemKind
from sheets.transfer.character.file import MOST_FALLOUT, Sheet
from sheets.transfer.character.terms import NO_OWN_TRACKS, OwnTracks

_BULLET = re.compile(r"^[-*•–]\s+")
_TAG_SEPARATOR = re.compile(r"[,;()\[\]\n]")
_DAMAGE_TAG = re.compile(r"1?[dw]([368])", re.IGNORECASE)
_DIE = re.compile(r"\b1?[dw][368]\b", re.IGNORECASE)
_COMMA_OUTSIDE_BRACKETS = re.compile(r"[,;](?![^()]{0,100}\))")
_PUNCTUATION = re.compile(r"[^\w ]")
# They count only where they stand apart from the prose: "Minor Blood: …", but not "never mind".
_FALLOUT_LABELS = {
    **{word: word for word in (*Severity, *Track, "fallout")},
    **dict.fromkeys(["gering", "geringe", "geringere"], "minor"),
    **dict.fromkeys(["mittel", "mittlere"], "moderate"),
    **dict.fromkeys(["gross", "grosse", "grössere"], "severe"),
    **dict(zip(["blut", "geist", "silber", "deckmantel", "leumund"], Track, strict=True)),
    "konsequenz": "fallout",
}
_WHOLE_NUMBER = re.compile(r"\+?([0-9]{1,9})(?:[.,]0{1,2})?")


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def lines_of(text: str) -> list[str]:
    return [line for raw in text.splitlines() if is_visible(line := _BULLET.sub("", raw.strip()))]


def _as_weapon(kind: ItemKind, name: str) -> WrittenWeapon | None:
    """Among equipment only a die makes a weapon: "Candles (1)" is none."""
    if kind not in (ItemKind.EQUIPMENT, ItemKind.WEAPON) or len(name) > 2 * limits.NAME:
        return None
    weapon = parse_weapon(name)
    fits = len(weapon.tags) <= limits.TAGS and all(len(tag) <= limits.NAME for tag in weapon.tags)
    is_weapon = weapon.name != name if kind == ItemKind.WEAPON else weapon.damage not in (None, "1")
    has_one_die = len(_DIE.findall(name)) <= 1
    return weapon if fits and is_weapon and has_one_die else None


@dataclass
class Draft:
    sheet: Sheet = field(default_factory=lambda: Sheet(name=""))
    leftovers: dict[str, list[str]] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    own_tracks: OwnTracks = NO_OWN_TRACKS

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)

    def note(self, label: str, text: str) -> None:
        if text.startswith("data:image/"):
            self.warn(_("A picture in the file was left out. Upload it as the portrait."))
        elif text:
            label = shortened(one_line(label), limits.NAME) or _("Notes")
            self.leftovers.setdefault(label, []).append(text)

    def fitted(self, label: str, text: str, most: int) -> str:
        """As much of a text as its field takes."""
        if len(text) > most:
            self.note(label, text)
            message = _("“%(label)s” was too long for its field. The whole text is in the notes.")
            self.warn(message % {"label": shortened(label, limits.NAME)})
        return shortened(text, most)

    def number(self, label: str, text: str, most: int) -> int:
        whole = _WHOLE_NUMBER.fullmatch(text)
        if whole and int(whole[1]) <= most:
            return int(whole[1])
        if text:
            self.note(label, text)
            message = _("“%(label)s” is not a whole number from 0 to %(most)s. It is in the notes.")
            self.warn(message % {"label": label, "most": most})
        return 0

    def set_name(self, *names: str) -> None:
        """The first that is not empty. A different one is kept too."""
        given = list(dict.fromkeys(filter(is_visible, map(one_line, names))))
        if given:
            self.sheet.name = self.fitted(_("Name"), given[0], limits.NAME)
            self.note(_("Other name"), "\n".join(given[1:]))

    def set_class(self, text: str) -> None:
        if self.sheet.character_class:
            self.note(_("Class"), text)
        else:
            self.sheet.character_class = self.fitted(_("Class"), one_line(text), limits.NAME)

    def set_background(self, text: str) -> None:
        if self.sheet.background:
            self.note(_("Background"), text)
        else:
            self.sheet.background = self.fitted(_("Background"), one_line(text), limits.NAME)

    def add_refresh(self, text: str) -> None:
        label = str(labels.WAY["refresh"])
        if self.sheet.refresh_action:
            self.note(label, text)
        else:
            self.sheet.refresh_action = self.fitted(label, text, limits.DESCRIPTION)

    def add_trait(self, kind: TraitKind, name: str) -> None:
        (self.sheet.skills if kind == TraitKind.SKILL else self.sheet.domains).append(name)

    def _track_name(self, track: Track) -> str:
        return self.own_tracks.names.get(track) or str(labels.TRACK[track])

    def set_stress(self, track: Track, text: str) -> None:
        self.sheet.stress[track] = self.number(self._track_name(track), text, limits.MARKS)

    def set_free_slots(self, track: Track, text: str) -> None:
        label = _("Free slots: %(track)s") % {"track": self._track_name(track)}
        self.sheet.free_slots[track] = self.number(label, text, limits.BOXES)

    def set_armour(self, boxes: int, marked: str) -> None:
        self.sheet.armour = self.number(_("Armour"), str(boxes), limits.BOXES)
        self.sheet.armour_marked = self.number(_("Armour marked"), marked, self.sheet.armour)

    def doubt_ticked_boxes(self) -> None:
        if self.sheet.armour or any(self.sheet.free_slots.values()):
            self.warn(
                _(
                    "Ticked boxes were read as free slots and armour that the character has. "
                    "If you ticked them when they were used up, correct the sheet."
                )
            )

    def add_item(self, kind: ItemKind, name: str, description: str = "") -> ItemLine | None:
        if not is_visible(name):
            name, _break, description = description.partition("\n")
        name = one_line(name)
        if not name:
            return None
        if len(self.sheet.items) >= limits.ITEMS:
            self.note(str(labels.LIST[kind]), f"{name}\n{description}".strip())
            message = _("The lists on a sheet hold %(limit)s lines. The rest is in the notes.")
            self.warn(message % {"limit": limits.ITEMS})
            return None
        weapon = _as_weapon(kind, name)
        name = weapon.name if weapon else name
        if len(name) > limits.NAME:
            description = f"{name}\n{description}"
        item = ItemLine(kind=kind, name=shortened(name, limits.NAME))
        item.description = self.fitted(item.name, description.strip(), limits.DESCRIPTION)
        if weapon:
            item.kind, item.damage = ItemKind.WEAPON, weapon.damage or item.damage
            item.tags = list(weapon.tags)
        elif kind in (ItemKind.EQUIPMENT, ItemKind.WEAPON):
            tags = _TAG_SEPARATOR.split(f"{name}\n{description}")
            dice = [die[1] for tag in tags if (die := _DAMAGE_TAG.fullmatch(tag.strip()))]
            if len(set(dice)) == 1:
                item.kind, item.damage = ItemKind.WEAPON, f"d{dice[0]}"
        self.sheet.items.append(item)
        return item

    def add_items(self, kind: ItemKind, text: str) -> None:
        """One for each line. Masteries are short, and often share a line."""
        if kind == ItemKind.MASTERY:
            text = _COMMA_OUTSIDE_BRACKETS.sub("\n", text)
        lines = lines_of(text)
        for line in lines[: limits.ITEMS]:
            self.add_item(kind, line)
        self.add_item(kind, "", "\n".join(lines[limits.ITEMS :]))

    def add_fallout(self, text: str, *, resolved: bool = False) -> None:
        """A fallout needs a severity and a track, and neither is guessed."""
        usual = self.own_tracks.pattern.sub(lambda name: str(name.lastgroup), text)
        phrases = (set(phrase.split()) for phrase in _PUNCTUATION.split(usual.casefold()))
        apart = (phrase for phrase in phrases if phrase <= _FALLOUT_LABELS.keys())
        said = {_FALLOUT_LABELS[word] for phrase in apart for word in phrase}
        severities, tracks = said & set(Severity), said & set(Track)
        if len(severities) == len(tracks) == 1 and len(self.sheet.fallout) < MOST_FALLOUT:
            line = FalloutLine(
                severity=Severity(*severities), track=Track(*tracks), resolved=resolved
            )
            line.description = self.fitted(
                pgettext("heading of a list", "Fallout"), text, limits.DESCRIPTION
            )
            self.sheet.fallout.append(line)
        elif text:
            heading = pgettext("heading of a list", "Fallout")
            self.note(_("Resolved fallout") if resolved else heading, text)
            self.warn(
                _(
                    "Fallout that does not name its severity and its track is in the notes. "
                    "The GM can write it on the sheet by hand."
                )
            )

    def add_list(self, key: str, text: str) -> None:
        """A box of free text, by its key in LISTS."""
        if key == "fallout":
            lines = lines_of(text)
            for line in lines[:MOST_FALLOUT]:
                self.add_fallout(line)
            self.note(pgettext("heading of a list", "Fallout"), "\n".join(lines[MOST_FALLOUT:]))
        elif key == "refresh":
            self.add_refresh(text)
        else:
            self.add_items(ITEM_LISTS[key], text)

    def keep_as_notes(self) -> None:
        self.warn(
            _(
                "This is not a Spire sheet that Zwielicht can read. Its content is in the "
                "private notes, and no value was filled in."
            )
        )


# What Spire sheets call their lists.
ITEM_LISTS = {
    "knacks": ItemKind.MASTERY,
    "equipment": ItemKind.EQUIPMENT,
    "abilities": ItemKind.CLASS_ABILITY,
    "bonds": ItemKind.BOND,
}
LISTS = (*ITEM_LISTS, "fallout", "refresh")
