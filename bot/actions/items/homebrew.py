"""A campaign's own items, over the shipped list."""

from collections.abc import Mapping, Sequence

from bot.engine.action_context import ActionContext
from bot.engine.catalogues import homebrew
from bot.engine.read_context import ReadContext
from bot.engine.registry import action
from bot.formats.catalogue.columns import named_cells
from bot.formats.catalogue.rows import cell_text, filled_columns, parse_row, to_row
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.model.campaign import Campaign
from bot.model.frozen import replace, without
from bot.model.items import ItemDefinition
from bot.model.limits import MAX_ITEMS
from bot.model.money import Denominations
from bot.model.outcome import Outcome, RuleResult
from bot.model.refusals import Refusal
from bot.model.text import listed, name_key, shorten
from bot.rules.buying.economies import prices
from bot.rules.items.listings import apply_listings


def homebrew_not_replaced(campaign: Campaign, definitions: Sequence[ItemDefinition]) -> list[int]:
    """The homebrew that these would not replace. Refuses if together they are too many."""
    keys = {definition.key for definition in definitions}
    kept = [number for number, each in homebrew(campaign).items() if each.key not in keys]
    if len(kept) + len(definitions) > MAX_ITEMS:
        raise Refusal(
            f"A campaign can have at most {MAX_ITEMS:,} items of its own. Remove some first."
        )
    return kept


def add_homebrew(ctx: ActionContext, definitions: list[ItemDefinition]) -> None:
    """Put these in force, in place of any homebrew of the same names."""
    kept = homebrew_not_replaced(ctx.campaign, definitions)
    added = ctx.define(definitions)
    state = replace(ctx.state, homebrew=dict.fromkeys([*kept, *added], True))
    ctx.update(apply_listings(state, definitions))


@action
def add_item(ctx: ActionContext, cells: Mapping[str, str], more: str = "") -> RuleResult:
    """For a name that is already listed, the cells change that item and leave the rest of it."""
    ctx.require_gm()
    others = named_cells(more)
    if twice := sorted(others.keys() & cells.keys()):
        raise Refusal(f"{twice[0]} is given twice. Leave it out of the more option.")
    cells = {**cells, **others}
    old = _named(ctx, cells["name"])
    coins = ctx.state.rules.denominations
    kept = to_row(old, coins) if old else {}
    definition = parse_row(
        (without(kept, "score") if "credits" in cells else kept) | dict(cells), coins
    )
    if definition == old:
        raise Refusal(f"The catalogue already lists {definition.name} just so.")
    if old and not old.secret and len(cells) > 1:
        ctx.confirm(
            "The catalogue already has {item}. Change its {changes}? Those already owned stay as "
            "they are.",
            item=old.name,
            changes=differences(old, definition, coins),
        )
    add_homebrew(ctx, [definition])
    return _announced(
        ctx, definition, "changes in" if old else "joins", prices(ctx.state.rules, definition)
    )


@action
def remove_item(ctx: ActionContext, item: str) -> RuleResult:
    ctx.require_gm()
    definition = ctx.definition(item, secrets=True)
    shipped = shipped_beneath(ctx, definition)
    own = [number for number, each in homebrew(ctx.campaign).items() if each.key == definition.key]
    if own:
        ctx.update(
            replace(
                ctx.state,
                homebrew={number: True for number in ctx.state.homebrew if number not in own},
            )
        )
        ctx.update(apply_listings(ctx.state, [shipped] if shipped else []))
        return _announced(
            ctx,
            definition,
            "returns to its shipped form in" if shipped else "leaves",
            "Those already owned stay as they are",
        )
    if definition.secret:
        raise Refusal(f"{definition.name} is a shipped item that players already cannot see.")
    add_homebrew(ctx, [replace(definition, hidden=True)])
    return _announced(ctx, definition, "is withdrawn from", "Players can no longer find or buy it")


def shipped_beneath(ctx: ReadContext, definition: ItemDefinition) -> ItemDefinition | None:
    """The shipped item that this one lies over."""
    has_shipped = ctx.state.rules.catalogue == "shipped"
    return shipped_catalogue().named(definition.key) if has_shipped else None


def _named(ctx: ActionContext, typed: str) -> ItemDefinition | None:
    return ctx.catalogue.named(name_key(typed[:200]))


def differences(old: ItemDefinition, new: ItemDefinition, coins: Denominations) -> str:
    def shown(column: str, cells: Mapping[str, object]) -> str:
        return shorten(cell_text(column, cells[column], coins), 25) if column in cells else "none"

    was, now = filled_columns(old), filled_columns(new)
    return listed(
        f"{column} ({shown(column, was)} → {shown(column, now)})"
        for column in was | now
        if was.get(column) != now.get(column)
    )


def _announced(
    ctx: ActionContext, definition: ItemDefinition, verb: str, verdict: str
) -> RuleResult:
    if definition.secret:
        headline = f"A hidden item {verb} the catalogue"
        return RuleResult(ctx.state, Outcome("catalogue", headline, has_secret_options=True))
    return RuleResult(
        ctx.state,
        Outcome(
            "catalogue", f"{definition.name} {verb} the catalogue", verdict, subject=definition.name
        ),
    )
