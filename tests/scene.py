"""A campaign in which every route has something to act on, and a valid request for each."""

from dataclasses import dataclass, field

import pytest
from django.urls import URLResolver, get_resolver

from campaigns.models import SeatClaim
from tests.factories import PASSWORD, MemberFactory
from tests.features import call_each
from tests.party import Party, Person, picture, rolled_back, upload

# Who may send a request. The owner is Anna, and the GM may do all that she may.
GM, OWNER, MEMBER = "gm", "owner", "member"
# For the routes of a long text, that depends on its field.
BY_FIELD = "by field"
# Every member but the GMs.
PLAYER = "player"
# Routes outside any campaign.
USER, PUBLIC = "user", "public"


def routes(resolver=None, prefix=""):
    """Every (route, pattern) of the URL configuration."""
    for entry in (resolver or get_resolver()).url_patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern), entry


def api_handlers():
    """Each handler's name, with its method and itself."""
    views = (getattr(pattern.callback, "cls", None) for _route, pattern in routes())
    handlers = (item for view in views for item in getattr(view, "handlers", {}).items())
    return {handler.name: (verb.upper(), handler) for verb, handler in handlers}


@dataclass
class Example:
    """`hidden` marks a target that players cannot see, which makes their 403 a 404."""

    who: str
    path: str
    body: dict = field(default_factory=dict)
    hidden: bool = False


