"""Showing a person what is kept about them, and forgetting it."""

from collections.abc import AsyncIterator, Callable, Collection, Iterable, Iterator
from contextlib import suppress
from itertools import count

from bot.actions.characters.deletion import cards_without
from bot.actions.characters.sheet_text import holds_words
from bot.engine.commit import ActionResult, append
from bot.engine.runner import ActionRunner
from bot.model.campaign import TITLE, Campaign, Person, Text
from bot.model.cards import Card, GroupPurchase, Request
from bot.model.frozen import Frozen, replace, with_key
from bot.model.outcome import Outcome, RuleResult
from bot.model.refusals import NoCampaign
from bot.model.text import name_key
from bot.rules import roster
from bot.store.writer import NotSaved

NOBODY = Person(None, "Someone")
HEADLINE = "Someone has left the campaign"
RELEASED_FACT = "forgotten players' characters released"


class Holding(Frozen):
    """What one campaign keeps about a person."""

    campaign: str
    name: str
    is_deleted: bool
    is_gm: bool
    roles: tuple[int, ...]
    characters: list[str]
    typed: list[str]
    cards: int


class Forgotten(Frozen):
    campaigns: int
    failed: int  # campaigns that could not be written, and still know the person
    is_wiped: bool  # False while a reader keeps old pages in the database's log file
    closed_cards: dict[int, set[str]] = {}  # by campaign


async def holdings(runner: ActionRunner, user_id: int) -> AsyncIterator[Holding]:
    """One campaign at a time, as a person may be in any number of them."""
    for campaign_id in await runner.store.directory.campaigns_of(user_id):
        with suppress(NoCampaign):  # purged meanwhile
            campaign = await runner.store.load(campaign_id)
            if person := campaign.person_of(user_id):
                yield _holding(campaign, person)


def _holding(campaign: Campaign, person: int) -> Holding:
    sheets = campaign.state.characters
    return Holding(
        campaign.name,
        campaign.people[person].name,
        not campaign.state.channels,
        person in campaign.state.gms,
        campaign.people[person].roles,
        [campaign.words(who) for who, sheet in sheets.items() if sheet.is_played_by(person)],
        [text.words for text in campaign.texts.values() if text.author == person],
        sum(card.opener == person for card in campaign.cards.values()),
    )


async def forget(runner: ActionRunner, user_id: int) -> Forgotten:
    """In every campaign on every server. Running it again finishes what failed."""
    await runner.store.pending.forget(user_id)
    campaigns = await runner.store.directory.campaigns_of(user_id)
    closed: dict[int, set[str]] = {}

    def change(campaign: Campaign) -> ActionResult:
        done = _forget(campaign, user_id)
        if gone := campaign.cards.keys() - done.campaign.cards.keys():
            closed[campaign.id] = gone
        return done

    failed = await _amend_each(runner, campaigns, change)
    return Forgotten(len(campaigns) - failed, failed, await runner.store.scrub(), closed)


async def release_characters_once(runner: ActionRunner) -> None:
    """Format 1 kept a forgotten player's characters in the party. Only an entry can mend that."""
    store = runner.store
    if await store.fact(RELEASED_FACT):
        return
    if not await _amend_each(runner, await store.directory.campaigns_of(None), _release):
        await store.set_fact(RELEASED_FACT, "yes")


async def _amend_each(
    runner: ActionRunner, campaign_ids: Iterable[int], change: Callable[[Campaign], ActionResult]
) -> int:
    """Returns how many could not be saved. One failure never stops the rest."""
    failed = 0
    for campaign_id in campaign_ids:
        try:
            done = await runner.amend(campaign_id, change)
        except NoCampaign:  # purged meanwhile
            continue
        except NotSaved:
            failed += 1
            continue
        if done.sealed:  # it has no receipt, so the table hears of it with the next one
            runner.store.mark_unseen(campaign_id, [done.sealed.entry.number])
    return failed


def _forget(campaign: Campaign, user_id: int) -> ActionResult:
    person = campaign.person_of(user_id)
    if person is None:
        return ActionResult(campaign)
    return _release(_erase(campaign, person), was_gm=person in campaign.state.gms)


def _release(campaign: Campaign, *, was_gm: bool = False) -> ActionResult:
    """Take forgotten players' characters out of the party, by an entry that names nobody."""
    before = campaign.state
    state, outcome = roster.release_forgotten(
        RuleResult(before, Outcome("forget", HEADLINE)), campaign.people
    )
    leaving = {who for who, sheet in state.characters.items() if sheet.owner != before[who].owner}
    if was_gm and not (campaign.remembered(state.gms) or state.gm_roles):
        verdict = "It has no GM until someone with Manage Server uses /campaign gm"
    elif state is before:
        return ActionResult(campaign)
    else:
        verdict = "/party lists their unclaimed characters" if leaving else "Their loans have ended"
    # A request or an offer is checked again when it is answered, but a place in a group is not.
    groups = {key: card for key, card in campaign.cards.items() if isinstance(card, GroupPurchase)}
    others = {key: card for key, card in campaign.cards.items() if key not in groups}
    draft = replace(campaign, cards=others | cards_without(groups, leaving))
    return ActionResult(
        *append(draft, campaign, RuleResult(state, replace(outcome, verdict=verdict)))
    )


def _erase(campaign: Campaign, person: int) -> Campaign:
    """Only what lies outside the hashes changes, so the ledger still verifies."""
    theirs = {
        number: text.words for number, text in campaign.texts.items() if text.author == person
    }
    blanks = dict.fromkeys(theirs, Text("(forgotten)"))
    if TITLE in theirs:
        blanks[TITLE] = Text(f"Campaign {campaign.id}")  # distinct, as commands pick one by name
    state = campaign.state
    by_stem: dict[str, Collection[int]] = {
        "Expedition": state.expeditions,
        "Shop": state.shops,
        "Table": state.loot_tables,
    }
    for stem, named in by_stem.items():
        spare_names = _spare_names(campaign, stem, named)
        blanks |= {each: Text(next(spare_names)) for each in named if each in theirs}
    spare_names = _spare_names(campaign, "Character", campaign.state.characters)
    for character in campaign.state.characters.values():
        blanks |= {
            number: Text(next(spare_names))
            for number in (character.renamed, character.id)
            if number and number in theirs
        }
    cards = {
        key: card
        for key, card in campaign.cards.items()
        if card.opener != person and not _holds_any_words(card, theirs.values())
    }
    return replace(
        campaign,
        people=with_key(campaign.people, person, NOBODY),
        texts=campaign.texts | blanks,
        cards=cards,
    )


def _spare_names(campaign: Campaign, stem: str, named: Iterable[int]) -> Iterator[str]:
    taken = {name_key(campaign.words(each)) for each in named}
    return (name for number in count(1) if name_key(name := f"{stem} {number}") not in taken)


def _holds_any_words(card: Card, erased: Iterable[str]) -> bool:
    """Whether the card quotes erased text. Only a sheet edit holds words, and not their ids."""
    sheet = card.options.get("shown", "") if isinstance(card, Request) else ""
    return any(holds_words(sheet, words) for words in erased)
