"""Finding the campaigns that someone runs on a server."""

from bot.actions.desk import Desk
from bot.actions.seat import Caller, is_gm
from bot.model.campaign import Campaign


async def run_by(desk: Desk, caller: Caller) -> list[Campaign]:
    """The campaigns on this server that the caller is a GM of, or may manage."""
    found = [
        await desk.store.load(each)
        for each in await desk.store.directory.campaigns_in(caller.guild_id)
    ]
    return [
        each
        for each in found
        if caller.manages_server or is_gm(each, each.person_of(caller.user_id), caller)
    ]
