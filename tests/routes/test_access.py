"""Every route of the API, tried by everybody. A route without an example fails here."""

import re

import pytest
from django.urls import resolve

from tests.party import Person, everything, rolled_back
from tests.scene import GM, HANDLERS, MEMBER, OWNER, PUBLIC, USER, Scene, routes

pytestmark = pytest.mark.django_db


def test_every_api_route_has_an_example_that_leads_to_it(scene):
    assert scene.examples.keys() == HANDLERS.keys()
    for name, example in scene.examples.items():
        method, handler = HANDLERS[name]
        assert resolve(f"/api/v1/{example.path}").func.cls.handlers[method.lower()] is handler
    others = {
        route
        for route, pattern in routes()
        if route.startswith("api/") and not hasattr(getattr(pattern.callback, "cls", 0), "handlers")
    }
    assert others == {"api/v1/schema/"}


def refusals(scene, name, example):
    """The status for each person who is turned away."""
    if example.who == PUBLIC:
        return {}
    statuses = {Person(): 401, Person(token="revoked"): 401}
    if example.who != USER:
        statuses[scene.outsider] = 404
    if example.who in (GM, OWNER):
        statuses[scene.ben] = 404 if example.hidden or name == "reveal" else 403
    if example.who == GM:
        statuses[scene.anna] = 404 if example.hidden else 403
    return statuses


@pytest.mark.parametrize("name", HANDLERS)
def test_a_route_serves_those_who_may_and_nobody_else(scene, name):
    method, example = scene.prepare(name)
    before = everything()
    for person, status in refusals(scene, name, example).items():
        assert person.send(method, example.path, example.body).status_code == status
    assert everything() == before
    allowed = {
        GM: [scene.gm],
        OWNER: [scene.gm, scene.anna],
        MEMBER: [scene.gm, scene.anna, scene.ben],
        USER: [scene.outsider],
        PUBLIC: [Person()],
    }
    for person in allowed[example.who]:
        with rolled_back():
            response = person.send(method, example.path, example.body)
            assert response.status_code < 300, response.content
    if method == "GET":
        assert everything() == before


def test_a_removed_member_is_a_stranger_on_every_route(scene):
    scene.gm.delete(f"members/{scene.anna.member.pk}/")
    for name, example in scene.examples.items():
        if example.who not in (USER, PUBLIC):
            response = scene.anna.send(HANDLERS[name][0], example.path, example.body)
            assert response.status_code == 404, name


def test_an_id_beyond_the_databases_range_is_not_found(scene):
    for name, example in scene.examples.items():
        if example.who not in (USER, PUBLIC):
            path = re.sub(r"\d+(?=\D*$)", "9" * 30, example.path)
            assert scene.gm.send(HANDLERS[name][0], path, example.body).status_code == 404, name


def test_a_session_without_its_csrf_token_changes_nothing(scene):
    browser = Person()
    browser.client = scene.gm.browser(enforce_csrf_checks=True)
    before = everything()
    for name, example in scene.examples.items():
        method = HANDLERS[name][0]
        status = browser.send(method, example.path, example.body).status_code
        assert status == (200 if method == "GET" else 403), name
    assert everything() == before


def test_ids_in_a_body_must_belong_to_the_campaign(scene):
    other, gm, hero = Scene(), scene.gm, scene.hero
    foreign_companion = int(other.companion.split("/")[1])
    foreign_trait = other.row.traits.first().pk
    for status, path, body in [
        (404, hero + "checks/", {"npc": other.foe_id}),
        (400, hero + "checks/", {"wounds": [other.wound_id]}),
        (400, hero + "owner/", {"owner": other.anna.member.pk}),
        (400, hero + "traits/", {"trait": foreign_trait, "has": True}),
        (400, hero + "asks/", {"way": "treatment", "wound": other.wound_id}),
        (400, scene.wound_path + "treatment/", {"healer": other.hero_id}),
        (400, scene.foe + "damage/", {"amount": 1, "attacker": other.hero_id}),
        (400, scene.foe + "damage/", {"amount": 1, "companion": foreign_companion}),
        (400, scene.foe + "wound/", {"causer": other.hero_id}),
        (400, scene.campaign + "lay-low/", {"characters": [other.hero_id]}),
        (400, scene.campaign + "regeneration/", {"characters": [other.hero_id]}),
        (404, scene.campaign + "roll-requests/", {"npc": other.foe_id}),
    ]:
        gm.refused(status, path, **body)
