"""A GM's evening by taps on /party."""

import itertools

import discord
import pytest

from bot.actions.gm import adjustments, scenes
from bot.actions.hauls import giving
from bot.actions.shops import keeping
from bot.engine.action_context import ActionCall
from bot.engine.read_context import Caller
from bot.model import limits
from bot.model.members import Member
from tests.support.game import Seen, text_of
from tests.support.hauls import menu, pick

STALE = "nothing was done"


class Panel:
    """One private message, as a person taps through it."""

    def __init__(self, person, seen):
        self.person, self.page, self.posted = person, seen.tells(), ""

    @classmethod
    async def open(cls, person, at=None):
        return cls(person, await person("party", at=at))

    @property
    def offers(self):
        menus = (each for each in self.page.controls if "options" in each)
        return [
            *((label,) for label in self.page.offered),
            *((each["placeholder"], one["label"]) for each in menus for one in each["options"]),
        ]

    async def press(self, *step):
        """A button's label, or a menu's prompt and one of its choices."""
        if len(step) == 2:
            return await pick(self.person, self.page, *step)
        return Seen(await self.person.actor.click(self.page.response, label=step[0]))

    async def go(self, *steps, **answers):
        for step in steps:
            self.last = await self.press(*([step] if isinstance(step, str) else step))
        if self.last.result.modal:
            self.last = await self.person.submit(self.last, **answers)
        assert self.last.response.id == self.page.response.id, "it was not redrawn in place"
        followups = self.last.result.followups
        self.posted = "\n".join(text_of(each) for each in followups if not each.ephemeral)
        return self

    def followup(self):
        seen = Seen(self.last.result)
        seen.response = seen.result.followups[-1]
        return seen


def more(label):
    return "More…", label


async def test_an_evening_under_mixed(game):
    panel = await Panel.open(game.gm)
    await panel.go("Haul", contents="Rope, 1 level each", reason="Ogre")
    assert "Haul: Ogre" in panel.posted
    panel.page.tells("Haul: Ogre", "Level 2")
    await panel.go("Loot", amount="3", resource=["Grey"], character=["split"])
    assert await game.stat("Mira", "grey_goods") == 3.5
    await panel.go("Fine", ("Grant one to…", "Mira"), reason="The duke")
    assert "The duke" in panel.posted
    assert list(menu(panel.page, "Warn…")[1]) == ["Mira"]
    await panel.go(("Warn…", "Mira"))
    await panel.go(("Revoke one from…", "Mira"))
    assert "loses a Fine" in panel.posted

    await panel.go("Back")
    await game.ana("licence", kind="regulated", take=10)
    await panel.go("Time")
    await panel.go(panel.page.offered[0])
    assert "Regulated licence" in panel.posted
    await panel.go("Time", "Other…", days="2", hours="3")
    assert "2 days 3 hours later" in panel.posted
    assert "The battle begins" in (await panel.go("Battle")).posted
    await panel.go("Undo")
    await panel.go(f"Undo #{await game.entries()}")
    assert "Void" in panel.posted
    assert "Battle" in panel.page.offered

    await game.gm("campaign rules", oversight="strict")
    await game.ana("search", item="Crowbar")
    await panel.go(more("Recap"))
    await panel.go("Back")
    card = await panel.press("Open a waiting card", "Mira")
    (await game.gm.press(card, "Approve", dice=[8])).tells("Agreed by Gwen")
    assert card.offered == []
    assert "Found: Crowbar" in text_of(game.channel.history()[-1])


async def test_shops_and_characters_under_coins(server):
    game = await server.begin("coins")
    panel = await Panel.open(game.gm)
    assert "Fine" not in panel.page.offered
    assert "closed" in (await panel.go("Market", "Close the market")).posted
    await panel.go("Open a shop", name="Forge", stock="Dagger x2; restock: never ever")
    form = await game.gm.press(panel.followup().tells("never ever"), "Fix it")
    assert "Dagger x2; restock: never ever" in str(form.result.modal)
    await panel.go("Open a shop", name="Forge", stock="Dagger x2")
    await panel.go(("Change a shop…", "Forge"), "Markup", markup="20")
    panel.page.tells("Markup +20%")
    assert "Refill" not in panel.page.offered
    assert "Rope" in (await panel.go("Edit the stock", stock="Rope")).posted
    (await panel.go("Close it")).page.tells("No shop is open")

    await panel.go("Back", more("Characters"), ("Choose…", "Mira"))
    await panel.go("Give an item", item="Torch", quantity="3", secret="It hums")
    assert "hums" not in panel.posted
    assert "It hums" in (await panel.go("Identify", item=["Torch (in pack)"])).posted
    await panel.go("Take an item", item=["Torch (in pack)"], quantity="2")
    await panel.go("Loot", amount="3 gp 5 sp")
    await panel.go("Charge", amount="1")
    await panel.go("Set a number", stat=["level"], value="4")
    panel.page.tells("Level 4", "2 gp 5 sp", "Torch")
    assert await game.pack("Mira") == {"Torch": 1}


