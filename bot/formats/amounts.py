"""The one reader of amounts: numbers with their units, such as `3 gp 5 sp` and `58½ lb.`."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache

from bot.formats.numbers import NUMBER, fold, format_number, read_number
from bot.model.frozen import Frozen
from bot.model.money import PLAIN_COIN, Denominations, main_coin, shown_coins
from bot.model.plurals import singulars
from bot.model.refusals import Refusal
from bot.model.text import listed, name_key, quoted

MONEY = "coins"
MAX_AMOUNT_LENGTH = 120

_TERM = re.compile(rf"({NUMBER}) ?([^\d,+&]*?)(?: ?[,+&] ?(?=.)| and | ?(?={NUMBER})|$)")
_LEADING_SYMBOL = re.compile(rf"^([¤$€£¥]) ?({NUMBER})")
_WEIGHT = re.compile(rf"({NUMBER}) ?([a-z]*)\.?(?: ?\(.*\))?")
# A campaign's weights have no unit of their own, so a pound and a kilogram both count as one.
_WEIGHT_UNITS = {
    **dict.fromkeys(("", "lb", "pound", "kg", "kilo", "kilogram", "bulk"), Fraction(1)),
    **dict.fromkeys(("oz", "ounce"), Fraction(1, 16)),
    **dict.fromkeys(("g", "gram"), Fraction(1, 1_000)),
}
_LIGHT = Fraction(1, 10)  # the weight that some games list as L


class Unit(Frozen):
    """A word that counts something: `gp` is 100 of `coins`, and `Grey` is 2 halves of `grey`."""

    resource: str
    label: str
    worth: int = 1

    def read(self, typed: str) -> int:
        """That many of this unit, as stored."""
        number = read_number(typed, "thousands" if self.worth == 1 else "unknown")
        amount, rest = divmod(number.numerator * self.worth, number.denominator)
        if rest:
            step = format_number(Fraction(1, self.worth))
            raise Refusal(
                f"{quoted(typed)} is too fine an amount: the smallest step is {step} {self.label}."
            )
        return amount

    def write(self, amount: int) -> str:
        return f"{format_number(Fraction(amount, self.worth))} {self.label}"


class Term(Frozen):
    """One number and its unit, such as the `5 sp` of `3 gp 5 sp`."""

    amount: int  # as stored
    unit: Unit


Units = dict[str, Unit]  # by the name_key of each word for one


def units_named(unit: Unit, words: Iterable[str] = ()) -> Units:
    """A label may be a plural, as `crowns` is, so its singulars name the unit too."""
    return {_unit_key(word): unit for word in (*singulars(unit.label), *words)}


@lru_cache(maxsize=256)
def money_units(denominations: Denominations) -> Units:
    main = main_coin(denominations)
    units = units_named(Unit(MONEY, main.name, main.worth), ("coin", "money", *"¤$€£¥"))
    for coin in denominations or (PLAIN_COIN,):
        longer = (f"{alias} {noun}" for alias in coin.aliases for noun in ("piece", "coin"))
        units |= units_named(Unit(MONEY, coin.name, coin.worth), (*coin.aliases, *longer))
    return units


def find_unit(word: str, units: Units) -> Unit | None:
    keys = map(_unit_key, singulars(word.strip(" .")))
    return next((units[key] for key in keys if key in units), None)


def split_terms(typed: str) -> list[tuple[str, str]]:
    """Each number and the words after it, or nothing if the text is not of that form."""
    text = _LEADING_SYMBOL.sub(lambda found: found[2] + found[1], fold(typed))
    terms, start = [], 0
    while len(text) <= MAX_AMOUNT_LENGTH and (found := _TERM.match(text, start)):
        terms.append((found[1], found[2]))
        start = found.end()
    return terms if start == len(text) else []


def read_terms(typed: str, units: Units, bare: Unit | None = None) -> tuple[Term, ...]:
    """Nothing, unless every number has one of these units. A number alone counts `bare`."""
    pairs = split_terms(typed)
    found = [find_unit(word, units) if word or len(pairs) > 1 else bare for _, word in pairs]
    if not all(found):
        return ()
    return tuple(
        Term(unit.read(number), unit)
        for (number, _), unit in zip(pairs, found, strict=True)
        if unit
    )


def split_sign(typed: str) -> tuple[str, str]:
    """`+50 gp` as its sign and the rest."""
    text = fold(typed)
    return (text[0], text[1:].lstrip()) if text.startswith(("+", "-")) else ("", text)


def read_money(typed: str, denominations: Denominations) -> int:
    """In the smallest coin. A bare number counts the largest coin shown."""
    units, (sign, text) = money_units(denominations), split_sign(typed)
    if terms := read_terms(text, units, bare=units["coin"]):
        return sum(term.amount for term in terms) * (-1 if sign == "-" else 1)
    names = [coin.name for coin in shown_coins(denominations)]
    for word in _unknown_words(text, units):
        raise Refusal(f"{quoted(word)} is not a coin here. This campaign counts {listed(names)}.")
    example = " ".join(f"{count} {name}" for count, name in zip((3, 5), names, strict=False))
    raise Refusal(f"{quoted(typed)} is not an amount of money. Write one such as 12 or {example}.")


def read_weight(typed: str) -> Fraction:
    text = fold(typed).lower()
    if text == "l":
        return _LIGHT
    if len(text) <= MAX_AMOUNT_LENGTH and (found := _WEIGHT.fullmatch(text)):
        for word in singulars(found[2]):
            if word in _WEIGHT_UNITS:
                return read_number(found[1], "decimal") * _WEIGHT_UNITS[word]
    raise Refusal(f"{quoted(typed)} is not a weight. Write one such as 2, 0.5 or 1½ lb.")


def _unknown_words(text: str, units: Units) -> Iterator[str]:
    return (word for _, word in split_terms(text) if word and not find_unit(word, units))


def _unit_key(word: str) -> str:
    return name_key(word) or word
