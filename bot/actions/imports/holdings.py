"""Bringing in what a party holds, from its own spreadsheet."""

import asyncio
from collections.abc import Iterator

from bot.actions.imports.delivery import Delivery
from bot.actions.imports.inventories import Inventory, inventories
from bot.actions.imports.plan import Caution, Plan
from bot.catalogue import matching
from bot.engine.action_context import ActionContext
from bot.engine.read_context import ReadContext
from bot.engine.registry import action
from bot.engine.vocabulary import vocabulary_of
from bot.formats.imports.cells import Report
from bot.formats.imports.columns import Choices
from bot.formats.imports.holding_columns import holding_layouts
from bot.formats.imports.holding_rows import holdings
from bot.formats.tables.sheet import Document
from bot.model.character import Character
from bot.model.frozen import fingerprint
from bot.model.outcome import Outcome, RuleResult, sentences
from bot.model.state import STASH
from bot.model.text import listed, name_key, plural

MAX_NAMED_IN_A_RECEIPT = 10


def plan_holdings(ctx: ReadContext, document: Document, choices: Choices) -> Plan:
    return _planned(ctx, document, choices)[0]


@action
async def import_holdings(
    ctx: ActionContext, document: Document, choices: Choices, digest: str
) -> RuleResult:
    ctx.require_gm()
    ctx.is_long_job = True
    plan, delivery = await asyncio.to_thread(_planned, ctx, document, choices)
    plan.require_as_shown(digest)
    ctx.store_texts(delivery.texts)
    state = delivery.state
    created = [str(state[who]) for who in delivery.created]
    if len(created) > MAX_NAMED_IN_A_RECEIPT:
        created = [plural(len(created), "character")]
    notes = sentences(
        bool(created) and f"New, with no player until a GM uses /gm assign: {listed(created)}."
    )
    return RuleResult(state, Outcome("loot", "Holdings are brought in", plan.summary, notes=notes))


def _planned(ctx: ReadContext, document: Document, choices: Choices) -> tuple[Plan, Delivery]:
    known = {name_key(ctx.name_of(character)): character for character in ctx.all_characters()}
    vocabulary, report = vocabulary_of(ctx), Report()
    layouts = holding_layouts(
        document.sheets, vocabulary, lambda name: name_key(name) in known, choices
    )
    read = holdings(layouts, vocabulary, ctx.state.rules.denominations, report)
    wanted = inventories(ctx, read, report)
    delivery = Delivery(ctx, report)
    details = [
        detail
        for inventory in wanted
        if (detail := delivery.deliver(inventory, known.get(name_key(inventory.owner))))
    ]
    counts = f"{plural(len(details), 'owner')} and {plural(delivery.units, 'item')}"
    cautions = [*_owner_cautions(ctx, wanted, known), *_item_cautions(ctx, wanted, known)]
    cautions.append(Caution("Too much to carry, so it goes to the stash", delivery.stashed))
    digest = fingerprint(
        [wanted, [name_key(each.owner) in known for each in wanted], report.faults]
    )
    return Plan(layouts, report, counts, cautions, details, digest), delivery


def _owner_cautions(
    ctx: ReadContext, wanted: list[Inventory], known: dict[str, Character]
) -> Iterator[Caution]:
    new = [each.owner for each in wanted if each.owner and name_key(each.owner) not in known]
    yield Caution("New NPCs, ready for /gm assign", new)
    yield Caution(
        "New, though like a character's name. If they are the same, use /character rename first",
        [
            f"{name} ({ctx.name_of(known[near[0]])})"
            for name in new
            if (near := matching.near_misses(name, list(known)))
        ],
    )


def _item_cautions(
    ctx: ReadContext, wanted: list[Inventory], known: dict[str, Character]
) -> Iterator[Caution]:
    found = {line.items.definition: line.items for each in wanted for line in each.lines}.values()
    yield Caution(
        "Hidden items, whose names the receipt will show",
        [items.definition.name for items in found if items.definition.secret],
    )
    yield Caution(
        "Already held, so these would be added to them",
        [name for each in wanted for name in _already_held(ctx, each, known)],
    )
    new = [items for items in found if items.is_new]
    yield Caution(
        "Not in the catalogue, so kept as valuables that sell for their whole price",
        [items.name for items in new if items.definition.kind == "valuable"],
    )
    yield Caution(
        "Not in the catalogue, so kept with no price until it lists them",
        [items.name for items in new if items.definition.kind != "valuable"],
    )
    yield Caution(
        "Kept as typed, though the catalogue has a like name",
        [f"{items.name} ({items.near_misses[0]})" for items in new if items.near_misses],
    )


def _already_held(ctx: ReadContext, inventory: Inventory, known: dict[str, Character]) -> list[str]:
    """The names that the owner already has, which would show that a file is imported twice."""
    holder = known.get(name_key(inventory.owner)) if inventory.owner else ctx.state[STASH]
    held = {stack.item.name for stack in holder.pack.values()} if holder else set()
    names = dict.fromkeys(line.items.definition.name for line in inventory.lines)
    return [f"{name} ({inventory.owner or 'the stash'})" for name in names if name in held]
