import re

from django.conf import settings


def test_content_with_a_spoken_text_has_a_plain_form_for_safari_before_17_4():
    styles = "".join(path.read_text() for path in (settings.ASSETS / "static/css").glob("*.css"))
    found = re.findall(r'(?:content: ("[^"]*");\s+)?content: ("[^"]*") / ', styles)
    assert found
    assert [sign for plain, sign in found if plain != sign] == []


def selectors_with(pattern):
    for path in (settings.ASSETS / "static/css").glob("*.css"):
        styles = re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.S)
        for selector in re.findall(r"([^{};]+)\{", styles):
            if re.search(pattern, selector):
                yield f"{path.name}: {selector.strip()}"


def test_no_rule_selects_any_sibling_because_each_push_would_restyle_the_whole_page():
    """`> :where(:not(:first-child))` does what `> * + *` does."""
    assert list(selectors_with(r"[+~] (\*|:not\([^)]*\))\s*(::|[,)]|$)")) == []
