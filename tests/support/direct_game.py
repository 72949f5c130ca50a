"""A campaign at the action layer, for races and faults that SimCord cannot stage."""

from itertools import count

from bot.actions.campaign import configuration
from bot.actions.characters import creation
from bot.actions.gm import adjustments
from bot.engine.action_context import ActionCall
from bot.engine.read_context import Caller

GM = 1
_interactions = count(1000)


def caller(user, interaction_id=None, channel=10):
    return Caller(
        interaction_id or next(_interactions),
        1,
        (channel,),
        user,
        f"User {user}",
        manages_channel=user == GM,
    )


class DirectGame:
    """User 1 is GM, and each other user n plays a character called Cn."""

    def __init__(self, runner, database):
        self.runner, self.database = runner, database

    async def begin(self, preset="mixed", players=6, channel=10):
        call = ActionCall(configuration.create_campaign, {"name": "Club", "preset": preset})
        await self.runner.create_campaign(caller(GM, channel=channel), call)
        for user in range(2, 2 + players):
            await self.runner.perform(
                caller(user, channel=channel),
                ActionCall(creation.create_character, {"name": f"C{user}"}),
            )
        return self

    def do(self, user, act, /, **options):
        return self.runner.perform(caller(user), ActionCall(act, options))

    async def set(self, user, **stats):
        for stat, value in stats.items():
            await self.do(GM, adjustments.set_stat, character=f"C{user}", stat=stat, value=value)

    async def sheet(self, user):
        return (await self.runner.read_context(caller(user))).character(None)

    async def campaign(self):
        return (await self.runner.read_context(caller(GM))).campaign
