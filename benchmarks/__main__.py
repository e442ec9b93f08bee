import argparse
import asyncio
import gc
import os
import platform
import resource
import signal
import sqlite3
import sys
import time
from collections.abc import Awaitable, Callable

import uvloop

from benchmarks import (
    boards,
    crowd,
    edits,
    history,
    home,
    large_campaign,
    latency,
    main_thread,
    parsers,
    pictures,
    search,
    texts,
    throughput,
    transfer,
    weight,
)
from benchmarks.figures import Figure, as_markdown

Part = Callable[[], Awaitable[list[Figure]]]

PARTS: dict[str, Part] = {
    "latency": latency.measure,
    "edits": edits.measure,
    "crowd": crowd.measure,
    "history": history.measure,
    "search": search.measure,
    "boards": boards.measure,
    "home": home.measure,
    "weight": weight.measure,
    "browser": main_thread.measure,
    "transfer": transfer.measure,
    "upload": large_campaign.measure_upload,
    "body": large_campaign.measure_body,
    "command": large_campaign.measure_command,
    "refusal": large_campaign.measure_refusal,
    "parsers": parsers.measure,
    "texts": texts.measure,
    "pictures": pictures.measure,
    "throughput": throughput.measure,
}
MOST_SECONDS_FOR_A_PART = 600
OPEN_FILES = 8192


def _chosen_parts() -> dict[str, Part]:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Measure Zwielicht.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - PARTS.keys():
        parser.error(f"there is no part {min(unknown)}. Choose from: {', '.join(PARTS)}")
    if sys.platform != "linux":
        parser.error("the benchmark needs Linux")
    return {name: PARTS[name] for name in arguments.parts or PARTS}


def _run(part: str, measure: Part) -> list[Figure]:
    started = time.monotonic()
    figures = uvloop.run(asyncio.wait_for(measure(), MOST_SECONDS_FOR_A_PART))
    gc.collect()
    took = time.monotonic() - started
    print(f"{part}: {took:.0f} s, load average {os.getloadavg()[0]:.2f}", file=sys.stderr)
    return figures


def main() -> None:
    parts = _chosen_parts()
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, min(OPEN_FILES, most)), most))
    # Servers run in sessions of their own, and end only if this process unwinds.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # The client's own pauses would be counted against the server.
    gc.disable()
    print(
        f"{os.cpu_count()} cores ({platform.machine()}), Python {platform.python_version()}, "
        f"SQLite {sqlite3.sqlite_version}, load average {os.getloadavg()[0]:.2f}",
        file=sys.stderr,
    )
    for part, measure in parts.items():
        print(f"`{part}`\n\n{as_markdown(_run(part, measure))}\n", flush=True)


main()
