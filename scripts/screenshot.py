"""Take the README's picture from the demo: `uv run python -m scripts.screenshot`."""

import asyncio
from pathlib import Path

from bot.demo import demo
from tests.support.browser import browse

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "screenshot.png"


async def main() -> None:
    async with demo("mixed") as preview, browse(preview.url, 440, 1400, scale=2) as browser:
        await browser.type("search", item="Spell Scroll")
        await browser.type("grouppurchase", item="Pistol")
        await browser.sit("Bo")
        await browser.press("Join")
        await browser.page.click("#channel-name")  # so that no message shows its hover menu
        messages = await browser.page.locator("#channel-message-list > *").all()
        first, last = [await message.bounding_box() for message in messages[-2:]]
        clip = {**first, "height": last["y"] + last["height"] - first["y"] + 8}
        await browser.page.screenshot(path=PICTURE, clip=clip)


if __name__ == "__main__":
    asyncio.run(main())
