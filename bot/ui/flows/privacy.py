"""The /privacy pages. They need no campaign or server, as they cover every one."""

from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing

from bot.actions.campaign import privacy
from bot.model.outcome import sentences
from bot.model.refusals import Refusal
from bot.model.text import listed, plural
from bot.store.directory import RETENTION_DAYS
from bot.ui.core.base_bot import Interaction
from bot.ui.core.card_updates import mark_cards_gone
from bot.ui.core.replies import defer, reply
from bot.ui.core.routes import on
from bot.ui.render.controls import danger
from bot.ui.render.escaping import escape
from bot.ui.render.messages import COLOURS, WAITING, OutgoingMessage, embed, fitted

MAX_SHOWN_LENGTH = 1_000_000  # within Discord's upload limit, even at four bytes a character

STATEMENT = (
    "Lootledger keeps your Discord id, your display name, your GM roles, and the names, notes and "
    "reasons that you type, only to run your campaigns. It never reads messages. A campaign is "
    f"erased {RETENTION_DAYS} days after it is deleted or its server removes the bot. /privacy "
    "forget erases what is yours now."
)
CONSEQUENCES = [
    "Your id, your name, and the names, notes and reasons that you typed are erased from every "
    "campaign on every server. It cannot be undone.",
    "",
    "Your characters are renamed and leave the party, for a GM to assign or delete. Loans to and "
    "from you end. To play there again, you may need a GM's yes.",
    "",
    "You stop being a GM. If you are a campaign's only one, appoint another first with /campaign "
    "gm; afterwards that takes someone with Manage Server. A campaign that you named gets a "
    "number, until /campaign rename.",
    "",
    "Items' listings, the names of items, coins, counters and skills, and messages already posted "
    "all stay. The host's backups keep the rest until they expire.",
]


async def show(interaction: Interaction) -> None:
    await defer(interaction, private=True)
    user_id = interaction.user.id
    lines, room = [STATEMENT], MAX_SHOWN_LENGTH
    async with aclosing(_stored_lines(interaction, user_id)) as stored:
        async for line in stored:
            room -= len(line) + 1
            if room < 0:
                lines += [
                    "",
                    "There is more than one file can list. /privacy forget erases it all.",
                ]
                break
            lines.append(line)
    if len(lines) == 1:
        lines += ["", "Nothing is stored about you."]
    shown, files = fitted("What is stored about you", lines, COLOURS["plain"], "your-data.md")
    await reply(interaction, OutgoingMessage(shown, files=files), private=True)


async def _stored_lines(interaction: Interaction, user_id: int) -> AsyncGenerator[str, None]:
    runner = interaction.client.runner
    if pending := await runner.store.pending.count(user_id):
        yield ""
        messages = plural(pending, "private message")
        yield f"Your id and what you typed are kept for a day for the buttons of {messages}."
    async for held in privacy.holdings(runner, user_id):
        yield ""
        yield f"**{escape(held.campaign)}**{' (deleted)' * held.is_deleted}"
        for sentence in _sentences(held, user_id):
            yield escape(sentence)


def _sentences(held: privacy.Holding, user_id: int) -> Iterator[str]:
    yield (
        f"You are {held.name} ({user_id}){', a GM' * held.is_gm}, with "
        f"{plural(held.cards, 'open card')}."
    )
    if held.roles:
        yield f"You were last seen with the GM roles whose ids are {listed(held.roles)}."
    yield from (f"You play {name}." for name in held.characters)
    yield from (f"You typed: {words}" for words in held.typed)


async def ask_to_forget(interaction: Interaction) -> None:
    question = embed("Forget you?", CONSEQUENCES, WAITING)
    await reply(
        interaction,
        OutgoingMessage(question, [danger("Confirm: forget me", "forget")]),
        private=True,
    )


@on("forget")
async def _forget(interaction: Interaction) -> None:
    await defer(interaction, private=True)
    forgotten = await privacy.forget(interaction.client.runner, interaction.user.id)
    if forgotten.failed:
        raise Refusal(
            f"You are erased from {plural(forgotten.campaigns, 'campaign')}, but "
            f"{forgotten.failed:,} could not be saved. Press Confirm again, and tell whoever runs "
            "the bot if this keeps happening."
        )
    delay = sentences(
        not forgotten.is_wiped
        and "The database's own files keep a copy until they are next recycled."
    )
    await reply(interaction, OutgoingMessage(embed("You are forgotten", delay)), private=True)
    for campaign_id, cards in forgotten.closed_cards.items():
        await mark_cards_gone(interaction.client, campaign_id, cards)
