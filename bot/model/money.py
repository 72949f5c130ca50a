"""A campaign's coins. A sum of money is always one whole number of the smallest."""

from functools import lru_cache

from bot.model.frozen import Frozen
from bot.model.plurals import plural_of


class Denomination(Frozen, cache_hash=True):
    name: str
    worth: int  # in the smallest coin
    shown: bool = True  # one that is not shown is still understood when typed
    aliases: tuple[str, ...] = ()

    def counted(self, count: int) -> str:
        return f"{count:,} {self.name if count == 1 else plural_of(self.name)}"


Denominations = tuple[Denomination, ...]  # the largest first; empty means plain ¤

PLAIN_COIN = Denomination("¤", 1)
GOLD_SILVER_COPPER: Denominations = (
    Denomination("pp", 1_000, shown=False, aliases=("platinum",)),
    Denomination("gp", 100, aliases=("gold",)),
    Denomination("ep", 50, shown=False, aliases=("electrum",)),
    Denomination("sp", 10, aliases=("silver",)),
    Denomination("cp", 1, aliases=("copper",)),
)


@lru_cache(maxsize=256)
def shown_coins(denominations: Denominations) -> Denominations:
    return tuple(coin for coin in denominations if coin.shown) or (PLAIN_COIN,)


def main_coin(denominations: Denominations) -> Denomination:
    """The coin that a bare number counts: the largest one shown."""
    return shown_coins(denominations)[0]


def in_coins(amount: int, denominations: Denominations) -> list[tuple[int, Denomination]]:
    """How many of each shown coin make up the amount, with the fewest coins."""
    counts = []
    for coin in shown_coins(denominations):
        count, amount = divmod(amount, coin.worth)
        if count:
            counts.append((count, coin))
    return counts or [(0, main_coin(denominations))]


@lru_cache(maxsize=4_096)
def format_money(amount: int, denominations: Denominations) -> str:
    """1250 as `12 gp 5 sp`, or as `1,250 ¤` where no coins are named."""
    coins = in_coins(abs(amount), denominations)
    return "−" * (amount < 0) + " ".join([coin.counted(count) for count, coin in coins])
