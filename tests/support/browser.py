"""Playing the demo in Chromium, as a person would. Each step returns what is then on screen."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
_IDLE = "window.simcordPreview?.ready && !window.simcordPreview.pendingAction"

_TWO_FRAMES = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
# SimCord asks for suggestions 250 ms after typing, and ignores Send until it has them.
_SUGGESTIONS_ASKED = "() => new Promise(done => setTimeout(done, 300))"
# The messages' text, less any that is scrolled away or covered.
_ON_SCREEN = """() => {
  const list = document.getElementById("channel-message-list");
  const walker = document.createTreeWalker(list, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  const parts = [];
  while (walker.nextNode()) {
    range.selectNode(walker.currentNode);
    const box = range.getClientRects()[0];
    const found = box && document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (found && walker.currentNode.parentElement.contains(found)) parts.push(range.toString());
  }
  return parts.join(" ").replace(/\\s+/g, " ");
}"""


class Browser:
    def __init__(self, page):
        self.page = page

    async def sit(self, name):
        await self.page.select_option("#viewer-picker", label=name)
        return await self.on_screen()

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
        await page.evaluate(_SUGGESTIONS_ASKED)
        await self._idle()
        await page.click("#send-message")
        await page.wait_for_selector("#channel-composer-input")
        return await self.on_screen()

    async def press(self, label):
        await self._messages.get_by_role("button", name=label, exact=True).last.click()
        return await self.on_screen()

    async def pick(self, menu, option):
        await self._choose(self._messages.locator(".select-trigger", has_text=menu).last, option)
        return await self.on_screen()

    async def submit(self, fields=None):
        """Fill in the open form, by the labels of its fields."""
        form = self.page.locator("#modal-root")
        for label, value in (fields or {}).items():
            field = form.locator(".modal-fields > *", has_text=label).first
            if await field.locator(".select-trigger").count():
                await self._choose(field.locator(".select-trigger"), value)
            else:
                await field.locator("input, textarea").fill(value)
        await form.get_by_role("button", name="Submit").click()
        return await self.on_screen()

    async def on_screen(self):
        await self._idle()
        return await self.page.evaluate(_ON_SCREEN)

    @property
    def _messages(self):
        return self.page.locator("#channel-message-list")

    async def _choose(self, menu, option):
        await menu.click()
        await self.page.locator(".select-option:visible", has_text=option).first.click()

    async def _idle(self):
        await self.page.wait_for_function(f"() => {_IDLE}")
        await self.page.evaluate(_TWO_FRAMES)


@asynccontextmanager
async def browse(url, width=1100, height=900, scale=1):
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await chromium.new_page(
            viewport={"width": width, "height": height}, device_scale_factor=scale
        )
        await page.goto(url)
        browser = Browser(page)
        await browser.on_screen()
        yield browser
        await chromium.close()
