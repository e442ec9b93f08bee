"""What players call the parts of a sheet, in English and German, and how they mark them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from campaigns.models import TraitKind
from rules.stress import Track
from rules.toughness import ABILITIES
from sheets.transfer.character.terms import NO_OWN_TRACKS, OwnTracks, Terms, key_of

_NAMES = {
    "name": "name, character name, character, full name, charaktername, charakter, figur",
    "class": "class, primary class, main class, character class, klasse, charakterklasse",
    "durance": "durance, anti-durance, frondienst, fron",
    "background": "background, hintergrund",
    "refresh": "refresh, refreshes, refresh action, refresh actions, erquickung, erquickungen",
    "skills": "skills, skill, fertigkeiten, fertigkeit",
    "domains": "domains, domain, kompetenzen, kompetenz, domänen, domäne",
    "mastery": "knacks, knack, masteries, mastery, auszeichnungen, auszeichnung, kniffe",
    "weapon": "weapons, weapon, waffen, waffe, bewaffnung",
    "equipment": "equipment, gear, inventory, items, item, possessions, belongings, "
    "ausrüstung, inventar, besitz, gegenstände, gegenstand",
    "class_ability": "abilities, ability, class abilities, advances, powers, talents, "
    "klassentalente, klassentalent, talente, talent, fähigkeiten, fähigkeit, aufstiege",
    "bond": "bonds, bond, bindungen, bindung, beziehungen",
    "fallout": "fallout, fallouts, current fallout, active fallout, konsequenzen, konsequenz",
    "resolved": "resolved, resolved fallout, past fallout, healed, erledigt, überwunden, "
    "aufgelöst, geheilt",
    "resistances": "resistances, resistance, tracks, track, widerstände, widerstand",
    "slots": "free slots, free slot, slots, slot, free, extra slots, bonus slots, "
    "freie kästchen, freies kästchen, kästchen, frei, freie slots",
    "stress": "stress, current stress, marked, belastung, belastungen, markiert",
    "total": "total, total stress, stress total, gesamt, summe, gesamtbelastung",
    "armour": "armour, armor, rüstung",
    "endurance": "endurance, ausdauer",
    "strength": "strength, körperkraft",
    "resilience": "resilience, widerstandskraft",
    "willpower": "willpower, willenskraft",
    "toughness": "toughness, zähigkeit, zähigkeitspunkte, zp",
    "dice": "character dice, charakterwürfel, cwürfel",
    "damage": "damage, dmg, die, schaden, würfel",
    "tags": "tags, tag, merkmale, merkmal",
    "detail": "description, effect, text, details, level, uses, severity, type, value, owned, "
    "has, known, beschreibung, wirkung, stufe, schwere, art, wert",
    # A single fact for which the sheet has no field.
    "aside": "player, player name, pronouns, age, ancestry, home, look, looks, campaign, "
    "spieler, spielerin, pronomen, alter, herkunft, heimat, kampagne",
    # Nothing below one of these is a value.
    "notes": "notes, note, journal, diary, backstory, history, biography, bio, appearance, "
    "cheat sheet, rules, rules reference, session notes, wounds, severe wounds, companions, "
    "wishlist, shopping list, planned advances, future advances, notizen, notiz, tagebuch, "
    "geschichte, vorgeschichte, aussehen, regeln, spickzettel, wunden, schwere wunden, gefährten",
    # Headings that only sort what follows.
    "group": "core, basic, basics, basic info, info, general, overview, stats, attributes, low, "
    "medium, high, active, current, wearables, clothing, tools, misc, miscellaneous, other, "
    "carried, worn, melee, ranged, allgemein, allgemeines, grunddaten, werte, attribute, niedrig, "
    "mittel, hoch, aktiv, aktuell, kleidung, werkzeug, werkzeuge, sonstiges, nahkampf, fernkampf",
    "foreign": "dexterity, constitution, wisdom, charisma, hit points, echo, fortune, supplies, "
    "calling, geschicklichkeit, konstitution, weisheit, lebenspunkte, aspects, aspekte",
}
TRACKS = frozenset(track.value for track in Track)
TRAITS = frozenset({"skills", "domains", "traits"})
ITEMS = frozenset({"mastery", "weapon", "equipment", "class_ability", "bond"})
LISTS = TRAITS | ITEMS | {"fallout", "resolved", "refresh"}
MEASURES = frozenset({"resistances", "slots", "stress"})
NUMBERS = TRACKS | {"armour", "total", *ABILITIES}
SINGLE = frozenset({"name", "class", "durance", "background", "toughness", "dice", "aside"})
SECTIONS = LISTS | MEASURES | SINGLE | {"notes"}

FILLED = "xX✓✔✗✘☑☒✅●⬤◉■◼▪▣█◆★⚫⬛🗹*•#"
HOLLOW = "oO○◯◦□◻▢☐◇☆⚪⬜"
_YES = {"yes", "y", "ja", "j", "true", "1", "+"}
_NO = {"", "no", "n", "nein", "false", "0", "-", "–", "—", ".", "_", "·", "❌"}
_NOTHING = {"none", "noneyet", "nothing", "nothingyet", "na", "tbd", "tba", "todo", "empty"}
_NOTHING |= {"keine", "keiner", "keins", "nochkeine", "nichts", "nochnichts", "leer", "xxx"}
_JOINED = re.compile(r"[/&,+]| and | und ", re.IGNORECASE)
_QUALIFIER = re.compile(r" [-–—] |[(\[:]")
_LONGEST_LABEL = 60
_own_tracks = ContextVar("own_tracks", default=NO_OWN_TRACKS)


@contextmanager
def knowing(own: OwnTracks) -> Iterator[None]:
    """In here a table's own names count before all other words."""
    token = _own_tracks.set(own)
    try:
        yield
    finally:
        _own_tracks.reset(token)


