import asyncio
import queue
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from bot.demo import demo, serve
from bot.model.state import PRESETS
from tests.support.browser import CHROMIUM, browse

PHONE, DESKTOP = (390, 664), (1280, 720)
needs_chromium = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")


@needs_chromium
@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
async def test_each_headline_commands_answer_is_on_screen_even_after_a_restart(tmp_path, screen):
    database = tmp_path / "kept.db"
    async with demo("mixed", database) as preview, browse(preview.url, *screen) as browser:
        assert "Press Claim one" in await browser.on_screen()
        assert "Mira claims Torch" in await browser.pick("Claim one", "Torch")
        assert "#9" in await browser.pick("Claim one", "Torch")
        assert "Found: Crowbar" in await browser.type("search", item="Crowbar")
        assert "1 Grey for 1 Obscure" in await browser.type("barter", give="grey", get="obscure")
        assert "Mira sells Crowbar" in await browser.type("sell", item="Crowbar")
        assert "Granted" in await browser.type("licence", kind="regulated", take=10)
        assert "Pool 2, needs 3" in await browser.type("grouppurchase", item="Pistol")
        assert "Pool 2, needs 3" in await browser.sit("Bo")
        assert "Pool 3, needs 3" in await browser.press("Join")
        await browser.sit("GM")
        assert "The group buys Pistol" in await browser.press("Confirm")
        shown = await browser.type("gm fine", character="Mira", action="grant")
        assert "Fine skill" in shown
        assert "Found: Crowbar" not in shown  # it is still in the page, but scrolled away

    async with demo("mixed", database) as preview, browse(preview.url, *screen) as browser:
        assert "Welcome back" in await browser.on_screen()
        assert "#16" in await browser.type("wealthroll", event="gain")
        assert "3 Obscure" in await browser.type("sheet")


@pytest.mark.parametrize("preset", PRESETS)
async def test_it_opens_on_a_shop_and_an_unclaimed_haul(preset):
    async with demo(preset) as preview:
        *_, shop, _, haul, _ = preview.channel.history()
        assert "The Rusty Nail opens" in shop.embeds[0].title
        assert "Longsword" in haul.embeds[0].description
        assert "Claim one" in str(haul.components)


@pytest.mark.parametrize("is_terminal", [True, False])
async def test_it_opens_the_browser_only_from_a_terminal(monkeypatch, is_terminal):
    @asynccontextmanager
    async def brief_demo(*_):
        yield SimpleNamespace(url="the address", wait_closed=lambda: asyncio.sleep(0.1))

    opened = queue.SimpleQueue()
    monkeypatch.setattr("bot.demo.demo", brief_demo)
    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr("sys.stdin.isatty", lambda: is_terminal)
    monkeypatch.setattr("sys.stdout.isatty", lambda: is_terminal)
    await serve("mixed", None, None)
    if is_terminal:
        assert opened.get(timeout=5) == "the address"
    assert opened.empty()
