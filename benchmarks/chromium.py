"""A real browser, logged in as one of the bare ones."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from shutil import which
from typing import Any

from playwright import async_api

from benchmarks.browser import Browser
from tests.servers import program

DEVICES: dict[str, dict[str, Any]] = {
    "phone": {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True},
    "laptop": {"viewport": {"width": 1366, "height": 768}},
}
PATIENCE_MS = 120_000


@asynccontextmanager
async def started_chromium() -> AsyncIterator[async_api.Browser]:
    path = program(os.environ.get("CHROMIUM") or which("chromium-headless-shell") or "chromium")
    async with async_api.async_playwright() as playwright:
        yield await playwright.chromium.launch(
            executable_path=path, args=["--disable-gpu", "--no-proxy-server"]
        )


async def page_for(chromium: async_api.Browser, bare: Browser, device: str) -> async_api.Page:
    url = f"http://127.0.0.1:{bare.port}"
    context = await chromium.new_context(base_url=url, locale="de-DE", **DEVICES[device])
    context.set_default_timeout(PATIENCE_MS)
    cookies = bare.cookies.items()
    await context.add_cookies([{"name": n, "value": v, "url": url} for n, v in cookies])
    return await context.new_page()
