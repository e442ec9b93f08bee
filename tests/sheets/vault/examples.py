import io
import json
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


def card(name, x=0, y=0, **fields):
    """A node of a canvas. Its type goes by its fields."""
    kinds = {"text": "text", "file": "file", "url": "link"}
    kind = next((kinds[key] for key in fields if key in kinds), "group")
    return {"id": name, "type": kind, "x": x, "y": y, "width": 200, "height": 100, **fields}


def edge(start, end, **fields):
    return {"id": f"{start}-{end}", "fromNode": start, "toNode": end, **fields}


def canvas(*parts):
    nodes, edges = ([each for each in parts if key in each] for key in ("type", "fromNode"))
    return json.dumps({"nodes": nodes, "edges": edges}, indent="\t", ensure_ascii=False).encode()


VAULT = zipped(
    {
        "People/Ferryman.md": "At [[The Weir]]. %%A spy.%%\n\n## GM only\nHe rows for the Crown.",
        "The Weir.md": "Loud.",
        "The River.canvas": canvas(
            card("a", file="People/Ferryman.md"),
            card("b", 600, file="The Weir.md"),
            edge("a", "b", label="waits at"),
        ),
    }
)


def set_up(scene):
    note = upload(b"Reeds\n\n## GM only\nEels", "Marsh.md")
    (page,) = scene.gm.post(scene.campaign + "pages/import/", file=note)["pages"]
    scene.review = f"pages/{page['id']}/review/"
    scene.reviewed = scene.gm.get(scene.review)
    board = scene.gm.post(scene.campaign + "pages/", title="Tides", kind="board")
    scene.gm.post(f"pages/{board['id']}/share/", everybody=True)
    scene.canvas = f"pages/{board['id']}/canvas/"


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
        "download_board": Example(MEMBER, scene.canvas),
    }


def tell(story):
    story.do(actions.import_pages, story.id, file=SimpleUploadedFile("vault.zip", VAULT))
    for text in (b"Louder.", b"Silent."):
        story.do(actions.import_pages, story.id, file=SimpleUploadedFile("The Weir.md", text))
    story.do(actions.undo_notes_import, story.id)
