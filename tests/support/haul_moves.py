"""Hauls, for random play."""

from bot.actions.gm.identifying import identify
from bot.actions.hauls import claims
from bot.actions.hauls.giving import give_haul
from bot.actions.hauls.tables import save_table
from bot.actions.items import stash_money
from bot.rules.hauls.contents import open_hauls

CAMPAIGN_ID = 1
HAULS = (
    "9 General, 1d4 Crowbars, Pistol, 2d6 x 10 coins, Gem (tier 2)",
    "credits, +1 Wealth, 1d2 Hammers each, Bell // secret: It hums",
    "roll Pockets x3, 3 Currency",
)
TRANSFERS = (claims.claim_from_haul, claims.split_haul, claims.stash_haul, stash_money.split_stash)


def moves(pick, state):
    """Each with whether a GM makes it. There are more while a haul is open."""
    moves = [
        *[(True, give_haul, {"contents": pick(HAULS)})] * 2,
        (True, save_table, {"name": "Pockets", "lines": "3: 1d6 coins; 2: Candle each; nothing"}),
        (True, identify, {"item": "Bell"}),
        (False, stash_money.split_stash, {}),
    ]
    for haul in open_hauls(state)[-1:]:
        named = {"campaign_id": CAMPAIGN_ID, "haul": haul}
        keys = [stack.item.appearance.key for stack in state[haul].pack.values()]
        moves += [(False, claims.claim_from_haul, {**named, "key": key}) for key in keys]
        moves += [
            (by_gm, action, named)
            for by_gm in (True, False)
            for action in (claims.split_haul, claims.stash_haul, claims.sell_haul)
        ]
    return moves
