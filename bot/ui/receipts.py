"""The public embed for one ledger entry."""

import re
from collections.abc import Iterator, Sequence

import discord

from bot.actions.undo import gist
from bot.ledger.entries import SHOWN_DIGITS, Entry, Sealed
from bot.model.campaign import Campaign
from bot.model.character import Character
from bot.model.items import GRADE_NAMES
from bot.model.refusals import Refusal
from bot.model.stats import resource_stat
from bot.model.text import duration
from bot.rules.goods.search import boost_options
from bot.rules.tiers.project import on_offer
from bot.ui.change_lines import change_lines
from bot.ui.escaping import say
from bot.ui.figures import step_line
from bot.ui.posts import COLOURS, Button, Post, fitted, primary, secondary

MARKS = {"good": "✅ ", "bad": "❌ ", "plain": ""}


def receipt(campaign: Campaign, sealed: Sealed, unseen: Sequence[Entry] = ()) -> Post:
    entry, outcome = sealed.entry, sealed.entry.outcome
    told = [f"{MARKS[outcome.tone]}**{say(campaign, outcome.verdict)}**"] if outcome.verdict else []
    told += [step_line(campaign, step) for step in outcome.steps]
    told += [say(campaign, note) for note in outcome.notes]
    # The first entry sets everything, which its own notes sum up better than a list would.
    changed = change_lines(campaign, entry.changes, entry.character) if entry.number > 1 else []
    missed = [f"⚠️ You may have missed {summary(campaign, earlier)}" for earlier in unseen]
    lines = paragraphs(told, changed, _commitment(campaign, entry), missed)

    shown, files = fitted(
        say(campaign, outcome.headline), lines, COLOURS[outcome.tone], f"entry-{entry.number}.md"
    )
    if entry.person:
        shown.set_author(name=campaign.people[entry.person].name)
    seed = f" · seed {entry.seed}" if outcome.dice else ""
    shown.set_footer(text=f"#{entry.number} · {sealed.hash[:SHOWN_DIGITS]}{seed}")
    return Post(shown, list(_buttons(campaign, entry)), files=files)


def entry_shown(message: discord.Message, client: discord.Client) -> tuple[int, str]:
    """The number and the start of the hash that a receipt shows."""
    footer = message.embeds[0].footer.text if message.embeds else None
    found = re.match(r"#(\d+) · ([0-9a-f]+)", footer or "")
    if found is None or client.user is None or message.author.id != client.user.id:
        raise Refusal("That message is not one of this bot's receipts.")
    return int(found[1]), found[2]


def summary(campaign: Campaign, entry: Entry) -> str:
    return say(campaign, gist(entry))


def paragraphs(*blocks: Sequence[str]) -> list[str]:
    return [line for block in blocks if block for line in ("", *block)][1:]


def _commitment(campaign: Campaign, entry: Entry) -> list[str]:
    return [
        f"Dice come from secret seed {campaign.table.seed}, whose SHA-256 is `{change.after}`"
        for change in entry.changes
        if change.key == "commitment"
    ]


def _buttons(campaign: Campaign, entry: Entry) -> Iterator[Button]:
    table = campaign.table
    if entry.number == 1:
        yield primary("Join", "join")
    character = table.characters.get(entry.character or -1)
    if character and character.boost and character.boost.stamp == entry.interaction:
        for option in boost_options(character):
            label = (
                f"Boost to {option.grade} ({GRADE_NAMES[option.grade]}): "
                f"{resource_stat(option.category).spell(option.halves)}"
            )
            yield primary(label, "boost", character.id, entry.interaction, option.halves)
    if character and character.project and character.project.stamp == entry.interaction:
        yield from project_buttons(character)
    if entry.outcome.due is not None:
        yield secondary(
            f"GM: advance {duration(entry.outcome.due - table.clock)}",
            "advance",
            campaign.id,
            entry.outcome.due,
        )


def project_buttons(seller: Character) -> Iterator[Button]:
    version = (seller.id, seller.project.stamp if seller.project else "")
    if on_offer(seller):
        yield primary("Roll again", "sale_roll", *version)
        yield secondary("Roll until paid", "sale_until", *version)
    yield secondary("Offer more", "sale_more", *version)
    yield secondary("Quit", "sale_quit", *version)
