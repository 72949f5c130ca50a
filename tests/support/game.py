"""A table of people using the real bot through SimCord."""

import json

import discord

from bot.app import create_bot
from bot.catalogue.piles import piles
from bot.model.stats import STATS
from tests.support.states import Script


def text_of(message):
    """All that a reader sees, with markdown's escapes and bold marks taken out."""
    parts = [message.content or ""]
    for embed in message.embeds:
        parts += [embed.author.name, embed.title, embed.description, embed.footer.text]
    raw = "\n".join(part for part in parts if part)
    return raw.replace("**", "").replace("\\", "").replace("\u200b", "")


class Seen:
    """What came back from one command or press."""

    def __init__(self, result):
        assert result.acknowledged, "the bot did not answer"
        self.result = result
        self.response = result.response

    @property
    def text(self):
        return text_of(self.response)

    @property
    def private(self):
        return self.response.ephemeral

    @property
    def controls(self):
        return [control for row in self.response.components for control in row["components"]]

    @property
    def labels(self):
        return [control["label"] for control in self.controls if "label" in control]

    @property
    def offered(self):
        """The labels of the buttons that can be pressed, as the message stands now."""
        return [
            each["label"] for each in self.controls if "label" in each and not each.get("disabled")
        ]

    async def files(self):
        messages = [self.response, *self.result.followups]
        return {
            file.filename: await file.read() for message in messages for file in message.attachments
        }

    def shows(self, *phrases):
        """A public message with all these phrases."""
        assert not self.private, self.text
        return self._has(phrases)

    def tells(self, *phrases):
        """A private message with all these phrases."""
        assert self.private, self.text
        return self._has(phrases)

    def _has(self, phrases):
        for phrase in phrases:
            assert phrase in self.text, self.text
        return self


class Person:
    def __init__(self, game, actor):
        self.game, self.actor = game, actor

    async def __call__(self, command, /, dice=(), at=None, **options):
        return await self._rolling(
            dice, self.actor.slash(at or self.game.channel, command, **options)
        )

    async def press(self, seen, label, dice=()):
        (whole,) = [each for each in seen.labels if each.startswith(label)]
        return await self._rolling(dice, self.actor.click(seen.response, label=whole))

    async def choose(self, seen, value):
        """From whichever menu has it."""
        menus = (each for each in seen.controls if "options" in each)
        menu = next(one for one in menus if any(value == each["value"] for each in one["options"]))
        choosing = self.actor.select(seen.response, [value], custom_id=menu["custom_id"])
        return await self._rolling((), choosing)

    async def submit(self, form, dice=(), **values):
        return await self._rolling(dice, self.actor.submit_modal(form.result, values))

    async def suggestions(self, command, option, typed="", **filled):
        choices = await self.actor.autocomplete(self.game.channel, command, option, typed, **filled)
        return {choice["name"]: choice["value"] for choice in choices}

    async def _rolling(self, faces, act):
        self.game.dice.faces[:] = faces
        seen = Seen(await act)
        assert not self.game.dice.faces, f"dice were left unrolled: {seen.text}"
        return seen


class Game:
    def __init__(self, env, database, dice: Script):
        self.env, self.database, self.dice = env, database, dice
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.hosts = self.guild.create_role(
            "Hosts", permissions=discord.Permissions(manage_channels=True)
        )
        self.gm = self.person("Gwen", self.hosts)
        self.ana, self.bo, self.cy = map(self.person, ("Ana", "Bo", "Cy"))

    def person(self, name, *roles):
        return Person(self, self.guild.add_member(self.env.create_user(name), roles=roles))

    async def begin(self, preset="mixed", **rules):
        """Ana plays Mira and Bo plays Thorn. Cy looks on."""
        await self.gm("campaign create", name="Ashfall", preset=preset)
        await self.ana("character create", name="Mira")
        await self.bo("character create", name="Thorn")
        if rules:
            await self.gm("campaign rules", **rules)
        return self

    def refuse_edits(self):
        """From now on posted messages stay as they are, however stale."""
        self.env.inject_error("PATCH", "/channels/*/messages/*", status=403, times=None)

    async def restart(self):
        await self.env.bot.close()
        await self.env.restart_bot(create_bot(self.database, dice=self.dice))

    async def campaign(self, channel=None):
        store = self.env.bot.runner.store
        return await store.load(store.campaign_at((channel or self.channel).id))

    async def entries(self):
        return (await self.campaign()).head.number

    async def sheet(self, name):
        campaign = await self.campaign()
        return next(
            each
            for each in campaign.state.characters.values()
            if campaign.words(each.id).endswith(name)
        )

    async def stat(self, name, stat):
        return STATS[stat].typed((await self.sheet(name))[stat])

    async def pack(self, name):
        return {pile.name: pile.quantity for pile in piles(await self.sheet(name))}

    async def set(self, name, **stats):
        for stat, value in stats.items():
            (await self.gm("gm set", character=name, stat=stat, value=value)).shows()

    async def give(self, name, item, **options):
        return (await self.gm("gm give", character=name, item=item, **options)).shows()

    async def import_items(self, csv, *previewed):
        preview = await self.gm("catalogue import", file=("items.csv", csv.encode()))
        return (await self.gm.press(preview.tells(*previewed), "Confirm")).shows()

    async def export(self, at=None):
        files = await (await self.gm("campaign export", at=at)).files()
        return json.loads(next(iter(files.values())))

    def thread(self, parent=None, kind=discord.ChannelType.public_thread, **options):
        parent = parent or self.channel
        self.env.backend.create_thread(
            parent.id, "aside", self.ana.actor.id, type=kind.value, **options
        )
        return parent.threads[-1]
