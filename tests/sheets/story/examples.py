from sheets.story import actions
from tests.scene import GM, MEMBER, Example


def set_up(scene):
    scene.gm.patch(scene.campaign + "epilogue/", epilogue="The bell never rang again.")


def examples(scene):
    story, epilogue = scene.campaign + "story/", scene.campaign + "epilogue/"
    return {
        "get_story": Example(MEMBER, story),
        "get_story_html": Example(MEMBER, story + "html/"),
        "get_story_markdown": Example(MEMBER, story + "markdown/"),
        "get_epilogue": Example(MEMBER, epilogue),
        "edit_epilogue": Example(GM, epilogue, {"epilogue": "It rang once more."}),
        "publish_epilogue": Example(GM, epilogue + "publish/"),
        "get_story_history": Example(GM, epilogue + "history/"),
    }


def plant(scene):
    scene.gm.patch(scene.campaign + "epilogue/", epilogue="MarkEpilogueDraft")
    return {"MarkEpilogueDraft"}, set()


def tell(story):
    story.do(actions.edit_epilogue, story.id, epilogue="The bell never rang again.")
    story.do(actions.publish_epilogue, story.id)


def pages():
    return {MEMBER: "story"}
