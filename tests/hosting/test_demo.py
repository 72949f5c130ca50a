import pytest

from bot.demo import demo
from tests.support.browser import CHROMIUM, browse


@pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")
async def test_the_headline_commands_in_a_browser_and_again_after_a_restart(tmp_path):
    database = tmp_path / "kept.db"
    async with demo("mixed", database) as preview, browse(preview.url) as browser:
        assert "Found: Crowbar" in await browser.type("search", item="Crowbar")
        assert "1 Grey for 1 Obscure" in await browser.type("barter", give="grey", get="obscure")
        assert "Mira sells Crowbar" in await browser.type("sell", item="Crowbar")
        assert "Granted" in await browser.type("licence", kind="regulated", take=10)
        assert "Pool 2, needs 3" in await browser.type("grouppurchase", item="Pistol")
        await browser.sit("Bo")
        assert "Pool 3, needs 3" in await browser.press("Join")
        await browser.sit("GM")
        assert "The group buys Pistol" in await browser.press("Confirm")
        assert "Fine skill" in await browser.type("gm fine", character="Mira", action="grant")

    async with demo("mixed", database) as preview, browse(preview.url) as browser:
        assert "#12" in await browser.type("wealthroll", event="gain")
        sheet = await browser.type("sheet")
        assert "3 Obscure" in sheet
        assert "Regulated licence" in sheet
