"""Features are wired one way: through the list in `apps.py`, and their `hooks.py`."""

import ast
import tomllib
from pathlib import Path

import pytest
from django.core import checks

from sheets.apps import FEATURES
from sheets.web.slots import FILLINGS, Filling

ROOT = Path(__file__).parents[2]
REGISTERING = {"add_panel", "add_dialogs", "fill_slot", "add", "append", "extend", "connect"}


def test_the_list_has_every_feature_in_the_order_of_the_import_layers():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    contracts = settings["tool"]["importlinter"]["contracts"]
    layers = next(each["layers"] for each in contracts if each.get("containers") == ["sheets"])
    assert layers[::-1] == ["models", "core", *FEATURES]


def registers_when_imported(module):
    tree = ast.parse(module.read_text(encoding="utf-8"))
    definitions = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
    statements = (each for each in tree.body if not isinstance(each, definitions))
    called = {
        ast.unparse(node.func).rpartition(".")[2]
        for statement in statements
        for node in ast.walk(statement)
        if isinstance(node, ast.Call)
    }
    return bool(called & REGISTERING) or "@receiver" in ast.unparse(tree)


def test_only_the_hooks_of_a_feature_register_anything():
    modules = (ROOT / "sheets").rglob("*.py")
    assert {module.name for module in filter(registers_when_imported, modules)} == {"hooks.py"}


def slot_errors():
    return [(error.id, error.msg) for error in checks.run_checks() if error.id.startswith("sheets")]


def test_a_mistyped_slot_fails_a_system_check(monkeypatch):
    assert slot_errors() == []
    monkeypatch.setitem(FILLINGS, "meun", FILLINGS["menu"])
    monkeypatch.delitem(FILLINGS, "menu")
    monkeypatch.setitem(FILLINGS, "chat", [Filling("remote/whispers.html#raeders", None, 0)])
    assert slot_errors() == [
        ("sheets.E001", "No template has the slot 'meun'."),
        ("sheets.E002", "No feature fills the slot 'menu'."),
        ("sheets.E003", "There is no template 'remote/whispers.html#raeders'."),
    ]


@pytest.mark.parametrize(
    ("slot", "features"),
    [
        ("own_menu", ["discord", "remote", "offline", "setup"]),
        ("header", ["remote", "home", "pause", "search"]),
        ("campaign_links", ["journal", "library"]),
        ("prep", ["prep", "scenes"]),
        ("settings.sections", ["discord", "library"]),
    ],
)
def test_fillings_stand_in_their_stated_order(slot, features):
    assert [filling.template.partition("/")[0] for filling in FILLINGS[slot]] == features
