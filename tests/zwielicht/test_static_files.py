import os

import pytest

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
