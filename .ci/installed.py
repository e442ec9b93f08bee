"""Installs the last commit as users do, and uses it away from the checkout."""

import re
import shlex
import subprocess
import sys
import tomllib
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import polib
from packaging.requirements import Requirement
from PIL import Image

from tests.servers import Postgres, Redis, Server
from tests.zwielicht import manual
from tests.zwielicht.table import Table, next_event

CHECKOUT = Path(__file__).resolve().parent.parent
TOOLS = Path(sys.executable).parent


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def build_wheel(clone: Path, folder: Path) -> Path:
    run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, clone)
    return next(folder.glob("zwielicht-*.whl"))


def write_lowest_versions(file: Path) -> Path:
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    with file.open("w") as pins:
        for requirement in map(Requirement, project["dependencies"]):
            (floor,) = (each.version for each in requirement.specifier if each.operator == ">=")
            print(f"{requirement.name}=={floor}", file=pins)
    return file


def install(source: str | Path, folder: Path, *, versions: Path) -> list[str | Path]:
    run(sys.executable, "-m", "venv", folder)
    run(folder / "bin/pip", "install", "-q", "--no-compile", "-c", versions, source)
    return [folder / "bin/zwielicht"]


def install_as_the_manual_says(clone: Path) -> list[str | Path]:
    program, *words, _serve, _lan = shlex.split(manual.block("sh", "uvx"))
    command: list[str | Path] = [TOOLS / program, "--directory", clone, *words]
    run(*command, "--version")
    return command


def check_pages(browser: httpx.Client) -> None:
    english = browser.get("/").raise_for_status().text
    german = browser.get("/", headers={"Accept-Language": "de"}).raise_for_status().text
    texts = polib.pofile(str(CHECKOUT / "locale/de/LC_MESSAGES/django.po")).translated_entries()
    shown = [text for text in texts if text.msgid in english and text.msgstr not in english]
    assert sum(bool(text.msgstr) and text.msgstr in german for text in shown) >= 3, german

    files = set(re.findall(r'"(/static/[^"#?]+)', english))
    assert {".css", ".js"} <= {Path(file).suffix for file in files}, files
    for file in files:
        assert "immutable" in browser.get(file).raise_for_status().headers["Cache-Control"], file


def check_play(url: str) -> None:
    """Puts the libraries to work that a start alone does not."""
    table = Table(url, sample=True)
    campaign = f"campaigns/{table.id}/"
    character = f"characters/{table.get(campaign + 'characters/')['results'][0]['id']}/"
    with table.socket() as listener:
        seq = table.post(character + "checks/", json={})["seq"]
        assert next_event(listener, "check")["seq"] == seq
    Image.new("RGB", (64, 64), "teal").save(portrait := BytesIO(), "AVIF")
    table.post(character + "portrait/", files={"file": portrait.getvalue()})
    sheet = table.call("GET", character + "export/").raise_for_status().text
    table.post(campaign + "characters/import/", files={"file": sheet.encode("utf-16")})
    exported = table.call("GET", campaign + "export/").raise_for_status().content
    table.post("campaigns/import/", files={"file": exported})
    table.call("GET", "schema/").raise_for_status()


def check(name: str, command: list[str | Path], **environment: str) -> None:
    with TemporaryDirectory() as folder:
        server = Server(folder, first_start=True, **environment)
        server.command = command
        server.environment.pop("PYTHONPATH", None)
        with server, httpx.Client(base_url=server.url, trust_env=False) as browser:
            check_pages(browser)
            check_play(server.url)
        assert "ERROR" not in server.log, server.log
    print(f"Works: {name}", flush=True)


def check_every_way(scratch: Path) -> None:
    # A clone has none of the checkout's compiled translations.
    run("git", "clone", "--quiet", CHECKOUT, clone := scratch / "clone")
    floors = write_lowest_versions(scratch / "lowest.txt")
    lowest = install(build_wheel(clone, scratch), scratch / "lowest", versions=floors)
    check("a wheel with the lowest versions", lowest)
    with Postgres() as postgres, Redis(scratch / "redis") as redis:
        services = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        check("the same on PostgreSQL and Redis", lowest, **services)
    pinned = CHECKOUT / "constraints.txt"
    check("a git URL", install(f"git+{CHECKOUT.as_uri()}", scratch / "git", versions=pinned))
    check("the manual's uvx line", install_as_the_manual_says(clone))


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        check_every_way(Path(temporary))
