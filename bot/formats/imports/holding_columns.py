"""Guessing what each column of a party's sheet is."""

import re
from collections.abc import Callable, Iterator

from bot.formats.amounts import MONEY
from bot.formats.imports.columns import (
    IGNORED,
    TITLE,
    Choices,
    Guess,
    Layout,
    Use,
    coin_in,
    first_of_words,
    headings_about,
    is_number,
    is_words,
    mostly,
    sample,
    unit_named,
    with_choices,
    with_title_column,
)
from bot.formats.imports.owners import is_stash, is_trait, owner_in_title
from bot.formats.lists.vocabulary import Vocabulary
from bot.formats.tables.headings import is_for_gms, is_group, topic_of, words_of
from bot.formats.tables.sheet import KEY, Sheet

REPEATABLE = ("ignored", "list", "resource", "notes", "gone", "held_by", "count_of")
_PRICE_LIST = re.compile(r"\b(?:prices?|shop|store|catalog(?:ue)?|lookup|log|history)\b", re.I)
_STATUSES = ("status", "sold", "used", "gone", "consumed")
_KEPT_FROM_PLAYERS = Guess(IGNORED, "Everyone can read an item's note.")
_UNNAMED = re.compile(r"Column [A-Z]+")

IsCharacter = Callable[[str], object]


def holding_layouts(
    sheets: list[Sheet], vocabulary: Vocabulary, is_character: IsCharacter, choices: Choices
) -> list[Layout]:
    """Beside other sheets, a price list or a page of notes is not what anyone holds."""
    several = len({sheet.title for sheet in sheets}) > 1
    is_likely = [
        not _PRICE_LIST.search(sheet.title)
        and (sheet.is_purse or any(map(topic_of, sheet.headings)) or is_character(sheet.title))
        for sheet in sheets
    ]
    layouts = []
    for at, sheet in enumerate(map(with_title_column, sheets)):
        guesser = _Guesser(sheet, vocabulary, is_character)
        if not any(map(sheet.column, guesser.headings("owner"))) and guesser.is_owned(several):
            guesser.guesses[TITLE] = Guess(Use("owner"))
        is_read = choices.sheets.get(at, bool(is_likely[at]) or not any(is_likely))
        guesses = with_choices(sheet, guesser.guesses, choices, REPEATABLE)
        layouts.append(Layout(sheet, guesses, is_read))
    return layouts


