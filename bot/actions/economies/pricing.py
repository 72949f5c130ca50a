"""Finding what a player names, or asking a GM to price it."""

from bot.actions.items.homebrew import add_homebrew
from bot.engine.action_context import ActionContext, Unpriced
from bot.model.cards import Quote, Requirement
from bot.model.items import ItemDefinition
from bot.model.terms import Terms
from bot.model.text import clean_name
from bot.rules.rule_set import ECONOMIES


def listed_or_blank(ctx: ActionContext, typed: str, unlisted: bool) -> ItemDefinition:
    """The catalogue's item, or a new one with only a name."""
    request = ctx.resumed
    for need in (request.need, *request.granted) if request else ():
        if need.item:  # this card's terms hold, even if another has since listed the name
            return ItemDefinition(need.item)
    if unlisted or ctx.answered_by:  # a near miss was passed over before the card was opened
        definition = ctx.catalogue.find(typed, secrets=False)
    else:
        definition = ctx.find_definition(typed)
    return definition or ItemDefinition(clean_name(typed, "An item's name"))


def priced(
    ctx: ActionContext, definition: ItemDefinition, economy: str, template: str, /, **values: object
) -> Quote:
    if ECONOMIES[economy].prices(definition):
        return Quote(definition)
    if ctx.quote is None:
        ctx.ask(
            Requirement.of(
                "price", Terms(template, **values), economy=economy, item=definition.name
            )
        )
        raise Unpriced
    if ctx.quote.keep:
        keep_listed(ctx, ctx.quote.definition)
    return ctx.quote


def keep_listed(ctx: ActionContext, definition: ItemDefinition) -> bool:
    """False if it would replace a hidden item that happens to have the same name."""
    taken = ctx.catalogue.named(definition.key)
    if taken and taken.secret:
        return False
    add_homebrew(ctx, [definition])
    return True
