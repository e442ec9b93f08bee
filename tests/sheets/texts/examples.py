from sheets.journal import actions as journal
from sheets.journal.sharing import share_page
from sheets.texts import history
from sheets.texts.models import TextVersion
from sheets.texts.places import EDITS
from tests.scene import BY_FIELD, GM, MEMBER, OWNER, Example
from tests.sheets.journal.examples import id_of, new_page


def set_up(scene):
    scene.anna.patch(scene.hero, notes="An early note")
    scene.gm.patch(scene.hero, notes="A later one")
    scene.version = f"text-versions/{scene.anna.list(scene.hero + 'history/')[-1]['id']}/"


def examples(scene):
    return {
        "get_page_history": Example(MEMBER, scene.page + "history/"),
        "get_character_history": Example(MEMBER, scene.hero + "history/"),
        "get_session_history": Example(MEMBER, scene.session + "history/"),
        "get_npc_history": Example(GM, scene.foe + "history/"),
        "get_campaign_history": Example(GM, scene.campaign + "next-session/history/"),
        "restore_version": Example(OWNER, scene.version + "restore/"),
        "delete_version": Example(GM, scene.version),
    }


def plant(scene):
    gm = scene.gm
    hidden = new_page(scene, "Ledger", text="## Debts\nMarkEmbedded ^debt")
    draft = new_page(scene, "Proclamation", text="MarkDraft was here", gm_text="MarkEarlierGmText")
    gm.patch(draft, text="![[Ledger]] ![[Ledger#Debts]] ![[Ledger#^debt]]", gm_text="")
    gm.post(draft + "show/", everybody=True)
    gm.patch(draft, text="![[Ledger]] [[MarkEarlierLink|a friend]]")
    gm.patch(draft, text="![[Ledger]] ![[Ledger#Debts]] ![[Ledger#^debt]]")
    gm.patch(scene.hero, gm_notes="MarkEarlierGmNotes")
    gm.patch(scene.hero, gm_notes="")
    private = scene.sheet("private_notes")
    for text in ("MarkEarlierPrivateNotes", private):
        gm.patch(scene.hero, private_notes=text)
    scene.crawled_pages += map(id_of, (hidden, draft))
    earlier = {"MarkDraft", "MarkEarlierGmText", "MarkEarlierGmNotes", "MarkEarlierLink"}
    return earlier | {"MarkEmbedded"}, {"MarkEarlierPrivateNotes"}


def tell(story):
    page = story.make(journal.create_page, story.id, title="Debts", text="We owe five marks.")
    story.do(journal.edit_page, page, text="")
    story.do(history.restore_version, TextVersion.objects.filter(page=page).first().pk)
    story.do(history.delete_version, TextVersion.objects.get(page=page, text="").pk)
    story.do(share_page, page, everybody=True, writable=True)
    base = {"text": "We owe five marks."}
    story.do(journal.edit_page, page, story.ada.user, text="We owe six marks.", base=base)
    story.do(journal.edit_page, page, text="We owe nine marks.", base=base)


def not_exported():
    return {"TextVersion.size"}


def pages():
    views = ("typed", "drawn", "history")
    return {BY_FIELD: " ".join(f"{kind}_text_{view}" for kind in EDITS for view in views)}
