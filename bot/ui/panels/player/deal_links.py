"""The buttons that make a deal: only those that would work, or what would make them work."""

from collections.abc import Iterable, Iterator

from bot.engine.action_context import ActionCall
from bot.engine.remedies import explain, takes, with_options
from bot.model.frozen import Frozen, replace
from bot.model.items import ItemDefinition
from bot.queries.forecasts import Question
from bot.queries.odds import Odds
from bot.rules.odds.choices import TAKES
from bot.ui.core.links import Link
from bot.ui.core.panel_controls import try_link, workable
from bot.ui.panels.player.declarations import Deal, controls_on, deals_on
from bot.ui.panels.player.player import Player, leading

MAX_BUTTONS = 15


class Offered(Frozen):
    links: list[Link]
    obstacle: str = ""  # why it cannot be done as it stands


def question_for(player: Player, deal: Deal, what: str) -> Question:
    return deal.question(player, what) if deal.question else Question(deal.act, what or None)


def offered(player: Player, deal: Deal, question: Question, odds: Odds | None = None) -> Offered:
    extras = (each.more_ways.get(deal.name) for each in controls_on(player.ctx.state.rules))
    ways = [link for each in (deal.ways, *extras) if each for link in each(player, question)]
    found = workable(player.ctx, [*ways, *_taking_a_number(ways, odds)])
    if ways and ways[0] not in found:
        remedied = _remedies(player, ways[0])
        links = [*found, *(each for each in remedied.links if _is_new(each, found))]
        return Offered(links[:MAX_BUTTONS], "" if found else remedied.obstacle)
    return Offered([*map(leading, found[:1]), *found[1:MAX_BUTTONS]])


def buttons_for_odds(player: Player, question: Question, odds: Odds) -> list[Link]:
    deals = [deal for deal in deals_on(player.ctx.state.rules).values() if deal.act in odds.acts]
    found = (link for deal in deals for link in offered(player, deal, question, odds).links)
    return [*_distinct(found)[:MAX_BUTTONS], player.home]


def buttons_for_listing(player: Player, definition: ItemDefinition) -> list[Link]:
    """The plainest way to make each deal that the item is listed for."""
    rules = player.ctx.state.rules
    deals = [deal for deal in deals_on(rules).values() if deal.fits(rules, definition)]
    found = (offered(player, deal, question_for(player, deal, definition.name)) for deal in deals)
    return _distinct(link for each in found for link in each.links[:1])


def _taking_a_number(ways: list[Link], odds: Odds | None) -> Iterator[Link]:
    """Only where the odds show it, which is where a roll could fail."""
    for link in ways[:1] if odds and any(each.is_variant for each in odds.forecasts) else ():
        if isinstance(link.call, ActionCall) and takes(link.call, "take"):
            for take in TAKES:
                yield replace(link, label=f"Take {take}", call=with_options(link.call, take=take))


def _remedies(player: Player, link: Link) -> Offered:
    """The page stays after one that only clears the way, such as a barter."""
    trial = try_link(player.ctx, link)
    if not (trial and trial.refusal):
        return Offered([])
    refusal, refused = trial.refusal, trial.ctx.call
    explain(refusal, trial.ctx, refused)
    links = [
        Link(str(each), each.call, then=link.then if _action(each.call) is refused.action else None)
        for each in refusal.remedies
    ]
    return Offered(workable(player.ctx, links), refusal.message)


def _action(call: object) -> object:
    return call.action if isinstance(call, ActionCall) else None


def _is_new(remedy: Link, links: list[Link]) -> bool:
    return all(_terms(remedy) != _terms(link) for link in links)


def _terms(link: Link) -> object:
    call = link.call
    return _action(call), {name: value for name, value in call.options.items() if value}


def _distinct(links: Iterable[Link]) -> list[Link]:
    return list({link.label: link for link in links}.values())
