"""Recaps, history, holdings and the staff audit, as people use them."""

import csv
import io

import pytest

from bot.queries import effects, history
from tests.support.game import text_of

HOUR = 3_600


@pytest.fixture
async def table(server):
    """Two evenings, a day apart. The second is entries 6 to 10, of which 9 is undone."""
    game = await server.begin("weight", carrying="none")
    await game.gm("gm loot", resource="coins", amount=100)
    await game.env.advance_time(24 * HOUR)
    await game.ana("spend", resource="coins", amount=30, reason="=Bribe @everyone")
    await game.env.advance_time(5 * HOUR)
    await game.give("Thorn", "Candle", quantity=3)
    await game.gm("gm loot", resource="coins", amount=7, character="Mira")
    await game.gm("gm loot", resource="coins", amount=99999, character="Mira")
    await game.gm("gm undo", entry="9")
    return game


@pytest.mark.both_engines
async def test_a_recap_covers_the_last_evening_and_leaves_out_what_was_undone(table):
    seen = (await table.cy("recap")).tells(
        "Mira\n▼ −23 ¤", "Thorn\n▲ +3 Candle", ":d> =Bribe @everyone: −30 ¤", "1 undone", "<t:"
    )
    assert "99,999" not in seen.text
    (await table.cy.press(seen, "Share")).shows("−23 ¤")
    (await table.cy.press(seen, "Earlier evening")).tells("Mira\n▲ +100 ¤")
    (await table.cy("recap", since="last week")).tells("Mira\n▲ +77 ¤")
    alone = (await table.cy("recap", since="1h", character="Mira")).tells("Recap of Mira", "+7 ¤")
    assert "Thorn" not in alone.text
    (await table.cy("recap", since="soon")).tells("not a date")


async def test_undoing_an_earlier_evening_shows_in_this_one(table):
    await table.env.advance_time(6 * HOUR)
    await table.gm("gm undo", entry="7")
    (await table.cy("recap")).tells("Thorn\n▼ −3 Candle", "Undone: #7")
    assert "Candle" not in (await table.cy("recap", since="all")).text


async def test_the_chart_and_the_csv_outlast_a_restart(table):
    seen = await table.cy("recap")
    await table.restart()
    chart = (await table.cy.press(seen, "Chart")).tells("Mira: Coins 100 ¤ → 77 ¤")
    assert (await chart.files())["wealth.png"].startswith(b"\x89PNG")
    shared = (await table.cy.press(chart, "Share")).result.followups[-1]
    assert (shared.ephemeral, "100 ¤ → 77 ¤" in shared.attachments[0].description) == (False, True)
    (data,) = (await (await table.cy.press(seen, "CSV")).files()).values()
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert [(row["entry"], row["what"], row["gained"], row["lost"]) for row in rows] == [
        ("6", "Coins", "", "30"),
        ("7", "Candle", "3", ""),
        ("8", "Coins", "7", ""),
    ]
    assert rows[0]["reason"] == "'=Bribe @everyone"


async def test_a_long_recap_waits_its_turn_and_stays_private(table, monkeypatch):
    monkeypatch.setattr(effects, "MAX_QUICK_ENTRIES", 1)
    seen = (await table.cy("recap")).tells("−23 ¤")
    (shared,) = (await table.cy.press(seen, "Share")).result.followups  # so it was deferred
    assert (shared.ephemeral, "−23 ¤" in text_of(shared)) == (False, True)
    monkeypatch.setattr(effects, "MAX_QUICK_ENTRIES", 0)
    (await table.cy.press(seen, "Earlier evening")).tells("+100 ¤")


@pytest.mark.both_engines
async def test_history_has_dates_and_amounts_and_filters_by_date(table):
    (await table.cy("history")).tells(
        "<t:", "↳ −30 ¤", "(=Bribe @everyone)", "↳ Mira and Thorn +100 ¤ each", "~~ undone"
    )
    for options, shown, hidden in (
        ({"since": "8 hours"}, "#6]", "#5]"),
        ({"until": "8 hours"}, "#5]", "#6]"),
        ({"since": "8 hours", "until": "1 hour"}, "#6]", "#7]"),
    ):
        assert hidden not in (await table.cy("history", **options)).tells(shown).text
    (await table.cy("history", since="1h", until="2 days")).tells("Swap")


async def test_a_search_of_a_long_history_goes_on_from_where_it_stopped(table, monkeypatch):
    monkeypatch.setattr(history, "MAX_SEARCHED", 4)
    seen = (await table.cy("history", kind="spend")).tells("No entry matches", "before #7")
    (await table.cy.press(seen, "Search older")).tells("Bribe")


