"""Seeded requests for every action, with any rows and any values. Many are rightly refused."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import count

from rest_framework.fields import BooleanField, ChoiceField, IntegerField

from campaigns.log.events import KINDS
from tests.party import picture, upload
from tests.scene import ACTIONS, HANDLERS, routes
from tests.sheets.library.examples import pack_file
from tests.sheets.vault.examples import zipped

ROUTES = {
    handler.name: route.removeprefix("api/v1/")
    for route, pattern in routes()
    for handler in getattr(getattr(pattern.callback, "cls", None), "handlers", {}).values()
}
TABLES = {
    "campaigns": "campaigns_campaign",
    "members": "campaigns_member",
    "claims": "campaigns_seatclaim",
    "traits": "campaigns_trait",
    "fallout": "sheets_fallout",
    "states": "sheets_companionstate",
    "library": "sheets_libraryentry",
    "sessions": "sheets_gamesession",
    "text-versions": "sheets_textversion",
    "scene-parts": "sheets_scenepart",
    "former-pictures": "sheets_formerpicture",
}
# These spare the three regulars, whom the other moves need.
SEAT_CHANGES = ("set_role", "remove_member", "shut_out_member")
# An action comes up this many times as often as one that is not named.
OFTEN = {
    "roll_check": 25,
    **dict.fromkeys(["undo", "settle_cost"], 12),
    **dict.fromkeys(["say", "add_item", "correct_check", "correct_harm", "offer_help"], 6),
    **dict.fromkeys(["use_item", "ask_favour", "tick_clock", "give_stress", "damage_npc"], 4),
    **dict.fromkeys(["edit_page", "show_page", "place_npc", "ask", "edit_character"], 3),
    **dict.fromkeys(["give_damage", "apply_attack", "create_npc", "restore_character"], 2),
}
PROMPTS = {
    **dict.fromkeys(["settle_cost", "settle_costs_alike"], "cost"),
    "apply_attack": "attack",
    "answer_roll_request": "roll_request",
    "allow": "ask",
    "choose_fate": "fate",
    "note_world": "world_note",
}
EVENTS = {
    **dict.fromkeys(["correct_check", "back_to_original"], "kind = 'check'"),
    "give_bonus": "kind = 'check' AND CAST(data AS text) LIKE '%critical_success%'",
    "undo": f"kind IN {tuple(kind for kind, shape in KINDS.items() if shape.is_play)}",
    "correct_harm": "kind IN ('stress', 'damage')",
    "reveal": "audience = 'secret' AND kind <> 'whisper'",
}
LOOKING_BACK = {
    "check": ["correct_check", "correct_check", "back_to_original", "undo"],
    **{kind: ["correct_harm", "back_to_original", "undo"] for kind in ("stress", "damage")},
}
BOND = "kind = 'bond' AND NOT removed"
IN_THE_SCENE = "NOT (hidden OR put_away OR removed)"
WOUNDABLE = "relevant AND wound_bonus = 0 AND toughness_lost < max_toughness AND NOT removed"
# The rows on which an action is likely to succeed.
SUITED = {
    **{name: f"kind = '{kind}' AND NOT removed" for name, kind in PROMPTS.items()},
    **dict.fromkeys(["ask_favour", "return_favour", "set_bond_by_hand"], BOND),
    **dict.fromkeys(["use_item", "refill_item"], "uses > 0 AND NOT removed"),
    **{name: "removed" for name in ACTIONS if name.startswith("restore_") and "pack" not in name},
    **dict.fromkeys(["restore_version", "restore_former_picture"], "1 = 1"),
    **dict.fromkeys(["restore_portrait", "restore_page_picture"], "NOT removed"),
    "restore_picture_in_text": "NOT in_text",
    **dict.fromkeys(["wound_npc", "put_off_npc_wound"], WOUNDABLE),
    **dict.fromkeys(["roll_check", "offer_help", "give_stress"], 'NOT (removed OR "out")'),
    "save_class_to_library": "character_class <> ''",
    **dict.fromkeys(["bring_back", "name_fate", "change_fate"], '"out"'),
    "bring_opponent": "kind = 'opponent'",
    "claim_character": "owner_id IS NULL",
    "end_session": "last_seq IS NULL",
    "stop_showing_page": "on_table",
    "add_pin": "kind = 'board' AND NOT removed",
    **dict.fromkeys(["reveal_pin", "reveal_relation"], "hidden AND NOT removed"),
    **dict.fromkeys(["hide_pin", "hide_relation"], "NOT (hidden OR removed)"),
    "spend_advance": "id IN (SELECT character_id FROM sheets_advance WHERE NOT removed)",
}
LINES = [
    {"kind": "weapon", "name": "Pistol", "damage": "d6"},
    {"kind": "bond", "name": "The baker"},
    {"kind": "class_ability", "name": "Rage", "uses": 2, "effects": [{"kind": "mastery"}]},
]
WITHOUT_REMOVED = {"campaigns", "claims", "traits", "sessions", "text-versions", "scene-parts"}
# The values of these fields name a row.
ROWS = {
    **dict.fromkeys(["character", "attacker", "causer", "healer", "leader"], "characters"),
    **dict.fromkeys(["characters", "helpers"], "characters"),
    **dict.fromkeys(["npc", "npcs", "hidden_npcs"], "npcs"),
    **dict.fromkeys(["clock", "clocks", "hidden_clocks"], "clocks"),
    **dict.fromkeys(["page", "board", "people", "enter", "leave"], "pages"),
    **dict.fromkeys(["entry", "class", "from_library"], "library"),
    **dict.fromkeys(["wound", "wounds"], "wounds"),
    **dict.fromkeys(["owner", "members"], "members"),
    "bond": "items",
    "companion": "companions",
    "trait": "traits",
    "worsen": "fallout",
}
# These are for somebody's eyes only, or can be. Every such text gets a marker of its own.
MARKED = {"gm_notes", "gm_text", "private_notes", "prep", "title", "wound_description", "words"}
MARKED |= {"label"}
LONG_TEXTS = {"text", "gm_text", "notes", "gm_notes", "private_notes", "prep", "summary"}
MARKED_THINGS = re.compile("npc|clock|page|library_entry")
MARKER = re.compile(r"Mark\d+x")


@dataclass
class Move:
    name: str
    method: str
    path: str
    body: dict
    is_example: bool = False


class Moves:
    """`query` runs SQL on a database with one campaign. The `regulars` keep their seats."""

    def __init__(self, random, query, regulars):
        self.random, self.query, self.regulars = random, query, regulars
        self.succeeded = Counter()
        self._markers = count()

    def pick(self, choices):
        return self.random.choice(list(choices) or [0])

    def chance(self, share):
        return self.random.random() < share

    def marker(self):
        return f"Mark{next(self._markers)}x"

    def next(self):
        """What has not succeeded yet is tried more often."""
        if self.chance(0.4):
            return self._going_on()
        weights = [OFTEN.get(name, 1) + 2 * (name not in self.succeeded) for name in ACTIONS]
        return self.of(self.random.choices(list(ACTIONS), weights)[0])

    def _going_on(self):
        """Answers a new prompt or looks back at the last step, to reach play's rare states."""
        prompts = self.query("SELECT id, kind FROM sheets_prompt WHERE NOT removed ORDER BY id")
        ((seq, kind),) = self.query(
            "SELECT seq, kind FROM campaigns_event ORDER BY seq DESC LIMIT 1"
        )
        if kind in LOOKING_BACK and self.chance(0.6):
            name = self.pick(LOOKING_BACK[kind])
            return Move(name, "POST", self._path(name, seq=seq), self._body(name))
        if prompts and self.chance(0.5):
            prompt, kind = self.pick(prompts[-3:])
            name = self.pick(name for name in PROMPTS if PROMPTS[name] == kind)
            return Move(name, "POST", self._path(name, prompt), self._body(name))
        return self.of(self.pick([*["roll_check"] * 4, "give_stress", "give_damage"]))

    def of(self, name):
        offers = self.query("SELECT helper_id, character_id FROM sheets_offer WHERE NOT removed")
        if offers and name in ("withdraw_help", "roll_check") and self.chance(0.5):
            helper, roller = self.pick(sorted(offers))
            if name == "withdraw_help":
                return Move(name, "POST", self._path(name, helper), {"character": roller})
            body = self._body(name) | {"helpers": [helper]}
            return Move(name, "POST", self._path(name, roller), body)
        return Move(name, HANDLERS[name][0], self._path(name), self._body(name))

    def _path(self, name, row=None, *, seq=None):
        route = ROUTES[name]
        collection, condition = route.split("/")[0], SUITED.get(name)
        if name in SEAT_CHANGES:
            condition = f"id NOT IN ({', '.join(map(str, self.regulars))})"
        elif self.chance(0.1):
            condition = "1 = 1"
        route = route.replace("<int:id>", str(row or self._row(collection, condition)))
        if "<int:seq>" in route and seq is None:
            among = f"WHERE {EVENTS.get(name, '1 = 1')} ORDER BY seq DESC LIMIT 6"
            (seq,) = self.pick(self.query(f"SELECT seq FROM campaigns_event {among}")) or (0,)
        return route.replace("<int:seq>", str(seq))

    def _row(self, collection, condition=None):
        table = TABLES.get(collection, f"sheets_{collection.removesuffix('s')}")
        condition = condition or ("1 = 1" if collection in WITHOUT_REMOVED else "NOT removed")
        rows = self.query(f"SELECT id FROM {table} WHERE {condition} ORDER BY id")
        # The newest rows are those that play is about.
        return self.pick(row for (row,) in (rows[-3:] if self.chance(0.5) else rows))

    def _column(self, table, column, condition="1 = 1"):
        rows = self.query(f"SELECT {column} FROM {table} WHERE {condition} ORDER BY id")
        return self.pick(value for (value,) in rows) or "Nothing"

    def _body(self, name):
        fields = ACTIONS[name].takes().fields
        # A check has many fields, and any one that is wrong spoils it.
        wanted = self.pick([0, 0, 1, 2] if name.endswith("_check") else [1, 1, 2, 4])
        share = min(0.6, wanted / (len(fields) or 1))
        chosen = [key for key, field in fields.items() if field.required or self.chance(share)]
        body = {key: self._value(name, key, fields[key]) for key in chosen}
        body = {key: value for key, value in body.items() if value is not None}
        if "base" in fields and "versions" not in chosen:
            body = {key: self.marker() for key in ("text", "notes") if key in fields} | body
            # Its writer began with empty texts, so it is merged with all that is there.
            body["base"] = {key: "" for key in body if key in LONG_TEXTS}
        return body | self._needs(name, body)

    def _needs(self, name, body):
        """What an action needs besides its required fields."""
        if name in ("settle_cost", "settle_costs_alike") and not body.keys() & {"clock", "weapon"}:
            return {"amount": self._amount(), "track": self.pick(["mind", "blood", "toughness"])}
        if name == "roll_check":
            foe = self._row("npcs", IN_THE_SCENE if self.chance(0.7) else None)
            attack = {"npc": foe, "weapon": self.pick(["unarmed", "words", "Pistol"])}
            secret = {"secret": True, "mastery": self.marker()}
            return self.pick([{}, {}, attack, attack, secret, secret | attack])
        if name == "correct_check" and "npc" not in body:
            return self.pick([{}, {"difficulty": self.pick([0, 1, 2])}])
        if name == "end_session" and "clocks" in body:
            return {"clocks": {str(pk): self.pick([1, 3, 12]) for pk in body["clocks"]}}
        if name == "create_page" and self.chance(0.3):
            return {"kind": "board"}
        if name == "add_pin" and "title" not in body:
            return {"thing": self._thing()}
        if name == "add_item":
            return self.pick([{}, *LINES, *LINES])
        if name == "create_npc":
            return {"hidden": self.chance(0.5), "relevant": self.chance(0.7)}
        if name == "edit_character" and self.chance(0.3):
            return {"character_class": "Cutler"}
        if name == "give_bonus":
            return self.pick([{"npc": self._row("npcs")}, {"clock": self._row("clocks")}])
        if name == "name_fallout_from_library":
            return {"entry": self._row("library", "kind = 'fallout'")}
        if name == "note_world":
            return {"text": "Riots" if body.get("share") else self.marker()}
        if name == "import_characters":
            return {"text": "Name: Ilka\nSkills: Fight\nEquipment: Pistol (D6)"}
        if name == "paste_list":
            return {"text": f"{self.marker()} (D6)\n{self.marker()}: {self.marker()}"}
        if name == "spend_advance" and "entry" not in body:
            return {"name": "My own way"}
        return {}

    def _amount(self):
        return self.pick([1, 2, 5, 9, "d3", "d6", "d8"])

    def _thing(self):
        collection = self.pick(["page", "character"])
        return f"{collection}:{self._row(collection + 's')}"

    def _linking(self):
        return f"See [[{self._column('sheets_page', 'title')}]] and [[Hero]]."

    def _value(self, name, key, field):
        if isinstance(field, BooleanField):
            return self.chance(0.6)
        if isinstance(field, ChoiceField):
            return self.pick(field.choices)
        if key in ROWS:
            rows = [self._row(ROWS[key]) for _ in range(self.pick([1, 2]))]
            return list(dict.fromkeys(rows)) if hasattr(field, "child") else rows[0]
        if (
            key in ("since", "up_to", "versions", "base", "draft", "seq", "faces", "pack")
            and not field.required
        ):
            return "Kit" if key == "pack" else None
        if isinstance(field, IntegerField):
            number = max(field.min_value or 0, -1) + self.pick([0, 1, 1, 2, 3, 5])
            return min(number, field.max_value or number)
        if key in ("x", "y"):
            return self.random.random()
        if key in ("thing", "from", "to") and name in ("add_pin", "create_relation"):
            return self._thing()
        if key == "file":
            return self._file(name)
        if key == "text" and name == "say":
            return self._line()
        if key in MARKED or (key in ("name", "text") and MARKED_THINGS.search(name)):
            links = key in ("text", "gm_text", "gm_notes", "prep") and self.chance(0.5)
            return f"{self.marker()} {self._linking()}" if links else self.marker()
        return self._plain(name, key)

    def _plain(self, name, key):
        skill = self._column("campaigns_trait", "name", "kind = 'skill'")
        effect = {"kind": self.pick(["harder", "easier", "mastery"])}
        on_a_roll = name in ("roll_check", "request_roll", "correct_check", "answer_roll_request")
        values = {
            "amount": self._amount(),
            "name": self.pick(["Pistol", "Rook", "Wren"]) + self.pick(["", " II", " III", " IV"]),
            **dict.fromkeys(["notes", "summary", "text"], self._linking()),
            **dict.fromkeys(["description", "note", "reason", "refresh_action"], "In the rain"),
            **dict.fromkeys(["character_class", "background", "mastery"], "Cutler"),
            "skill": skill,
            "skills": [skill],
            "domain": self._column("campaigns_trait", "name", "kind = 'domain'"),
            "weapon": "Pistol" if on_a_roll else f"{self.marker()} (D6, Brutal)",
            "effects": None if on_a_roll else [effect | self.pick([{}, {"skill": skill}])],
            "tags": self.random.sample(["Brutal", "Surprising", "Unreliable", "One-shot"], 2),
            "price": {"track": "mind", "amount": "d3"},
            "grants": {"skills": [skill], "armour": 1, "free_slots": {"mind": 1}},
            "free_slots": {"mind": self.pick([0, 2])},
            "abilities": {"strength": self.pick([0, 8])},
            "stress": {"silver": self.pick([0, 4])},
            "settings": self.pick(
                [
                    {"base_toughness": self.pick([1, 3, 8])},
                    {"wound_at": self.pick(["zero", "overflow"])},
                    {"own_harm": self.chance(0.5)},
                ]
            ),
            "pack": self._column("sheets_libraryentry", "pack", "pack <> ''"),
            "discord_id": "180351110224678912",
        }
        return values.get(key)

    def _line(self):
        addressee = self._column("campaigns_member", "name")
        return self.pick(
            [
                self._linking(),
                "/r 2d6",
                f"/gmroll d6 # {self.marker()}",
                f"/w {addressee} {self.marker()} {self._linking()}",
                f"/w gm {self.marker()}",
            ]
        )

    def _file(self, name):
        if name == "import_pack":
            kind = self.pick(["class", "weapon", "fallout", "opponent"])
            return pack_file({"kind": kind, "name": self.marker(), "hidden": self.chance(0.5)})
        if name == "import_pages":
            text = f"{self.marker()} {self._linking()} %%{self.marker()}%%"
            return upload(zipped({f"{self.marker()}.md": text}), "vault.zip")
        return None if name == "import_characters" else picture()
