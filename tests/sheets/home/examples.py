from tests.scene import MEMBER, Example


def examples(scene):
    missed, unread = scene.campaign + "missed/", scene.campaign + "unread/"
    return {
        "get_missed": Example(MEMBER, missed),
        "mark_read": Example(MEMBER, missed, {"seq": 3}),
        "get_unread": Example(MEMBER, unread),
        "mark_posts_read": Example(MEMBER, unread, {"events": [3, 4]}),
    }


def pages():
    return {MEMBER: "missed home_part campaign_dialog:news"}


def not_exported():
    return {"ReadMark", "UnreadSummary"}