async def test_the_party_page_has_every_holding_and_finds_an_item(table):
    await table.bo("stash put", item="Candle")
    await table.gm("gm npc", name="Odo")
    await table.give("Odo", "Candle")
    await table.gm("catalogue add", name="Moon Key", coins=5, hidden=True)
    (await table.cy("party")).tells("In all: 177 ¤", "🎒 Candle ×2", "Stash\n🎒 Candle")
    (await table.cy("party", item="cand")).tells(
        "4 in all", "Thorn · Candle ×2", "Stash · Candle", "Not in the party\nOdo"
    )
    (await table.cy.press(await table.cy("party", item="Candel"), "Candle")).tells("4 in all")
    assert not (await table.cy("party", item="Moon Ke")).tells("Nobody has that").labels[1:]
    assert list(await table.cy.suggestions("party", "item")) == ["Candle"]


async def test_a_gm_who_helps_their_own_character_is_marked_and_audited(table):
    await table.gm("character create", name="Pet")
    mark = "benefits GM Gwen's own character, Pet"
    (await table.gm("gm loot", resource="coins", amount=99999, character="Pet")).shows(mark)
    spent = await table.gm("spend", resource="coins", amount=9)
    taken = await table.gm("gm take", character="Pet", resource="coins", amount=99000)
    assert "benefits" not in spent.text + taken.text
    (await table.gm("gm undo", entry=str(await table.entries() - 1))).shows(mark)
    seen = (await table.cy("audit staff")).tells(
        "Handed out:__ +100,206 ¤, +3 items",
        "⚑ Pet: +99,999 ¤",
        "↳ Mira: +107 ¤",
        "↳ Thorn: +100 ¤, +3 Candle",
        "Took away:__ −99,000 ¤",
        "Own character gained in [#12]",
    )
    assert "[#15]" in seen.text, "the undo of their own spending"
    (await table.cy("audit staff", since="1h")).tells("↳ Mira: +7 ¤")


async def test_every_use_of_a_gm_s_rights_counts(table):
    await table.gm("character create", name="Pet")
    mark = "own character, Pet"
    (await table.gm("give", character="Thorn", to="Pet", item="Candle")).shows(mark)
    await table.gm("gm npc", name="Odo")
    (await table.gm("gm assign", character="Odo", player=table.gm.actor)).shows("character, Odo")
    offer = await table.ana("give", to="Pet", resource="coins", amount=1)
    assert "benefits" not in (await table.gm.press(offer, "Accept")).text, "a gift, freely given"
    form = await table.ana("character edit")
    await table.gm.press(await table.ana.submit(form, sheet="coins: 5000"), "Approve")
    (await table.cy("audit staff")).tells("⚑ Pet: +1 Candle", "Approved:__ +4,924 ¤")


async def test_named_coins_and_counters_are_recapped_in_their_own_words(server):
    game = await server.begin("coins")
    await game.gm("campaign counter", action="add", name="XP")
    await game.gm("gm loot", resource="xp", amount=300)
    await game.gm("gm loot", resource="coins", amount=12.5, character="Mira", reason="Rats")
    seen = (await game.bo("recap")).tells("Mira\n▲ +300 XP, +12 gp 5 sp", "Rats: +12 gp 5 sp")
    (data,) = (await (await game.bo.press(seen, "CSV")).files()).values()
    assert b"Mira,resource,gp,12.5,,Rats" in data
    await game.gm("campaign counter", action="remove", name="XP")
    (await game.bo("history", kind="loot")).tells("+300")


async def test_an_expedition_s_haul_counts_for_its_gm_and_stays_in_its_recap(server):
    game = await server.begin("coins")
    barrow = game.thread()
    await game.ana.press(await game.gm("expedition start", name="Barrow", at=barrow), "Join")
    await game.gm("gm loot", resource="coins", amount=1, character="Thorn")
    haul = await game.gm("gm haul", contents="30 gp", reason="The tomb", at=barrow)
    await game.ana.actor.click(haul.result.followups[-1], label="Split")
    here = (await game.ana("recap", at=barrow)).tells("Barrow", "Mira\n▲ +30 gp", "The tomb")
    assert "Thorn" not in here.text
    await game.gm("expedition end", at=barrow)
    (await game.cy("recap", expedition="barrow")).tells("Mira\n▲ +30 gp")
    assert "Thorn" not in (await game.cy("history", expedition="Barrow")).tells("The tomb").text
    assert await game.cy.suggestions("history", "expedition") == {"Barrow · over": "Barrow"}
    audit = (await game.cy("audit staff")).tells("Handed out:__ +31 gp", "↳ Mira: +30 gp")
    assert "Took away" not in audit.text


async def test_an_undo_that_changes_no_sheet_still_counts(table):
    await table.bo("item discard", item="Candle", quantity=3)
    await table.gm("gm undo", entry="11")
    await table.env.advance_time(6 * HOUR)
    await table.bo("item discard", item="Candle", quantity=3)
    await table.gm.press(await table.gm("gm undo", entry="12"), "Confirm")
    for options in ({}, {"character": "Thorn"}):
        (await table.cy("recap", since="1h", **options)).tells("Thorn\n▼ −3 Candle")


async def test_a_misspelt_item_in_the_history_offers_its_near_misses(table):
    asked = (await table.cy("history", item="Candel")).tells("Did you mean")
    (await table.cy.press(asked, "Candle")).tells("+3 Candle")
    (await table.cy("history", item="Crowb")).tells("No entry matches")
