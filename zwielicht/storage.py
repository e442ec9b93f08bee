import posixpath
import re
from typing import Any

from django.core.files.base import ContentFile
from servestatic.storage import CompressedManifestStaticFilesStorage

# Only from the same folder, so that the addresses inside an imported sheet stay right.
_IMPORT = re.compile(r'^@import url\("([\w.-]+\.css)"\);$', re.MULTILINE)


class StaticStorage(CompressedManifestStaticFilesStorage):
    """Joins a stylesheet with those that it imports, because they hold up the first paint.

    Also hashes the names in the imports of ES modules, so that they can be cached for good.
    """

    support_js_module_import_aggregation = True

    def post_process(self, paths: dict[str, Any], dry_run: bool = False, **options: Any) -> Any:
        joined = {} if dry_run else _joined_files(paths)
        for name, text in joined.items():
            self.delete(name)
            self.save(name, ContentFile(text.encode()))
        copies = {name: (self, name) for name in joined}
        return super().post_process(paths | copies, dry_run=dry_run, **options)


def _joined_files(paths: dict[str, Any]) -> dict[str, str]:
    sources = {name: _text(*paths[name]) for name in paths if name.endswith(".css")}
    return {name: _joined_styles(name, sources) for name in sources}


def _text(storage: Any, path: str) -> str:
    with storage.open(path) as file:
        return str(file.read().decode()).replace("\r\n", "\n")


def _joined_styles(name: str, sources: dict[str, str]) -> str:
    folder = posixpath.dirname(name)
    return _IMPORT.sub(
        lambda found: _joined_styles(posixpath.join(folder, found[1]), sources), sources[name]
    )
