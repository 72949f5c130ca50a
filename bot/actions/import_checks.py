"""Checking that a campaign from a file is one that play could have produced."""

import re
from collections.abc import Iterator
from typing import Any

from bot.actions.campaigns import MOST_GMS, RANGES
from bot.actions.turn import RESUMABLE
from bot.catalogue.columns import COLUMNS, to_row
from bot.catalogue.rows import MOST_ITEMS
from bot.model import limits
from bot.model.campaign import TITLE, Campaign
from bot.model.cards import GroupPurchase
from bot.model.character import Character
from bot.model.items import MOST_VALUE, Item, Spec
from bot.model.refusals import Refusal
from bot.model.stats import STATS
from bot.model.table import STASH
from bot.model.text import name_key, one_line
from bot.rules import invariants
from bot.rules.economies import ECONOMIES
from bot.rules.goods.friendship import POINTS_PER_ITEM
from bot.rules.value.investments import MOST_HELD

Check = tuple[str, object]  # what is checked, and whether it holds
LATEST_HOUR = 10**9


def require_sound(campaign: Campaign, sheets_read: int) -> None:
    """The checks are lazy and in order, so each may rely on those before it."""
    for what, holds in _checks(campaign, sheets_read):
        if not holds:
            raise Refusal(
                f"This export is damaged or was edited: there is a fault in {what}. Nothing "
                "was imported."
            )


def _checks(campaign: Campaign, sheets_read: int) -> Iterator[Check]:
    table, people, texts = campaign.table, campaign.people, campaign.texts
    for name in ("people", "texts", "definitions"):
        numbered = getattr(campaign, name)
        yield f"the numbering of its {name}", numbered.keys() == set(range(1, len(numbered) + 1))
    user_ids = [person.user_id for person in people.values() if person.user_id is not None]
    yield (
        "its people",
        len(set(user_ids)) == len(user_ids) and all(0 < each < 2**63 for each in user_ids),
    )
    yield (
        "a person's name",
        all(_is_clean(person.name, limits.NAME_LENGTH) for person in people.values()),
    )
    yield (
        "its texts",
        TITLE in texts
        and all(_is_clean(text.words, limits.NOTE_LENGTH) for text in texts.values()),
    )
    yield "its name", len(campaign.name) <= limits.CAMPAIGN_NAME_LENGTH
    yield "its head hash", re.fullmatch("[0-9a-f]{64}", campaign.head.hash)
    yield "its economies", table.rules.economies and set(table.rules.economies) <= ECONOMIES.keys()
    yield (
        "its house rules",
        all(low <= getattr(table.rules, name) <= high for name, (low, high) in RANGES.items()),
    )
    yield "its clock", 0 <= table.clock <= LATEST_HOUR
    yield (
        "its GMs",
        table.gms.keys() <= people.keys() and len(table.gms) + len(table.gm_roles) <= 2 * MOST_GMS,
    )
    yield (
        "its homebrew",
        table.homebrew.keys() <= campaign.definitions.keys() and len(table.homebrew) <= MOST_ITEMS,
    )
    yield "its lots and supplies", _are_keys(table.lots, table.supply)
    yield "its list of characters", len(table.characters) == sheets_read <= limits.CHARACTERS + 1
    yield "its party", not any(invariants.table_faults(table))
    specs = set(campaign.definitions.values())
    for character in table.characters.values():
        yield from _sheet_checks(campaign, character, specs)
    yield "its cards", len(campaign.cards) <= limits.OPEN_CARDS
    for key, card in campaign.cards.items():
        yield (
            "a card",
            key == card.id and re.fullmatch("[0-9a-f]{16}", key) and card.opener in people,
        )
        if isinstance(card, GroupPurchase):
            specs.add(card.spec)
            yield "a group purchase", len(card.members) <= limits.GROUP_MEMBERS
        else:
            specs.update([card.quote.spec] if card.quote else [])
            yield "a request", card.action in RESUMABLE
    yield "an item's definition", all(map(_is_valid, specs))


def _sheet_checks(campaign: Campaign, sheet: Character, specs: set[Spec]) -> Iterator[Check]:
    who = sheet.id
    yield (
        "a character's id",
        (who == STASH) == (sheet.role == "stash")
        and who != TITLE
        and (who == STASH or who in campaign.texts),
    )
    yield (
        "a character's name",
        sheet.renamed is None or (who != STASH and sheet.renamed in campaign.texts),
    )
    name = campaign.words(who)
    yield "a character's name", name_key(name) and len(name) <= limits.NAME_LENGTH
    yield f"the player of {name}", {sheet.owner, sheet.borrower} <= {None, *campaign.people}
    yield (
        f"the numbers of {name}",
        sheet.stats.keys() <= STATS.keys()
        and not any(invariants.sheet_faults(campaign.table, who)),
    )
    yield (
        f"the pack of {name}",
        len(sheet.pack) <= 2 * limits.STACKS_PER_PACK
        and all(key == stack.item.key for key, stack in sheet.pack.items()),
    )
    yield (
        f"the records of {name}",
        _are_keys(
            sheet.licences,
            sheet.orders,
            sheet.investments,
            sheet.waits,
            sheet.used_before,
            sheet.specials_given,
        ),
    )
    yield (
        f"the licences of {name}",
        all(_is_clean(each.item or "x", limits.NAME_LENGTH) for each in sheet.licences.values()),
    )
    yield (
        f"the investments of {name}",
        len(sheet.investments) <= MOST_HELD
        and all(
            each.due >= 0 and 0 < each.value <= MOST_VALUE for each in sheet.investments.values()
        ),
    )
    yield (
        f"the sale of {name}",
        sheet.project is None
        or (
            re.fullmatch(r"\d{1,20}", sheet.project.stamp)
            and 0 <= sheet.project.progress < 10
            and all(each > 0 for each in sheet.project.offer.values())
        ),
    )
    for stack in (*sheet.pack.values(), *(order.stack for order in sheet.orders.values())):
        specs.add(stack.item.spec)
        yield (
            f"an item of {name}",
            0 < stack.quantity <= limits.STACK_SIZE and _is_possible(campaign, stack.item),
        )


def _is_possible(campaign: Campaign, item: Item) -> bool:
    economy = ECONOMIES.get(item.economy or "")
    return bool(
        (item.economy is None or (economy and economy.price(item.spec)))
        and (item.note is None or item.note in campaign.texts)
        and 0 <= item.points <= POINTS_PER_ITEM
        and 0 <= item.previous_points <= POINTS_PER_ITEM
        and 0 <= item.spent <= (item.spec.uses or 0)
        and _is_clean(item.variant or "x", 12)
    )


def _is_valid(spec: Spec) -> bool:
    try:
        cells = to_row(spec)
        return "name" in cells and all(
            COLUMNS[column].read(column, cell) == getattr(spec, column)
            for column, cell in cells.items()
        )
    except Refusal:
        return False


def _is_clean(text: str, limit: int) -> bool:
    return 0 < len(text) <= limit and one_line(text) == text


def _are_keys(*mappings: dict[str, Any]) -> bool:
    """A slash would split a key into two steps of a change's path."""
    return not any("/" in key for mapping in mappings for key in mapping)
