"""How open and settled cards look."""

from collections.abc import Iterator

import discord

from bot.actions.cards.status import CardStatus
from bot.actions.cards.trades import is_trade
from bot.model.campaign import Campaign
from bot.model.cards import Card, GroupPurchase, Request
from bot.model.frozen import replace
from bot.model.items import ItemDefinition
from bot.model.state import Rules
from bot.model.text import person_reference, plural, shorten
from bot.rules.buying.economies import ways_to_get
from bot.rules.games.score import group
from bot.rules.games.score.wealth_die import die_name
from bot.ui.render.controls import Button, Menu, control_id, primary, secondary
from bot.ui.render.escaping import escape, render_text
from bot.ui.render.messages import WAITING, OutgoingMessage, embed, fitted

SETTLED = 0x80848E
MAX_SUMMARY_LENGTH = 500
MAX_PINGS = 50  # with every role too, they fit one message
_REQUESTS = {
    "approval": ("A request for a GM", "Approve", "agree"),
    "consent": ("An offer", "Accept", "agree"),
    "price": ("An unlisted item, for a GM", "Set terms", "price"),
}


def card_post(campaign: Campaign, status: CardStatus, *, ping: bool = False) -> OutgoingMessage:
    card = status.card
    if isinstance(card, GroupPurchase):
        return _group_post(campaign, card, status)
    post = _request_post(campaign, card, status)
    return _pinging(campaign, card, post) if ping and not card.need.is_open else post


def short_summary(campaign: Campaign, card: Card) -> str:
    """One line of plain text."""
    if isinstance(card, GroupPurchase):
        return f"Group purchase: {card.definition.name}"
    text = campaign.resolve_references(card.need.summary or card.need.terms)
    return shorten(" ".join(text.split()), MAX_SUMMARY_LENGTH)


def settled(campaign: Campaign, card: Card, fate: str) -> discord.Embed:
    return embed(
        None,
        [escape(short_summary(campaign, card)), f"**{render_text(campaign, fate)}.**"],
        SETTLED,
    )


def _request_post(campaign: Campaign, card: Request, status: CardStatus) -> OutgoingMessage:
    title, yes, verb = _REQUESTS[card.need.kind]
    if is_trade(card):
        title, verb = ("An open offer", "accept_open") if card.need.is_open else ("A trade", verb)
    lines = render_text(campaign, card.need.terms).splitlines()
    if status.listing:
        title = "An item for a GM to price"
        lines += map(escape, _listed_elsewhere(campaign.state.rules, status.listing))
    if status.obstacle:
        lines[:0] = [f"⚠️ **Not possible now.** {render_text(campaign, status.obstacle)}", ""]
    shown, files = fitted(title, lines, WAITING, "request.md")
    shown.set_author(name=campaign.people[card.opener].name)
    terms = [card.need.digest] if verb != "price" else []
    buttons = [replace(primary(yes, verb, card.id, *terms), disabled=bool(status.obstacle))]
    if licence_terms := status.black_market:
        cost = f"Value +{licence_terms.black_market}, {plural(licence_terms.days, 'day')}"
        buttons.append(secondary(f"Black market: {cost}", "black_market", card.id))
    if is_trade(card):
        buttons.append(secondary("Counter", "counter", card.id))
    buttons += secondary("Decline", "decline", card.id), secondary("Withdraw", "withdraw", card.id)
    return OutgoingMessage(shown, buttons, files=files)


def _listed_elsewhere(rules: Rules, listing: ItemDefinition) -> list[str]:
    ways = ways_to_get(rules, listing)
    return [f"{listing.name} is listed, and needs no GM this way: {way}" for way in ways[:1]]


def _pinging(campaign: Campaign, card: Request, post: OutgoingMessage) -> OutgoingMessage:
    state = campaign.state
    receiver = state.characters.get(card.need.character or -1)
    people = campaign.remembered(
        filter(None, (receiver.owner, receiver.borrower) if receiver else ())
    )
    roles = []
    if not people:
        roles = [role for role in state.gm_roles if role != campaign.guild_id]
        # A role that is not mentionable pings nobody, so its known holders are named too.
        holders = (
            number
            for number, person in campaign.people.items()
            if any(role in roles for role in person.roles)
        )
        people = list(dict.fromkeys([*state.gms, *holders]))[:MAX_PINGS]
    users = [user for person in people if (user := campaign.people[person].user_id)]
    return replace(post, users=users, roles=roles)


def _group_post(campaign: Campaign, card: GroupPurchase, status: CardStatus) -> OutgoingMessage:
    state = campaign.state
    members = [who for who in card.members if who in state.characters]
    pool, needed = group.pool_of(state, members), card.definition.score or 1
    lines = [
        f"{render_text(campaign, state[who])}: score {state[who]['wealth_score']} "
        f"({die_name(state[who]['wealth_score'])})"
        for who in members
    ]
    if pool.merges:
        lines += ["", "Merges:", *pool.working]
    if len(members) < 2:
        standing = "It takes two or more."
    elif pool.score < needed:
        standing = "Not enough yet: two equal scores merge into the next one up."
    elif status.obstacle:
        standing = f"⚠️ {render_text(campaign, status.obstacle)}"
    else:
        standing = (
            f"✅ Enough. When {render_text(campaign, person_reference(card.opener))} or a GM "
            "confirms, each member makes a spend roll."
        )
    lines += ["", f"**Pool {pool.score}, needs {needed}.** {standing}"]
    shown = embed(escape(short_summary(campaign, card)), lines, WAITING)
    shown.set_author(name=campaign.people[card.opener].name)
    return OutgoingMessage(shown, list(_group_controls(campaign, card, status)))


def _group_controls(
    campaign: Campaign, card: GroupPurchase, status: CardStatus
) -> Iterator[Button | Menu]:
    yield primary("Join", "group_join", card.id)
    if status.has_guests:
        yield secondary("Leave", "group_leave", card.id)
    confirming = control_id("group_confirm", card.id, card.version)
    yield Button("Confirm", confirming, discord.ButtonStyle.success, bool(status.obstacle))
    yield secondary("Cancel", "group_cancel", card.id)
    if status.has_guests:
        yield secondary("Remove a member", "group_members", card.id)
    absent = (
        each.id for each in campaign.state.at(card.place).party if each.id not in card.members
    )
    if names := [(name, name) for name in map(campaign.words, absent)]:
        yield Menu("GM: add an absent character", control_id("group_add", card.id), names)
