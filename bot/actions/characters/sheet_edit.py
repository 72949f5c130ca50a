"""Editing a whole sheet as text, to bring a character over from paper."""

from collections import Counter
from collections.abc import Iterator

from bot.actions.characters import sheet_text
from bot.actions.characters.sheet_items import set_items
from bot.actions.characters.sheet_text import Paper
from bot.engine.action_context import RESUMABLE, Turn, resumable
from bot.engine.dry_run import rehearse_request
from bot.engine.read_context import Seat
from bot.model.cards import Request
from bot.model.character import Character, Licence
from bot.model.frozen import replace
from bot.model.items import Spec
from bot.model.outcome import Outcome, Ruling
from bot.model.refusals import Refusal
from bot.model.stats import STATS
from bot.model.text import quoted, times, titled
from bot.rules import carrying, equipment
from bot.rules.economies import prices
from bot.rules.goods import improvements


class WrongLines(Refusal):
    def __init__(self, faults: dict[int, str]) -> None:
        lines = (f"Line {number}: {fault}" for number, fault in sorted(faults.items()))
        super().__init__("\n".join(["Nothing was changed, and what you typed is kept.", *lines]))


@resumable
def edit_sheet(turn: Turn, shown: str, typed: str, character: str | None = None) -> Ruling:
    """Applies only what differs from the text that was shown, so play meanwhile is not undone."""
    who = turn.actor(character)
    before, faults = turn.table, dict[int, str]()
    was, now = sheet_text.read(turn, shown, {}), sheet_text.read(turn, typed, faults)
    # The load is judged whole, below.
    turn.update(replace(before, rules=replace(before.rules, carrying="none")))
    numbers = list(_set_numbers(turn, who, was, now))
    traits = [*_set_traits(turn, who, was, now), *_set_licences(turn, who, was, now, faults)]
    items = list(set_items(turn, who, was, now, faults))
    if faults:
        raise WrongLines(faults)
    table = replace(turn.table, rules=before.rules)
    if table[who] == before[who]:
        raise Refusal("That leaves the sheet just as it is.")
    if table[who].pack != before[who].pack:
        carrying.require_room(before, table, who)
        if equipment.excess(table, who) > equipment.excess(before, who):
            raise Refusal(f"That is more than {table[who]} can have equipped at once.")
    lines = [*numbers, *traits, *items]
    turn.ask_gm("Changes to the sheet of {who}:\n{lines}", who=table[who], lines=lines)
    if turn.unmet and not turn.resumed:
        _withdraw_earlier_edits(turn, who)
    return Ruling(
        table, Outcome("character", f"The sheet of {table[who]} is updated", notes=tuple(traits))
    )


def secret_items_added(seat: Seat, request: Request) -> list[str]:
    """What approving this card would hand over that its public text cannot say."""
    if RESUMABLE[request.action] is not edit_sheet:
        return []
    approved = replace(request, granted=(*request.granted, request.need))
    ruling, who = rehearse_request(seat, approved).ruling, request.character or 0
    gained = _secret_items(ruling.table[who]) - _secret_items(seat.table[who]) if ruling else None
    return [
        f"{times(quantity, spec.name)}: {prices(seat.table.rules, spec)}"
        for spec, quantity in (gained or {}).items()
    ]


def _secret_items(character: Character) -> Counter[Spec]:
    held: Counter[Spec] = Counter()
    for stack in character.pack.values():
        if stack.item.spec.secret:
            held[stack.item.spec] += stack.quantity
    return held


def _withdraw_earlier_edits(turn: Turn, who: int) -> None:
    """A second form starts from the same sheet as the first, so it corrects it."""
    for card in turn.campaign.cards.values():
        if isinstance(card, Request) and (RESUMABLE[card.action], card.character) == (
            edit_sheet,
            who,
        ):
            turn.close(card, "Replaced by a newer edit")


def _set_numbers(turn: Turn, who: int, was: Paper, now: Paper) -> Iterator[str]:
    old = turn.table[who]
    edited = {name: value for name, value in now.stats.items() if value != was.stats.get(name)}
    turn.update(improvements.set_stats(turn.table, who, edited))
    new = turn.table[who]
    for name, stat in STATS.items():
        if name in edited or old[name] != new[name]:
            yield f"{stat.label}: {stat.figure(old[name])} → {stat.figure(new[name])}"


def _set_traits(turn: Turn, who: int, was: Paper, now: Paper) -> Iterator[str]:
    for name, (field, _) in sheet_text.TRAITS.items():
        value = now.traits.get(field)
        if value is not None and value != was.traits.get(field):
            turn.update(turn.table.edit(who, **{field: value}))
            yield f"{name.title()}: {titled(sheet_text.trait_text(value))}"


def _set_licences(
    turn: Turn, who: int, was: Paper, now: Paper, faults: dict[int, str]
) -> Iterator[str]:
    struck = was.licences.keys() - now.licences.keys()
    held = {key: each for key, each in turn.table[who].licences.items() if each.item not in struck}
    yield from (f"No licence for {name}" for name in sorted(struck))
    for name, line in now.licences.items():
        spec = turn.catalogue.find(name, secrets=False)
        if name in was.licences:
            continue
        if spec is None or spec.licence is None:
            faults[line] = f"The catalogue has no {quoted(name)} that needs a licence."
        elif all(each.item != spec.name for each in held.values()):
            held[f"{turn.table.stamp}.{line}"] = Licence(spec.licence, turn.table.clock, spec.name)
            yield f"Licence for {spec.name}"
    turn.update(turn.table.edit(who, licences=held))
