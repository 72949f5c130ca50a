"""The public embed for one ledger entry."""

import re
from collections.abc import Sequence

import discord

from bot.actions.gm.undo import short_summary
from bot.ledger.entries import SHOWN_DIGITS, Entry, SealedEntry
from bot.model.campaign import Campaign
from bot.model.frozen import replace
from bot.model.outcome import Authority, Outcome
from bot.model.refusals import Refusal
from bot.model.state import GameState
from bot.model.text import listed, person_reference, text_reference
from bot.rules.time import real_clock
from bot.ui.render.cards import MAX_PINGS
from bot.ui.render.change_lines import change_lines
from bot.ui.render.escaping import render_text
from bot.ui.render.messages import COLOURS, OutgoingMessage, fitted
from bot.ui.render.next_steps import next_steps
from bot.ui.render.receipt_buttons import receipt_buttons
from bot.ui.render.steps import step_lines

MARKS = {"good": "✅ ", "bad": "❌ ", "plain": ""}
VOID = 0x80848E


def receipt(
    campaign: Campaign, sealed: SealedEntry, unseen: Sequence[Entry] = ()
) -> OutgoingMessage:
    entry = sealed.entry
    # The first entry sets everything, which its own notes sum up better than a list would.
    changed = change_lines(campaign, entry.changes, entry.character) if entry.number > 1 else []
    missed = [f"⚠️ You may have missed {summary(campaign, earlier)}" for earlier in unseen]
    told = [*_told(campaign, entry.outcome), *_real_moment(campaign.state, entry.outcome.due)]
    told += _next_steps(campaign, entry)
    post = _post(campaign, sealed, paragraphs(told, changed, _commitment(campaign, entry), missed))
    return (
        replace(post, users=_players(campaign, entry.outcome.notify))
        if entry.outcome.notify
        else post
    )


def void_receipt(campaign: Campaign, sealed: SealedEntry, undone_by: int) -> OutgoingMessage:
    """The dice stay on show, so that an undo can never hide a roll."""
    outcome = sealed.entry.outcome
    told = [f"~~{render_text(campaign, outcome.verdict)}~~"] if outcome.verdict else []
    told += step_lines(campaign, outcome.steps)
    lines = paragraphs([f"↩️ **Void: undone by #{undone_by}.**"], told)
    title = f"Void: {render_text(campaign, outcome.headline)}"
    return _signed(campaign, sealed, title, lines, VOID)


def restored_receipt(campaign: Campaign, sealed: SealedEntry, restored_by: int) -> OutgoingMessage:
    return redrawn_receipt(campaign, sealed, f"↪️ Restored by #{restored_by}.")


def redrawn_receipt(campaign: Campaign, sealed: SealedEntry, *remarks: str) -> OutgoingMessage:
    """An earlier entry, with the controls that it has now."""
    entry = sealed.entry
    changed = change_lines(campaign, entry.changes, entry.character, is_latest=False)
    told = [*_told(campaign, entry.outcome), *_next_steps(campaign, entry)]
    return _post(campaign, sealed, paragraphs(told, changed, remarks))


def _next_steps(campaign: Campaign, entry: Entry) -> list[str]:
    return [render_text(campaign, line) for line in next_steps(campaign.state, entry)]


def for_log(campaign: Campaign, post: OutgoingMessage) -> OutgoingMessage:
    """A log channel may serve several campaigns, and nobody plays in it."""
    where = f" · {campaign.words(campaign.state.here)}" if campaign.state.here else ""
    named = post.embed.copy().set_footer(text=f"{post.embed.footer.text} · {campaign.name}{where}")
    return replace(post, embed=named, controls=(), users=())


def _told(campaign: Campaign, outcome: Outcome) -> list[str]:
    told = (
        [f"{MARKS[outcome.tone]}**{render_text(campaign, outcome.verdict)}**"]
        if outcome.verdict
        else []
    )
    told += step_lines(campaign, outcome.steps)
    reason = [f"Reason: {text_reference(outcome.reason)}"] if outcome.reason else []
    notes = (*outcome.notes, *reason, *_own_gain(outcome.authority))
    return told + [render_text(campaign, note) for note in notes]


def _real_moment(state: GameState, due: int | None) -> list[str]:
    """Discord shows a timestamp in each reader's own time zone."""
    if due is None or state.rules.clock != "real":
        return []
    when = real_clock.time_at(state, due)
    return [f"⏰ <t:{when}:f>, <t:{when}:R>"]


def _players(campaign: Campaign, characters: Sequence[int]) -> list[int]:
    sheets = map(campaign.state.characters.get, characters)
    people = (person for each in sheets if each for person in (each.owner, each.borrower) if person)
    users = dict.fromkeys(campaign.people[person].user_id for person in people)
    return list(filter(None, users))[:MAX_PINGS]


def _own_gain(authority: Authority | None) -> list[str]:
    if not (authority and authority.own):
        return []
    gm, own = person_reference(authority.gm), listed(map(text_reference, authority.own))
    noun = "character" if len(authority.own) == 1 else "characters"
    return [f"⚑ This benefits GM {gm}'s own {noun}, {own}."]


def _post(campaign: Campaign, sealed: SealedEntry, lines: Sequence[str]) -> OutgoingMessage:
    outcome = sealed.entry.outcome
    post = _signed(
        campaign, sealed, render_text(campaign, outcome.headline), lines, COLOURS[outcome.tone]
    )
    return replace(post, controls=list(receipt_buttons(campaign, sealed.entry)))


def _signed(
    campaign: Campaign, sealed: SealedEntry, title: str, lines: Sequence[str], colour: int
) -> OutgoingMessage:
    entry = sealed.entry
    shown, files = fitted(title, lines, colour, f"entry-{entry.number}.md")
    if entry.person:
        shown.set_author(name=campaign.people[entry.person].name)
    seed = f" · seed {entry.seed}" if entry.outcome.dice else ""
    shown.set_footer(text=f"#{entry.number} · {sealed.hash[:SHOWN_DIGITS]}{seed}")
    return OutgoingMessage(shown, files=files)


def entry_shown(message: discord.Message, client: discord.Client) -> tuple[int, str]:
    """The number and the start of the hash that a receipt shows."""
    footer = message.embeds[0].footer.text if message.embeds else None
    found = re.match(r"#(\d+) · ([0-9a-f]+)", footer or "")
    if found is None or client.user is None or message.author.id != client.user.id:
        raise Refusal(
            "That message is not one of this bot's receipts. Choose one with a number at its foot."
        )
    return int(found[1]), found[2]


def summary(campaign: Campaign, entry: Entry) -> str:
    return render_text(campaign, short_summary(entry))


def paragraphs(*blocks: Sequence[str]) -> list[str]:
    return [line for block in blocks if block for line in ("", *block)][1:]


def _commitment(campaign: Campaign, entry: Entry) -> list[str]:
    return [
        f"Dice come from secret seed {campaign.state.seed}, whose SHA-256 is `{change.after}`"
        for change in entry.changes
        if change.key == "commitment"
    ]
