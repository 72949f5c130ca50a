import asyncio
import queue
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from subprocess import DEVNULL, PIPE
from types import SimpleNamespace
from urllib.parse import urlsplit

import aiohttp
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
        assert "Press Play" in await browser.on_screen()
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
        assert "3 Obscure" in await browser.press("Play")
        await browser.sit("GM")
        assert "The Demo Campaign" in await browser.press("Play")
        assert "How much time passes?" in await browser.press("Time")  # redrawn in place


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


async def test_the_command_serves_the_page_with_its_options_and_refuses_a_taken_port(tmp_path):
    def start(*options):
        program = "from bot.cli import main; main()"
        return asyncio.create_subprocess_exec(
            *(sys.executable, "-c", program, "demo", *options),
            cwd=Path(__file__).parents[2],
            stdin=DEVNULL,
            stdout=PIPE,
            stderr=PIPE,
        )

    first = await start("--preset", "coins", "--database", str(tmp_path / "kept.db"))
    try:
        announced = (await first.stdout.readline()).decode()
        assert announced.startswith("The demo is at"), await first.stderr.read()
        address = urlsplit(announced.split()[-1])
        async with aiohttp.request("GET", f"http://{address.netloc}/app.js") as response:
            assert "findAnswer" in await response.text()
        _, complaint = await (await start("--port", str(address.port))).communicate()
        assert complaint.decode().endswith("Choose another --port, or none.\n")
        assert b"Traceback" not in complaint
    finally:
        first.terminate()
    assert await first.wait() == 0
    assert (tmp_path / "kept.db").exists()