async def test_it_follows_the_channels_expedition(server):
    game = await server.begin("coins")
    town = await Panel.open(game.gm)
    vault = game.thread(kind=discord.ChannelType.private_thread)
    game.env.backend.add_thread_member(vault.id, game.gm.actor.id)
    panel = await Panel.open(game.gm, vault)
    assert panel.page.offered == ["Expedition", "Share"]
    await panel.go("Expedition", "Start one here", name="Barrow")
    await panel.go(("Add a character…", "Mira"), "Back", "Battle")
    await panel.go("Loot", amount="10", character=["stash"])
    assert "Thorn" not in panel.page.text
    await panel.go("Time", "1 day")
    assert "for Mira" in panel.posted
    assert (await game.sheet("Thorn")).hour == 0
    assert "Mira joins the party" not in (await panel.go("Undo")).page.text
    assert "battle" not in (await town.go("Undo")).page.text
    await panel.go("Back", "End battle", more("Expedition"), "End and split")
    assert "Recap: Barrow" in panel.posted
    assert await game.stat("Mira", "coins") == 1_000


async def test_an_old_panel_outlasts_a_restart_but_not_a_change_or_a_demotion(game):
    await game.gm("campaign gm", action="add", who=game.cy.actor)
    home, time, haul = [await Panel.open(game.cy) for _ in range(3)]
    await time.go("Time")
    form = await haul.press("Haul")
    await game.restart()
    await game.gm("gm time", hours=1)
    entries = await game.entries()
    (await time.go("1 day")).page.tells(STALE, "01:00")
    assert await game.entries() == entries
    assert "1 day later" in (await time.go("1 day")).posted

    await time.go("Time")
    await game.gm("campaign gm", action="remove", who=game.cy.actor)
    entries = await game.entries()
    (await time.press("1 day")).tells("Only a GM")
    (await home.press("Undo")).tells("Only a GM")
    (await game.cy.submit(form, contents="Rope")).tells(STALE)
    assert (await home.go("Battle")).page.tells(STALE).offered == ["Share"]
    assert await game.entries() == entries


@pytest.mark.parametrize("preset", ["mixed", "score", "tiers"])
async def test_no_control_of_a_character_or_of_home_is_refused(server, preset):
    game = await server.begin(preset)
    await game.give("Mira", "Dagger")
    for path in ((), (more("Characters"), ("Choose…", "Mira")), ("Market",), ("Time",)):
        panel = await Panel.open(game.gm)
        for step in (await panel.go(*path) if path else panel).offers:
            panel = await Panel.open(game.gm)
            if path:
                await panel.go(*path)
            seen = await panel.press(*step)
            assert seen.result.modal or seen.response.embeds[0].title, (step, seen.text)
            assert not any(each.ephemeral for each in seen.result.followups), step


async def test_every_page_fits_discord_with_a_full_cast_and_the_longest_names(game):
    """SimCord refuses a message or a form that passes any of Discord's limits."""

    def longest(number):
        return f"{number:03}".ljust(limits.MAX_NAME_LENGTH, "*")

    async def do(action, /, **options):
        who = game.gm.actor
        caller = Caller(next(ids), game.guild.id, (game.channel.id,), who.id, who.name)
        await game.env.bot.runner.perform(caller, ActionCall(action, options))

    ids = itertools.count(discord.utils.time_snowflake(game.env.now()) + 2**21)
    for number in range(limits.MAX_CHARACTERS - 2):
        await do(scenes.create_npc, name=longest(number))
    for number in range(30):
        await do(keeping.open_shop, name=longest(number), stock="Rope", markup=100, here=True)
        await do(scenes.assign, character=longest(number), player=Member(number + 1, "_" * 32))
        await do(adjustments.fine, character=longest(number), action="grant")
    await do(giving.give_haul, contents="Rope", reason="*" * limits.MAX_NOTE_LENGTH)
    for action in ("warn", "grant"):
        await do(adjustments.fine, character=longest(0), action=action)
    await game.gm("campaign rules", oversight="strict")
    await game.ana("search", item="Crowbar")

    panel = await Panel.open(game.gm)
    assert len(panel.page.response.components) == 5
    assert (await panel.press("Loot")).result.modal
    await panel.go("Next", "Time", "Back", "Undo", "Next", "Back")
    await panel.go("Market", ("Change a shop…", "001"), "Back", "Fine")
    assert len(panel.page.response.components) == 5
    await panel.go("Find by name", character=longest(497))
    assert "gains a Fine" in (await panel.go(("Grant one to…", "497"))).posted
    await panel.go("Back", more("Characters"), "Find by name", character=longest(496))
    await panel.go("Back", more("Expedition"), "Start one here", name=longest(0))
    assert "495" in (await panel.go("Add by name", character=longest(495))).posted
