from sheets.clocks import actions
from sheets.journal.actions import create_page
from sheets.resolution.actions import checks, costs
from tests.scene import GM, MEMBER, Example
from tests.sheets.journal.examples import id_of, new_page


def new_clock(party, name="The raid", segments=6, **values):
    """Its id and its path."""
    made = party.gm.post(party.campaign + "clocks/", name=name, segments=segments, **values)
    return made["id"], f"clocks/{made['id']}/"


def set_up(scene):
    scene.clock_id, scene.clock = new_clock(scene, hidden=False)
    scene.hidden_clock_id, scene.hidden_clock = new_clock(scene, "The ritual")


def examples(scene):
    clocks, clock = scene.campaign + "clocks/", scene.clock
    return {
        "list_clocks": Example(MEMBER, clocks),
        "get_clock": Example(MEMBER, clock),
        "create_clock": Example(GM, clocks, {"name": "Dawn", "segments": 4, "hidden": False}),
        "edit_clock": Example(GM, clock, {"name": "The siege"}),
        "tick_clock": Example(GM, clock + "tick/", {"by": 2}),
        "reveal_clock": Example(GM, scene.hidden_clock + "reveal/", hidden=True),
        "hide_clock": Example(GM, clock + "hide/"),
        "move_clock": Example(GM, clock + "move/", {"elsewhere": True}),
        "put_clock_away": Example(GM, clock + "put-away/"),
        "delete_clock": Example(GM, clock),
    }


def plant(scene):
    gm = scene.gm
    gm.patch(scene.hidden_clock, name="MarkHiddenClock")
    gm.post(scene.hidden_clock + "tick/")
    scene.check(3)
    gm.post(scene.prompt("cost") + "settle/", clock=scene.hidden_clock_id, amount="d3")
    gm.post(new_clock(scene, "MarkPutAwayClock")[1] + "put-away/")
    gm.patch(scene.hidden_clock, page=id_of(scene.gm_page))
    cabal = id_of(new_page(scene, "MarkHiddenFaction", kind="faction"))
    new_clock(scene, "Their plan", hidden=False, page=cabal)
    scene.crawled_pages.append(cabal)
    return {"MarkHiddenClock", "MarkPutAwayClock", "MarkHiddenFaction"}, set()


def tell(story):
    clock = story.make(actions.create_clock, story.id, name="The raid", segments=8)
    story.do(checks.roll_check, story.orrin, faces=[1])
    story.do(costs.settle_cost, story.prompt("cost"), clock=clock, amount="d3", faces=[2])
    story.do(actions.reveal_clock, clock)
    story.do(actions.tick_clock, clock)
    watch = story.make(create_page, story.id, title="The watch", kind="faction")
    story.do(actions.edit_clock, clock, page=watch)


def pages():
    return {GM: "clock_dialog clock_cost_dialog"}


def set_the_table(table):
    for hidden in (True, False):
        table.api("POST", "clocks/", name="The raid", segments=6, hidden=hidden)
    watch = table.api("POST", "pages/", title="The watch", kind="faction", everybody=True)
    table.api("POST", "clocks/", name="A curfew", segments=4, page=watch["id"])
