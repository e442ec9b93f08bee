"""The words with which GMs mark what is theirs alone, in English and German.

They are in lower case and without apostrophes. A `*` stands for the rest of a word.
"""

import re
import unicodedata

_GM = "gm, gms, dm, dms, sl, game master*, gamemaster*, dungeon master*, spielleit*, spielmeister*"
# These are also people in a story, so they count only in company: "Keeper's notes".
_ROLE = "keeper*, referee*, storyteller*, narrator*, judge*, mc, erzähler*, meister, meisterin"
_NOTES = (
    "note, notes, info*, knowledge, section, stuff, eyes, tip, tips, comment*, "
    "notiz*, wissen, hinweis*, anmerkung*, bereich, teil, tipp*, kommentar*"
)
_PLAYERS = "players, player, pcs, spieler*, scs"
_PARTY = "party, characters, heroes, group, gruppe, helden, charaktere"

# One of these marks a heading or a label, whatever else that says.
_SURE = (
    f"{_GM}, g m, d m, secret, secrets, spoiler, spoilers, "
    "gmonly, dmonly, gmnote*, dmnote*, gminfo*, dminfo*, slinfo*, gmsecret*, dmsecret*, "
    "behind the screen, behind the scenes, really happened, really going on, "
    "hidden agenda*, hidden motiv*, true identity, true motiv*, true nature, plot twist*, "
    "geheim*, meisterinfo*, meisterwissen, meisternotiz*, meisterhinweis*, meistergeheimnis*, "
    "dmwissen, gmwissen, slwissen, hinter dem schirm, hinter den kulissen, "
    "wirklich geschah, wirklich passiert*, wahre identität, wahre motiv*, wahre absicht*"
)
# One of these marks a label that has nothing else but small words: "The truth", not "Truth serum".
_ALONE = (
    "hidden, private, confidential, truth, twist, "
    "meister, verborgen*, versteckt*, privat, privates, vertraulich*, wahrheit"
)
_SMALL = (
    f"{_NOTES}, the, a, s, for, to, of, and, only, just, top, his, her, their, my, alert, warning, "
    "what, was, "
    "detail*, fact*, lore, background, past, goal*, plan, plans, hintergrund, ziel*, pläne, "
    "der, die, das, den, dem, des, für, an, und, nur, streng, sein*, ihr*, in, innen, achtung"
)
# A label with one of these hides all that follows it in its note.
_ONWARDS = "below, beyond, from here, start, begin*, ab hier, anfang"
_END = "end, ends, ende"
_NO_MARK = (
    "spoiler free, no spoiler*, open secret*, spoilerfrei*, ohne spoiler, keine spoiler, "
    "geheimnisvoll*, geheimrat*, geheimdienst*, geheimpolizei*"
)
_SIGNS = "🔒🔐🤫"

# Names of properties, as in `visibility: gm` and `secret: true`.
_AUDIENCE = "tag, tags, visibility, visible, audience, access, sichtbarkeit, sichtbar, zugriff"
_YES = "true, yes, ja, wahr, x"
_NO = "false, no, nein, falsch"


def _any(*lists: str) -> str:
    words = (word for each in lists for word in each.split(", "))
    return f"(?:{'|'.join(words).replace('*', '[^ ]*')})"


def _unknown_to(who: str) -> list[str]:
    return [
        f"{who} (?:dont|doesnt|(?:do|does|must|should|may) not|mustnt|shouldnt)"
        " (?:yet )?(?:know|read|see|learn)",
        f"(?:not for|unknown to|not known to|hidden from|hide from|secret from) (?:the )?{who}",
        f"(?:dont|do not|never) (?:tell|show|read|reveal|share)(?: [^ ]+){{0,3}} {who}",
        f"{who} (?:wissen|weiss|kennen|ahnen|dürfen|sollen)(?: [^ ]+){{0,3}} nichts?",
        f"{who}(?: noch)? nicht (?:wissen|weiss|kennen|ahnen|lesen|sehen)",
        f"nicht (?:für|an) (?:die )?{who}",
    ]


def _among_words(*patterns: str) -> re.Pattern[str]:
    return re.compile(f"(?<![^ ])(?:{'|'.join(patterns)})(?![^ ])")


# These mark a line, wherever in it they stand.
_PHRASES = [
    f"{_any(_GM, _ROLE)}(?: eyes)? only",
    f"only for (?:the )?{_any(_GM, _ROLE)}",
    f"nur für (?:den |die )?{_any(_GM, _ROLE)}",
    f"nur {_any(_GM)}",
    "nicht vorlesen|secretly|insgeheim|unbeknownst to",
    *_unknown_to(_any(_PLAYERS)),
]
_IN_COMPANY = [
    f"{_any(_ROLE)} {_any(_NOTES)}",
    f"(?:for the|für den|für die) {_any(_ROLE)}",
]
_PHRASE = _among_words(*_PHRASES)
_SURE_MARK = _among_words(*_PHRASES, *_IN_COMPANY, *_unknown_to(_any(_PARTY)), _any(_SURE))
_ANY_MARK = _among_words(_SURE_MARK.pattern, _any(_ALONE))
_SMALL_WORD = _among_words(_any(_SMALL, _ONWARDS))
_ONWARDS_WORD, _END_WORD = _among_words(_any(_ONWARDS)), _among_words(_any(_END))
_EXCEPTION = _among_words(_any(_NO_MARK))
_SPELLING = str.maketrans(
    {**dict.fromkeys("'’‘´\u00ad\u200b", ""), **dict.fromkeys(_SIGNS, " secret ")}
)
_LONGEST_LABEL = 300


def words_in(text: str) -> list[str]:
    spelled = unicodedata.normalize("NFKC", text.translate(_SPELLING))
    return re.findall(r"[^\W\d_]+", spelled.casefold())


def _plain(text: str) -> str:
    return _EXCEPTION.sub("open", " ".join(words_in(text)))


def is_only_a_mark(label: str) -> bool:
    """As "Notes for the GM" is, and "The Secret of the Mill" is not."""
    rest, marks = _ANY_MARK.subn("", _plain(label)) if len(label) <= _LONGEST_LABEL else ("", 0)
    return marks > 0 and not _SMALL_WORD.sub("", rest).strip()


def has_a_mark(label: str) -> bool:
    return bool(_SURE_MARK.search(_plain(label))) or is_only_a_mark(label)


def has_a_phrase(line: str) -> bool:
    return bool(_PHRASE.search(_plain(line)))


def marks_the_rest(label: str) -> bool:
    return bool(_ONWARDS_WORD.search(_plain(label)))


def ends_a_mark(label: str) -> bool:
    """As "GM end" and "/secret" do."""
    rest, ends = _END_WORD.subn("", _plain(label))
    return bool(ends or label.lstrip().startswith("/")) and is_only_a_mark(rest)


def is_a_flag(name: str, values: list[str]) -> bool:
    """Whether a property marks all that it belongs to."""
    name, answer = _plain(name), _plain(" ".join(values))
    if re.fullmatch(_any(_YES), answer):
        return is_only_a_mark(name)
    if re.fullmatch(_any(_NO), answer):
        return bool(re.fullmatch(f"{_any(_PLAYERS)}(?: visible| facing)?", name))
    tags = (tag for value in values for tag in re.split(r"[,/#]|\s(?=#)", value))
    return bool(re.fullmatch(_any(_AUDIENCE), name)) and any(map(is_only_a_mark, tags))
