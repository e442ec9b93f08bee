"""How the time of our own parsers grows with the size of a text that is made to be hard.

Each text repeats one sign. The slowest is compared with the same sign at a quarter of the size.
"""

import io
import json
import time
import zipfile
from collections.abc import Awaitable, Callable

from benchmarks import servers
from benchmarks.browser import Answer
from benchmarks.figures import Figure, duration
from benchmarks.table import Table, sign_up

Send = Callable[[str], Awaitable[Answer]]

# Each is repeated up to the size. They are the slowest that a random search has found.
SIGNS = ("[[", "[", "-", "*d6", "<!--", "%%", "`", "| a ", "a: b\n", "\n\n", "> ", " (", "1d6+")
GROWTH, MOST_GROWTH = 4, 8


def _zipped(text: str) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("Note.md", text)
    return file.getvalue()


def _parsers(table: Table) -> dict[str, tuple[Send, int]]:
    """Each with the larger of its two sizes."""
    gm, campaign = table.gm, f"/api/v1/campaigns/{table.id}/"

    def post(route: str, **body: str) -> Awaitable[Answer]:
        return gm.send_json(campaign + route, json.dumps(body).encode())

    return {
        "Dice": (lambda text: post("chat/", text=f"/r {text}"), 1_900),
        "Text sheets": (lambda text: post("characters/import/preview/", text=text), 16_000),
        "Pasted lists": (
            lambda text: post("library/paste/preview/", kind="class", text=text),
            16_000,
        ),
        "Packs": (lambda text: gm.upload(f"{campaign}library/import/", text.encode()), 400_000),
        "ZIPs": (lambda text: gm.upload(f"{campaign}pages/import/", _zipped(text)), 16_000),
    }


async def _seconds(send: Send, sign: str, size: int) -> float:
    started = time.perf_counter()
    answer = await send(f"{sign * (size // len(sign))}d")
    if answer.status >= 500:
        answer.expect()
    return time.perf_counter() - started


async def measure() -> list[Figure]:
    figures = []
    with servers.on_a_small_host() as server:
        table = await Table.found(await sign_up(server.port))
        for name, (send, size) in _parsers(table).items():
            await _seconds(send, "a ", size)
            times = [
                (await _seconds(send, sign, size), await _seconds(send, sign, size // GROWTH))
                for sign in SIGNS
            ]
            slowest, small = max(times)
            result = f"{duration(slowest)} / {duration(small)} = {slowest / small:.1f}×"
            measure = f"{name}: {size:,} characters / a quarter of that"
            is_met = slowest / small <= MOST_GROWTH
            figures.append(Figure(measure, result, f"at most {MOST_GROWTH}×", is_met))
        await table.close()
    return figures
