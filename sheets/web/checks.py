"""Django's system checks for slots. A mistyped one would only stay empty, in silence."""

import re
from pathlib import Path
from typing import Any

from django.core.checks import CheckMessage, Error
from django.template import Engine, TemplateDoesNotExist

from sheets.web.slots import FILLINGS

_SLOT = re.compile(r"""{% *slot +["']([^"']*)""")


def check_slots(**_options: Any) -> list[CheckMessage]:
    engine = Engine.get_default()
    files = (file for folder in engine.dirs for file in Path(folder).rglob("*.html"))
    marked = {name for file in files for name in _SLOT.findall(file.read_text(encoding="utf-8"))}
    errors: list[CheckMessage] = [
        *(
            Error(f"No template has the slot {name!r}.", id="sheets.E001")
            for name in sorted(FILLINGS.keys() - marked)
        ),
        *(
            Error(f"No feature fills the slot {name!r}.", id="sheets.E002")
            for name in sorted(marked - FILLINGS.keys())
        ),
    ]
    for filling in (filling for fillings in FILLINGS.values() for filling in fillings):
        try:
            engine.get_template(filling.template)
        except TemplateDoesNotExist:
            errors.append(Error(f"There is no template {filling.template!r}.", id="sheets.E003"))
    return errors
