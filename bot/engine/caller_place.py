"""A campaign as one caller meets it: at their time, in the place of their channel."""

from bot.engine.read_context import Caller
from bot.model.campaign import Campaign
from bot.model.frozen import replace
from bot.model.places import CAMPAIGN
from bot.model.state import GameState
from bot.rules.time import real_clock


def at_callers_place(campaign: Campaign, caller: Caller) -> Campaign:
    state = campaign.state
    if state.rules.clock == "real":
        campaign = replace(campaign, state=real_clock.as_of(state, caller.time))
    return campaign.at(place_of(state, caller)) if state.expeditions else campaign


def without_place(campaign: Campaign) -> Campaign:
    """As it is kept between actions."""
    state = campaign.state
    if state.here == CAMPAIGN and not state.elapsed:
        return campaign
    return replace(campaign, state=replace(state, here=CAMPAIGN, elapsed=0))


def place_of(state: GameState, caller: Caller) -> int:
    """A thread with no expedition of its own shares that of its channel."""
    found = filter(None, map(state.expedition_in, caller.places))
    return next((expedition.id for expedition in found), CAMPAIGN)
