"""A campaign as one caller meets it: in the place that their channel belongs to."""

from bot.engine.read_context import Caller
from bot.model.campaign import Campaign
from bot.model.frozen import replace
from bot.model.places import CAMPAIGN
from bot.model.state import GameState


def situated(campaign: Campaign, caller: Caller) -> Campaign:
    state = campaign.state
    return campaign.at(place_of(state, caller)) if state.expeditions else campaign


def unsituated(campaign: Campaign) -> Campaign:
    """As it is kept between actions."""
    state = campaign.state
    if state.here == CAMPAIGN and not state.elapsed:
        return campaign
    return replace(campaign, state=replace(state, here=CAMPAIGN, elapsed=0))


def place_of(state: GameState, caller: Caller) -> int:
    """A thread with no expedition of its own shares that of its channel."""
    by_channel = {each.channel: each.id for each in state.expeditions.values()}
    found = (by_channel.get(str(channel)) for channel in caller.places)
    return next(filter(None, found), CAMPAIGN)
