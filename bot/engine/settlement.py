"""The entry in which a real clock hands over what has fallen due, ahead of someone's action."""

from bot.engine.commit import ActionResult, append, require_every_die
from bot.ledger.dice import fair_dice
from bot.ledger.written import time_of
from bot.model.campaign import Campaign
from bot.model.outcome import Dice
from bot.rules.time import clock, real_clock

# Each entry needs an id of its own, for its dice. This bit leaves the id's time as it is.
_ID_BIT = 1 << 21


def settlement(campaign: Campaign, interaction_id: int, dice: Dice | None) -> ActionResult | None:
    """None if nothing is due. It is committed on its own, so a refusal never discards its dice."""
    if campaign.state.rules.clock != "real" or not campaign.state.channels:
        return None
    now = time_of(interaction_id)
    state = real_clock.as_of(campaign.state, now)
    if not clock.is_anything_due(state):
        return None
    own_id = str(interaction_id ^ _ID_BIT)
    roll, drawn = dice or fair_dice(campaign.seed, own_id), []

    def counted(sides: int) -> int:
        drawn.append((sides, face := roll(sides)))
        return face

    result = clock.settle(state, counted, now)
    require_every_die(result, drawn)
    return ActionResult(*append(campaign, campaign, result, own_id))
