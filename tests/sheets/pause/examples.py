from sheets.pause import actions
from tests.scene import MEMBER, Example


def examples(scene):
    return {name: Example(MEMBER, f"{scene.campaign}{name}/") for name in ("pause", "resume")}


def tell(story):
    story.do(actions.pause, story.id, story.ada.user)
    story.do(actions.resume, story.id, story.ben.user)
