"""A new economy is its own functions, a stat in the model and a line in the table."""

from bot.actions.campaign.configuration import set_rules
from bot.engine.action_context import action_call
from bot.engine.read_context import Caller
from bot.model.items import Item
from bot.model.outcome import Outcome, RuleResult, Step, roll
from bot.model.stats import STATS, Stat
from bot.rules import assets
from bot.rules.economy import Economy
from bot.rules.rule_set import ECONOMIES


def buy(state, dice, purchase):
    state = assets.gain_items(
        state, purchase.buyer, purchase.stack(Item(purchase.definition, economy="favours"))
    )
    (die,) = roll(dice, 4)
    state = assets.shift(state, purchase.buyer, "owed", die.face)
    return RuleResult(
        state, purchase.outcome(state, "Had on trust", "good", [Step("Favours", (die,))])
    )


def sell(state, dice, sale):
    state = assets.shift(
        assets.lose_items(state, sale.seller, sale.stacks), sale.seller, "owed", -1
    )
    return RuleResult(state, Outcome("sell", "A favour is repaid"))


FAVOURS = Economy(
    "favours",
    "a game of debts",
    ("Ask nicely.",),
    lambda definition: definition.weight and "a favour",
    ("weight",),
    sell,
    buy,
)


async def test_every_shared_feature_picks_it_up(monkeypatch, game):
    monkeypatch.setitem(ECONOMIES, "favours", FAVOURS)
    monkeypatch.setitem(STATS, "owed", Stat("Favours owed", "favours", 0, 99, 0))
    await game.env.bot.runner.perform(
        Caller(1, game.guild.id, (game.channel.id,), game.gm.actor.id, "Gwen"),
        action_call(
            set_rules,
            preset=None,
            economies={"favours": True, "value": False, "score": False},
            settings={},
        ),
    )
    (await game.ana("help")).tells("a game of debts", "Ask nicely.")
    (await game.ana("odds", item="Pot", action="buy")).tells("25%")
    (await game.ana("buy", item="Pot", dice=[3])).shows("Had on trust", "Favours owed 0 → 3")
    (await game.ana("sheet")).tells("Favours owed 3")
    (await game.ana("sell", item="Pot")).shows("Favours owed 3 → 2")
    (await game.gm("gm undo", entry="6")).shows("Pot (junk): 0 → 1")
    form = await game.gm.press(await game.ana("buy", item="Zither"), "Set terms")
    (await game.gm.submit(form, weight="2", dice=[1])).shows("Mira buys Zither")
    assert (await game.export())["characters"][0]["owed"] == 4
