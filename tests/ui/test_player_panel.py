"""The home panel when it is stale, restarted, elsewhere, another's, or as full as it can be."""

import gc

from bot.engine.action_context import ActionCall
from bot.engine.read_context import Caller, ReadContext
from bot.model import limits
from bot.model.frozen import replace
from bot.model.items import Item, Stack
from bot.model.outcome import Outcome, RuleResult
from bot.rules.holdings import assets
from tests.support.tapping import Tapper


async def test_a_stale_page_redraws_and_a_fresh_one_outlasts_a_restart(game):
    ana = await (await Tapper(game.ana).home()).tap("Wealth roll")
    await game.set("Mira", wealth_score=4)
    entries = await game.entries()
    await ana.tap("Spend roll")
    assert "nothing was done" in ana.text
    assert "Wealth Score 4" in ana.text
    assert await game.entries() == entries
    await game.restart()
    (await ana.tap("Spend roll")).did("Spend roll")
    assert await game.env.bot.runner.store.pending.count(ana.actor.id) == 0


async def test_only_what_the_rules_and_the_readers_rights_allow_is_offered(game):
    await game.give("Mira", "Crowbar")
    await game.set("Mira", wealth=25)
    assert (await game.bo("sheet", character="Mira")).labels == ["Share"]
    ana = await (await Tapper(game.ana).home()).tap("Buy", "Find")
    await ana.fill(search="Poison")
    assert "Buy" not in ana.labels
    assert any(label.startswith("Licence:") for label in ana.labels)

    await game.gm("gm market", state="closed")
    assert "market is closed" in (await ana.home()).text
    assert not {"Buy", "Sell", "Barter", "Group purchase"} & {*ana.labels}
    assert "Sell" not in (await ana.tap("Crowbar")).labels
    await game.gm("gm assign", character="Mira", player=game.cy.actor)
    assert "not yours to play" in (await ana.tap("Discard")).text


async def test_the_panel_follows_the_expedition_of_its_channel(game):
    crypt = game.thread()
    await game.give("Mira", "Crowbar")
    await game.gm("expedition start", name="Crypt", at=crypt)
    ana = await Tapper(game.ana, crypt).home()
    (await ana.tap("Join the expedition")).did("Mira joins")
    assert "Trade" not in ana.labels  # Thorn stayed in town
    await ana.tap("Crowbar", "Stash", "Stash")
    assert "The stash of Crypt" in ana.text
    assert "Crowbar" in ana.text
    assert "Crowbar" not in (await game.bo("stash show")).text


async def test_catalogue_pages_item_pages_and_odds_carry_the_button(game):
    ana = Tapper(game.ana)
    await ana.tap("Knife", on=(await game.ana("catalogue browse", search="knife")).response)
    (await ana.tap("Buy")).did("Knife")
    odds = await game.ana("odds", item="Knife", action="search")
    (await ana.tap("Search", on=odds.response, dice=[7])).did("Found: Knife", within=3)


async def test_forms_turn_what_is_typed_into_options(game):
    await game.give("Mira", "Candle", quantity=3)
    ana = await (await Tapper(game.ana).home()).tap("Barter", "Another amount")
    (await ana.fill(give="grey", amount="1½", get="general")).did("1½ Grey for 1½ General")
    await (await (await ana.home()).tap("Stash", "Put in")).fill(resource="general", amount="2")
    assert await game.stat("stash", "general_goods") == 2
    await (await (await ana.home()).tap("Candle", "Discard")).fill(quantity="lots")
    assert "How many" in ana.text
    await (await (await ana.home()).tap("Search", "Find")).fill(search="Zzyzx")
    (await ana.tap("Ask a GM")).did("wants to search for Zzyzx")


async def test_every_page_fits_discord_with_the_fullest_pack(game):
    """SimCord refuses a message or a form that is past one of Discord's limits."""
    for economy in ("tiers", "coins"):
        await game.gm("campaign rules", turn_on=economy)
    await fill_pack(game)
    await game.bo("grouppurchase", item="Pistol")
    await game.gm("gm haul", contents="Dagger")
    await game.ana("search", item="Knife", dice=[4])
    ana = await Tapper(game.ana).home()
    for label in [each for each in ana.labels if not each.startswith(("Boost", "Share", "Prev"))]:
        if "Thing" not in label:
            await (await ana.home()).tap(label)

    await (await (await ana.home()).tap("🔎")).fill(search="Thing 417 ")
    page = ana.screen
    for label in ("Give", "Note", "Discard"):
        assert (await ana.tap(label, on=page)).form
    ana.taps = 0
    (await ana.tap("Sell", "Sell")).did("Thing 417")
    (await (await ana.home()).tap("🎒", "Next", "Thing 2", "Use")).did("uses Thing 2", within=4)


async def fill_pack(game):
    """With the longest names and notes."""

    def fill(ctx):
        knife, who = ctx.definition("Knife"), ctx.find_character("Mira").id
        names = (f"Thing {n} ".ljust(limits.MAX_NAME_LENGTH, "w") for n in range(499))
        note = ctx.store_text("*" * limits.MAX_NOTE_LENGTH)
        items = (Item(replace(knife, name=name), economy="value", note=note) for name in names)
        state = assets.gain_items(ctx.state, who, [Stack(item, 3) for item in items])
        return RuleResult(state, Outcome("loot", "A hoard"))

    caller = Caller(1 << 40, game.guild.id, (game.channel.id,), game.gm.actor.id, "Gwen")
    await game.env.bot.runner.perform(caller, ActionCall(fill))


async def test_drawing_pages_leaves_nothing_of_their_dry_runs_in_memory(game):
    def contexts():
        gc.collect()
        return sum(isinstance(each, ReadContext) for each in gc.get_objects())

    async def browse():
        ana = await (await Tapper(game.ana).home()).tap("Buy", "Find")
        await ana.fill(search="Poison")  # it needs a licence, so its dry run is refused
        await game.gm("party")

    await browse()
    before = contexts()
    await browse()
    assert contexts() <= before
