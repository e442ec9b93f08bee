"""The `zwielicht` command."""

import argparse
import io
import os
import signal
import sys
from importlib.metadata import version
from pathlib import Path

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import Error as DatabaseError

from zwielicht.environment import as_origin
from zwielicht.hosting import HostingError


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return int(text)


def _workers(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("give a number, 1 or more")
    return int(text)


def _file(text: str) -> Path:
    return Path(text).expanduser().resolve()


def _public_url(text: str) -> str:
    typed = text.strip()
    if address := as_origin(typed if "://" in typed else f"https://{typed}"):
        return address
    raise argparse.ArgumentTypeError("give an address such as https://laptop.example.ts.net")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="zwielicht", description="Live character sheets and a GM dashboard."
    )
    parser.add_argument("--version", action="version", version=version("zwielicht"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="start the server")
    serve.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
    serve.add_argument("--port", type=_port, default=8000, help="default: 8000")
    serve.add_argument("--lan", action="store_true", help="let in phones on the same network")
    serve.add_argument("--workers", type=_workers, default=1, help="more than 1 needs REDIS_URL")
    serve.add_argument("--log-requests", action="store_true", help="log a line for each request")
    serve.add_argument(
        "--despite-damage", action="store_true", help="start on a damaged database all the same"
    )
    serve.add_argument(
        "--start-empty", action="store_true", help="make a new database although there are backups"
    )

    backup = commands.add_parser("backup", help="copy the database to FILE, also during play")
    backup.add_argument("file", type=_file, metavar="FILE")
    restore = commands.add_parser("restore", help="replace the database with the backup in FILE")
    restore.add_argument("file", type=_file, metavar="FILE")

    signup = commands.add_parser("signup-link", help="print a link with which one GM can sign up")
    for command in (serve, signup):
        command.add_argument(
            "--public-url",
            type=_public_url,
            metavar="URL",
            help="the address of a tunnel or proxy, for friends outside the house",
        )
    commands.add_parser("manage", help="run a Django command, such as: changepassword NAME")
    return parser


def _escape_unprintable_output() -> None:
    """Redirected output on Windows has a code page that lacks most letters."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _run(arguments: list[str]) -> None:
    if arguments[:2] != ["manage", "dumpdata"]:  # Its output is data, which escapes would spoil.
        _escape_unprintable_output()
    if arguments[:1] == ["manage"]:
        django.setup()
        execute_from_command_line(["zwielicht manage", *arguments[1:]])
        return
    options = _parser().parse_args(arguments)
    if public_url := getattr(options, "public_url", None):
        # The settings are read from the environment, here and in each worker.
        os.environ["ZWIELICHT_PUBLIC_URL"] = public_url
        os.environ.setdefault("ZWIELICHT_HTTP_AT_HOME", "on")
    django.setup()
    # These import models, which need Django set up.
    from zwielicht.hosting import backups, serving, signup

    if options.command in ("backup", "restore"):
        # So that they remove their drafts, as they do on Ctrl+C.
        signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    match options.command:
        case "serve":
            serving.serve(
                host=options.host or ("0.0.0.0" if options.lan else "127.0.0.1"),
                port=options.port,
                workers=options.workers,
                log_requests=options.log_requests,
                despite_damage=options.despite_damage,
                start_empty=options.start_empty,
            )
        case "backup":
            backups.back_up(options.file)
            print(f"Backed up to {options.file}")
        case "restore":
            kept = backups.restore(options.file)
            print(f"Restored {options.file}")
            if kept:
                print(f"What it replaced is kept in {kept}")
        case "signup-link":
            signup.print_link()


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "zwielicht.settings"
    try:
        _run(sys.argv[1:])
    except (HostingError, ImproperlyConfigured, OSError) as error:
        sys.exit(f"zwielicht: {error}")
    except DatabaseError as error:
        sys.exit(f"zwielicht: The database cannot be used: {str(error).strip()}")
    except KeyboardInterrupt:
        sys.exit(130)
