"""Appraising an item, and what can be done with the result."""

import re
from collections.abc import Mapping
from typing import Any, get_args

from bot.actions.items.homebrew import add_homebrew
from bot.engine.action_context import ActionContext
from bot.engine.read_context import ReadContext
from bot.engine.registry import action
from bot.model import limits
from bot.model.frozen import Frozen, fingerprint, replace
from bot.model.items import MAX_VALUE, Feat, ItemDefinition
from bot.model.outcome import Outcome, RuleResult, Step
from bot.model.refusals import Refusal, within
from bot.model.text import clean_name, name_key, quoted, shorten
from bot.rules.buying import economies
from bot.rules.economy import Market, Portion, Purchase, Size, Take
from bot.rules.games.value import magic
from bot.rules.games.value.economy import ECONOMY as VALUE

_TRAITS: dict[str, dict[str, Any]] = {
    "limiteduses": {"limited": True},
    "limited": {"limited": True},
    "usedup": {"used_up": True},
    "divine": {"divine": True},
    "prohibited": {"prohibited": True},
    **{name_key(feat): {"expert": feat} for feat in get_args(Feat)},
}
_ABILITY = re.compile(rf"(?:power)?(\d{{1,3}})((?:{'|'.join(_TRAITS)}|expert|user|and)*)")


class Design(Frozen):
    """The options of /appraise."""

    item: str | None = None
    value: int | None = None
    name: str | None = None
    power: int | None = None
    limited_uses: bool = False
    used_up: bool = False
    expert_user: Feat | None = None
    divine: bool = False
    prohibited: bool = False
    more_abilities: str = ""
    quantity: int = 1
    size: Size = "medium"
    portion: Portion = "whole"


def appraised(ctx: ReadContext, design: Design) -> tuple[Purchase, list[Step]]:
    """The item as someone would buy it, with the working for its Value."""
    ctx.state.rules.require("value")
    base, abilities = _base(ctx, design), _abilities(design)
    usual = f"{'Magic ' * bool(abilities)}{base.name if base else 'Item'}"
    name = clean_name(design.name or shorten(usual, limits.MAX_NAME_LENGTH), "An item's name")
    definition, steps = magic.appraise(name, base, abilities)
    within("The Value", definition.value or 0, 1, MAX_VALUE)
    quantity = within("The quantity", design.quantity, 1, limits.MAX_QUANTITY)
    purchase = Purchase(0, definition, quantity, size=design.size, portion=design.portion)
    return replace(purchase, design=_design_key(ctx, base, abilities)), steps


def _design_key(
    ctx: ReadContext, base: ItemDefinition | None, abilities: list[magic.Ability]
) -> str:
    """The same for one design under any name, and with its abilities in any order."""
    is_listed = base and ctx.catalogue.find(base.name, secrets=False)
    made_from = base and (base.key if is_listed else f"value {base.value}")
    powers = sorted(fingerprint((each.power, each.traits)) for each in abilities)
    return made_from if made_from and not powers else fingerprint((made_from, powers))


@action(rule_set="value")
def list_appraised(ctx: ActionContext, design: Mapping[str, Any]) -> RuleResult:
    ctx.require_gm()
    definition = replace(appraised(ctx, Design(**design))[0].definition, aliases=())
    if ctx.catalogue.find(definition.name, secrets=True):
        ctx.confirm(
            "The catalogue already has {definition.name}. Replace it? To keep both, give /appraise "
            "another name.",
            definition=definition,
        )
    add_homebrew(ctx, [definition])
    return RuleResult(
        ctx.state,
        Outcome(
            "catalogue",
            f"{definition.name} joins the catalogue",
            VALUE.price_text(ctx.state.rules, definition),
            subject=definition.name,
        ),
    )


@action(rule_set="value", resumable=True)
def buy_appraised(
    ctx: ActionContext,
    design: Mapping[str, Any],
    market: Market = "legal",
    take: Take | None = None,
    character: str | None = None,
) -> RuleResult:
    wares = appraised(ctx, Design(**design))[0]
    purchase = replace(wares, buyer=ctx.actor(character), market=market, take=take)
    ctx.ask_gm(
        "{buyer} wants to buy {purchase}, at {cost}.\n{purchase.definition.about}",
        buyer=ctx.state[purchase.buyer],
        purchase=purchase,
        cost=VALUE.cost_text(ctx.state.rules, purchase),
    )
    return economies.buy(ctx.state, ctx.dice, purchase, VALUE)


def _base(ctx: ReadContext, design: Design) -> ItemDefinition | None:
    if design.value is not None:
        listed = ctx.catalogue.find(design.item or "", secrets=False)
        definition = listed or ItemDefinition(clean_name(design.item or "Item", "An item's name"))
        return replace(definition, value=within("The Value", design.value, 1, MAX_VALUE))
    if design.item is None:
        return None
    found = ctx.find_definition(design.item)
    if found is None or found.value is None:
        raise Refusal(
            f"The catalogue has no Value for {quoted(design.item)}. Give one in the value option."
        )
    return found


def _abilities(design: Design) -> list[magic.Ability]:
    first = magic.Ability(
        design.power or 0,
        design.limited_uses,
        design.used_up,
        design.expert_user,
        design.divine,
        design.prohibited,
    )
    if design.power is None and first.traits:
        raise Refusal("Give the ability's power too.")
    more = [_typed_ability(text) for text in design.more_abilities[:500].split(";") if text.strip()]
    return more if design.power is None else [first, *more]


def _typed_ability(text: str) -> magic.Ability:
    found = _ABILITY.fullmatch(name_key(text))
    traits = [_TRAITS[word] for word in re.findall("|".join(_TRAITS), found[2])] if found else []
    lacks_feat = found and "expert" in found[2] and not any("expert" in trait for trait in traits)
    if found is None or lacks_feat or re.search(r"\d\D+\d|-\s*\d", text):
        raise Refusal(
            f"{quoted(text)} is not an ability. Write its power, then any of limited, used up, "
            "divine, prohibited, blessed, innate power or sorcery, with a semicolon between "
            "abilities: 2 limited divine; 1 used up"
        )
    return magic.Ability(
        int(found[1]), **{name: value for trait in traits for name, value in trait.items()}
    )
