"""Reading a campaign's coins as a GM types them: `crown = 240, shilling = 12, penny = 1`."""

import re

from bot.formats.numbers import fold, read_whole
from bot.model.money import GOLD_SILVER_COPPER, PLAIN_COIN, Denomination, Denominations, shown_coins
from bot.model.refusals import Refusal, within
from bot.model.text import clean_text, name_key, quoted

MAX_DENOMINATIONS = 8
MAX_WORTH = 1_000_000_000
MAX_UNIT_NAME_LENGTH = 24

_EXAMPLE = "crown = 240, shilling = 12, penny = 1"
_PAIR = re.compile(r"(.+?) ?[=:] ?(.+)")
_UNIT_NAME = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*|[^\w\s\x00-\x23\x25-\x7f]")


def read_denominations(typed: str) -> Denominations:
    text = fold(clean_text(typed, "The list of coins", 400))
    if text.lower() in (PLAIN_COIN.name, "plain"):
        return ()
    if name_key(text) == "gpspcp":
        return GOLD_SILVER_COPPER
    parts = filter(None, map(str.strip, re.split(r";|,(?!\d)", text)))
    coins = tuple(sorted(map(_coin, parts), key=lambda coin: -coin.worth))
    require_countable(coins)
    usual = [(coin.name, coin.worth) for coin in shown_coins(GOLD_SILVER_COPPER)]
    is_usual = [(coin.name.lower(), coin.worth) for coin in coins] == usual
    return GOLD_SILVER_COPPER if is_usual else coins


def write_denominations(denominations: Denominations) -> str:
    pairs = (f"{coin.name} = {coin.worth:,}" for coin in denominations if coin.shown)
    return ", ".join(pairs) or PLAIN_COIN.name


def require_countable(coins: Denominations) -> None:
    if not coins or coins[-1].worth != 1 or not coins[-1].shown:
        raise Refusal(f"The smallest coin must be worth 1, as in {_EXAMPLE}.")
    if len(coins) > MAX_DENOMINATIONS:
        raise Refusal(f"A campaign can have at most {MAX_DENOMINATIONS} coins.")
    worths = [within(f"The worth of {coin.name}", coin.worth, 1, MAX_WORTH) for coin in coins]
    names = {name_key(unit_name(coin.name)) for coin in coins}
    if len(names) < len(coins) or worths != sorted(set(worths), reverse=True):
        raise Refusal("Each coin needs a name and a worth of its own.")


def unit_name(typed: str) -> str:
    """The name of a coin or a counter, which must be told from the number before it."""
    name = clean_text(typed, "Its name", MAX_UNIT_NAME_LENGTH)
    if not _UNIT_NAME.fullmatch(name) or name.lower() in ("k", "x", "×", "d", "each", "and"):
        raise Refusal(
            f"{quoted(name)} could not be read after a number. Use words, with no digits."
        )
    return name


def _coin(part: str) -> Denomination:
    pair = _PAIR.fullmatch(part)
    if pair is None:
        raise Refusal(f"{quoted(part)} has no worth. Count each in the smallest: {_EXAMPLE}.")
    return Denomination(unit_name(pair[1]), read_whole(pair[2], f"The worth of {quoted(pair[1])}"))
