from sheets.clocks import actions as clocks
from sheets.sessions.actions import prepare_next_session
from tests.scene import GM, Example


def examples(scene):
    return {"suggest_prep_titles": Example(GM, scene.campaign + "prep/titles/")}


def plant(scene):
    gm, waiting = scene.gm, scene.campaign + "next-session/"
    clock = gm.post(scene.campaign + "clocks/", name="markformername", segments=4)["id"]
    gm.patch(waiting, prep=gm.get(waiting)["prep"] + " [[markformername]]")
    gm.patch(f"clocks/{clock}/", name="The siege")
    return {"markformername"}, set()


def tell(story):
    clock = story.make(clocks.create_clock, story.id, name="The flood", segments=4)
    story.do(prepare_next_session, story.id, prep="- [ ] [[The flood]] rises.")
    story.do(clocks.edit_clock, clock, name="The spring tide")


def pages():
    return {GM: "prep_preview"}


def set_the_table(table):
    session = table.api("GET", "sessions/")["results"]
    path = f"sessions/{session[-1]['id']}/" if session else table.path[1:] + "next-session/"
    table.gm.api("PATCH", path, prep="- [x] Meet [[Mother Grell]]\n- [ ] [[The raid]] begins")
