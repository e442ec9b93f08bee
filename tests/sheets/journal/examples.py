from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from sheets.journal import actions, pictures, sharing, showing
from sheets.journal.models import Picture
from tests.party import picture
from tests.scene import GM, MEMBER, OWNER, PUBLIC, Example


def new_page(party, title, by=None, **values):
    """Its path."""
    made = (by or party.gm).post(party.campaign + "pages/", title=title, **values)
    return f"pages/{made['id']}/"


def id_of(path):
    return int(path.split("/")[1])


def coloured(colour):
    return picture(Image.new("RGB", (8, 8), colour))


def coloured_file(colour):
    return SimpleUploadedFile("map.png", coloured(colour).getvalue())


def add_picture(person, page, colour, **options):
    """Its key."""
    return person.post(page + "pictures/", file=coloured(colour), **options)["data"]["markdown"][
        3:15
    ]


def as_crawled(image):
    return bytes(image).decode(errors="replace")


def set_up(scene):
    scene.page = new_page(scene, "Case notes", scene.anna, text="Ask [[Hero]] about [[the mill]].")
    scene.anna.post(scene.page + "picture/", file=picture())
    scene.gm_page = new_page(scene, "The mill", everybody=True, text="See [[Case notes]].")
    scene.deleted_page = new_page(scene, "Torn out")
    scene.gm.delete(scene.deleted_page)
    scene.crawled_pictures = [add_picture(scene.anna, scene.page, "green")]
    scene.crawled_pages = [id_of(scene.page)]


def examples(scene):
    pages, page = scene.campaign + "pages/", scene.page
    return {
        "list_pages": Example(MEMBER, pages),
        "suggest_titles": Example(MEMBER, pages + "suggestions/"),
        "mark_pages_read": Example(MEMBER, pages + "read/"),
        "create_page": Example(MEMBER, pages, {"title": "Rumours", "text": "[[The mill]]"}),
        "get_page": Example(MEMBER, page),
        "edit_page": Example(OWNER, page, {"title": "The case"}),
        "delete_page": Example(OWNER, page),
        "restore_page": Example(GM, scene.deleted_page + "restore/", hidden=True),
        "share_page": Example(OWNER, page + "share/", {"members": [scene.ben.member.pk]}),
        "show_page": Example(GM, page + "show/"),
        "stop_showing_page": Example(GM, page + "show/"),
        "pin_page": Example(GM, page + "pin/"),
        "get_page_picture": Example(MEMBER, page + "picture/"),
        "set_page_picture": Example(OWNER, page + "picture/", {"file": picture()}),
        "remove_page_picture": Example(OWNER, page + "picture/"),
        "add_picture_to_text": Example(MEMBER, page + "pictures/", {"file": picture()}),
        "get_picture_in_text": Example(MEMBER, f"{page}pictures/{scene.crawled_pictures[0]}/"),
        "give_page_numbers": Example(GM, scene.gm_page + "npc/", {"toughness": 6}),
        "give_npc_page": Example(GM, scene.lurker + "page/", hidden=True),
    }


def plant(scene):
    gm, anna = scene.gm, scene.anna
    hidden = new_page(scene, "Plot", text="MarkHiddenText, about [[Case notes]] and [[The mill]]")
    gm.post(hidden + "picture/", file=picture())
    gm.post(hidden + "pin/")
    links = "[[Plot]] [[Letter]] [[MarkLinkTitle|somebody]]"
    gm.patch(scene.gm_page, text=f"{links} [[Case notes]]")
    gm.patch(scene.page, text=links)
    gm.patch(scene.hero, notes=links)
    for session in scene.row.game_sessions.all():
        gm.patch(f"sessions/{session.pk}/", summary=links)
    gm.post(scene.campaign + "chat/", text=links)
    gm.patch(hidden, title="MarkHiddenPage")
    of_the_foe = f"pages/{gm.post(scene.foe + 'page/')['id']}/"
    gm.patch(of_the_foe, title="MarkHiddenVillain")
    taken_back = new_page(scene, "MarkTakenBackPage")
    gm.post(taken_back + "show/", everybody=True)
    gm.post(taken_back + "share/", everybody=False)
    letter = new_page(scene, "Letter", text="MarkLetterText [[The mill]]")
    gm.post(letter + "share/", members=[anna.member.pk])
    gm.post(letter + "show/")
    gm.patch(letter, title="MarkLetter")
    diary = new_page(scene, "MarkDiary", anna, everybody=False, text="[[The mill]]")
    keys = [
        add_picture(gm, hidden, "navy"),
        add_picture(gm, scene.page, "olive", field="gm_text"),
        add_picture(gm, scene.gm_page, "teal", append=False),
    ]
    anna.patch(diary, text="[[The mill]] " + " ".join(f"![[{key}.webp]]" for key in keys))
    scene.crawled_pictures += keys
    images = Picture.objects.filter(key__in=keys).values_list("image", flat=True)
    gm.post(scene.gm_page + "show/")
    # The index quotes how each page begins, and code draws a link as it is written.
    new_page(scene, "Cipher", everybody=True, text="`[[MarkLinkTitle|somebody]]` was here.")
    scene.crawled_pages += map(id_of, (scene.gm_page, hidden, taken_back, letter, diary))
    for_the_gm = {"MarkHiddenPage", "MarkHiddenText", "MarkHiddenVillain", "MarkTakenBackPage"}
    return for_the_gm | {"MarkLinkTitle", *map(as_crawled, images)}, {
        "MarkLetter",
        "MarkLetterText",
        "MarkDiary",
    }


def tell(story):
    make, do = story.make, story.do
    mill = make(actions.create_page, story.id, title="The mill", kind="place", gm_text="Haunted")
    miller = make(actions.create_page, story.id, title="Miller", kind="person", text="[[The mill]]")
    do(actions.give_page_numbers, miller, toughness=6)
    do(pictures.set_page_picture, mill, file=coloured_file("red"))
    do(pictures.add_picture_to_text, mill, file=coloured_file("blue"), field="gm_text")
    do(actions.edit_page, mill, title="The old mill")
    do(showing.show_page, mill, everybody=True)
    player = story.campaign.members.filter(role="player", removed=False).first()
    do(sharing.share_page, miller, members=[player.pk])
    do(showing.show_page, miller)


def not_exported():
    return {"Page.size", "Unread"}


def pages():
    return {
        PUBLIC: "table_picture table_picture_in_text",
        MEMBER: "journal journal_part page page_part page_picture_dialog campaign_dialog:new-page",
        OWNER: "page_dialog",
        GM: "npc npc_part",
    }
