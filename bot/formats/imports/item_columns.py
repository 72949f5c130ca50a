"""Guessing what each column of a list of items is."""

from collections.abc import Iterator

from bot.formats.amounts import money_units
from bot.formats.catalogue.columns import COLUMNS, column_like
from bot.formats.imports.columns import (
    IGNORED,
    TITLE,
    UNDECIDED,
    Choices,
    Guess,
    Layout,
    Use,
    coin_in,
    first_of_words,
    headings_about,
    is_money,
    mostly,
    sample,
    with_choices,
    with_title_column,
)
from bot.formats.tables.headings import Match, is_for_gms, is_group, meaning_of, topic_of, words_of
from bot.formats.tables.sheet import AMOUNT, KEY, Sheet
from bot.model.money import GOLD_SILVER_COPPER
from bot.model.refusals import Refusal
from bot.model.state import Rules
from bot.model.text import name_key

REPEATABLE = ("ignored", "type")
_OWN = {name_key(column): column for column in COLUMNS} | {
    name_key(typed): column
    for typed, column in {
        "categories": "category",
        "alias": "aliases",
        "tag": "tags",
    }.items()
}
_NEVER_FOREIGN = ("name", "about", "weight", "coins")
_OWN_PRICES = ("category", "target", "score", "tier", "licence")


def item_layouts(sheets: list[Sheet], rules: Rules, choices: Choices) -> list[Layout]:
    """Beside sheets that name their items, one that does not is taken for notes."""
    has_names = [not sheet.is_purse and bool(_name_heading(sheet)) for sheet in sheets]
    is_priced = [bool(headings_about(sheet, "price", "coin")) for sheet in sheets]
    layouts = []
    for at, sheet in enumerate(sheets):
        sheet = with_title_column(sheet) if _is_a_type(sheet.title) else sheet
        guesses = _Guesser(sheet, rules).guesses
        is_likely = has_names[at] or not (any(has_names) or sheet.is_purse)
        is_party = bool(headings_about(sheet, "owner")) and not is_priced[at] and any(is_priced)
        is_read = choices.sheets.get(at, is_likely and not is_party)
        layouts.append(Layout(sheet, with_choices(sheet, guesses, choices, REPEATABLE), is_read))
    return layouts


def _is_a_type(title: str) -> bool:
    """`Weapons` says what its rows are, and `Items` does not."""
    return is_group(title) and not topic_of(title) and title.lower() != "results"


def _name_heading(sheet: Sheet) -> str | None:
    named = headings_about(sheet, "name")
    exact = [h for h in named if (meaning := meaning_of(h)) and meaning.match < Match.PARTLY]
    groups = [heading for heading in sheet.headings[:2] if is_group(heading)]
    keys = [KEY] if KEY in sheet.headings else []
    return exact[0] if exact else first_of_words(sheet, [*keys, *groups, *named])


