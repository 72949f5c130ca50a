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
from bot.rules.expeditions import starting
from bot.rules.games.goods.search import boost_options
from bot.rules.games.tiers import project
from bot.ui.render.controls import Button, Menu, primary, secondary
from bot.ui.render.expeditions import roster_buttons, roster_controls

PLAY = secondary("Play", "play")


def receipt_buttons(campaign: Campaign, entry: Entry) -> Iterator[Button | Menu]:
    state, due = campaign.state.at(entry.expedition or CAMPAIGN), entry.outcome.due
    if entry.number == 1:
        yield primary("Join", "join")
    character = state.characters.get(entry.character or -1)
    if character and character.boost and character.boost.stamp == entry.interaction:
        yield from _boost_buttons(character, character.boost.stamp)
    if character and character.project and character.project.stamp == entry.interaction:
        yield from project_buttons(state, character)
    if due is not None:
        yield from _advance_button(campaign.id, state, character, due)
    if state.expedition and entry.outcome.kind == starting.STARTED:
        yield from roster_controls(campaign, state.here)
    elif state.expedition and entry.outcome.kind == starting.CHANGED:
        yield from roster_buttons(state, state.here)
    yield PLAY  # receipts scroll every earlier way to the panel off the screen


def _advance_button(
    campaign_id: int, state: GameState, character: Character | None, due: int
) -> Iterator[Button]:
    """It moves only the clock that the character goes by."""
    now = state.hour_of(character.id) if character else state.hour
    if due <= now:
        return
    label = f"GM: advance {duration(due - now)}"
    if character and (state.expedition or now > state.hour):
        yield secondary(label, "advance_for", campaign_id, due, character.id, state.here)
    else:
        yield secondary(label, "advance", campaign_id, due)


def boost_labels(character: Character) -> Iterator[tuple[str, int]]:
    """Each with the halves of a Good that it costs."""
    for option in boost_options(character):
        price = resource_stat(option.category).labelled(option.halves)
        yield f"Boost to {option.grade} ({GRADE_NAMES[option.grade]}): {price}", option.halves


def _boost_buttons(character: Character, stamp: str) -> Iterator[Button]:
    for label, halves in boost_labels(character):
        yield primary(label, "boost", character.id, stamp, halves)


def project_buttons(state: GameState, seller: Character) -> Iterator[Button]:
    version = (seller.id, seller.project.stamp if seller.project else "")
    place = state.at(project.market_of(state, seller)).place
    if place.is_trading:
        if project.on_offer(seller):
            yield primary("Roll again", "sale_roll", *version)
        if project.could_be_paid(seller):
            yield secondary("Roll until paid", "sale_until", *version)
        if project.not_yet_offered(seller):
            yield secondary("Offer more", "sale_more", *version)
    yield secondary("Quit", "sale_quit", *version)
