"""Showing a person what is kept about them, and forgetting it."""

from collections.abc import Iterable
from itertools import count

from bot.actions.desk import Desk
from bot.actions.paper_lines import NOTE
from bot.model.campaign import TITLE, Campaign, Person, Text
from bot.model.cards import Card, Request
from bot.model.frozen import Frozen, replace, with_key
from bot.model.text import name_key

NOBODY = Person(None, "Someone")


class Holding(Frozen):
    """What one campaign keeps about a person."""

    campaign: str
    name: str
    is_gm: bool
    characters: list[str]
    typed: list[str]
    cards: int


async def holdings(desk: Desk, user_id: int) -> list[Holding]:
    found = []
    for campaign_id in await desk.store.directory.campaigns_of(user_id):
        campaign = await desk.store.load(campaign_id)
        if person := campaign.person_of(user_id):
            found.append(
                Holding(
                    campaign.name,
                    campaign.people[person].name,
                    person in campaign.table.gms,
                    [
                        campaign.words(each.id)
                        for each in campaign.table.characters.values()
                        if each.owner == person
                    ],
                    [text.words for text in campaign.texts.values() if text.author == person],
                    sum(card.opener == person for card in campaign.cards.values()),
                )
            )
    return found


async def forget(desk: Desk, user_id: int) -> bool:
    """In every campaign on every server. False if old pages could not yet be wiped from disk."""
    for campaign_id in await desk.store.directory.campaigns_of(user_id):
        await desk.revise(campaign_id, lambda campaign: _without_person(campaign, user_id))
    return await desk.store.scrub()


def _without_person(campaign: Campaign, user_id: int) -> Campaign:
    """Only what lies outside the hashes changes, so the ledger still verifies."""
    person = campaign.person_of(user_id)
    if person is None:
        return campaign
    theirs = {
        number: text.words for number, text in campaign.texts.items() if text.author == person
    }
    taken = {name_key(campaign.words(who)) for who in campaign.table.characters}
    spare_names = (
        name for number in count(1) if name_key(name := f"Character {number}") not in taken
    )
    blanks = dict.fromkeys(theirs, Text("(forgotten)"))
    if TITLE in theirs:
        blanks[TITLE] = Text("A Campaign")
    for character in campaign.table.characters.values():
        blanks |= {
            number: Text(next(spare_names))
            for number in (character.renamed, character.id)
            if number and number in theirs
        }
    cards = {
        key: card
        for key, card in campaign.cards.items()
        if card.opener != person and not _quotes(card, theirs.values())
    }
    return replace(
        campaign,
        people=with_key(campaign.people, person, NOBODY),
        texts=campaign.texts | blanks,
        cards=cards,
    )


def _quotes(card: Card, erased: Iterable[str]) -> bool:
    """Of other people's cards, only an edited sheet holds words rather than their ids."""
    sheet = card.options.get("shown", "") if isinstance(card, Request) else ""
    return any(NOTE + words in sheet for words in erased)
