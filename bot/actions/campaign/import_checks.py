"""Checking that a campaign from a file is one that the rules can safely run on.

Nothing here may be stricter than play. So it asks the invariants that an undo must keep, and not
the limits on adding things, which an undo can pass; `Allowance` bounds the size instead.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain
from typing import Any, get_type_hints

from bot.actions.hauls.import_checks import haul_checks
from bot.actions.shops.import_checks import are_amounts_sound, shop_checks
from bot.engine.registry import ACTIONS
from bot.formats.catalogue.columns import MAX_IN_A_LIST
from bot.formats.catalogue.rows import filled_columns
from bot.formats.denominations import require_countable, unit_name
from bot.model import limits
from bot.model.campaign import TITLE, Campaign
from bot.model.cards import GroupPurchase
from bot.model.character import Character
from bot.model.items import CACHED_ITEMS, MAX_VALUE, Item, ItemDefinition
from bot.model.money import GOLD_SILVER_COPPER
from bot.model.refusals import Refusal
from bot.model.state import STASH, Rules
from bot.model.stats import is_stat
from bot.model.text import is_one_line, name_key
from bot.rules import invariants
from bot.rules.holdings.friendship import POINTS_PER_ITEM
from bot.rules.rule_set import ECONOMIES, declared_columns, house_rule_ranges

Check = tuple[str, object]  # what is checked, and whether it holds
LATEST_HOUR = 10**12
MAX_KEY_LENGTH = 100

_DECLARED = declared_columns()
_RANGES = {
    name: (figure.low, figure.high)
    for name, hint in get_type_hints(ItemDefinition, include_extras=True).items()
    for figure in getattr(hint, "__metadata__", ())
} | {name: (column.low, column.high) for name, column in _DECLARED.items()}
_RANGES["value"] = (0, 2 * MAX_VALUE - 1)  # an owned item's Value has its size and portion in it


def require_sound(
    campaign: Campaign, sheets_read: int, definitions: Iterable[ItemDefinition]
) -> None:
    """The checks are lazy and in order, so each may rely on those before it."""
    for what, holds in _checks(campaign, sheets_read, definitions):
        if not holds:
            raise Refusal(
                f"This export is damaged or was edited: there is a fault in {what}. Nothing "
                "was imported."
            )


def _checks(
    campaign: Campaign, sheets_read: int, definitions: Iterable[ItemDefinition]
) -> Iterator[Check]:
    state, people, texts = campaign.state, campaign.people, campaign.texts
    yield "an item's definition", all(map(_is_valid, definitions))
    yield "the numbering of its people", people.keys() == set(range(1, len(people) + 1))
    for name in ("texts", "definitions"):
        yield f"the numbering of its {name}", all(0 < n < 10**11 for n in getattr(campaign, name))
    user_ids = [person.user_id for person in people.values() if person.user_id is not None]
    yield (
        "its people",
        len(set(user_ids)) == len(user_ids) and all(0 < each < 2**63 for each in user_ids),
    )
    yield (
        "a person's name",
        all(_is_clean(person.name, limits.MAX_NAME_LENGTH) for person in people.values()),
    )
    yield (
        "its texts",
        TITLE in texts
        and all(_is_clean(text.words, limits.MAX_NOTE_LENGTH) for text in texts.values()),
    )
    yield "its name", len(campaign.name) <= limits.MAX_CAMPAIGN_NAME_LENGTH
    yield "its head hash", re.fullmatch("[0-9a-f]{64}", campaign.head.hash)
    yield "its economies", state.rules.economies and set(state.rules.economies) <= ECONOMIES.keys()
    yield (
        "its house rules",
        all(
            low <= getattr(state.rules, name) <= high
            for name, (low, high) in house_rule_ranges().items()
        ),
    )
    yield "its coins and counters", _has_sound_units(state.rules)
    yield "its clock", 0 <= state.clock <= LATEST_HOUR and 0 <= state.clock_time <= LATEST_HOUR
    yield "its GMs", state.gms.keys() <= people.keys()
    yield "its homebrew", state.homebrew.keys() <= campaign.definitions.keys()
    yield "its lots and supplies", _are_keys(state.lots, state.supply)
    yield "its list of characters", len(state.characters) == sheets_read
    for number, expedition in state.expeditions.items():
        stash = state.characters.get(expedition.stash)
        yield "an expedition's name", number == expedition.id != TITLE and number in texts
        yield "an expedition's stash", stash and (stash.role, stash.expedition) == ("stash", number)
        yield "an expedition's supplies", _are_keys(expedition.supply)
    yield from haul_checks(campaign)
    yield "its party", not any(invariants.state_faults(state))
    # Packs have much in common.
    key_of = lru_cache(4 * CACHED_ITEMS)(partial(_key_if_possible, campaign))
    for character in state.characters.values():
        yield from _sheet_checks(campaign, character, key_of)
    yield from shop_checks(campaign)
    yield "its cards", len(campaign.cards) <= limits.MAX_OPEN_CARDS
    for key, card in campaign.cards.items():
        yield (
            "a card",
            key == card.id and re.fullmatch("[0-9a-f]{16}", key) and card.opener in people,
        )
        if isinstance(card, GroupPurchase):
            yield "a group purchase", len(card.members) <= limits.MAX_GROUP_MEMBERS
        else:
            yield "a request", ACTIONS.is_resumable(card.action)


def _sheet_checks(
    campaign: Campaign, sheet: Character, key_of: Callable[[Item], str | None]
) -> Iterator[Check]:
    who = sheet.id
    yield (
        "a character's id",
        (who != STASH or (sheet.role, sheet.expedition) == ("stash", None))
        and who != TITLE
        and (who == STASH or who in campaign.texts),
    )
    yield (
        "a character's name",
        sheet.renamed is None or (sheet.is_person and sheet.renamed in campaign.texts),
    )
    name = campaign.words(who)
    yield "a character's name", name_key(name) and len(name) <= limits.MAX_NAME_LENGTH
    yield f"the clock of {name}", 0 <= sheet.hour <= LATEST_HOUR
    yield f"the player of {name}", {sheet.owner, sheet.borrower} <= {None, *campaign.people}
    yield (
        f"the numbers of {name}",
        all(map(is_stat, sheet.stats))
        and _are_keys(sheet.stats)
        and not any(invariants.sheet_faults(campaign.state, who)),
    )
    yield (
        f"the skills of {name}",
        sheet.named_skills.keys() <= campaign.texts.keys()
        and all(abs(each) <= limits.MAX_MODIFIER for each in sheet.named_skills.values()),
    )
    stacks = (*sheet.pack.values(), *(order.stack for order in sheet.orders.values()))
    yield (
        f"an item of {name}",
        all(0 < each.quantity <= limits.MAX_STACK_SIZE and key_of(each.item) for each in stacks),
    )
    yield (
        f"the pack of {name}",
        [key_of(each.item) for each in sheet.pack.values()] == [*sheet.pack],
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
        all(
            _is_clean(each.item or "x", limits.MAX_NAME_LENGTH) for each in sheet.licences.values()
        ),
    )
    yield (
        f"the investments of {name}",
        all(each.due >= 0 and 0 < each.value <= MAX_VALUE for each in sheet.investments.values()),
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
    yield (
        f"the orders of {name}",
        all(are_amounts_sound(each.payout) for each in sheet.orders.values()),
    )


def _has_sound_units(rules: Rules) -> bool:
    try:
        if rules.denominations not in ((), GOLD_SILVER_COPPER):
            require_countable(rules.denominations)
        names = {name_key(unit_name(counter.name)) for counter in rules.counters}
    except Refusal:
        return False
    return len(names) == len(rules.counters) <= limits.MAX_COUNTERS


def _key_if_possible(campaign: Campaign, item: Item) -> str | None:
    return item.key if _is_possible(campaign, item) else None


def _is_possible(campaign: Campaign, item: Item) -> bool:
    economy = ECONOMIES.get(item.economy or "")
    return bool(
        (item.economy is None or (economy and economy.prices(item.definition)))
        and (item.note is None or item.note in campaign.texts)
        and 0 <= item.points <= POINTS_PER_ITEM
        and 0 <= item.previous_points <= POINTS_PER_ITEM
        and 0 <= item.spent <= (item.definition.uses or 0)
        and _is_clean(item.variant or "x", 12)
        and len(item.lot or "") <= MAX_KEY_LENGTH
    )


def _is_valid(definition: ItemDefinition) -> bool:
    """By its fields, since parsing it again as a row would also tidy what play left alone."""
    cells = filled_columns(definition)
    lists = [each for each in cells.values() if type(each) is tuple]
    prose = [each for each in cells.values() if type(each) is str]
    names = [definition.name, *chain(*lists)]
    return bool(
        dict(definition.declared).keys() <= _DECLARED.keys()  # or one could hide a field
        and all(names)
        and max(map(len, names)) <= limits.MAX_NAME_LENGTH
        and max(map(len, prose)) <= limits.MAX_NOTE_LENGTH
        and is_one_line(" ".join([*names, *prose]))  # true only if it is of each
        and max(map(len, lists), default=0) <= MAX_IN_A_LIST
        and all(
            _RANGES[name][0] <= cells[name] <= _RANGES[name][1]
            for name in cells.keys() & _RANGES.keys()
        )
        and definition.key
    )


def _is_clean(text: str, limit: int) -> bool:
    return 0 < len(text) <= limit and is_one_line(text)


def _are_keys(*mappings: dict[str, Any]) -> bool:
    """A slash would split a key into two steps of a change's path."""
    return not any("/" in key for mapping in mappings for key in mapping)
