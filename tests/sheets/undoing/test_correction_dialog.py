"""The dialog of a correction, sent as a page sends it, after what the roll used has changed."""

from html.parser import HTMLParser

import pytest
from django.utils.html import strip_tags

from tests.sheets.resolution.examples import new_item


class Dialog(HTMLParser):
    """`filled` has the attributes of each input that is sent."""

    def __init__(self, party, event):
        super().__init__()
        self.browser, self.filled = party.gm.browser(), []
        self.text = self.browser.get(f"/{party.event(event)}dialog/").text
        self.feed(self.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.address = attrs["hx-post"]
        elif tag == "input" and not attrs.keys() & {"disabled", "data-if-changed"}:
            is_sent = "checked" in attrs or attrs["type"] not in ("radio", "checkbox")
            self.filled += [attrs] if is_sent else []

    def send(self, **changes):
        body = {}
        for attrs in self.filled:
            if "name" in attrs:
                body.setdefault(attrs["name"], []).append(attrs.get("value", ""))
            if "data-sends" in attrs and attrs.get("value"):
                body[attrs["data-sends"]] = [attrs["value"]]
        response = self.browser.post(self.address, body | changes)
        assert response.status_code < 300, response.content
        return response.json()


def result(event):
    return {field: event["data"][field] for field in ("pool", "outcome", "weapon", "effects")}


def test_an_opponent_keeps_the_skill_that_it_had(party):
    guard_id, guard = party.npc(skill=1)
    roll = party.check(3, 9, skill="Fight", domain="Crime", npc=guard_id)
    party.gm.patch(guard, skill=2)
    dialog = Dialog(party, roll)
    assert result(dialog.send()) == result(roll)
    assert "Guard \N{MINUS SIGN}1" in " ".join(strip_tags(dialog.text).split())


@pytest.mark.parametrize("first_tags", [[], ["One-shot"]])
def test_of_two_weapons_with_one_name_the_one_that_was_used_stays(party, first_tags):
    guard = party.npc()[0]
    first, second = (
        new_item(party, "weapon", "Pistol", tags=tags)[0] for tags in (first_tags, ["One-shot"])
    )
    party.check(3, npc=guard, weapon=str(first))
    roll = party.check(9, npc=guard, weapon=str(second))
    assert result(Dialog(party, roll).send()) == result(roll)


@pytest.mark.parametrize(
    ("tags", "change", "pool"),
    [([], {"effects": [{"kind": "harder"}]}, 0), (["One-shot"], {"tags": ["Surprising"]}, 2)],
)
def test_a_changed_weapon_counts_as_it_is_now_only_once_it_is_chosen(party, tags, change, pool):
    knife_id, knife = new_item(party, "weapon", "Knife", tags=tags)
    roll = party.check(9, npc=party.npc()[0], weapon="Knife")
    party.anna.patch(knife, **change)
    same = Dialog(party, roll).send()
    assert result(same) == result(roll)
    dialog = Dialog(party, same)
    assert f'name="weapon" value="{knife_id}"' in dialog.text
    assert str(knife_id) not in [
        box["value"] for box in dialog.filled if box.get("name") == "weapon"
    ]
    assert dialog.send(weapon=knife_id)["data"]["pool"] == pool


def test_what_has_left_the_sheet_stays_ticked_and_can_be_taken_out(party):
    (bond_id, bond), (_, knife) = (new_item(party, kind, "Old") for kind in ("bond", "weapon"))
    traits = {"skill": "Fight", "domain": "Crime"}
    roll = party.check(9, 3, 3, 3, npc=party.npc()[0], weapon="Old", bond=bond_id, **traits)
    party.anna.delete(bond), party.anna.delete(knife)
    for trait in party.row.traits.filter(name__in=traits.values()):
        party.gm.patch(f"traits/{trait.pk}/", name=f"New {trait.kind}")
    same = Dialog(party, roll).send()
    assert result(same) == result(roll)
    dialog = Dialog(party, same)
    ticked = [attrs for attrs in dialog.filled if attrs["type"] == "checkbox"]
    assert {attrs["name"] for attrs in ticked} == {"skill", "domain", "weapon", "bond"}
    dialog.filled = [attrs for attrs in dialog.filled if attrs not in ticked]
    assert result(dialog.send()) == result(roll) | {"pool": 1, "weapon": None, "effects": []}


def test_a_price_has_no_fields_for_armour_which_never_catches_it(party):
    _, ability = new_item(party, "class_ability", "Rage", price={"track": "blood", "amount": 1})
    party.anna.post(ability + "use/", faces=[10])
    dialog = Dialog(party, party.log(party.gm)[-1])
    assert 'name="pierce"' not in dialog.text and 'name="armour"' not in dialog.text
    dialog.send(amount=2)
    assert party.marks() == {"blood": 2}


def test_a_correction_offers_nothing_that_the_check_itself_caused(party):
    party.gm.post(party.hero + "damage/", amount=99, description="An old limp")
    for harm in ({"track": "toughness"}, {"track": "mind", "faces": [1]}):
        roll = party.check(3)
        harmed = party.gm.post(
            party.prompt("cost") + "settle/", amount=9, description="New", **harm
        )
        if fallout := harmed["data"].get("fallout"):
            party.gm.patch(f"fallout/{fallout['id']}/", effects=[{"kind": "harder"}])
        offered = Dialog(party, roll).text
        assert ("An old limp" in offered, "New" in offered) == (True, False)
        party.undo(roll)


def test_a_correction_has_a_renamed_skill_ticked_under_its_new_name(party):
    roll = party.check(9, 9, skill="Fight")
    party.gm.patch(f"traits/{party.row.traits.get(name='Fight').pk}/", name="Brawl")
    dialog = Dialog(party, roll)
    assert ("Fight" in dialog.text, dialog.send()["data"]["skill"]) == (False, "Brawl")
