"""The buttons on a receipt. Each is offered only if pressing it now could do some good."""

from collections.abc import Iterator

from bot.ledger.entries import Entry
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.items import GRADE_NAMES
from bot.model.places import CAMPAIGN
from bot.model.state import GameState
from bot.model.stats import resource_stat
from bot.model.text import duration
from bot.rules.goods.search import boost_options
from bot.rules.tiers import project
from bot.ui.core.messages import Button, primary, secondary


def receipt_buttons(campaign: Campaign, entry: Entry) -> Iterator[Button]:
    state, due = campaign.state.at(entry.expedition or CAMPAIGN), entry.outcome.due
    if entry.number == 1:
        yield primary("Join", "join")
    character = state.characters.get(entry.character or -1)
    if character and character.boost and character.boost.stamp == entry.interaction:
        yield from _boost_buttons(character, character.boost.stamp)
    if character and character.project and character.project.stamp == entry.interaction:
        yield from project_buttons(state, character)
    if due is not None and due > state.hour:
        yield secondary(f"GM: advance {duration(due - state.hour)}", "advance", campaign.id, due)


def _boost_buttons(character: Character, stamp: str) -> Iterator[Button]:
    for option in boost_options(character):
        price = resource_stat(option.category).labelled(option.halves)
        label = f"Boost to {option.grade} ({GRADE_NAMES[option.grade]}): {price}"
        yield primary(label, "boost", character.id, stamp, option.halves)


def project_buttons(state: GameState, seller: Character) -> Iterator[Button]:
    version = (seller.id, seller.project.stamp if seller.project else "")
    if state.place.market_open and not state.place.battle:
        if project.on_offer(seller):
            yield primary("Roll again", "sale_roll", *version)
        if project.could_be_paid(seller):
            yield secondary("Roll until paid", "sale_until", *version)
        if project.not_yet_offered(seller):
            yield secondary("Offer more", "sale_more", *version)
    yield secondary("Quit", "sale_quit", *version)
