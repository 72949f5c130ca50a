"""Finding what a player names, or asking a GM to price it."""

from bot.actions.catalogues import homebrew
from bot.actions.turn import Turn
from bot.catalogue.rows import MOST_ITEMS
from bot.model.cards import Quote
from bot.model.frozen import replace
from bot.model.items import Spec
from bot.model.refusals import Refusal
from bot.model.text import clean_name
from bot.rules.economies import ECONOMIES


def listed_or_blank(turn: Turn, typed: str, unlisted: bool) -> Spec:
    """The catalogue's item, or a new one with only a name."""
    if unlisted or turn.answered_by:  # a near miss was passed over before the card was opened
        spec = turn.catalogue.find(typed, secrets=False)
    else:
        spec = turn.find_spec(typed)
    return spec or Spec(clean_name(typed, "An item's name"))


def priced(turn: Turn, spec: Spec, economy: str, terms: str) -> Quote:
    if ECONOMIES[economy].price(spec):
        return Quote(spec)
    quote = turn.ask_price(spec.name, economy, terms)
    taken = turn.catalogue.find(spec.name, secrets=True)
    if quote.keep and not (taken and taken.secret):
        add_homebrew(turn, [quote.spec])
    return quote


def add_homebrew(turn: Turn, specs: list[Spec]) -> None:
    """Put these in force, in place of any homebrew of the same names."""
    keys = {spec.key for spec in specs}
    kept = [number for number, spec in homebrew(turn.campaign).items() if spec.key not in keys]
    if len(kept) + len(specs) > MOST_ITEMS:
        raise Refusal(
            f"A campaign can have at most {MOST_ITEMS:,} items of its own. Remove some first."
        )
    added = turn.define(specs)
    turn.update(replace(turn.table, homebrew=dict.fromkeys([*kept, *added], True)))
