from campaigns.access import Viewer
from sheets.deleted.models import FormerPicture
from sheets.deleted.purging import purge
from sheets.journal import actions, pictures, showing
from sheets.journal.models import Picture
from tests.scene import GM, MEMBER, OWNER, Example
from tests.sheets.journal.examples import add_picture, as_crawled, coloured, coloured_file, new_page


def set_up(scene):
    scene.pictured = new_page(scene, "Sketches", scene.anna)
    for path in (scene.pictured + "picture/", scene.hero + "portrait/"):
        for colour in ("white", "red"):
            scene.anna.post(path, file=coloured(colour))
    add_picture(scene.anna, scene.pictured, "grey", append=False)


def examples(scene):
    former = f"former-pictures/{FormerPicture.objects.filter(character=scene.hero_id).last().pk}/"
    taken_out = Picture.objects.get(page__campaign=scene.row, in_text=False).pk
    return {
        "purge_deleted": Example(GM, scene.campaign + "deleted/purge/"),
        "restore_portrait": Example(OWNER, scene.hero + "portrait/restore/"),
        "restore_page_picture": Example(OWNER, scene.pictured + "picture/restore/"),
        "get_former_picture": Example(OWNER, former, hidden=True),
        "restore_former_picture": Example(OWNER, former + "restore/", hidden=True),
        "restore_picture_in_text": Example(OWNER, f"pictures/{taken_out}/restore/", hidden=True),
    }


def plant(scene):
    page = new_page(scene, "Wanted")
    for colour in ("maroon", "red"):
        scene.gm.post(page + "picture/", file=coloured(colour))
    scene.gm.post(page + "share/", everybody=True)
    scene.gm.delete(new_page(scene, "MarkDeletedPage"))
    return {"MarkDeletedPage", as_crawled(FormerPicture.objects.last().image)}, set()


def tell(story):
    shown = story.make(actions.create_page, story.id, title="Burnt", text="Ashes")
    story.do(showing.show_page, shown, everybody=True)
    story.do(actions.delete_page, shown)
    purge(Viewer(story.campaign, story.campaign.members.get(user=story.gm)), [f"page:{shown}"])
    page = story.make(actions.create_page, story.id, title="Wanted")
    for colour in ("white", "red"):
        story.do(pictures.set_page_picture, page, file=coloured_file(colour))


def pages():
    return {MEMBER: "campaign_dialog:deleted"}
