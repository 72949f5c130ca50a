"""Sorting the entries of a typed sheet into its numbers, traits, skills and items."""

import re
from collections import Counter
from typing import Any, get_args

from rapidfuzz import fuzz, process

from bot.actions.characters.sheet_text import LICENCE, setting_labels, sheet_vocabulary
from bot.actions.lists.resolving import require_only
from bot.engine.read_context import ReadContext
from bot.engine.typed_options import read_stat
from bot.formats.amounts import split_sign
from bot.formats.catalogue.columns import yes_or_no
from bot.formats.lists.entries import Amount, Clause, Items, ParsedList, Raise, Setting
from bot.formats.lists.reader import parse_lists
from bot.formats.lists.vocabulary import Vocabulary
from bot.formats.numbers import read_whole
from bot.model import limits
from bot.model.character import Character
from bot.model.frozen import Frozen, replace
from bot.model.items import Feat
from bot.model.refusals import Refusal, within
from bot.model.state import Rules
from bot.model.stats import stat_of
from bot.model.text import clean_name, listed, name_key, quoted
from bot.rules.rule_set import declared_traits

_FEATS = {name_key(feat): feat for feat in get_args(Feat)}
_HEADINGS = re.compile(
    "(weapon|armor|tool|gear|item|magicitem|equipment|inventory|pack|backpack|bag|loot|treasure"
    "|valuable|consumable|clothe|clothing|worn|carried|equipped|other|misc|money|purse)s?"
)


class Figure(Frozen):
    """What one entry says of a stat."""

    amount: int
    is_change: bool = False  # as in `coins: +50`
    coin: str = ""  # where it counts only one, as in `sp: 3`


def parse_sheets(ctx: ReadContext, character: Character, *texts: str) -> list["ParsedSheet"]:
    vocabulary = sheet_vocabulary(ctx, character)
    lists = parse_lists(texts, vocabulary)
    return [ParsedSheet(ctx.state.rules, vocabulary, parsed) for parsed in lists]


class ParsedSheet:
    def __init__(self, rules: Rules, vocabulary: Vocabulary, parsed: ParsedList) -> None:
        self._rules = rules
        self._vocabulary = vocabulary
        self._labels = setting_labels(rules)
        self._headings = parsed.headings
        self.faults = parsed.faults
        self.figures: dict[str, dict[int, list[Figure]]] = {}  # by stat, then by line
        self.traits: dict[str, Any] = {}
        self.skills: dict[str, int] = {}
        self.licences: dict[str, int] = {}  # the item that each is for, and its line
        self.items: Counter[Items] = Counter()  # each without its count
        self.lines: dict[Items, int] = {}
        for clause in parsed.clauses:
            try:
                self._take(clause)
            except Refusal as refusal:
                self.faults.setdefault(clause.line, refusal.message)

    def _take(self, clause: Clause) -> None:
        entry = clause.entry
        if isinstance(entry, Raise):
            raise Refusal(f"Write the number that it should be, such as {entry.stat}: 3.")
        require_only(clause, ["labels"])
        self._require_heading(clause)
        if isinstance(entry, Setting):
            self._take_setting(entry, clause.line)
        elif isinstance(entry, Amount):
            coin = entry.terms[0].unit.label if len(entry.terms) == 1 else ""
            figure = Figure(entry.amount, bool(entry.sign), coin)
            self._take_figure(stat_of(entry.resource), figure, clause.line)
        elif isinstance(entry, Items):
            self._take_items(entry, clause)

    def _take_setting(self, setting: Setting, line: int) -> None:
        key, text = setting.key, setting.text
        if declared := declared_traits().get(key):
            trait, rule_set = declared
            self._rules.require(rule_set)
            self.traits[trait.field] = _feats(text) if key == "feats" else yes_or_no(key, text)
        elif key == LICENCE:
            self._rules.require("value")
            self.licences[text] = line
        elif not text:
            return  # a heading, such as `Treasure:`
        elif key in self._labels.values():
            stat = self._rules.stat(key)
            self._rules.require(stat.module)
            is_change = stat.form != "bonus" and bool(split_sign(text)[0])
            self._take_figure(key, Figure(read_stat(stat, text), is_change), line)
        else:
            self._require_no_misspelt_stat(key)
            bonus = within(key, read_whole(text, key), -limits.MAX_MODIFIER, limits.MAX_MODIFIER)
            self.skills[clean_name(key, "A skill's name", limits.MAX_SKILL_NAME_LENGTH)] = bonus

    def _take_figure(self, stat: str, figure: Figure, line: int) -> None:
        self.figures.setdefault(stat, {}).setdefault(line, []).append(figure)

    def _take_items(self, items: Items, clause: Clause) -> None:
        if not items.exact and not self._vocabulary.item_named(items.name):
            self._require_no_misspelt_stat(items.name)
        is_equipped = name_key(clause.label) == "equipped" and "equipped" not in items.marks
        kind = replace(items, count=None, marks=items.marks + ("equipped",) * is_equipped)
        self.items[kind] += items.quantity
        self.lines.setdefault(kind, clause.line)

    def _require_heading(self, clause: Clause) -> None:
        """`Armor: Chain Mail` is an item under a heading, but `Class: Rogue` is no item."""
        label = clause.label
        if label and label not in self._headings and not _HEADINGS.fullmatch(name_key(label)):
            self._require_no_misspelt_stat(label)
            raise Refusal(
                f"{quoted(label)} is not on this sheet. If the line is an item, start it with 1 x."
            )

    def _require_no_misspelt_stat(self, typed: str) -> None:
        labels = {label: name_key(label) for label in self._labels}
        if near := process.extractOne(name_key(typed), labels, scorer=fuzz.ratio, score_cutoff=85):
            raise Refusal(
                f"{quoted(typed)} is not on this sheet. Did you mean {near[2]}? If it is an item, "
                "put it in quotation marks."
            )


def _feats(typed: str) -> tuple[str, ...]:
    keys = {name_key(part) for part in re.split("[,;]| and ", typed)} - {"", "none", "no"}
    if keys - _FEATS.keys():
        raise Refusal(f"The feats are {listed(_FEATS.values())}.")
    return tuple(feat for key, feat in _FEATS.items() if key in keys)
