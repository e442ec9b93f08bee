from sheets.chat import actions as chat
from sheets.scenes.actions import new_scene
from sheets.sessions import actions, stars
from tests.scene import GM, MEMBER, Example


def set_up(scene):
    scene.gm.patch(scene.campaign + "next-session/", prep="The bridge falls")


def examples(scene):
    upcoming = scene.campaign + "next-session/"
    return {
        "get_next_session": Example(MEMBER, upcoming),
        "prepare_next_session": Example(GM, upcoming, {"prep": "The ferry sinks"}),
        "star_entry": Example(MEMBER, scene.roll + "star/"),
    }


def plant(scene):
    for person, marker in ((scene.gm, "MarkGmStar"), (scene.anna, "MarkSecretStar")):
        roll = person.post(scene.campaign + "chat/", text=f"/gmroll d6 # {marker}")
        person.post(scene.event(roll) + "star/")
    return {"MarkGmStar"}, {"MarkSecretStar"}


def tell(story):
    story.do(new_scene, story.id, name="At the lock")
    line = chat.say(story.gm, {"text": "Nobody leaves."}, id=story.id).event
    stars.star_entry(story.gm, id=story.id, seq=line.seq)
    story.do(actions.prepare_next_session, story.id, prep="The bridge falls")
    story.do(actions.prepare_next_session, story.id, starts_at="2027-03-05T19:30+01:00")
