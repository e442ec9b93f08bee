"""Two GMs press the same thing together."""

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import button, problem, prompt, steps
from tests.browser.network import SlowRequests
from tests.browser.people import LAPTOP


@pytest.fixture
def second_gm(table):
    person = table.seat("Noor", device=LAPTOP)
    seats = table.api("GET", "members/")["results"]
    seat = next(each["id"] for each in seats if each["name"] == "Noor")
    table.gm.api("POST", f"members/{seat}/role/", role="gm")
    return person.open(table.path)


def test_a_scene_begins_once_although_its_push_came_just_before_the_press(table, gm, second_gm):
    table.api("POST", "scenes/", name="The heist")
    new_scene = button(second_gm.find("#prepared-scenes"), "Begin")
    expect(new_scene).to_be_visible()
    second_gm.page.clock.install(time=0)
    second_gm.page.clock.pause_at(1000)
    table.api("POST", "new-scene/")
    expect(steps(second_gm, "new_scene")).to_have_count(1)
    new_scene.press("Enter")
    expect(problem(second_gm.page)).to_contain_text("Marit has already dealt with that.")
    second_gm.page.clock.run_for(2500)
    new_scene.press("Enter")
    expect(steps(gm, "new_scene")).to_have_count(2)


def test_whoever_loses_a_race_for_a_cost_is_told_after_the_cost_has_gone(table, second_gm):
    table.act(table.ysolde, "checks", faces=[1])
    cost = prompt(second_gm, "cost")
    expect(cost).to_be_visible()
    # The refusal overtakes the push that takes the cost away.
    second_gm.page.evaluate("""() => {
      const remove = Element.prototype.remove;
      Element.prototype.remove = function () {
        if (this.matches(".prompt")) window.arrive = () => remove.call(this);
        else remove.call(this);
      };
    }""")
    slow = SlowRequests(second_gm, "**/dismiss/")
    second_gm.press(button(cost, "Waive"))
    (waiting,) = table.api("GET", "prompts/")["results"]
    table.gm.api("POST", f"prompts/{waiting['id']}/dismiss/")
    slow.deliver()
    expect(problem(second_gm.page)).to_be_visible()
    second_gm.until(lambda: second_gm.page.evaluate("Boolean(window.arrive)"))
    second_gm.page.evaluate("arrive()")
    expect(cost).to_have_count(0)
    expect(problem(second_gm.page)).to_contain_text("Marit has already dealt with that.")
