import io
import zipfile

from django.core.files.uploadedfile import SimpleUploadedFile

from sheets.vault import actions
from tests.party import upload
from tests.scene import GM, MEMBER, Example


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


VAULT = zipped(
    {
        "People/Ferryman.md": "At [[The Weir]]. %%A spy.%%\n\n## GM only\nHe rows for the Crown.",
        "The Weir.md": "Loud.",
    }
)


def set_up(scene):
    note = upload(b"Reeds\n\n## GM only\nEels", "Marsh.md")
    (page,) = scene.gm.post(scene.campaign + "pages/import/", file=note)["pages"]
    scene.review = f"pages/{page['id']}/review/"
    scene.reviewed = scene.gm.get(scene.review)


def examples(scene):
    pages = scene.campaign + "pages/"
    review, seen = scene.review, scene.reviewed
    return {
        "get_page_review": Example(GM, review, hidden=True),
        "approve_page": Example(GM, review, {"version": seen["version"]}, hidden=True),
        "hide_section": Example(
            GM, review + "hide/", {"key": seen["sections"][0]["key"]}, hidden=True
        ),
        "give_back_section": Example(
            GM, review + "give-back/", {"key": seen["hidden"][0]["key"]}, hidden=True
        ),
        "import_pages": Example(GM, pages + "import/", {"file": upload(VAULT)}),
        "undo_notes_import": Example(GM, pages + "undo-import/"),
        "export_pages": Example(MEMBER, pages + "export/"),
    }


def tell(story):
    story.do(actions.import_pages, story.id, file=SimpleUploadedFile("vault.zip", VAULT))
    for text in (b"Louder.", b"Silent."):
        story.do(actions.import_pages, story.id, file=SimpleUploadedFile("The Weir.md", text))
    story.do(actions.undo_notes_import, story.id)
