"""Gains and losses in words, and the entries that they came from."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot.ledger.movements import Holding, Movements, by_holder
from bot.model.campaign import Campaign
from bot.model.state import STASH
from bot.model.text import listed, shorten, signed
from bot.ui.render.escaping import escape

MAX_NAMED_TOGETHER = 3
MAX_LIST_LENGTH = 600


def holder_name(campaign: Campaign, holder: int) -> str:
    """Plain text. Stashes and hauls are told apart while the campaign still has them."""
    state = campaign.state
    if holder == STASH:
        return "Stash"
    if haul := state.hauls.get(holder):
        return f"Haul ({shorten(campaign.words(haul.reason), 40)})" if haul.reason else "Haul"
    sheet = state.characters.get(holder)
    if sheet and sheet.expedition and not sheet.is_person:
        return f"Stash of {campaign.words(sheet.expedition)}"
    name, is_typed = campaign.words(holder), campaign.texts[holder].author is not None
    is_label = not is_typed and name.startswith("the ")
    return name.removeprefix("the ").capitalize() if is_label else name


def amounts(campaign: Campaign, moved: Movements) -> list[str]:
    """Plain text, with numbers before items: `+12 gp`, `−Torch ×2`."""
    ordered = sorted(moved, key=lambda holding: holding.is_item)
    return [_amount(campaign, holding, moved[holding]) for holding in ordered]


def _amount(campaign: Campaign, holding: Holding, amount: int) -> str:
    if holding.is_item:
        return f"{signed(amount)} {holding.name}"
    size = campaign.state.rules.stat(holding.name).labelled(abs(amount)).removeprefix("+")
    return f"{'+' if amount > 0 else '−'}{size}"


def who_moved_what(campaign: Campaign, moved: Movements, actor: int | None = None) -> list[str]:
    """Plain text. Those who got the same are named together, and a lone actor not at all."""
    alike: defaultdict[tuple[tuple[str, bool, int], ...], list[Movements]] = defaultdict(list)
    holders = by_holder(moved)
    for own in holders.values():
        alike[tuple((each.name, each.is_item, by) for each, by in own.items())].append(own)
    if list(holders) == [actor]:
        return [", ".join(amounts(campaign, moved))]
    return [
        f"{_names(campaign, [next(iter(own)).holder for own in group])} "
        f"{', '.join(amounts(campaign, group[0]))}{' each' * (len(group) > 1)}"
        for group in alike.values()
    ]


def _names(campaign: Campaign, holders: Sequence[int]) -> str:
    if len(holders) > MAX_NAMED_TOGETHER:
        return f"{len(holders)} characters"
    return listed(holder_name(campaign, holder) for holder in holders)


def runs(words: Sequence[str], opening: str = "") -> Iterator[str]:
    """Plain words as escaped lists, each short enough to stay whole on a page."""
    run: list[str] = []
    length = 0
    for each in words:
        if run and length + len(each) > MAX_LIST_LENGTH:
            yield opening + escape(", ".join(run) + ",")
            run, length, opening = [], 0, ""
        run.append(each)
        length += len(each) + 2
    if run:
        yield opening + escape(", ".join(run))


def entry_link(campaign: Campaign, number: int, receipt: str | None) -> str:
    address = f"https://discord.com/channels/{campaign.guild_id}/{receipt}"
    return f"[#{number}]({address})" if receipt else f"#{number}"


def timestamp(time: int, style: str = "d") -> str:
    """Discord shows it in each reader's time zone: `d` a date, `t` a time, `f` both."""
    return f"<t:{time}:{style}>"
