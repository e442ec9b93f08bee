"""What the host sets in the environment, read and checked."""

import os
import secrets
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
from django.core.exceptions import ImproperlyConfigured


def data_dir() -> Path:
    named = os.environ.get("ZWIELICHT_DATA_DIR")
    folder = Path(named).expanduser() if named else platformdirs.user_data_path("zwielicht")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def secret_key(folder: Path) -> str:
    if given := os.environ.get("ZWIELICHT_SECRET_KEY"):
        return given
    file = folder / "secret-key"
    if not file.exists():
        # Written aside and moved, so that a crash never leaves an empty key.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(file)
    return file.read_text().strip()


def public_url() -> str:
    """The origin under which users reach the site, or an empty string."""
    given = os.environ.get("ZWIELICHT_PUBLIC_URL", "").strip()
    if not given:
        return ""
    url = urlsplit(given)
    if url.scheme not in ("http", "https") or not url.hostname or url.path.strip("/"):
        raise ImproperlyConfigured(
            f"ZWIELICHT_PUBLIC_URL must look like https://play.example.org, with no path: {given}"
        )
    default_port = ":443" if url.scheme == "https" else ":80"
    return f"{url.scheme}://{url.netloc.lower().removesuffix(default_port)}"


def choice(name: str, default: str, allowed: tuple[str, ...]) -> str:
    value = os.environ.get(name, "").strip().lower() or default
    if value not in allowed:
        raise ImproperlyConfigured(f"{name} must be {' or '.join(allowed)}, not {value!r}.")
    return value