def own_track_at(text: str, at: int) -> re.Match[str] | None:
    return _own_tracks.get().pattern.match(text, at)


def word_for(term: str) -> str:
    """One that means this term, even where a table has given its usual name to another track."""
    return _own_tracks.get().names.get(term, term)


@cache
def _terms() -> Terms:
    return Terms()


@cache
def _meanings() -> dict[str, str]:
    named = {key_of(name): term for term, names in _NAMES.items() for name in names.split(",")}
    return named | {key: track.value for key, track in _terms().tracks.items()}


def meaning(label: str) -> str:
    """The term that a label stands for, or nothing."""
    key = key_of(label) if len(label) <= _LONGEST_LABEL else ""
    return str(_own_tracks.get().by_key.get(key) or _meanings().get(key, ""))


def heading_meaning(heading: str) -> str:
    """Also for "Skills & Domains", "Gear (carried)" and "Knight abilities"."""
    if (term := meaning(heading)) or len(heading) > _LONGEST_LABEL:
        return term
    head = _QUALIFIER.split(heading)[0]
    terms = {meaning(part) for part in _JOINED.split(head)}
    if len(terms) == 1 and terms <= SECTIONS - SINGLE:
        return terms.pop()
    for together, term in (
        (TRAITS | {"mastery"}, "traits"),
        (MEASURES | {"armour", "fallout"}, "resistances"),
        ({"weapon", "equipment", "armour"}, "equipment"),
    ):
        if len(terms) > 1 and terms <= together:
            return term
    *before, last = head.split() or [""]
    is_abilities = len(before) <= 3 and meaning(last) == "class_ability"
    return "class_ability" if is_abilities else ""


def trait_kind(name: str) -> TraitKind | None:
    return _terms().kind_of(name) if len(name) <= _LONGEST_LABEL else None


def mark(text: str) -> bool | None:
    """Whether a tick, an x or a letter says yes or no. None for anything else."""
    inside = text.strip("[]() \ufe0f")
    if inside.casefold() in _NO or (len(inside) == 1 and inside in HOLLOW[2:]):
        return False
    is_sign = len(inside) == 1 and (inside in FILLED or inside.isalpha())
    return True if is_sign or inside.casefold() in _YES else None


def says_nothing(text: str) -> bool:
    """Empty, or a placeholder such as "?" and "(none yet)"."""
    return key_of(text) in _NOTHING or not key_of(text)


def is_prompt(text: str) -> bool:
    """A template's request to fill something in, which stands in brackets."""
    return bool(re.fullmatch(r"(?:\[[^\[\]]*\]|\([^()]*\)|<[^<>]*>|\?+)(?: [-–—] .*)?", text))
