"""Hashed and compressed copies of the static files, in the data folder."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.core.management import call_command


def _fingerprint(folder: Path) -> str:
    digest = hashlib.sha256()
    for file in sorted(path for path in folder.rglob("*") if path.is_file()):
        digest.update(file.relative_to(folder).as_posix().encode() + b"\0" + file.read_bytes())
    return digest.hexdigest()


def collect_if_changed() -> None:
    stamp = settings.STATIC_ROOT / ".fingerprint"
    fingerprint = _fingerprint(settings.ASSETS / "static")
    if stamp.exists() and stamp.read_text() == fingerprint:
        return
    stamp.unlink(missing_ok=True)
    # Cleared first: collectstatic compares dates, and would keep a newer file after a downgrade.
    call_command("collectstatic", interactive=False, clear=True, verbosity=0)
    stamp.write_text(fingerprint)
