"""Importing a list of items into the campaign's catalogue."""

import asyncio
from collections.abc import Iterator

from bot.actions.imports.plan import Caution, Plan, PreviewOutdated
from bot.actions.items.homebrew import add_homebrew, differences, homebrew_not_replaced
from bot.engine.action_context import ActionContext, action_call
from bot.engine.read_context import ReadContext
from bot.engine.registry import action
from bot.formats.imports.cells import Report
from bot.formats.imports.columns import Choices
from bot.formats.imports.item_changes import changed
from bot.formats.imports.item_columns import item_layouts
from bot.formats.imports.item_rows import item_changes
from bot.formats.tables.sheet import Document
from bot.model.frozen import Frozen, fingerprint
from bot.model.items import ItemDefinition
from bot.model.limits import MAX_ITEMS
from bot.model.outcome import Outcome, RuleResult, sentences
from bot.model.refusals import Refusal
from bot.model.state import Rules
from bot.rules.buying.economies import in_use, prices

WHOLE_LIST = 25  # a file with this many items is a game's price list, not a few additions

Pair = tuple[ItemDefinition | None, ItemDefinition]  # as listed now, and as it would be


class Previewed(Frozen):
    """A file's rows against the catalogue, as a preview showed them."""

    read: list[Pair]
    definitions: list[ItemDefinition]  # those that are new or changed
    summary: str
    rules: Rules  # by which its columns and prices were read


def plan_items(ctx: ReadContext, document: Document, choices: Choices) -> Plan:
    return _planned(ctx, document, choices)[0]


@action
async def import_items(
    ctx: ActionContext, document: Document, choices: Choices, digest: str
) -> RuleResult:
    ctx.require_gm()
    plan, previewed = await asyncio.to_thread(_planned, ctx, document, choices)
    plan.require_as_shown(digest)
    return import_previewed(ctx, previewed)


@action
def import_previewed(ctx: ActionContext, previewed: Previewed) -> RuleResult:
    ctx.require_gm()
    ctx.is_long_job = True
    if previewed.rules != ctx.state.rules or any(
        ctx.catalogue.named(new.key) != old for old, new in previewed.read
    ):
        raise PreviewOutdated
    definitions = previewed.definitions
    add_homebrew(ctx, definitions)
    is_mixed = ctx.state.rules.catalogue == "shipped" and len(definitions) >= WHOLE_LIST
    notes = sentences(
        is_mixed
        and "The shipped items that the file lacks stay listed, at their own prices. "
        "/campaign rules catalogue:own hides them."
    )
    headline = "Items are imported into the catalogue"
    outcome = Outcome("catalogue", headline, previewed.summary, notes=notes)
    return RuleResult(ctx.state, outcome)


def _planned(ctx: ReadContext, document: Document, choices: Choices) -> tuple[Plan, Previewed]:
    rules, report = ctx.state.rules, Report()
    layouts = item_layouts(document.sheets, rules, choices)
    read: list[Pair] = []
    for change in item_changes(layouts, rules.denominations, report):
        old = ctx.catalogue.named(change.key)
        try:
            read.append((old, changed(old, change)))
        except Refusal as refusal:
            report.faults.append((change.label, refusal.message))
        if len(read) > MAX_ITEMS:
            raise Refusal(f"A catalogue can have at most {MAX_ITEMS:,} items. Shorten the file.")
    pairs = sorted(((old, new) for old, new in read if old != new), key=lambda pair: not pair[0])
    definitions = [new for _, new in pairs]
    homebrew_not_replaced(ctx.campaign, definitions)  # for its refusal
    added = sum(old is None for old, _ in pairs)
    summary = (
        f"{added:,} added, {len(pairs) - added:,} changed, {len(read) - len(pairs):,} unchanged"
    )
    details = [_detail(rules, old, new) for old, new in pairs]
    cautions = list(_cautions(rules, pairs))
    previewed = Previewed(read, definitions, summary, rules)
    shortcut = action_call(import_previewed, previewed=previewed)
    plan = Plan(layouts, report, summary, cautions, details, fingerprint(pairs), shortcut)
    return plan, previewed


def _detail(rules: Rules, old: ItemDefinition | None, new: ItemDefinition) -> str:
    if old:
        return f"Change {new.name}: {differences(old, new, rules.denominations)}"
    return f"Add {new.name}: {prices(rules, new) or 'no price here'}"


def _cautions(rules: Rules, pairs: list[Pair]) -> Iterator[Caution]:
    economies = in_use(rules)

    def priced_in(definition: ItemDefinition) -> set[str]:
        return {each.name for each in economies if each.prices(definition)}

    yield Caution(
        "Hidden now, and would be seen by players",
        [new.name for old, new in pairs if old and old.secret and not new.secret],
    )
    yield Caution(
        "Would lose a price",
        [new.name for old, new in pairs if old and priced_in(old) - priced_in(new)],
    )
    yield Caution(
        "No price under this campaign's rules, so a GM is asked when one is wanted",
        [
            new.name
            for old, new in pairs
            if not (old or new.secret or new.kind == "junk" or priced_in(new))
        ],
    )
