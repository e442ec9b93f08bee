from tests.scene import OWNER, PLAYER, PUBLIC, Example


def examples(scene):
    return {"get_sheet_file": Example(OWNER, scene.hero + "html/")}


def pages():
    return {PUBLIC: "worker copies copy_styles", PLAYER: "campaign_copy page_copy"}
