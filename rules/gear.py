"""Uses of abilities and equipment, and the tags of weapons."""

import re
import unicodedata
from collections.abc import Container, Iterable
from dataclasses import dataclass
from enum import StrEnum

from rules.npcs import WEAPON_DAMAGE


class Per(StrEnum):
    """When the uses of a thing come back."""

    SCENE = "scene"
    SESSION = "session"


class Tag(StrEnum):
    """The tags that play themselves. Any other word is only shown."""

    BRUTAL = "brutal"
    PIERCING = "piercing"
    ONE_SHOT = "oneshot"
    SURPRISING = "surprising"
    UNRELIABLE = "unreliable"


_TAGS = {
    **{tag.value: tag for tag in Tag},
    "durchschlagend": Tag.PIERCING,
    "einmalig": Tag.ONE_SHOT,
    "überraschend": Tag.SURPRISING,
    "ueberraschend": Tag.SURPRISING,
    "unzuverlässig": Tag.UNRELIABLE,
    "unzuverlaessig": Tag.UNRELIABLE,
}
_FIGHTING = re.compile(r"fight|combat|brawl|melee|\bkill|k(?:a|ä|ae)mpf|töten")
_BRACKETED = re.compile(r"(.*\S)\s*[(\[\uff08]([^()\[\]\uff08\uff09]*)[)\]\uff09]\.?")
_DAMAGE = re.compile(r"(?:(?:1?[dw])\s?([0-9]{1,2})|([0-9]{1,2}))(?: (?:damage|stress|schaden))?")
_SEPARATOR = re.compile(r"[,;\uff0c、]")


def _plain(word: str) -> str:
    return unicodedata.normalize("NFKC", word).casefold()


def is_fighting(skill: str) -> bool:
    """By its name, as a campaign can rename its skills."""
    return bool(_FIGHTING.search(_plain(skill)))


def tag_of(word: str) -> Tag | None:
    return _TAGS.get("".join(filter(str.isalnum, _plain(word))))


def count_tag(tags: Iterable[str], tag: Tag) -> int:
    return sum(tag_of(word) is tag for word in tags)


def is_spent_by(tags: Iterable[str], *, succeeded: bool) -> bool:
    """Whether an attack leaves the weapon useless for the rest of the scene."""
    known = set(map(tag_of, tags))
    return Tag.ONE_SHOT in known or (Tag.UNRELIABLE in known and not succeeded)


def split_tags(text: str) -> list[str]:
    return [word for part in _SEPARATOR.split(text) if (word := " ".join(part.split()))]


@dataclass(frozen=True)
class WrittenWeapon:
    """`damage` is None where the text gives none."""

    name: str
    damage: str | None = None
    tags: tuple[str, ...] = ()


def _damage_in(word: str) -> str | None:
    found = _DAMAGE.fullmatch(_plain(word))
    return found and (f"d{found[1]}" if found[1] else found[2])


def parse_weapon(text: str, damages: Container[str] = WEAPON_DAMAGE) -> WrittenWeapon:
    """Read `Sabre (D6, Brutal)` or `Säbel (W6, Brutal)`.

    A bracket with neither one of `damages` nor a known tag stays part of the name.
    """
    text = " ".join(text.split())
    if found := _BRACKETED.fullmatch(text):
        words = split_tags(found[2])
        damage = next((word for word in words if _damage_in(word) in damages), None)
        if damage:
            words.remove(damage)
        if damage or any(map(tag_of, words)):
            return WrittenWeapon(found[1], damage and _damage_in(damage), tuple(words))
    return WrittenWeapon(text)
