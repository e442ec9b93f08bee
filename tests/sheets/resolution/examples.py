from sheets.characters.actions import characters, items
from sheets.npcs import actions as npcs
from sheets.resolution.actions import (
    bonds,
    by_hand,
    checks,
    costs,
    fallout,
    fates,
    gear,
    harm,
    offers,
    wounds,
)
from tests.scene import GM, MEMBER, OWNER, Example


def new_item(party, kind, name, **values):
    """The id and the path of a new line on the hero's sheet."""
    made = party.anna.post(party.hero + "items/", kind=kind, name=name, **values)
    return made["id"], f"items/{made['id']}/"


def strained_bond(party, name="The baker", amount=3):
    bond_id, bond = new_item(party, "bond", name)
    party.anna.post(bond + "favour/", faces=[4])
    party.gm.post(party.prompt("cost") + "settle/", amount=amount)
    return bond_id, bond


def set_up(scene):
    scene.bond = strained_bond(scene)[1]
    effects = [{"kind": "easier", "skill": "Sneak"}]
    shade, scene.ability = new_item(scene, "class_ability", "Shade", uses=3, effects=effects)
    scene.anna.post(scene.ability + "use/")
    scene.check(9, effects=[f"item:{shade}:0"])
    scene.critical = scene.event(scene.ben.post(scene.friend + "checks/", faces=[10]))
    stress = scene.gm.post(scene.friend + "stress/", track="mind", amount=5, faces=[1])
    scene.new_fallout = f"fallout/{stress['data']['fallout']['id']}/"
    scene.anna.post(scene.hero + "help/", character=int(scene.prepared.split("/")[1]))
    scene.gm.patch(scene.foe, weapon="Sword (D8, Brutal)")
    scene.weary, scene.unmourned, scene.mourned = (
        f"characters/{scene.anna.post(scene.campaign + 'characters/', name=name)['id']}/"
        for name in ("Weary", "Unmourned", "Mourned")
    )
    scene.gm.post(scene.unmourned + "retire/")
    scene.gm.post(scene.mourned + "retire/", fate="Takes the veil")


def examples(scene):
    hero, cost = scene.hero, scene.prompt("cost")
    prepared = {"character": int(scene.prepared.split("/")[1])}
    return {
        "list_offers": Example(MEMBER, scene.campaign + "offers/"),
        "offer_help": Example(OWNER, hero + "help/", {"character": scene.friend_id}),
        "withdraw_help": Example(OWNER, hero + "help/withdraw/", prepared),
        "give_bonus": Example(GM, scene.critical + "bonus/", {"npc": scene.foe_id}),
        "trade_fallout": Example(GM, scene.new_fallout + "instead/", {"split": True}),
        "use_item": Example(OWNER, scene.ability + "use/"),
        "refill_item": Example(GM, scene.ability + "refill/"),
        "ask_favour": Example(OWNER, scene.bond + "favour/", {"home": True}),
        "return_favour": Example(GM, scene.bond + "return-favour/", {"amount": 1}),
        "set_bond_by_hand": Example(GM, scene.bond + "by-hand/", {"stress": 9}),
        "settle_costs_alike": Example(GM, cost + "settle-all/", {"track": "mind", "amount": 1}),
        "retire_character": Example(GM, scene.weary + "retire/", {"fate": "Sails south"}),
        "name_fate": Example(OWNER, scene.unmourned + "fate/", {"fate": "dead"}),
        "change_fate": Example(OWNER, scene.mourned + "fate/", {"words": "Takes the ferry"}),
        "get_risks": Example(GM, cost + "risks/"),
    }


def plant(scene):
    scene.gm.patch(scene.foe, weapon="MarkOpponentsWeapon (D8)")
    return {"MarkOpponentsWeapon"}, set()


def tell(story):
    do, make, hero = story.do, story.make, story.orrin
    friend = story.campaign.characters.filter(removed=False, out=False).exclude(pk=hero)[0].pk
    price, easier = {"track": "silver", "amount": "d3"}, [{"kind": "easier", "skill": "Fight"}]
    trick = make(
        items.add_item,
        hero,
        kind="class_ability",
        name="Trick",
        uses=2,
        price=price,
        effects=easier,
    )
    bond = make(items.add_item, hero, kind="bond", name="The ferrymen", level="street")
    make(items.add_item, hero, kind="weapon", name="Pistol", tags=["One-shot", "Loud"])
    foe = make(
        npcs.create_npc,
        story.id,
        name="Duellist",
        toughness=9,
        hidden=False,
        weapon="Rapier (D3, Brutal)",
    )
    do(gear.use_item, trick, faces=[1, 10])
    do(gear.refill_item, trick)
    do(offers.offer_help, friend, character=hero)
    do(offers.withdraw_help, friend, character=hero)
    do(offers.offer_help, friend, character=hero)
    attack = {"npc": foe, "weapon": "Pistol", "helpers": [friend], "effects": [f"item:{trick}:0"]}
    do(checks.roll_check, hero, faces=[2, 3], **attack)
    do(costs.settle_costs_alike, story.prompt("cost"), weapon=True, track="mind")
    do(wounds.regenerate, story.id, characters=[], npcs=[foe])
    brought = do(harm.give_stress, friend, track="shadow", amount=5, faces=[1]).data["fallout"]
    do(fallout.trade_fallout, brought["id"], split=True)
    do(
        by_hand.add_fallout_by_hand,
        hero,
        track="mind",
        severity="minor",
        lasts="session",
        effects=easier,
    )
    do(bonds.ask_favour, bond, faces=[1])
    do(costs.settle_cost, story.prompt("cost"), amount=8)
    do(bonds.return_favour, bond, amount=1)
    veteran = make(characters.create_character, story.id, name="Old Brannoch")
    do(fates.retire_character, veteran, fate="Keeps bees")
    do(fates.change_fate, veteran, words="Keeps bees beyond the wall")
    do(gear.use_item, trick, faces=[1, 10])


def pages():
    return {
        GM: "bonus_dialog",
        OWNER: "item_dialog favour_dialog favour_odds character_dialog:regeneration"
        " character_dialog:fate",
    }


def set_the_table(table):
    effects, price = [{"kind": "mastery", "skill": "Sneak"}], {"track": "mind", "amount": 1}
    table.act(
        table.ysolde,
        "items",
        kind="class_ability",
        name="Shade",
        uses=1,
        price=price,
        effects=effects,
    )
    table.act(table.corvin, "help", character=table.ysolde)
