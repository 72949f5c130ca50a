"""How open and settled cards look."""

import discord

from bot.model.campaign import Campaign
from bot.model.cards import Card, GroupPurchase, Request
from bot.model.text import person_reference
from bot.rules.score import group
from bot.rules.score.wealth_die import die_name
from bot.ui.escaping import escape, say
from bot.ui.posts import WAITING, Button, Menu, Post, control_id, embed, fitted, primary, secondary

SETTLED = 0x80848E
_REQUESTS = {
    "approval": ("A request for a GM", "Approve", "agree"),
    "consent": ("An offer", "Accept", "agree"),
    "price": ("An unlisted item, for a GM", "Set terms", "price"),
}


def card_post(campaign: Campaign, card: Card, *, ping: bool = True) -> Post:
    return (
        _group_post(campaign, card)
        if isinstance(card, GroupPurchase)
        else _request_post(campaign, card, ping)
    )


def gist(campaign: Campaign, card: Card) -> str:
    """One line of plain text."""
    if isinstance(card, GroupPurchase):
        return f"Group purchase: {card.spec.name}"
    return campaign.spell(card.need.terms.partition("\n")[0])


def settled(campaign: Campaign, card: Card, fate: str) -> discord.Embed:
    return embed(None, [escape(gist(campaign, card)), f"**{say(campaign, fate)}.**"], SETTLED)


def _request_post(campaign: Campaign, card: Request, ping: bool) -> Post:
    table = campaign.table
    title, yes, verb = _REQUESTS[card.need.kind]
    shown, files = fitted(title, say(campaign, card.need.terms).splitlines(), WAITING, "request.md")
    shown.set_author(name=campaign.people[card.opener].name)
    buttons = [
        primary(yes, verb, card.id),
        secondary("Decline", "decline", card.id),
        secondary("Withdraw", "withdraw", card.id),
    ]
    if not ping:
        return Post(shown, buttons, files=files)
    receiver = table.characters.get(card.need.character or -1)
    players = campaign.remembered(
        filter(None, (receiver.owner, receiver.borrower) if receiver else ())
    )
    users = [user for person in players or table.gms if (user := campaign.people[person].user_id)]
    roles = [] if players else [role for role in table.gm_roles if role != campaign.guild_id]
    return Post(shown, buttons, users, roles, files)


def _group_post(campaign: Campaign, card: GroupPurchase) -> Post:
    table = campaign.table
    members = [who for who in card.members if who in table.characters]
    pool, needed = group.pool_of(table, members), card.spec.score or 1
    lines = [
        f"{say(campaign, table[who])}: score {table[who]['wealth_score']} "
        f"({die_name(table[who]['wealth_score'])})"
        for who in members
    ]
    if pool.merges:
        lines += ["", "Merges:", *pool.working]
    if len(members) < 2:
        state = "It takes two or more."
    elif pool.score < needed:
        state = "Not enough yet: two equal scores merge into the next one up."
    else:
        state = (
            f"✅ Enough. When {say(campaign, person_reference(card.opener))} or a GM confirms, "
            "each member makes a spend roll."
        )
    lines += ["", f"**Pool {pool.score}, needs {needed}.** {state}"]

    controls: list[Button | Menu] = [
        primary("Join", "group_join", card.id),
        secondary("Leave", "group_leave", card.id),
        Button(
            "Confirm",
            control_id("group_confirm", card.id, card.version),
            discord.ButtonStyle.success,
        ),
        secondary("Cancel", "group_cancel", card.id),
    ]
    if absent := [
        campaign.words(character.id) for character in table.party if character.id not in members
    ]:
        controls.append(
            Menu(
                "GM: add an absent character",
                control_id("group_add", card.id),
                [(name, name) for name in absent],
            )
        )
    shown = embed(escape(gist(campaign, card)), lines, WAITING)
    return Post(shown.set_author(name=campaign.people[card.opener].name), controls)
