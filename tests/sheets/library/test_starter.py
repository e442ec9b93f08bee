"""Holds the starter pack to the budget that docs/library.md describes."""

from collections import Counter

import msgspec
import pytest
from django.utils import translation

from rules.gear import Tag, tag_of
from rules.toughness import max_toughness
from sheets.library.starter import starter_pack
from sheets.transfer.text.words import term_of

TIERS = {"": 4, "low": 4, "medium": 8, "high": 12}
DAMAGE = {"d3": 2, "d6": 4, "d8": 5}
TAGS = {Tag.ONE_SHOT: -2, Tag.UNRELIABLE: -1, Tag.BRUTAL: 1, Tag.PIERCING: 1, Tag.SURPRISING: 1}
PRICES = {1: 2, "d3": 4}
ENTRIES = starter_pack("en").entries


def of_kind(kind):
    return [entry for entry in ENTRIES if entry.kind == kind]


def is_feat(entry):
    return bool(entry.uses) and not entry.effects


def worth(entry):
    grants = entry.grants
    points = 4 * len(grants.skills + grants.domains)
    points += 2 * (sum(grants.free_slots.values()) + grants.armour + len(grants.bonds))
    if entry.kind == "weapon":
        return DAMAGE[entry.damage] + sum(TAGS[tag_of(tag)] for tag in entry.tags)
    if entry.price:
        return points + 6 * len(entry.effects) - PRICES[entry.price.amount]
    if entry.uses:
        return points + len(entry.effects) * entry.uses * (4 if entry.per == "scene" else 2)
    assert all(effect.skill or effect.domain for effect in entry.effects)
    return points + 4 * len(entry.effects)


def test_everything_of_a_kind_or_a_tier_is_worth_the_same():
    budgets = {"class": 24, "background": 12, "weapon": 4, "equipment": 4}
    wanted = {e.name: budgets[e.kind] for e in ENTRIES if e.kind in budgets}
    wanted |= {e.name: TIERS[e.tier] for e in of_kind("ability") if not is_feat(e)}
    assert {e.name: worth(e) for e in ENTRIES if e.name in wanted} == wanted


@pytest.mark.parametrize("class_", of_kind("class"), ids=lambda entry: entry.name)
def test_every_class_has_the_same_shape(class_):
    own = [entry for entry in ENTRIES if entry.class_key == class_.key]
    assert Counter(e.tier for e in own) == {"": 2, "low": 3, "medium": 3, "high": 2}
    feats = [(e.tier, e.uses, e.per) for e in own if is_feat(e)]
    assert feats == [(tier, 1, "session") for tier in ("", "medium", "high")]
    assert class_.grants.entries == [e.key for e in own if not e.tier]
    assert class_.grants.refresh and [len(c.entries) for c in class_.choices] == [3, 3]
    taught = [name for e in (class_, *own) for name in e.grants.skills + e.grants.domains]
    assert len(taught) == len(set(taught))


@pytest.mark.parametrize("class_", of_kind("class"), ids=lambda entry: entry.name)
def test_every_class_suggests_ten_points_that_give_the_same_toughness(class_):
    points = class_.grants.abilities.values()
    assert (len(points), sum(points), max_toughness(5, points)) == (4, 10, 9)


def test_it_has_enough_for_an_evening():
    kinds = Counter(entry.kind for entry in ENTRIES)
    assert (kinds["class"], kinds["background"], kinds["opponent"]) == (6, 8, 12)
    assert kinds["weapon"] + kinds["equipment"] >= 20
    places = Counter((entry.track, entry.severity) for entry in of_kind("fallout"))
    assert len(places) == 6 * 3 and min(places.values()) >= 3
    assert all(entry.effects for entry in of_kind("fallout") if entry.track != "bond")


def test_both_languages_play_alike():

    def mechanics(value, field=""):
        if isinstance(value, dict):
            return {name: mechanics(each, name) for name, each in value.items()}
        if isinstance(value, list | tuple):
            return [mechanics(each, field) for each in value]
        if value and field in ("skill", "skills", "domain", "domains") and isinstance(value, str):
            return term_of("skill", value) or term_of("domain", value) or value
        if field == "tags":
            return tag_of(value)
        return bool(value) if field in ("name", "text", "bonds", "refresh") else value

    english, german = (msgspec.to_builtins(starter_pack(code)) for code in ("en", "de"))
    assert mechanics(english) == mechanics(german)


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_sample_party_has_its_classes(party, language):
    with translation.override(language):
        made = party.gm.post("campaigns/", name="A", language=language, sample=True, starter=True)
    path = f"campaigns/{made['id']}/"
    classes = {entry["name"] for entry in party.gm.get(path + "library/?kind=class")["results"]}
    sheets = party.gm.get(path + "characters/")["results"]
    assert {sheet["character_class"] for sheet in sheets} < classes
    assert all(sheet["max_toughness"] >= 8 for sheet in sheets)


def test_every_shelf_and_an_editor_of_each_kind_show_it(party):
    party.gm.post(party.campaign + "library/starter/", language="en")
    entries, browser = party.gm.get(party.campaign + "library/")["results"], party.gm.browser()
    for kind, entry in {entry["kind"]: entry for entry in entries}.items():
        for address in (
            f"/{party.campaign}library/?kind={kind}",
            f"/library/{entry['id']}/dialog/",
        ):
            assert entry["name"] in browser.get(address).content.decode()
