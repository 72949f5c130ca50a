"""Keeping a campaign's loot tables."""

from bot.actions.hauls.confirming import confirm_reading
from bot.actions.hauls.grants import workload_of
from bot.actions.hauls.reading import HaulReader, require_table, table_named
from bot.actions.hauls.workload import require_bounded
from bot.engine.action_context import ActionContext
from bot.engine.registry import action
from bot.formats.lists.reader import WrongLines
from bot.formats.lists.weights import WeightedLine, read_weighted
from bot.model.frozen import replace, with_key, without
from bot.model.hauls import LootTable, TableLine
from bot.model.limits import MAX_NOTE_LENGTH
from bot.model.outcome import Outcome, RuleResult, dice_name
from bot.model.refusals import Refusal, within
from bot.model.text import clean_name, clean_text, plural

MAX_TABLES = 200
MAX_LINES = 200
KIND = "table"


@action
def save_table(ctx: ActionContext, name: str = "", lines: str = "") -> RuleResult:
    ctx.require_gm()
    name = clean_name(name, "A table's name")
    old = table_named(ctx, name)
    if old is None and len(ctx.state.loot_tables) >= MAX_TABLES:
        raise Refusal(f"A campaign can have at most {MAX_TABLES} loot tables. Remove one first.")
    typed = read_weighted(lines)
    within("The number of lines", len(typed), 1, MAX_LINES)
    table = LootTable(old.id if old else ctx.store_text(name), ())
    table = replace(table, lines=_checked_lines(ctx, old or table, typed))
    if table == old:
        raise Refusal(f"{table} already has just those lines.")
    verdict = plural(len(typed), "line") + f", on a {dice_name(table.sides)}" * (len(typed) > 1)
    return RuleResult(
        replace(ctx.state, loot_tables=with_key(ctx.state.loot_tables, table.id, table)),
        Outcome(KIND, f"The loot table {table} is {'changed' if old else 'added'}", verdict),
    )


@action
def remove_table(ctx: ActionContext, name: str) -> RuleResult:
    ctx.require_gm()
    table = require_table(ctx, name)
    return RuleResult(
        replace(ctx.state, loot_tables=without(ctx.state.loot_tables, table.id)),
        Outcome(KIND, f"The loot table {table} is removed"),
    )


def _checked_lines(
    ctx: ActionContext, old: LootTable, typed: list[WeightedLine]
) -> tuple[TableLine, ...]:
    """A line that is as it was keeps its text, and what was agreed about it."""
    kept = {ctx.campaign.words(line.text): line for line in old.lines}
    reader, lines, faults = HaulReader(ctx, within=old), [], {}
    for each in typed:
        try:
            text = clean_text(each.text, "A table's line", MAX_NOTE_LENGTH)
            was = kept.get(text)
            grants, doubts = reader.read_line(text, was.agreed if was else ())
            require_bounded(workload_of(grants))
        except Refusal as refusal:
            faults[each.number] = refusal.message
            continue
        lines.append(TableLine(was.text if was else ctx.store_text(text), each.weight, doubts))
    if faults:
        raise WrongLines(faults)
    confirm_reading(ctx, reader.to_confirm)
    return tuple(lines)