class _Guesser:
    def __init__(self, sheet: Sheet, vocabulary: Vocabulary, is_character: IsCharacter) -> None:
        self._sheet = sheet
        self._vocabulary = vocabulary
        self._is_character = is_character
        self.guesses: dict[str, Guess] = {}
        self._take_figures()
        self._take_owner_and_items()
        self._take_resources()
        self._take_named_columns()
        for heading in () if vocabulary.main_coin else self.headings("price", "total"):
            self.guesses[heading] = Guess(IGNORED, "This campaign has no prices in coins.")

    def headings(self, *roles: str) -> list[str]:
        return [heading for heading, guess in self.guesses.items() if guess.use.role in roles]

    def is_owned(self, is_one_of_several: bool) -> bool:
        """Whether the sheet's title names who holds it all."""
        title = self._sheet.title
        name = owner_in_title(title)
        is_sure = is_one_of_several or name != title or self._is_character(name)
        return bool(name and is_sure and not self.headings("held_by"))

    def _unassigned(self, headings: list[str] | None = None) -> Iterator[str]:
        tried = self._sheet.headings if headings is None else headings
        return (heading for heading in tried if heading not in self.guesses and heading != TITLE)

    def _take(self, heading: str | None, role: str, unit: str = "") -> None:
        if heading is not None:
            self.guesses[heading] = Guess(Use(role, unit))

    def _take_figures(self) -> None:
        units = self._vocabulary.units
        for topic in ("quantity", "price", "weight"):
            for heading in headings_about(self._sheet, topic)[:1]:
                self._take(heading, topic, coin_in(heading, units) if topic == "price" else "")
        for heading in headings_about(self._sheet, "text"):
            self.guesses[heading] = (
                _KEPT_FROM_PLAYERS if is_for_gms(heading) else Guess(Use("notes"))
            )
        for heading in self._unassigned():
            if words_of(heading) in [(status,) for status in _STATUSES]:
                self._take(heading, "gone")

    def _take_owner_and_items(self) -> None:
        sheet = self._sheet
        owner = next(iter(headings_about(sheet, "owner")), None)
        things = headings_about(sheet, "name", "list")
        things += [h for h in self._unassigned() if is_group(h) and h not in things]
        things = [h for h in things if not mostly(sheet, h, is_number) and not self._unit(h)]
        first = next((h for h in things if words_of(h)[:1] == ("name",)), None)
        first = first or (KEY if KEY in sheet.headings else None)
        if owner is None and first and self._are_people(first, things):
            owner = first
        if owner is None and not things:
            first = first_of_words(sheet, self._unassigned())
            if first and self._are_people(first, things):
                owner = first
            elif first and not self._has_a_column_each():
                things = [first]
        self._take(owner, "owner")
        self._take_things([heading for heading in things if heading != owner])

    def _take_things(self, things: list[str]) -> None:
        """With no figures for one item, a row can hold lists of them."""
        is_single = bool(self.headings("quantity", "price", "weight"))
        if not things and is_single:
            notes = self.headings("notes")
            things = list(
                filter(None, [first_of_words(self._sheet, [*notes, *self._unassigned()])])
            )
        for heading in things[:1] if is_single or not self.headings("owner") else things:
            is_list = not is_single and (topic_of(heading) != "name" or len(things) > 1)
            self._take(heading, "list" if is_list and self.headings("owner") else "item")

    def _are_people(self, heading: str, things: list[str]) -> bool:
        """Whether a column of names holds owners. Beside it would be items, or purses."""
        if mostly(self._sheet, heading, self._is_character):
            return True
        if mostly(self._sheet, heading, lambda cell: self._is_item(cell) or self._unit(cell)):
            return False
        if any(other != heading and topic_of(other) for other in things):
            return True
        beside = [h for h in self._unassigned() if self._unit(h) or self._is_item(h) or h in things]
        return bool(set(beside) - {heading}) and not self.headings("quantity", "price", "weight")

    def _has_a_column_each(self) -> bool:
        """Whether the headings are characters, with what each holds beneath."""
        free = list(self._unassigned())
        named = [h for h in free if not _UNNAMED.fullmatch(h) and not topic_of(h)]
        is_plain = len(free) > 1 and named == free and not self.guesses
        return is_plain and not any(mostly(self._sheet, h, is_number) for h in free)

    def _take_resources(self) -> None:
        """A column of gp is a price if it stands beside items, and otherwise a purse."""
        items = self.headings("item")
        is_priced = bool(self.headings("price"))
        for heading in self._unassigned():
            unit = self._unit(heading) and unit_named(heading, self._vocabulary.units)
            is_coin = unit.resource == MONEY if unit else topic_of(heading) == "coin"
            if topic_of(heading) == "total" and items:
                continue
            if not (unit or is_coin) or (items and mostly(self._sheet, heading, is_words)):
                continue
            label = unit.label if unit else heading
            if items and is_coin and self._is_beside(heading, items[0]):
                if not is_priced:
                    self._take(heading, "total" if "total" in words_of(heading) else "price", label)
            elif "total" not in words_of(heading) or len(headings_about(self._sheet, "coin")) < 2:
                self._take(heading, "resource", label)
        if self.headings("price", "quantity"):
            self._take(next(self._unassigned(headings_about(self._sheet, "unit")), None), "unit")
        if items and not self.headings("total"):
            for heading in list(self._unassigned(headings_about(self._sheet, "total")))[:1]:
                self._take(heading, "total", coin_in(heading, self._vocabulary.units))

    def _is_beside(self, coins: str, items: str) -> bool:
        """With one row for each owner, the coins are that owner's even so."""
        rows = [row.cells for row in self._sheet.rows if row.cells.get(coins)]
        for owner in self.headings("owner"):
            owners = self._sheet.column(owner)
            if len(set(owners)) == len(owners) and not self.headings("quantity"):
                return False
        return 2 * sum(bool(cells.get(items)) for cells in rows) > len(rows)

    def _take_named_columns(self) -> None:
        """In a table of who has what, the headings are themselves owners or items."""
        if self.headings("quantity") or (self.headings("owner") and self.headings("item")):
            return
        free = [
            heading
            for heading in self._unassigned()
            if not (topic_of(heading) or is_trait(heading) or _UNNAMED.fullmatch(heading))
            and sample(self._sheet, heading)
        ]
        counts = [heading for heading in free if not mostly(self._sheet, heading, is_words)]
        if self.headings("owner"):
            known = list(filter(self._is_item, counts))
            for heading in known if self.headings("resource", "list") or not known else counts:
                self._take(heading, "count_of")
            return
        held = counts if self.headings("item") else free
        if len(held) > 1 or any(self._is_character(h) or is_stash(h) for h in held):
            for heading in held:
                self._take(heading, "held_by")

    def _is_item(self, text: str) -> bool:
        return bool(self._vocabulary.item_named(text[:200]))

    def _unit(self, text: str) -> bool:
        return bool(unit_named(text, self._vocabulary.units)) or topic_of(text) == "coin"
