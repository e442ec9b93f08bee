from sheets.boards import pins, relations, revealing
from sheets.journal import actions
from sheets.undoing import undo
from tests.scene import GM, MEMBER, OWNER, PUBLIC, Example
from tests.sheets.journal.examples import id_of, new_page


def thing(path):
    """`pages/7/` as `page:7`."""
    collection, number, _rest = path.split("/")
    return f"{collection.removesuffix('s')}:{number}"


def new_board(party, title="The web", by=None, **values):
    return new_page(party, title, by, **{"kind": "board", "everybody": True, **values})


def pin(person, board, path, x=0.5, y=0.5, **values):
    """Its path."""
    return f"pins/{person.post(board + 'pins/', thing=thing(path), x=x, y=y, **values)['id']}/"


def between(start, end, label="owes", **values):
    return {"from": thing(start), "to": thing(end), "label": label, **values}


def relate(party, start, end, label="owes", by=None, **values):
    """Its path."""
    made = (by or party.gm).post(
        party.campaign + "relations/", **between(start, end, label, **values)
    )
    return f"relations/{made['id']}/"


def set_up(scene):
    anna, gm, hero, friend = scene.anna, scene.gm, scene.hero, scene.friend
    scene.board = board = new_board(scene, "Theories", anna)
    scene.suspect = suspect = new_page(scene, "The suspect", everybody=True)
    scene.pin, scene.removed_pin = pin(anna, board, hero), pin(anna, board, friend)
    scene.hidden_pin = pin(gm, board, suspect, hidden=True)
    scene.relation = relate(scene, hero, suspect, by=anna)
    scene.removed_relation = relate(scene, hero, friend, by=anna)
    scene.hidden_relation = relate(scene, suspect, friend)
    anna.delete(scene.removed_pin)
    anna.delete(scene.removed_relation)
    scene.crawled_boards = [id_of(board)]
    scene.crawled_pins, scene.crawled_relations = [id_of(scene.pin)], [id_of(scene.relation)]


def examples(scene):
    board, listed = scene.board, scene.campaign + "relations/"
    at = {"x": 0.25, "y": 0.75}
    return {
        "get_board": Example(MEMBER, board + "board/"),
        "add_pin": Example(MEMBER, board + "pins/", {"title": "A hunch", **at}),
        "move_pin": Example(MEMBER, scene.pin, at),
        "remove_pin": Example(MEMBER, scene.pin),
        "restore_pin": Example(OWNER, scene.removed_pin + "restore/", hidden=True),
        "reveal_pin": Example(GM, scene.hidden_pin + "reveal/", hidden=True),
        "hide_pin": Example(GM, scene.pin + "hide/"),
        "list_relations": Example(MEMBER, listed),
        "create_relation": Example(MEMBER, listed, between(scene.friend, scene.hero)),
        "edit_relation": Example(OWNER, scene.relation, {"label": "fears"}),
        "reverse_relation": Example(OWNER, scene.relation + "reverse/"),
        "remove_relation": Example(OWNER, scene.relation),
        "restore_relation": Example(OWNER, scene.removed_relation + "restore/", hidden=True),
        "reveal_relation": Example(GM, scene.hidden_relation + "reveal/", hidden=True),
        "hide_relation": Example(GM, scene.relation + "hide/"),
    }


def plant(scene):
    gm, anna, hero, friend = scene.gm, scene.anna, scene.hero, scene.friend
    web, plot = new_board(scene), new_board(scene, "MarkHiddenBoard", everybody=False)
    villain = new_page(scene, "MarkPinnedVillain")
    diary = new_board(scene, "MarkOwnBoard", anna, everybody=False)
    made = [pin(gm, board, each) for board in (web, plot) for each in (hero, friend, villain)]
    made += [pin(gm, web, scene.suspect, x=0.31337, hidden=True), pin(anna, diary, hero)]
    taken_off = pin(gm, scene.board, villain)
    gm.delete(taken_off)
    threads = [
        relate(scene, hero, friend, "MarkHiddenThread"),
        relate(scene, hero, villain, "MarkThreadToVillain"),
        relate(scene, friend, hero, "MarkTakenBackThread"),
        relate(scene, friend, hero, "MarkDeletedThread", hidden=False),
        relate(scene, hero, friend, "MarkOwnTheory", anna, board=id_of(diary)),
    ]
    gm.post(threads[1] + "reveal/")
    scene.undo(gm.post(threads[2] + "reveal/"))
    gm.delete(threads[3])
    gm.post(web + "show/")
    scene.crawled_boards += map(id_of, (web, plot, diary))
    scene.crawled_pages += map(id_of, (web, villain, scene.suspect))
    scene.crawled_pins += map(id_of, made)
    scene.crawled_relations += map(id_of, threads)
    for_the_gm = {"MarkHiddenBoard", "MarkPinnedVillain", "0.31337", "MarkHiddenThread"}
    for_the_gm |= {"MarkThreadToVillain", "MarkTakenBackThread", "MarkDeletedThread"}
    return for_the_gm, {"MarkOwnBoard", "MarkOwnTheory"}


def tell(story):
    make, do, ada = story.make, story.do, story.ada.user
    web = make(actions.create_page, story.id, title="The web", kind="board", everybody=True)
    broker = f"page:{make(actions.create_page, story.id, title='The broker', kind='person')}"
    vesna, orrin = f"character:{story.vesna}", f"character:{story.orrin}"
    hidden = make(pins.add_pin, web, thing=broker, x=0.2, y=0.3, hidden=True)
    do(pins.move_pin, make(pins.add_pin, web, thing=vesna, x=0.7, y=0.3), x=0.75, y=0.6)
    pays = make(relations.create_relation, story.id, **{"from": broker}, to=vesna, label="pays")
    do(undo.undo, story.id, seq=do(revealing.reveal_pin, hidden, share=True).seq)
    do(revealing.reveal_relation, pays, board=web)
    theories = make(actions.create_page, story.id, ada, title="Theories", kind="board")
    do(pins.remove_pin, make(pins.add_pin, theories, ada, thing=orrin, x=0.5, y=0.5), ada)
    hunch = {"from": orrin, "to": vesna, "label": "lies to", "board": theories}
    do(relations.remove_relation, make(relations.create_relation, story.id, ada, **hunch), ada)


def pages():
    dialogs = "board_dialog pin_dialog relation_dialog campaign_dialog:relate"
    return {
        PUBLIC: "table_board",
        MEMBER: f"board_data board_list character_relations character_part {dialogs}",
    }
