"""Typing commands into the demo in Chromium, as a person would."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
_IDLE = "window.simcordPreview?.ready && !window.simcordPreview.pendingAction"


class Browser:
    def __init__(self, page):
        self.page = page

    async def sit(self, name):
        await self.page.select_option("#viewer-picker", label=name)
        await self._idle()

    async def type(self, command, **options):
        page = self.page
        await page.fill("#channel-composer-input", f"/{command}")
        await page.locator(
            ".command-entry", has=page.get_by_text(f"/{command}", exact=True)
        ).click()
        for name, value in options.items():
            field = page.locator(f'.command-option-input[data-option="{name}"]')
            if not await field.count():
                await page.click(".command-ghost")
                await page.locator(".command-popup").get_by_text(name, exact=True).click()
            await field.fill(str(value))
            await page.keyboard.press("Escape")
        await self._idle()
        await page.click("#send-message")
        await page.wait_for_selector("#channel-composer-input")
        return await self.latest()

    async def press(self, label):
        await (
            self.page.locator("#channel-message-list")
            .get_by_role("button", name=label)
            .last.click()
        )
        return await self.latest()

    async def latest(self):
        await self._idle()
        if await self.page.is_visible("#new-messages"):
            await self.page.click("#new-messages")
            await self._idle()
        return await self.page.locator("#channel-message-list article").last.inner_text()

    async def _idle(self):
        await self.page.wait_for_function(f"() => {_IDLE}")


@asynccontextmanager
async def browse(url, width=1100, height=900, scale=1):
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await chromium.new_page(
            viewport={"width": width, "height": height}, device_scale_factor=scale
        )
        await page.goto(url)
        browser = Browser(page)
        await browser.latest()
        yield browser
        await chromium.close()
