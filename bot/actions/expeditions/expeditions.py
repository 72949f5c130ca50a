"""Starting, moving and ending an expedition."""

from bot.catalogue import matching
from bot.engine.action_context import ActionContext, noted
from bot.engine.read_context import ReadContext
from bot.engine.registry import action
from bot.engine.remedies import Remedy, remedy_for, with_options
from bot.model.frozen import replace
from bot.model.outcome import RuleResult, sentences
from bot.model.places import CAMPAIGN, Expedition
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.model.text import clean_name, name_key, plural, quoted
from bot.rules.expeditions import ending, starting
from bot.rules.expeditions.ending import Share


class NeedsShare(Refusal):
    """The expedition still holds something, so the GM must say where that goes."""


@action(opens_place=True)
def start_expedition(ctx: ActionContext, name: str) -> RuleResult:
    ctx.require_gm()
    name = clean_name(name, "An expedition's name")
    if name_key(name) in by_name(ctx):
        raise Refusal(
            f"An expedition called {name} is already under way. Choose another name, or bring it "
            "here with /expedition move."
        )
    number, stash = ctx.store_text(name), ctx.new_holder_id("the expedition's stash")
    return starting.start(ctx.state, number, stash, ctx.caller.places[0])


@action(opens_place=True)
def move_expedition(ctx: ActionContext, name: str) -> RuleResult:
    ctx.require_gm()
    return starting.move(ctx.state, find_expedition(ctx, name), ctx.caller.places[0])


@action
def end_expedition(
    ctx: ActionContext, name: str | None = None, share: Share | None = None
) -> RuleResult:
    ctx.require_gm()
    expedition = find_expedition(ctx, name)
    ctx.enter(expedition.id)
    if share is None and (held := ending.holdings(ctx.state)):
        split = "Split shares the money evenly among its party, and stashes the rest. "
        raise NeedsShare(
            f"{expedition} still holds {held}. {split * ending.can_split(ctx.state)}Stash moves "
            "it all to the campaign's stash."
        )
    result = ending.end(ctx.state, share or "stash")
    if lost := ending.left_behind(ctx.state, result.outcome.overflow):
        ctx.confirm("{lost} End {expedition} anyway?", lost=lost, expedition=str(expedition))
    return noted(result, *close_stranded_cards(ctx, result.state))


@remedy_for(NeedsShare)
def _ways_to_share(_: NeedsShare, ctx: ActionContext) -> list[Remedy]:
    shares = ["split", "stash"] if ending.can_split(ctx.state) else ["stash"]
    # With no name, a button ends the expedition that it was made for, or nothing.
    return [Remedy(each.title(), with_options(ctx.call, name=None, share=each)) for each in shares]


def by_name(ctx: ReadContext) -> dict[str, Expedition]:
    """Those under way, by the keys of their names."""
    return {name_key(ctx.campaign.words(each.id)): each for each in ctx.state.expeditions.values()}


def find_expedition(ctx: ReadContext, typed: str | None) -> Expedition:
    """The one that is named, or else the one in this channel."""
    if typed is None:
        if expedition := ctx.state.expedition:
            return expedition
        raise Refusal("No expedition is under way here. Name one; /expedition list shows them.")
    known = by_name(ctx)
    if found := next(filter(None, map(known.get, matching.readings(typed))), None):
        return found
    message = f"No expedition called {quoted(typed)} is under way."
    names = map(ctx.campaign.words, ctx.state.expeditions)
    raise matching.not_found(typed, names, message, "/expedition list shows them.")


def close_stranded_cards(ctx: ActionContext, after: GameState) -> tuple[str, ...]:
    """Close those of expeditions that `after` does not have. Returns a note about them."""
    cards, places = ctx.campaign.cards, {CAMPAIGN, *after.expeditions}
    kept = {key: card for key, card in cards.items() if card.place in places}
    ctx.campaign = replace(ctx.campaign, cards=kept)
    closed = len(cards) - len(kept)
    return sentences(closed and f"This closes {plural(closed, 'open card')}.")
