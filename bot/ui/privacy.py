"""The /privacy pages. They need no campaign, as they cover every server."""

from bot.actions import privacy
from bot.model.text import plural
from bot.store.directory import RETENTION_DAYS
from bot.ui.escaping import escape
from bot.ui.host import Interaction
from bot.ui.posts import COLOURS, WAITING, Post, danger, embed, fitted
from bot.ui.replies import defer, reply
from bot.ui.routes import on

STATEMENT = (
    "Lootledger keeps your Discord id, your display name, and the names, notes and reasons that "
    "you type, only to run your campaigns. It never reads messages. A server's campaigns are "
    f"deleted {RETENTION_DAYS} days after it removes the bot. /privacy forget erases yours now."
)
CONSEQUENCES = [
    "Your id, your name, and the names, notes and reasons that you typed are erased from every "
    "campaign on every server. It cannot be undone.",
    "",
    "You stop being a GM. Your characters stay, renamed, for a GM to play or assign. Items' "
    "names and listings and messages already posted stay too, and the host's backups keep the "
    "rest until they expire.",
]


async def show(interaction: Interaction) -> None:
    lines = [STATEMENT]
    for held in await privacy.holdings(interaction.client.desk, interaction.user.id):
        lines += [
            "",
            f"**{escape(held.campaign)}**",
            escape(
                f"You are {held.name} ({interaction.user.id}){', a GM' * held.is_gm}, with "
                f"{plural(held.cards, 'open card')}."
            ),
            *(escape(f"You play {name}.") for name in held.characters),
            *(escape(f"You typed: {words}") for words in held.typed),
        ]
    if len(lines) == 1:
        lines += ["", "Nothing is stored about you."]
    shown, files = fitted("What is stored about you", lines, COLOURS["plain"], "your-data.md")
    await reply(interaction, Post(shown, files=files), private=True)


async def ask_to_forget(interaction: Interaction) -> None:
    question = embed("Forget you?", CONSEQUENCES, WAITING)
    await reply(interaction, Post(question, [danger("Confirm: forget me", "forget")]), private=True)


@on("forget")
async def _forget(interaction: Interaction) -> None:
    await defer(interaction, private=True)
    wiped = await privacy.forget(interaction.client.desk, interaction.user.id)
    delay = (
        []
        if wiped
        else ["The database is in use, so its log file keeps a copy until it is next recycled."]
    )
    await reply(interaction, Post(embed("You are forgotten", delay)), private=True)
