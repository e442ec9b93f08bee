"""What the game's terms are called on screen."""

import re
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

if TYPE_CHECKING:
    from campaigns.models import Campaign

TRACK = {
    "blood": _("Blood"),
    "mind": _("Mind"),
    "silver": _("Silver"),
    "shadow": _("Shadow"),
    "reputation": _("Reputation"),
}
OUTCOME = {
    "critical_failure": _("Critical failure"),
    "failure": _("Failure"),
    "success_at_cost": _("Success at a cost"),
    "success": _("Success"),
    "critical_success": _("Critical success"),
}
DIFFICULTY = {0: pgettext_lazy("difficulty", "Normal"), 1: _("Difficult"), 2: _("Challenge")}
DANGER = {
    "d3": pgettext_lazy("danger", "small"),
    "d6": pgettext_lazy("danger", "serious"),
    "d8": pgettext_lazy("danger", "grave"),
}
FALLOUT = {
    "minor": _("Minor fallout"),
    "moderate": _("Moderate fallout"),
    "severe": _("Severe fallout"),
}
ABILITY = {
    "endurance": _("Endurance"),
    "strength": _("Strength"),
    "resilience": _("Resilience"),
    "willpower": _("Willpower"),
}
MALUS = {
    "largest": _("Largest die"),
    "middle": _("Middle die"),
    "smallest": _("Smallest die"),
    "none": _("Healed"),
}
WAY = {
    "relief": _("Relief scene"),
    "refresh": pgettext_lazy("game term", "Refresh"),
    "lay_low": _("Lay low"),
    "treatment": _("Treatment"),
    "regeneration": _("Regeneration"),
    "return_favour": _("Return a favour"),
}
EFFECT = {
    "mastery": _("Mastery"),
    "harder": _("Harder"),
    "easier": _("Easier"),
    "blocks": _("No die"),
}
LASTS = {
    "resolved": _("until resolved"),
    "scene": _("for the scene"),
    "session": _("for the session"),
}
PER = {"scene": _("per scene"), "session": _("per session")}
LEVEL = {
    "individual": pgettext_lazy("a bond's level", "Individual"),
    "street": pgettext_lazy("a bond's level", "Street"),
    "city": pgettext_lazy("a bond's level", "City"),
}
ADVANCE = {"low": _("Low advance"), "medium": _("Medium advance"), "high": _("High advance")}
PRESET = {
    "weak": _("weak"),
    "normal": pgettext_lazy("toughness", "normal"),
    "tough": _("tough"),
}
LIST = {
    "mastery": _("Masteries"),
    "weapon": _("Weapons"),
    "equipment": _("Equipment"),
    "class_ability": _("Class abilities"),
    "bond": _("Bonds"),
}
ADD_TO_LIST = {
    "mastery": _("Add a mastery"),
    "weapon": _("Add a weapon"),
    "equipment": _("Add equipment"),
    "class_ability": _("Add a class ability"),
    "bond": _("Add a bond"),
}
TOPIC = {
    "rolls": _("Rolls"),
    "harm": _("Stress and damage"),
    "recovery": _("Recovery"),
    "opponents": _("Opponents"),
    "chat": _("Chat"),
    "table": _("Around the table"),
}
# What a correction by hand can set.
FIELD = {
    **TRACK,
    "armour_marked": _("Armour marked"),
    "toughness": _("Toughness"),
    "wound_bonus": _("Wound bonus"),
}
SETTING = {
    "fallout_on": _("Fallout comes"),
    "toughness": _("Play with toughness and severe wounds"),
    "base_toughness": _("Base toughness"),
    "wound_at": _("A severe wound comes"),
    "out_at": _("A character is out"),
    "malus": _("A wound’s malus counts"),
    "fallout_total": _("The fallout test looks at"),
    "shift_from": _("The outcome gets worse"),
    "own_harm": _("Players mark their own stress and damage"),
    "track_names": _("Your own names for the tracks"),
}
SETTING_HINT = {
    "fallout_on": _("The English game plays “below”, which makes fallout a little rarer."),
    "toughness": _("Off hides toughness, wounds and companions, and keeps all their data."),
    "base_toughness": _("Less is deadlier. It changes every character’s maximum at once."),
    "wound_at": _("If damage must exceed what is left, a character can stand at 0."),
    "out_at": _("“At any damage” is the harsher reading of the rules."),
    "malus": _("A d8 weighs heavily on a d10. Half is gentler."),
    "fallout_total": _("One track alone makes fallout rarer and milder."),
    "shift_from": _("The Resistance Toolbox leaves a pool of 0 as it is."),
    "own_harm": _("As they would cross it off on paper. You can still undo it."),
}
SETTING_VALUE = {
    "at_or_below": _("on a roll at or below the total"),
    "below": _("on a roll below the total"),
    "zero": _("when toughness reaches 0"),
    "overflow": _("when damage exceeds what is left"),
    "fifth_wound": _("when a fifth wound is due"),
    "any_damage": _("at any damage with four wounds"),
    "full": _("in full"),
    "half": _("half, rounded up"),
    "all": _("the stress of all tracks"),
    "track": _("the stress of the track just hit"),
}
SHIFT_FROM = {"zero": _("from a pool of 0"), "below_zero": _("from a pool of −1")}
NUMBERED_SESSION = _("Session %(number)s")
FATE = {"dead": _("dead"), "unconscious": _("unconscious")}


def fate(key: str, own_words: str) -> str:
    return ", ".join(filter(None, [str(FATE.get(key, "")), own_words]))


def track_name(campaign: "Campaign | None", track: str) -> str:
    """The table's own word for a track, or else the usual one."""
    return str((campaign and campaign.track_names.get(track)) or TRACK.get(track, track))


@cache
def _numbered_sessions() -> list[str]:
    names = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            names.append(str(NUMBERED_SESSION))
    return names


def session_name(name: str) -> str:
    """A title stays as it is. The name that a session gets without one is said to each reader."""
    found = re.search(r"[1-9][0-9]*", name)
    if found and name.replace(found[0], "%(number)s") in _numbered_sessions():
        return NUMBERED_SESSION % {"number": found[0]}
    return name


def wounded(name: str, description: str | None) -> str:
    if not description:
        return _("%(name)s takes a severe wound.") % {"name": name}
    return _("%(name)s takes a severe wound: %(text)s") % {"name": name, "text": description}
