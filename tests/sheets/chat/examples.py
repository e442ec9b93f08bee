from sheets.chat import actions
from tests.scene import GM, MEMBER, Example


def set_up(scene):
    scene.post = scene.event(scene.gm.post(scene.campaign + "chat/", text="Good evning"))


def examples(scene):
    return {
        "say": Example(MEMBER, scene.campaign + "chat/", {"text": "Good evening"}),
        "edit_post": Example(GM, scene.post + "edit/", {"text": "Good evening"}),
    }


def plant(scene):
    box = scene.campaign + "chat/"
    scene.gm.post(box, text="/w anna MarkWhisperToAnna")
    scene.anna.post(box, text="/w gm MarkWhisperToGm")
    scene.gm.post(box, text="/w gm MarkWhisperAmongGms")
    for person, marker in ((scene.gm, "MarkMendedAway"), (scene.anna, "MarkOwnMendedAway")):
        post = scene.event(person.post(box, text=marker))
        for text in (f"{marker} again", "Never mind"):
            person.post(post + "edit/", text=text)
    scene.anna.post(box, text="Said with a portrait", character=scene.hero_id)
    whisper = scene.event(scene.gm.post(box, text="/w anna Come"))
    scene.gm.post(whisper + "edit/", text="MarkMendedWhisper")
    for_anna = {"MarkWhisperToAnna", "MarkWhisperToGm", "MarkOwnMendedAway", "MarkMendedWhisper"}
    return {"MarkWhisperAmongGms", "MarkMendedAway"}, for_anna


def tell(story):
    story.do(actions.say, story.id, story.ben.user, text="/w Ada Meet me at the well.")
    story.do(actions.say, story.id, story.ada.user, text="/w gm I pocket the key.")
    post = story.do(actions.say, story.id, text="/me draws her knive.", character=story.vesna)
    story.do(actions.edit_post, story.id, seq=post.seq, text="draws her *knife*.")


def pages():
    return {MEMBER: "campaign_dialog:whisper", GM: "post_dialog"}


def not_exported():
    return {"UnreadPost"}


def set_the_table(table):
    text = "The tide turns.\n\n- a rope\n- a lamp"
    post = table.api("POST", "chat/", text=text, character=table.corvin)
    table.api("POST", f"events/{post['seq']}/edit/", text=text + "\n- a knife")