class _Guesser:
    def __init__(self, sheet: Sheet, rules: Rules) -> None:
        self._sheet = sheet
        self._rules = rules
        # Another game's coins still show which column is the price, and get a clear refusal.
        self._units = money_units(GOLD_SILVER_COPPER) | money_units(rules.denominations)
        self.guesses: dict[str, Guess] = {}
        self._take(_name_heading(sheet) or first_of_words(sheet, sheet.headings), "name")
        self._take_own_columns()
        self._take_prices()
        self._take_the_rest()

    def _has(self, *roles: str) -> bool:
        return any(guess.use.role in roles for guess in self.guesses.values())

    def _unassigned(self, headings: list[str]) -> Iterator[str]:
        return (heading for heading in headings if heading not in self.guesses)

    def _take(self, heading: str | None, role: str) -> None:
        if heading is not None and not self._has(role):
            self.guesses[heading] = Guess(Use(role))

    def _take_own_columns(self) -> None:
        """Other games use the same words, so the cells must fit too."""
        for heading in self._unassigned(list(self._sheet.headings)):
            column = _OWN.get(name_key(heading))
            if column is None or column == "value" or self._has(column):
                continue
            if column == "bulk" and "L" in sample(self._sheet, heading):
                has_weight = self._rules.uses("bulk") or headings_about(self._sheet, "weight")
                self._take(heading, "bulk" if has_weight else "weight")
            elif column in _NEVER_FOREIGN or not (
                misfit := self._why_cells_misfit(heading, column)
            ):
                self._take(heading, column)
            elif column == "secret" and not self._why_cells_misfit(heading, "hidden"):
                self._take(heading, "hidden")
            elif column in ("category", "kind"):
                self.guesses[heading] = Guess(Use("type"))
            else:
                self.guesses[heading] = Guess(IGNORED, misfit)

    def _why_cells_misfit(self, heading: str, column: str) -> str:
        """Why most of the cells are not this column's. One wrong number is only a bad row."""
        cells, causes = sample(self._sheet, heading), []
        for cell in cells:
            try:
                COLUMNS[column].read(column, cell)
            except Refusal as refusal:
                causes.append(refusal.message)
        allowed = max(len(cells) // 2, 0 if column in ("category", "kind", "secret") else 1)
        return causes[0] if len(causes) > allowed else ""

    def _take_prices(self) -> None:
        headings = list(self._unassigned(headings_about(self._sheet, "price", "coin")))
        headings += [AMOUNT] if AMOUNT in self._sheet.headings else []
        value = next((heading for heading in headings if name_key(heading) == "value"), None)
        prices = [heading for heading in headings if heading != value] or [
            heading
            for heading in self._unassigned(list(self._sheet.headings))
            if heading != value and self._is_in_coins(heading)
        ]
        if prices and not self._has("coins"):
            self._take_price(prices)
        if value:
            self.guesses[value] = self._value(value)

    def _take_price(self, headings: list[str]) -> None:
        """`price.gp` and `price.sp` are one price."""
        uses_credits = self._rules.uses("score") and not self._rules.uses("coins")
        if uses_credits and not (self._is_in_coins(headings[0]) or self._has("score", "credits")):
            return self._take(headings[0], "credits")
        self.guesses[headings[0]] = Guess(Use("coins", coin_in(headings[0], self._units)))
        for heading in headings[1:]:
            coin = coin_in(heading, self._units)
            is_part = self._other_words(heading) == self._other_words(headings[0])
            if coin and is_part:
                self.guesses[heading] = Guess(Use("coins", coin))
        return self._take(next(self._unassigned(headings_about(self._sheet, "unit")), None), "unit")

    def _value(self, heading: str) -> Guess:
        """Value is a number from 1 to 200 in one economy, and a price nearly everywhere else."""
        misfit = self._why_cells_misfit(heading, "value")
        if self._has("coins", "credits"):
            return Guess(IGNORED, misfit) if misfit else Guess(Use("value"))
        uses_value, uses_coins = self._rules.uses("value"), self._rules.uses("coins")
        if self._is_in_coins(heading) or (uses_coins and (misfit or not uses_value)):
            return Guess(Use("coins"))
        if uses_value and uses_coins and not self._has(*_OWN_PRICES):
            return Guess(UNDECIDED, "It could be a price in coins, or the Value of a Wealth check.")
        return Guess(Use("value" if uses_value or self._has(*_OWN_PRICES) else "coins"))

    def _take_the_rest(self) -> None:
        for heading in list(self._unassigned(headings_about(self._sheet, "weight")))[:1]:
            self._take_weight(heading)
        for heading in self._unassigned(headings_about(self._sheet, "text")):
            self._take(heading, "secret" if is_for_gms(heading) else "about")
        self._take(next(self._unassigned(headings_about(self._sheet, "type")), None), "type")
        if TITLE in self._sheet.headings:
            self.guesses[TITLE] = Guess(Use("type"))
        for heading in self._unassigned(list(self._sheet.headings)):
            near = column_like(heading)
            if near and not self._has(near):
                self.guesses[heading] = Guess(IGNORED, f"Did you mean {near}?")

    def _take_weight(self, heading: str) -> None:
        words = words_of(heading)
        if "coins" in words or "cn" in words:
            self.guesses[heading] = Guess(IGNORED, "It counts coins, and not pounds or kilograms.")
        elif not self._has("weight"):
            unit = next((word for word in words if word in ("oz", "g", "grams")), "")
            self.guesses[heading] = Guess(Use("weight", unit))

    def _is_in_coins(self, heading: str) -> bool:
        return mostly(self._sheet, heading, lambda cell: is_money(cell, self._units))

    def _other_words(self, heading: str) -> list[str]:
        return [word for word in words_of(heading) if not coin_in(word, self._units)]
