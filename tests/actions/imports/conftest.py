import pytest

from tests.support.game import Seen


class Imports:
    """A GM bringing files into a campaign that counts gp, sp and cp."""

    def __init__(self, game):
        self.game = game

    async def preview(self, command, content, name="a.csv"):
        data = content if isinstance(content, bytes) else content.encode()
        return (await self.game.gm(f"{command} import", file=(name, data))).tells()

    async def confirm(self, preview):
        return await self.game.gm.press(preview, "Confirm")

    async def pick(self, seen, label):
        """Choose the one option, of any of the message's menus, that starts so."""
        ((menu, value),) = [
            (control["custom_id"], option["value"])
            for control in seen.controls
            for option in control.get("options", ())
            if option["label"].startswith(label)
        ]
        return Seen(await self.game.gm.actor.select(seen.response, [value], custom_id=menu))

    async def listed(self):
        campaign = await self.game.campaign()
        definitions = (campaign.definitions[number] for number in campaign.state.homebrew)
        return {definition.name: definition for definition in definitions}

    async def purse(self, name):
        return (await self.game.sheet(name))["coins"]


@pytest.fixture
async def imports(server):
    return Imports(await server.begin("coins"))


@pytest.fixture
def new_imports(server):
    return Imports(server)
