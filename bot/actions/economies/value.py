"""What only the `value` rules allow: licences, looking on hand and investing."""

from bot.actions.economies.pricing import listed_or_blank, priced
from bot.catalogue.piles import matches, piles
from bot.engine.action_context import Turn, resumable
from bot.model.items import LicenceKind
from bot.model.outcome import Ruling
from bot.rules.economy import Take
from bot.rules.value import investments, licences
from bot.rules.value.on_hand import on_hand


@resumable
def licence(
    turn: Turn,
    kind: LicenceKind | None = None,
    item: str | None = None,
    expedite: bool = False,
    take: Take | None = None,
    character: str | None = None,
) -> Ruling:
    turn.table.rules.require("value")
    who = turn.actor(character)
    # Something owned may be unlisted, and still need a licence to be sold.
    owned = matches(piles(turn.table[who]), item or "")
    spec = None if item is None else owned[0].item.spec if owned else turn.spec(item)
    if licences.kind_needed(turn.table[who], kind, spec) == "illegal":
        turn.ask_gm(
            "{who} wants to apply for an Illegal licence for {item}, at Value {value}{how}.",
            who=turn.table[who],
            item=spec.name if spec else "the first such item that they buy",
            value=licences.KINDS["illegal"].value,
            how=", expedited" * expedite + (f", taking {take}" if take else ""),
        )
    return licences.apply(turn.table, turn.dice, who, kind, spec, expedite, take)


@resumable
def onhand(turn: Turn, item: str, character: str | None = None, unlisted: bool = False) -> Ruling:
    turn.table.rules.require("value")
    who = turn.actor(character)
    spec = listed_or_blank(turn, item, unlisted)
    request = "{who} may have {item} on hand."
    spec = priced(turn, spec, "value", request, who=turn.table[who], item=spec.name).spec
    return on_hand(turn.table, turn.dice, who, spec)


def invest(
    turn: Turn, value: int, take: Take | None = None, character: str | None = None
) -> Ruling:
    turn.table.rules.require("value")
    who = turn.actor(character)
    investor = turn.table[who]
    if investments.returns_nothing(investor, value):
        after = investments.wealth_after(investor, value)
        turn.confirm(
            "Investing at Value {value} costs {who} {cost} Wealth. {prospects} Invest anyway?",
            value=value,
            who=investor,
            cost=investor["wealth"] - after,
            prospects=investments.prospects(after, value),
        )
    return investments.invest(turn.table, turn.dice, who, value, take)
