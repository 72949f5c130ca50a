import base64
import logging

import icepool
import pytest

from bot.actions.campaign.reveals import reveal
from bot.actions.economies.pricing import add_homebrew
from bot.ledger.dice import fair_dice
from bot.model.items import ItemDefinition
from bot.model.outcome import Die, Outcome, RuleResult
from bot.queries.ledger_files import ledger_files
from bot.rules.odds.luck import Tally
from bot.ui.flows.luck import judgement
from tests.ledger import second_verifier
from tests.support.direct_game import GM
from tests.support.game import Seen, text_of
from tests.support.raw import edit_entries, edit_members


@pytest.fixture
async def fair(game, monkeypatch):
    """A game whose dice come from its seed, after one search: entry 4."""
    monkeypatch.setattr(game.env.bot.runner, "_dice", None)
    game.receipt = await game.ana("search", item="candle")
    return game


async def ledger_in(seen):
    (data,) = (await seen.files()).values()
    return data.decode()


async def verify_message(game, seen, at=None):
    return Seen(await game.cy.actor.context_menu(at or game.channel, "Verify", seen.response))


async def test_a_reveal_posts_the_old_seed_and_commits_to_the_next(fair):
    old = (await fair.campaign()).seed.secret.hex()
    seen = await fair.bo("audit reveal")
    campaign = await fair.campaign()
    seen.shows("Seed 1 is retired", campaign.state.commitment, campaign.head.hash[:16])
    assert not seen.result.followups[0].ephemeral
    text = await ledger_in(seen)
    assert f"seed 1 {old}" in text
    assert second_verifier.verify(text) == campaign.head.hash
    assert not [name for name in ("Mira", "Ana", str(fair.ana.actor.id)) if name in text]
    (await fair.ana("search", item="candle")).shows("seed 2")


async def test_play_under_every_economy_verifies(fair):
    for economy in ("tiers", "coins"):
        await fair.gm("campaign rules", turn_on=economy)
    await fair.set("Mira", wealth=9, currency=3, coins=500)
    for using in ("value", "score", "tiers", "coins"):
        (await fair.gm("buy", item="Crowbar", using=using, character="Mira")).shows("Bought")
    (await fair.ana("licence", kind="highly_restricted", take=20, expedite=True)).shows("d6", "d20")
    (await fair.ana("sell", item="candle")).shows("d10")
    (await fair.gm("gm time", days=7)).shows()
    text = await ledger_in(await fair.ana("audit reveal"))
    assert second_verifier.verify(text) == (await fair.campaign()).head.hash
    (await fair.ana("audit verify")).tells("The ledger checks out")


async def test_an_onlooker_cannot_reveal(fair):
    (await fair.cy("audit reveal")).tells("players and GMs")
    assert (await fair.campaign()).state.seed == 1


async def test_a_seed_whose_file_was_lost_is_in_the_next(fair):
    fair.env.inject_error("POST", "/webhooks/*", status=403, code=50013, times=1)
    lost = await fair.ana("audit reveal")
    assert not await lost.files()
    assert "Try again" in text_of(lost.result.followups[0])
    text = await ledger_in(await fair.ana("audit reveal"))
    assert second_verifier.verify(text) == (await fair.campaign()).head.hash


async def test_verify_explains_the_campaign_and_can_be_shared(fair):
    head = (await fair.campaign()).head
    seen = (await fair.cy("audit verify")).tells(
        "The ledger checks out", "Entries: 4", "Dice: 1", head.hash[:16], "still secret"
    )
    (await fair.cy.press(seen, "Share")).shows("The ledger checks out")


async def test_verify_one_entry_by_number_or_from_its_receipt(fair):
    (await verify_message(fair, fair.receipt)).tells("#4 checks out", "d10", "still secret")
    await fair.gm("audit reveal")
    (await fair.cy("audit verify", entry=4)).tells("Mira searches", "Seed 1 is retired")
    (await fair.cy("audit verify", entry=2)).tells("rolled no dice")
    (await fair.cy("audit verify", entry=6)).tells("from 1 to 5")


@pytest.mark.both_engines
@pytest.mark.both_engines
async def test_verify_works_on_a_log_channel_that_serves_two_campaigns(fair):
    log, other = map(fair.guild.create_text_channel, ("log", "other"))
    await fair.gm("campaign create", name="Other", at=other)
    for at, number in ((fair.channel, 5), (other, 2)):
        await fair.gm("campaign channel", action="log", channel=log, at=at)
        seen = Seen(await fair.cy.actor.context_menu(log, "Verify", log.last_message))
        seen.tells(f"#{number} checks out", f"chained to #{number - 1}.", "Not checked")
        (await fair.cy.press(seen, "Share")).shows(f"#{number} checks out")


