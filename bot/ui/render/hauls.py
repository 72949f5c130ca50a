"""How a haul's card looks."""

from collections.abc import Iterator, Sequence

from bot.actions.hauls.status import options_of
from bot.catalogue.piles import Pile, piles
from bot.model.campaign import Campaign
from bot.model.text import plural, shorten, text_reference, times
from bot.rules.hauls import contents
from bot.rules.holdings.parcels import Parcel
from bot.rules.rule_set import ECONOMIES
from bot.ui.render.cards import SETTLED
from bot.ui.render.controls import Button, Menu, control_id, primary, secondary
from bot.ui.render.escaping import escape, render_text
from bot.ui.render.messages import WAITING, OutgoingMessage, embed, fitted
from bot.ui.render.receipts import paragraphs

KINDS_PER_PAGE = 25  # all that a menu holds
MAX_LINE_LENGTH = 120


def haul_title(campaign: Campaign, haul: int) -> str:
    """Plain text."""
    reason = campaign.state.hauls[haul].reason
    return "Haul" + (f": {shorten(campaign.words(reason), 80)}" if reason else "")


def haul_summary(campaign: Campaign, haul: int) -> str:
    """One line of plain text."""
    left = contents.contents_of(campaign.state, haul).described(campaign.state.rules)
    return shorten(f"{haul_title(campaign, haul)} · {left}", 150)


def haul_post(campaign: Campaign, haul: int, page: int = 0) -> OutgoingMessage:
    state, title = campaign.state, escape(haul_title(campaign, haul))
    if not contents.is_open(state, haul):
        return OutgoingMessage(embed(title, ["**Nothing is left to share.**"], SETTLED))
    held = piles(state[haul], campaign.words)
    start = min(page, max(0, len(held) - 1) // KINDS_PER_PAGE) * KINDS_PER_PAGE
    shown, later = held[start : start + KINDS_PER_PAGE], held[start + KINDS_PER_PAGE :]
    money = contents.money_of(state, haul)
    lines = paragraphs(
        [f"**{escape(Parcel(amounts=money).described(state.rules))}**"] if money else [],
        [_item_line(campaign, pile) for pile in shown],
        [f"…and {plural(len(later), 'more kind')} of item."] if later else [],
        [_who_finishes(campaign, haul)],
    )
    card, files = fitted(title, lines, WAITING, "haul.md")
    controls = list(_controls(campaign, haul, shown))
    if later or start:
        following = start // KINDS_PER_PAGE + 1 if later else 0
        label = "More items" if later else "First items"
        controls.append(secondary(label, "haul_page", campaign.id, haul, following))
    return OutgoingMessage(card, controls, files=files)


def _item_line(campaign: Campaign, pile: Pile) -> str:
    state, definition = campaign.state, pile.item.definition
    economy = None if definition.hidden else ECONOMIES.get(pile.item.economy or "")
    price = economy.price_text(state.rules, definition) if economy else ""
    described = campaign.resolve_references(pile.described(state.hour // 24))
    return escape(shorten(" · ".join(filter(None, (described, price))), MAX_LINE_LENGTH))


def _who_finishes(campaign: Campaign, haul: int) -> str:
    last = campaign.state.hauls[haul].last_to_act
    who = text_reference(last) + ", who acted last," if last else "whoever acts last"
    return "*" + render_text(campaign, f"A GM or {who} settles the rest.") + "*"


def _controls(campaign: Campaign, haul: int, shown: Sequence[Pile]) -> Iterator[Button | Menu]:
    options, named = options_of(campaign.state, haul), (campaign.id, haul)
    menus = (
        ("Claim one", "haul_claim", shown),
        ("Claim several", "haul_several", [pile for pile in shown if pile.quantity > 1]),
    )
    for prompt, verb, some in menus:
        if some and options.claim:
            choices = [
                (times(each.quantity, each.typed_name), each.item.appearance.key) for each in some
            ]
            yield Menu(prompt, control_id(verb, *named), choices)
    if options.split:
        yield primary("Split", "haul_split", *named)
    if options.stash:
        yield secondary("Stash the rest", "haul_stash", *named)
    if options.sell:
        yield secondary("Sell the rest", "haul_sell", *named)
    if not options.stash:
        yield secondary("GM: leave the rest", "haul_leave", *named)
