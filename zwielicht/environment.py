"""What the host sets in the environment, read and checked."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

KEY_FILE = "secret-key"
_DEFAULT_PORTS = {"http": 80, "https": 443}
_ENGINES = ("django.db.backends.postgresql", "django.db.backends.sqlite3")


def _given(name: str) -> str:
    return os.environ.get(name, "").strip()


def is_set(name: str) -> bool:
    return bool(_given(name))


def data_dir() -> Path:
    named = _given("ZWIELICHT_DATA_DIR")
    folder = Path(named).expanduser() if named else platformdirs.user_data_path("zwielicht")
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (os.access(folder, os.W_OK) and folder.is_dir()):
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder}. ZWIELICHT_DATA_DIR chooses another."
        )
    return folder.resolve()


def backup_dir(folder: Path) -> Path:
    """It need not be there: a disk that is unplugged must not keep the server from starting."""
    named = _given("ZWIELICHT_BACKUP_DIR")
    return Path(named).expanduser().absolute() if named else folder / "backups"


def secret_key(folder: Path) -> str:
    if given := os.environ.get("ZWIELICHT_SECRET_KEY"):
        return given
    file = folder / KEY_FILE
    with FileLock(folder / f"{KEY_FILE}.lock"):
        if not file.exists() or not file.read_text().strip():
            write_key(file, secrets.token_urlsafe(50))
    return file.read_text().strip()


def write_key(file: Path, key: str) -> None:
    """Written aside and moved, so that a crash never leaves half a key."""
    with tempfile.NamedTemporaryFile("w", dir=file.parent, delete=False) as draft:
        draft.write(key)
    Path(draft.name).replace(file)


def origin(name: str) -> str:
    """An address as a browser writes it in its Origin header, or an empty string."""
    given = _given(name)
    if not given:
        return ""
    if found := as_origin(given):
        return found
    raise ImproperlyConfigured(
        f"{name} must look like https://play.example.org, with no path: {given}"
    )


def as_origin(given: str) -> str | None:
    with suppress(ValueError):
        url = urlsplit(given)
        host = (url.hostname or "").encode("idna").decode()
        is_bare = not (url.path.strip("/") or url.query or url.fragment or url.username)
        if url.scheme in _DEFAULT_PORTS and re.fullmatch(r"[a-z0-9.:-]+", host) and is_bare:
            port = "" if url.port in (None, _DEFAULT_PORTS[url.scheme]) else f":{url.port}"
            return f"{url.scheme}://{f'[{host}]' if ':' in host else host}{port}"
    return None


def host_of(address: str) -> str:
    """As ALLOWED_HOSTS names it."""
    host = urlsplit(address).hostname or ""
    return f"[{host}]" if ":" in host else host


def megabytes(name: str, default: int) -> int:
    value = _given(name) or str(default)
    if not re.fullmatch(r"[1-9][0-9]{0,8}", value):
        raise ImproperlyConfigured(f"{name} must be a whole number of megabytes, not {value!r}.")
    return int(value)


def choice(name: str, default: str, allowed: tuple[str, ...]) -> str:
    value = _given(name).lower() or default
    if value not in allowed:
        raise ImproperlyConfigured(f"{name} must be {' or '.join(allowed)}, not {value!r}.")
    return value


def trusted_proxies() -> list[str]:
    name = "ZWIELICHT_TRUSTED_PROXIES"
    proxies = _given(name).replace(",", " ").split() or ["127.0.0.1", "::1"]
    if proxies == ["*"]:
        return proxies
    try:
        return [str(ip_network(proxy, strict=False)) for proxy in proxies]
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} must list addresses or networks, such as 10.0.0.5,172.16.0.0/12, "
            f"not {_given(name)!r}."
        ) from None


def database(folder: Path) -> dict[str, Any]:
    given = _given("DATABASE_URL")
    if not given:
        return {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "zwielicht.sqlite3"}
    with suppress(ValueError):
        parsed = dj_database_url.parse(given)
        if parsed["ENGINE"] in _ENGINES and parsed["NAME"] not in ("", ":memory:"):
            return dict(parsed)
    # The value is not repeated, because it holds a password.
    raise ImproperlyConfigured(
        "DATABASE_URL must look like postgres://user:password@host:5432/name, with special "
        "characters in the password percent-encoded. Leave it out to use SQLite."
    )


def redis_url() -> str:
    given = _given("REDIS_URL")
    if given and not given.startswith(("redis://", "rediss://", "unix://")):
        raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0.")
    return given


def discord_api() -> str:
    given = _given("ZWIELICHT_DISCORD_API").rstrip("/") or "https://discord.com/api/v10"
    if not re.fullmatch(r"https?://[^\s/?#]+(/[^\s?#]*)?", given):
        raise ImproperlyConfigured(
            "ZWIELICHT_DISCORD_API must look like https://discord.com/api/v10."
        )
    return given