class Scene(Party):
    def __init__(self):
        super().__init__()
        self.outsider = Person(MemberFactory(gm=True))
        self.session = f"sessions/{self.gm.post(self.campaign + 'sessions/')['id']}/"
        self.gm.post(self.campaign + "table-screen/")
        self.row.refresh_from_db()
        Person().post(f"invites/{self.row.invite_code}/", name="Ben", claim=True)
        self.claim = f"claims/{SeatClaim.objects.get(member=self.ben.member).pk}/"
        self._equip()
        self._cast()
        call_each("set_up", self)
        self._play()
        self.examples = {**self._outside(), **self._table(), **self._sheet(), **self._fight()}
        for examples in call_each("examples", self):
            self.examples |= examples

    def _made(self, collection, path, person=None, **body):
        return f"{collection}/{(person or self.gm).post(path, **body)['id']}/"

    def _equip(self):
        hero = self.hero
        self.anna.patch(hero, armour=2, abilities={"strength": 8})
        self.anna.post(hero + "portrait/", file=picture())
        self.item = self._made("items", hero + "items/", kind="weapon", name="Axe", damage="d6")
        self.companion = self._made("companions", hero + "companions/", name="Crow")
        self.state = self._made("states", self.companion + "states/", name="Patience")
        self.anna.patch(self.state, value=1)
        self.removed_companion = self._made("companions", hero + "companions/", name="Moth")
        self.removed_item = self._made("items", hero + "items/", kind="equipment", name="Lamp")
        self.removed_state = self._made("states", self.companion + "states/", name="Fear")
        for path in (self.removed_companion, self.removed_item, self.removed_state):
            self.anna.delete(path)

    def _cast(self):
        characters = self.campaign + "characters/"
        self.prepared = self._made("characters", characters, name="Prepared")
        self.deleted = self._made("characters", characters, name="Deleted")
        self.gm.delete(self.deleted)
        self.fallen = self._made("characters", characters, name="Fallen")
        self.gm.post(self.fallen + "by-hand/", out=True)
        self.foe_id, self.foe = self.npc("Captain", toughness=10, relevant=True, armour=1)
        self.lurker_id, self.lurker = self.npc("Lurker", hidden=True)
        self.deleted_npc = self.npc("Gone")[1]
        self.gm.delete(self.deleted_npc)

    def _play(self):
        gm, hero, campaign = self.gm, self.hero, self.campaign
        gm.post(campaign + "lay-low/")
        self.wound_id, self.wound_path = self.wound()
        gm.post(hero + "damage/", amount=3)
        gm.post(self.companion + "damage/", amount=1)
        stress = gm.post(hero + "stress/", track="mind", amount=4, faces=[1])
        self.fallout = f"fallout/{stress['data']['fallout']['id']}/"
        gm.post(self.npc("Rat", toughness=1)[1] + "damage/", amount=1, attacker=self.hero_id)
        gm.post(self.foe + "damage/", amount=2, attacker=self.hero_id)
        easy = self.event(self.ben.post(self.friend + "checks/", faces=[9]))
        self.corrected = self.event(gm.post(easy + "correct-check/", mastery="Luck"))
        self.secret_roll = self.event(self.check(9, secret=True))
        gm.post(campaign + "roll-requests/", characters=[self.hero_id], skill="Fight")
        self.anna.post(hero + "asks/", way="relief", track="mind", amount="d3")
        self.roll = self.event(self.check(7, npc=self.foe_id, weapon="Axe"))
        self.harm = self.event(gm.post(hero + "stress/", track="blood", amount=3, faces=[10]))

    def _outside(self):
        login = {"username": self.anna.user.username, "password": PASSWORD}
        token = self.gm.user.tokens.get().pk
        export = self.gm.get(self.campaign + "export/")
        return {
            "create_account": Example(PUBLIC, "accounts/", {**login, "username": "new"}),
            "log_in": Example(PUBLIC, "login/", login),
            "join": Example(PUBLIC, f"invites/{self.row.invite_code}/", {"name": "Cleo"}),
            "get_account": Example(USER, "account/"),
            "set_password": Example(
                USER, "account/password/", {**login, "username": "x", "current_password": PASSWORD}
            ),
            "delete_account": Example(USER, "account/delete/", {"current_password": PASSWORD}),
            "list_tokens": Example(USER, "tokens/"),
            "create_token": Example(USER, "tokens/", {"name": "Bot"}),
            "revoke_all_tokens": Example(USER, "tokens/"),
            "revoke_token": Example(GM, f"tokens/{token}/", hidden=True),
            "list_campaigns": Example(USER, "campaigns/"),
            "create_campaign": Example(USER, "campaigns/", {"name": "Another"}),
            "import_campaign": Example(USER, "campaigns/import/", export),
        }

    def _table(self):
        campaign, seat = self.campaign, f"members/{self.anna.member.pk}/"
        trait = f"traits/{self.row.traits.get(name='Fight').pk}/"
        return {
            "get_campaign": Example(MEMBER, campaign),
            "edit_campaign": Example(GM, campaign, {"name": "Dusk"}),
            "delete_campaign": Example(GM, campaign + "delete/", {"name": self.row.name}),
            "restore_campaign": Example(GM, campaign + "restore/"),
            "get_storage": Example(MEMBER, campaign + "storage/"),
            "export_campaign": Example(GM, campaign + "export/"),
            "renew_invite": Example(GM, campaign + "invite/"),
            "open_table_screen": Example(GM, campaign + "table-screen/"),
            "close_table_screen": Example(GM, campaign + "table-screen/"),
            "list_members": Example(MEMBER, campaign + "members/"),
            "rename_member": Example(OWNER, seat, {"name": "Annie"}),
            "remove_member": Example(OWNER, seat),
            "shut_out_member": Example(GM, seat + "shut-out/"),
            "set_role": Example(GM, seat + "role/", {"role": "gm"}),
            "list_claims": Example(GM, campaign + "claims/"),
            "answer_claim": Example(GM, self.claim, {"grant": True}, hidden=True),
            "add_trait": Example(GM, campaign + "traits/", {"kind": "skill", "name": "Sing"}),
            "rename_trait": Example(GM, trait, {"name": "Brawl"}),
            "remove_trait": Example(GM, trait),
            "list_events": Example(MEMBER, campaign + "events/"),
            "get_event": Example(MEMBER, self.roll),
            "undo": Example(GM, self.harm + "undo/"),
            "reveal": Example(GM, self.secret_roll + "reveal/"),
            "correct_check": Example(GM, self.roll + "correct-check/", {"difficulty": 1}),
            "correct_harm": Example(GM, self.harm + "correct-harm/", {"track": "silver"}),
            "back_to_original": Example(GM, self.corrected + "back-to-original/"),
            "list_deleted": Example(GM, campaign + "deleted/"),
            "list_prompts": Example(MEMBER, campaign + "prompts/"),
            "request_roll": Example(GM, campaign + "roll-requests/", {"difficulty": 1}),
            "lay_low": Example(GM, campaign + "lay-low/"),
            "new_scene": Example(GM, campaign + "new-scene/"),
            "regenerate": Example(GM, campaign + "regeneration/"),
            "list_sessions": Example(MEMBER, campaign + "sessions/"),
            "start_session": Example(GM, campaign + "sessions/"),
            "end_session": Example(GM, self.session + "end/"),
            "reopen_session": Example(GM, self.session + "reopen/"),
            "delete_session": Example(GM, self.session),
            "rename_session": Example(GM, self.session, {"name": "The heist"}),
            "get_recap": Example(MEMBER, self.session),
            "get_recap_markdown": Example(MEMBER, self.session + "markdown/"),
        }

    def _sheet(self):
        hero, characters = self.hero, self.campaign + "characters/"
        trait, harm = self.row.traits.get(name="Sneak").pk, {"track": "mind", "amount": "d6"}
        export = self.gm.send("GET", hero + "export/").content
        return {
            "list_characters": Example(MEMBER, characters),
            "create_character": Example(MEMBER, characters, {"name": "New"}),
            "import_characters": Example(MEMBER, characters + "import/", {"file": upload(export)}),
            "preview_characters": Example(
                MEMBER, characters + "import/preview/", {"file": upload(export)}
            ),
            "get_character": Example(MEMBER, hero),
            "export_character": Example(OWNER, hero + "export/"),
            "edit_character": Example(OWNER, hero, {"notes": "A note"}),
            "delete_character": Example(OWNER, hero),
            "restore_character": Example(GM, self.deleted + "restore/", hidden=True),
            "claim_character": Example(MEMBER, self.prepared + "claim/"),
            "give_character": Example(GM, hero + "owner/", {"owner": self.ben.member.pk}),
            "set_trait": Example(OWNER, hero + "traits/", {"trait": trait, "has": True}),
            "get_portrait": Example(MEMBER, hero + "portrait/"),
            "set_portrait": Example(OWNER, hero + "portrait/", {"file": picture()}),
            "remove_portrait": Example(OWNER, hero + "portrait/"),
            "add_item": Example(OWNER, hero + "items/", {"kind": "bond", "name": "Mother"}),
            "edit_item": Example(OWNER, self.item, {"name": "Hatchet"}),
            "remove_item": Example(OWNER, self.item),
            "get_odds": Example(MEMBER, hero + "odds/"),
            "roll_check": Example(OWNER, hero + "checks/", {"faces": [3]}),
            "give_stress": Example(GM, hero + "stress/", harm),
            "give_damage": Example(GM, hero + "damage/", {"amount": 20}),
            "give_harm": Example(GM, hero + "harm/", harm),
            "ask": Example(OWNER, hero + "asks/", {"way": "lay_low"}),
            "relieve": Example(GM, hero + "relief/", harm),
            "refresh": Example(GM, hero + "refresh/", {"amount": 2}),
            "bring_back": Example(GM, self.fallen + "bring-back/"),
            "set_character_by_hand": Example(GM, hero + "by-hand/", {"out": True}),
            "add_fallout_by_hand": Example(
                GM, hero + "fallout/", {"track": "mind", "severity": "severe"}
            ),
            "name_fallout": Example(GM, self.fallout, {"description": "Shaken"}),
            "resolve_fallout": Example(GM, self.fallout + "resolve/"),
            "set_fallout_by_hand": Example(GM, self.fallout + "by-hand/", {"removed": True}),
            "add_wound_by_hand": Example(GM, hero + "wounds/"),
            "describe_wound": Example(OWNER, self.wound_path, {"description": "A cut"}),
            "treat_wound": Example(GM, self.wound_path + "treatment/"),
            "set_wound_by_hand": Example(GM, self.wound_path + "by-hand/", {"malus": "none"}),
            "add_companion": Example(OWNER, hero + "companions/", {"name": "Dog"}),
            "edit_companion": Example(OWNER, self.companion, {"max_toughness": 5}),
            "remove_companion": Example(OWNER, self.companion),
            "restore_companion": Example(OWNER, self.removed_companion + "restore/"),
            "restore_item": Example(OWNER, self.removed_item + "restore/"),
            "restore_state": Example(OWNER, self.removed_state + "restore/"),
            "damage_companion": Example(GM, self.companion + "damage/", {"amount": 9}),
            "set_companion_by_hand": Example(GM, self.companion + "by-hand/", {"toughness": 3}),
            "add_state": Example(OWNER, self.companion + "states/", {"name": "Hunger"}),
            "edit_state": Example(OWNER, self.state, {"value": 2}),
            "remove_state": Example(OWNER, self.state),
        }

    def _fight(self):
        foe, npcs, prompt = self.foe, self.campaign + "npcs/", self.prompt
        return {
            "list_npcs": Example(MEMBER, npcs),
            "create_npc": Example(GM, npcs, {"name": "Thug", "toughness": 3, "hidden": False}),
            "put_npcs_away": Example(GM, npcs + "put-away/"),
            "get_npc": Example(MEMBER, foe),
            "edit_npc": Example(GM, foe, {"name": "Major"}),
            "delete_npc": Example(GM, foe),
            "restore_npc": Example(GM, self.deleted_npc + "restore/", hidden=True),
            "place_npc": Example(GM, self.lurker + "place/", {"place": "scene"}, hidden=True),
            "copy_npc": Example(GM, foe + "copies/", {"copies": 2}),
            "damage_npc": Example(GM, foe + "damage/", {"amount": 30}),
            "wound_npc": Example(GM, foe + "wound/", {"description": "A limp"}),
            "put_off_npc_wound": Example(GM, foe + "wound/put-off/"),
            "set_npc_by_hand": Example(GM, foe + "by-hand/", {"toughness": 0}),
            "settle_cost": Example(GM, prompt("cost") + "settle/", {"track": "mind", "amount": 9}),
            "dismiss_prompt": Example(GM, prompt("cost") + "dismiss/"),
            "apply_attack": Example(OWNER, prompt("attack") + "attack/"),
            "answer_roll_request": Example(OWNER, prompt("roll_request") + "roll/"),
            "allow": Example(GM, prompt("ask") + "allow/"),
            "choose_fate": Example(OWNER, prompt("fate") + "fate/", {"fate": "dead"}),
            "note_world": Example(
                GM, prompt("world_note") + "world-note/", {"text": "Riots"}, hidden=True
            ),
        }

    def prepare(self, name):
        """The method and example of a handler. Some need the others' session ended."""
        if name in ("start_session", "reopen_session", "delete_session"):
            self.gm.post(self.session + "end/")
        if name == "delete_session":
            return "DELETE", Example(GM, self._made("sessions", self.campaign + "sessions/"))
        return HANDLERS[name][0], self.examples[name]


@pytest.fixture(scope="module")
def scene(django_db_setup, django_db_blocker):
    """Built once for a module. Each of its `db` tests starts from it afresh."""
    with django_db_blocker.unblock(), rolled_back():
        yield Scene()


HANDLERS = api_handlers()
ACTIONS = {name: handler.action for name, (_verb, handler) in HANDLERS.items() if handler.action}
