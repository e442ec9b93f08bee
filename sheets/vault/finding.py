"""Which file of a vault a link means."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable

from campaigns.names import name_key

_MOST_FOLDERS = 8


class Finder:
    """By the path from the linking note, then from the vault, then by the shortest that ends so."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_path: dict[str, int] = {}
        self._by_ending: dict[str, int] = {}
        by_depth = defaultdict(list)
        for number, path in enumerate(paths):
            self._by_path.setdefault(key := name_key(path), number)
            by_depth[key.count("/")].append((number, key))
        for depth in sorted(by_depth):
            for number, key in by_depth[depth]:
                parts = key.split("/")[-_MOST_FOLDERS:]
                for start in range(len(parts)):
                    self._by_ending.setdefault("/".join(parts[start:]), number)

    def find(self, target: str, folder: str) -> int | None:
        """`folder` is the key of the linking note's."""
        key = name_key(target)
        beside = posixpath.normpath(posixpath.join(folder, key))
        from_top = key.lstrip("/")
        # Obsidian writes a full path for a namesake, so a bare name is the one at the top.
        paths = (beside,) if key.startswith(".") else (from_top, beside)
        found = next((self._by_path[path] for path in paths if path in self._by_path), None)
        return self._by_ending.get(from_top.lstrip("./")) if found is None else found

    def find_from_above(self, path: str) -> int | None:
        """A canvas names a file by its whole path, of which a ZIP may hold only the end."""
        parts = name_key(path).split("/")[-_MOST_FOLDERS:]
        shorter = ("/".join(parts[start:]) for start in range(len(parts)))
        found = [self.find(path, ""), *map(self._by_path.get, shorter)]
        return next((number for number in found if number is not None), None)
