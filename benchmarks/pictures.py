"""The server's memory for the largest picture that it takes, in each format.

Pillow holds a WebP's pixels four times and an AVIF's three times, hence their lower limit. Each
figure includes what the C library has kept from the pictures before it.
"""

import io
from math import isqrt
from typing import Any

from PIL import Image

from benchmarks import servers
from benchmarks.figures import Figure, under
from benchmarks.table import Table, sign_up
from campaigns import limits

MOST_MEGABYTES = 350
KINDS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "JPEG": ("JPEG", "RGB", {}),
    "progressive JPEG": ("JPEG", "RGB", {"progressive": True}),
    "PNG": ("PNG", "RGBA", {"compress_level": 1}),
    "GIF": ("GIF", "L", {}),
    "WebP": ("WEBP", "RGB", {"method": 0}),
    "lossless WebP": ("WEBP", "RGBA", {"lossless": True, "method": 0, "quality": 0}),
    "AVIF": ("AVIF", "RGB", {"speed": 10}),
}


def pixels_of(kind: str) -> int:
    is_capped = KINDS[kind][0] in ("WEBP", "AVIF")
    return limits.WEBP_AND_AVIF_PIXELS if is_capped else limits.PORTRAIT_PIXELS


def picture(kind: str) -> bytes:
    name, mode, options = KINDS[kind]
    file, side = io.BytesIO(), isqrt(pixels_of(kind))
    small = Image.radial_gradient("L").convert(mode)
    small.resize((side, side), Image.Resampling.NEAREST).save(file, name, **options)
    return file.getvalue()


async def measure() -> list[Figure]:
    figures = []
    with servers.on_a_small_host() as server:
        table = await Table.found(await sign_up(server.port))
        page = await table.gm.act(f"campaigns/{table.id}/pages/", title="Map")
        routes = (
            f"characters/{table.players[0].character}/portrait/",
            f"pages/{page['id']}/picture/",
        )
        for kind in KINDS:
            file = picture(kind)
            servers.forget_peak(server)
            for route in routes:
                (await table.gm.upload(f"/api/v1/{route}", file)).expect()
            peak = servers.peak_megabytes(server)
            measure = f"Memory for {pixels_of(kind) // 10**6} megapixels, {kind}"
            figures.append(under(measure, peak, MOST_MEGABYTES, "MB"))
        kept = servers.megabytes(server.process.pid)
        figures.append(Figure("Memory after them all", f"{kept:.0f} MB"))
        await table.close()
    return figures