async def test_verify_refuses_what_is_not_a_receipt_of_a_stored_entry(fair):
    shared = await fair.ana.press(await fair.ana("sheet"), "Share")
    (await verify_message(fair, shared)).tells("not one of this bot's receipts")
    (stored,) = fair.env.backend.get_message(fair.channel.id, fair.receipt.response.id).embeds
    stored["footer"]["text"] = "#4 · 0123456789abcdef"
    (await verify_message(fair, fair.receipt)).tells("No campaign on this server", "#4")


async def test_verify_names_a_loaded_die(fair, monkeypatch):
    def one_off(seed, interaction):
        roll = fair_dice(seed, interaction)
        return lambda sides: roll(sides) % sides + 1

    monkeypatch.setattr("bot.engine.runner.fair_dice", one_off)
    await fair.bo("search", item="candle")
    (await fair.cy("audit verify")).tells("does not check out", "Entry 5 shows")
    (await fair.cy("audit verify", entry=2)).tells("#2 checks out")


@pytest.mark.parametrize(
    ("edit", "old", "new", "fault"),
    [
        (edit_entries, "searches", "rummages", "Entry 4 was edited"),
        (edit_members, '"wealth":5', '"wealth":55', "closing balance is 55"),
    ],
)
async def test_verify_notices_an_edited_database(fair, edit, old, new, fault):
    edit(fair.database, old, new)
    await fair.restart()
    (await fair.cy("audit verify")).tells("does not check out", fault)
    edit(fair.database, new, old)


async def test_no_route_shows_the_live_seed(fair, caplog):
    caplog.set_level(logging.INFO)
    caplog.set_level(logging.DEBUG, "bot")
    answers = [await fair.ana("audit reveal"), await fair.ana("search", item="candle")]
    for command in ("audit verify", "audit luck", "campaign export", "party", "campaign rules"):
        answers.append(await fair.gm(command))
    answers.append(await verify_message(fair, answers[1]))
    campaign = await fair.campaign()
    files = [data for seen in answers for data in (await seen.files()).values()]
    said = f"{fair.env.http_requests} {caplog.text} {campaign!r}"
    shown = b"".join([said.encode(), *files])

    secret = campaign.seed.secret
    assert campaign.state.commitment in said
    for form in (secret, secret.hex().encode(), base64.b64encode(secret), repr(secret).encode()):
        assert form not in shown


async def test_a_hidden_item_is_not_in_the_ledger_file(direct):
    def add(ctx):
        add_homebrew(ctx, [ItemDefinition("Moon Key", hidden=True, value=5)])
        return RuleResult(ctx.state, Outcome("catalogue", "The catalogue changes"))

    await direct.do(GM, add)
    campaign = (await direct.do(GM, reveal)).campaign
    (file,) = [part async for part in ledger_files(campaign, direct.runner.store.records, 2**20)]
    assert b"homebrew/1" in file.data
    assert b"moon" not in file.data.lower()


async def test_luck_charts_a_character_or_the_table(game):
    (await game.cy("audit luck")).shows("No dice have been rolled")
    for _ in range(10):
        await game.ana("wealthroll", event="spend", dice=[4])
    await game.bo("search", item="candle", dice=[1])

    seen = (await game.cy("audit luck", character="Mira")).shows(
        "Luck of Mira", "Unusually high", "d4: 10 rolls, average 4.0 (fair: 2.5)"
    )
    assert "d10" not in seen.text
    assert (await seen.files())["luck.png"].startswith(b"\x89PNG")
    assert "d4: 10 rolls" in seen.response.attachments[0].description
    (await game.cy("audit luck")).shows("the table", "d4: 10 rolls", "d10: 1 roll,")
    (await game.cy("audit luck", character="Thorn")).shows("Too early")
    (await game.cy("audit luck", character="Nobody")).tells("no character called")


def tally_of(sides, faces):
    tally = Tally()
    tally.add(Die(sides, face) for face in faces)
    return tally


@pytest.mark.parametrize(
    ("faces", "words"),
    [
        (range(1, 11), "Nothing unusual"),
        ([3, 4] * 5, "Unusually low:** over 10 rolls, fair dice stray this far about 1 time in 36"),
        ([10] * 100_000, "less than 1 time in 1,000"),
    ],
)
def test_the_sentence_on_luck(faces, words):
    assert words in judgement(tally_of(10, faces))


def test_the_chance_is_close_to_the_exact_one():
    exact = 2 * (40 @ icepool.d6).probability(">=", 160)
    assert tally_of(6, [4] * 40).chance == pytest.approx(float(exact), abs=0.01)


@pytest.mark.both_engines
async def test_a_reveal_with_no_roll_since_links_to_the_last(fair):
    first = await fair.ana("audit reveal")
    await fair.gm("gm time", hours=1)
    entries = await fair.entries()
    again = (await fair.bo("audit reveal")).tells(f"/{first.result.followups[0].id})")
    assert (await again.files(), await fair.entries()) == ({}, entries)
    await fair.ana("search", item="candle")
    await fair.gm("gm time", hours=1)
    assert await (await fair.bo("audit reveal")).shows("retired").files()
