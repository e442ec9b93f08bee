import os
import shutil
from pathlib import Path

import pytest
from django.contrib.staticfiles.storage import staticfiles_storage

from sheets.templatetags.modules import imported_by
from zwielicht.hosting.static_files import collect_if_changed


@pytest.fixture
def source(settings, tmp_path):
    settings.ASSETS, settings.STATIC_ROOT = tmp_path, tmp_path / "collected"
    settings.STATICFILES_DIRS = [tmp_path / "static"]
    (tmp_path / "static").mkdir()
    (tmp_path / "static/site.css").write_text("first")
    collect_if_changed()
    return tmp_path / "static/site.css"


def test_unchanged_files_are_not_collected_again(source, settings):
    (settings.STATIC_ROOT / "site.css").write_text("left alone")
    collect_if_changed()
    assert (settings.STATIC_ROOT / "site.css").read_text() == "left alone"


def test_a_changed_file_is_collected_even_if_it_is_older(source, settings):
    source.write_text("other")
    os.utime(source, (0, 0))
    collect_if_changed()
    assert (settings.STATIC_ROOT / "site.css").read_text() == "other"


def test_a_stylesheet_is_joined_with_those_that_it_imports(source, settings):
    settings.STORAGES = {"staticfiles": {"BACKEND": "zwielicht.storage.StaticStorage"}}
    source.write_text('@import url("b.css");\r\n@import url("a.css");\r\n')
    source.with_name("b.css").write_text("b { color: red; }")
    source.with_name("a.css").write_text('a { mask: url("sky.svg"); }')
    source.with_name("sky.svg").write_text("<svg/>")
    collect_if_changed()
    joined = (settings.STATIC_ROOT / staticfiles_storage.stored_name("site.css")).read_text()
    sky = staticfiles_storage.stored_name("sky.svg")
    assert joined == f'b {{ color: red; }}\na {{ mask: url("{sky}"); }}\n'


def test_the_imports_of_a_script_are_found_at_any_depth(source):
    source.with_name("app.js").write_text('import "./a.js";\nconst c = () => import("./c.js");')
    source.with_name("a.js").write_text('import {\n  b,\n} from "./b.js";')
    source.with_name("b.js").write_text('export { a } from "./a.js";')
    assert imported_by("app.js") == ["a.js", "b.js"]


@pytest.mark.django_db
def test_a_page_preloads_its_modules(client):
    assert '<link rel="modulepreload" href="/static/js/lib/page.js">' in client.get("/").text


def test_a_change_to_any_module_gives_the_main_script_another_name(source, settings):
    """An open page notices an upgrade by that name."""
    settings.STORAGES = {"staticfiles": {"BACKEND": "zwielicht.storage.StaticStorage"}}
    scripts = shutil.copytree(Path(__file__).parents[2] / "static/js", source.parent / "js")
    collect_if_changed()
    before = staticfiles_storage.stored_name("js/main.js")
    with (scripts / "signals/sounds.js").open("a") as deepest:
        deepest.write("// Changed")
    collect_if_changed()
    assert staticfiles_storage.stored_name("js/main.js") != before
