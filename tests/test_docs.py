import re
from pathlib import Path

import pytest

from tests.scene import routes

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_of_the_manual_leads_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for file, anchor in re.findall(r'(?:\]\(|src=")(?!https:)([^#")]*)#?([^")]*)', text):
        target = page.parent / (file or page.name)
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), (file, anchor)


def test_the_manual_names_every_route():
    text = "".join((ROOT / "docs" / name).read_text("utf-8") for name in ("api.md", "routes.md"))
    named = set(re.findall(r"([\w-]+)/", text))
    api = [route for route, _pattern in routes() if route.startswith("api/v1/")]
    assert {word for route in api for word in re.findall(r"([\w-]+)/", route)} - named == set()
