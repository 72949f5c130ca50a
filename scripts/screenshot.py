"""Take the README's picture from the demo: `uv run python -m scripts.screenshot`."""

import asyncio
from pathlib import Path

from bot.demo import demo
from tests.support.browser import browse

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "screenshot.png"


async def main() -> None:
    async with demo("mixed") as preview, browse(preview.url, 560, 1400, scale=2) as browser:
        await browser.pick("Claim one", "Longsword")
        await browser.press("Play")
        await browser.press("Search")
        await browser.pick("Crossbow to", "Crowbar")
        await browser.press("Search")
        await browser.page.click("#channel-name")  # so that no message shows its hover menu
        messages = await browser.page.locator("#channel-message-list > *").all()
        first, last = [await message.bounding_box() for message in messages[-2:]]
        clip = {**first, "height": last["y"] + last["height"] - first["y"]}
        await browser.page.screenshot(path=PICTURE, clip=clip)


if __name__ == "__main__":
    asyncio.run(main())
