"""Picking one of a server's campaigns by name, without loading any of them."""

import re
from collections.abc import Sequence
from itertools import chain, islice

from discord import app_commands

from bot.actions.campaign.expiry import days_left
from bot.catalogue import matching
from bot.model.refusals import NeedsChoice, Refusal
from bot.model.text import name_key, plural, quoted, shorten
from bot.store.directory import CampaignSummary
from bot.ui.core.base_bot import Interaction, caller_of

MAX_LABEL = 100
MAX_NAMED = 10  # in a refusal
_NUMBER = re.compile(r"\bno\. (\d{1,18})\b")

Choices = list[app_commands.Choice[str]]


async def suggest_in_play(interaction: Interaction, typed: str) -> Choices:
    return await _suggest(interaction, typed, deleted=False)


async def suggest_deleted(interaction: Interaction, typed: str) -> Choices:
    return await _suggest(interaction, typed, deleted=True)


async def pick(interaction: Interaction, typed: str, *, deleted: bool) -> int:
    """The id of the caller's one campaign that the text names."""
    theirs = await _theirs(interaction, deleted)
    if not theirs:
        raise Refusal(
            "This server has no deleted campaign that you ran. Only a GM of one, or someone with "
            "Manage Server, can restore it; /campaign import opens an export."
            if deleted
            else "Only a GM of a campaign, or someone with Manage Server, can do that. "
            "/campaign restore brings back one that was deleted."
        )
    key = name_key(typed[: matching.MAX_TYPED_LENGTH])
    named = _numbered(theirs, typed) or [each for each in theirs if name_key(each.name) == key]
    if len(named) == 1:
        return named[0].id
    kind = "deleted campaign" if deleted else "campaign in play"
    problem = f"You run {'more than one' if named else 'no'} {kind} called {quoted(typed)}."
    near = matching.near_misses(typed, [name_key(each.name) for each in theirs])
    meant = (named or [each for each in theirs if name_key(each.name) in near] or theirs)[
        :MAX_NAMED
    ]
    lines = [f"{problem} Did you mean one of these?", *await _labels(interaction, meant)]
    raise NeedsChoice("\n".join(lines), typed, list(map(_exact_name, meant)))


async def _suggest(interaction: Interaction, typed: str, deleted: bool) -> Choices:
    try:
        theirs = await _theirs(interaction, deleted)
    except Refusal:
        return []
    namesakes: dict[str, list[CampaignSummary]] = {}
    for listing in theirs:
        namesakes.setdefault(name_key(listing.name), []).append(listing)
    ranked = chain.from_iterable(
        map(namesakes.__getitem__, matching.suggestions(typed, list(namesakes)))
    )
    shown = _numbered(theirs, typed) or list(islice(ranked, matching.MAX_SUGGESTIONS))
    return [
        app_commands.Choice(name=label, value=_exact_name(listing))
        for listing, label in zip(shown, await _labels(interaction, shown), strict=True)
    ]


async def _theirs(interaction: Interaction, deleted: bool) -> list[CampaignSummary]:
    """Newest first."""
    directory, caller = interaction.client.runner.store.directory, caller_of(interaction)
    found = await (
        directory.on_servers([caller.guild_id])
        if caller.manages_server
        else directory.run_by(caller.guild_id, caller.user_id, caller.roles)
    )
    wanted = (each for each in found if (each.channel is None) == deleted)
    return sorted(wanted, key=lambda each: -each.id)


def _numbered(listings: Sequence[CampaignSummary], typed: str) -> list[CampaignSummary]:
    """The one whose exact name begins the text, as it does in a suggestion's label."""
    typed = typed[: matching.MAX_TYPED_LENGTH]
    readings = {int(found[1]): typed[: found.end()] for found in _NUMBER.finditer(typed)}
    return [
        each
        for each in listings
        if each.id in readings and name_key(readings[each.id]) == name_key(_exact_name(each))
    ]


def _exact_name(listing: CampaignSummary) -> str:
    return f"{listing.name}{matching.DETAIL}no. {listing.id}"


async def _labels(interaction: Interaction, listings: Sequence[CampaignSummary]) -> list[str]:
    ages = await interaction.client.runner.store.timers.ages("deleted")

    def label(listing: CampaignSummary) -> str:
        parts = [
            _exact_name(listing),
            plural(listing.characters, "character"),
            f"last entry #{listing.entries}",
        ]
        if listing.channel is None:
            parts.append(f"{plural(days_left(listing, ages), 'day')} left")
        return shorten(", ".join(parts), MAX_LABEL)

    return list(map(label, listings))
