"""From a GM's list to grants: who gets each entry, and every table line that it could reach."""

import re

from bot.actions.hauls.confirming import doubts_of, is_covered
from bot.actions.hauls.grants import Grant, ReadTable, Rolls, Units, workload_of
from bot.actions.hauls.receivers import receivers_of
from bot.actions.hauls.workload import Workload, heaviest, total
from bot.actions.lists.found_items import FoundItems
from bot.actions.lists.resolving import Feature, resolve_list
from bot.catalogue import matching
from bot.engine.read_context import ReadContext
from bot.formats.lists.entries import Amount, Clause, GainRoll, Raise, TableRoll
from bot.formats.lists.reader import WrongLines
from bot.formats.lists.secret_text import split_secret
from bot.model.frozen import replace
from bot.model.hauls import Doubts, LootTable, TableLine
from bot.model.refusals import Refusal
from bot.model.text import listed, name_key, quoted

MAX_DEPTH = 5
MAX_LINES_READ = 1_000

_IN_A_TABLE: set[Feature] = {"awards", "dice", "each"}
_NOTHING = re.compile(r"(?:nothing|none|empty|[-–—])\.?", re.IGNORECASE)


def table_named(ctx: ReadContext, typed: str) -> LootTable | None:
    key, tables = name_key(typed), ctx.state.loot_tables.values()
    return next((each for each in tables if name_key(ctx.campaign.words(each.id)) == key), None)


def require_table(ctx: ReadContext, typed: str) -> LootTable:
    if table := table_named(ctx, typed):
        return table
    near = matching.near_names(typed, map(ctx.campaign.words, ctx.state.loot_tables))
    advice = f"Did you mean {listed(near, 'or')}?" if near else "/gm table lists them."
    raise Refusal(f"There is no loot table called {quoted(typed)}. {advice}")


class HaulReader:
    """Reads each table once, however often it is named."""

    def __init__(self, ctx: ReadContext, within: LootTable | None = None) -> None:
        self._ctx = ctx
        self._tables: dict[int, ReadTable] = {}
        self._path = [within.id] if within else []  # the tables being read, outermost first
        self._lines_read = 0
        self.to_confirm: list[Clause] = []  # all but the table lines already agreed

    def read_haul(self, text: str) -> list[Grant]:
        grants, faults = [], {}
        for clause in resolve_list(self._ctx, text, {*_IN_A_TABLE, "labels"}):
            self.to_confirm.append(clause)
            try:
                grants.append(self._grant(clause))
            except Refusal as refusal:
                faults[clause.line] = refusal.message
        if faults:
            raise WrongLines(faults)
        if not grants:
            raise Refusal("The list is empty. Write what was found, such as 2 Daggers, Rope.")
        return grants

    def read_line(self, text: str, agreed: Doubts) -> tuple[list[Grant], Doubts]:
        """One line of a table, less its weight."""
        if _NOTHING.fullmatch(text):
            return [], ()
        try:
            clauses = resolve_list(self._ctx, text, _IN_A_TABLE)
        except WrongLines as wrong:
            raise Refusal(wrong.faults[1]) from None
        if not clauses:
            raise Refusal("It has no entries. For a roll that finds nothing, write “nothing”.")
        doubts = doubts_of(clauses)
        self.to_confirm += [] if is_covered(doubts, agreed) else clauses
        return [self._grant(clause) for clause in clauses], doubts

    def _grant(self, clause: Clause) -> Grant:
        receivers = receivers_of(self._ctx, clause)
        match clause.entry:
            case FoundItems() as items:
                return Grant(self._units(items), receivers)
            case TableRoll(name, times):
                return Grant(Rolls(self._table(require_table(self._ctx, name)), times), receivers)
            case Amount(amount=0) | Raise(by=0):
                raise Refusal("An amount must be more than nothing.")
            case Amount() | Raise() | GainRoll() as entry:
                return Grant(entry, receivers)
        raise TypeError(f"a haul has no {clause.entry!r}")

    def _units(self, items: FoundItems) -> Units:
        unit = items.unit(self._ctx.state)
        if unit.place != "pack":
            raise Refusal(f"{items.name} arrives in a pack, so cannot be {unit.place} yet.")
        note, secret = split_secret(items.note)
        if secret:
            unit = replace(unit, definition=replace(unit.definition, secret_text=secret))
        return Units(unit, items.count or 1, note)

    def _table(self, table: LootTable) -> ReadTable:
        if table.id in self._path:
            raise Refusal(f"{table} would roll on itself without end.")
        known = self._tables.get(table.id)
        if len(self._path) + (known.depth if known else 1) > MAX_DEPTH:
            raise Refusal(f"Tables can roll on each other at most {MAX_DEPTH} deep.")
        if known is None:
            self._path.append(table.id)
            try:
                known = self._tables[table.id] = self._read_table(table)
            finally:
                self._path.pop()
        return known

    def _read_table(self, table: LootTable) -> ReadTable:
        self._lines_read += len(table.lines)
        if self._lines_read > MAX_LINES_READ:
            raise Refusal(f"The tables of one haul can have {MAX_LINES_READ:,} lines in all.")
        lines = []
        for number, line in enumerate(table.lines, 1):
            try:
                lines.append(self._stored_line(line))
            except Refusal as refusal:
                raise Refusal(f"In {table}, line {number}: {refusal.message}") from None
        inner = (each.entry for line in lines for each in line)
        depth = 1 + max((each.on.depth for each in inner if isinstance(each, Rolls)), default=0)
        workload = total([Workload(dice=1, entries=1), heaviest(map(workload_of, lines))])
        return ReadTable(table, lines, workload, depth)

    def _stored_line(self, line: TableLine) -> list[Grant]:
        text = self._ctx.campaign.texts[line.text]
        if text.author is None:
            raise Refusal("Its author has been forgotten, with it. Write it anew with /gm table.")
        grants, _ = self.read_line(text.words, line.agreed)
        return grants
