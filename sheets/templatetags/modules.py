"""Names all the modules of a script at once. A browser would find them level by level."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

register = template.Library()

_IMPORT = re.compile(r'^(?:import\s*|(?:import|export)\b[^;"]*\bfrom\s*)"(\.[^"]+)"', re.MULTILINE)


def imported_by(script: str) -> list[str]:
    """At any depth. What `import()` loads on demand is left out."""
    found = [script]
    for module in found:  # It grows meanwhile.
        source = Path(str(finders.find(module))).read_text(encoding="utf-8")
        for address in _IMPORT.findall(source):
            name = posixpath.normpath(posixpath.join(posixpath.dirname(module), address))
            if name not in found:
                found.append(name)
    return found[1:]


@register.simple_tag
@cache
def preload_imports(script: str) -> SafeString:
    addresses = ([static(module)] for module in imported_by(script))
    return format_html_join("", '<link rel="modulepreload" href="{}">', addresses)
