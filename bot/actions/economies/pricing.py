"""Finding what a player names, or asking a GM to price it."""

from bot.actions.items.homebrew import add_homebrew
from bot.engine.action_context import Turn, Unpriced
from bot.model.cards import Need, Quote
from bot.model.items import Spec
from bot.model.terms import Terms
from bot.model.text import clean_name
from bot.rules.economies import ECONOMIES


def listed_or_blank(turn: Turn, typed: str, unlisted: bool) -> Spec:
    """The catalogue's item, or a new one with only a name."""
    request = turn.resumed
    for need in (request.need, *request.granted) if request else ():
        if need.item:  # this card's terms hold, even if another has since listed the name
            return Spec(need.item)
    if unlisted or turn.answered_by:  # a near miss was passed over before the card was opened
        spec = turn.catalogue.find(typed, secrets=False)
    else:
        spec = turn.find_spec(typed)
    return spec or Spec(clean_name(typed, "An item's name"))


def priced(turn: Turn, spec: Spec, economy: str, template: str, /, **values: object) -> Quote:
    if ECONOMIES[economy].price(spec):
        return Quote(spec)
    if turn.quote is None:
        turn.ask(Need.of("price", Terms(template, **values), economy=economy, item=spec.name))
        raise Unpriced
    if turn.quote.keep:
        keep_listed(turn, turn.quote.spec)
    return turn.quote


def keep_listed(turn: Turn, spec: Spec) -> bool:
    """False if it would replace a hidden item that happens to have the same name."""
    taken = turn.catalogue.named(spec.key)
    if taken and taken.secret:
        return False
    add_homebrew(turn, [spec])
    return True
