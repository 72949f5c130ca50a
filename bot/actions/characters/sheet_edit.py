"""Editing a whole sheet as text, as when copying a character in."""

from collections import Counter
from collections.abc import Iterator

from bot.actions.characters import sheet_text
from bot.actions.characters.sheet_items import PackEdit
from bot.actions.characters.sheet_numbers import set_numbers, set_skills
from bot.actions.characters.sheet_reading import ParsedSheet, parse_sheets
from bot.actions.lists.resolving import confirm_new_items
from bot.engine.action_context import ActionContext
from bot.engine.dry_run import dry_run_request
from bot.engine.read_context import ReadContext
from bot.engine.registry import ACTIONS, action
from bot.formats.lists.reader import WrongLines
from bot.model.cards import Request
from bot.model.character import Character, Licence
from bot.model.frozen import replace
from bot.model.items import ItemDefinition
from bot.model.outcome import Outcome, RuleResult
from bot.model.refusals import Refusal
from bot.model.text import quoted, times, titled
from bot.rules.buying.economies import prices
from bot.rules.holdings import carrying, equipment
from bot.rules.rule_set import declared_traits


@action(resumable=True)
def edit_sheet(
    ctx: ActionContext, shown: str, typed: str, character: str | None = None
) -> RuleResult:
    """Applies only what differs from the text that was shown, so play meanwhile is not undone."""
    who = ctx.actor(character)
    before = ctx.state
    was, now = parse_sheets(ctx, before[who], shown, typed)
    faults = now.faults = _in_edited_lines(now.faults, shown, typed)
    # The load is judged whole, below.
    ctx.update(carrying.without_limit(before))
    numbers = [*set_numbers(ctx, who, was, now), *set_skills(ctx, who, was, now)]
    traits = [*_set_traits(ctx, who, was, now), *_set_licences(ctx, who, was, now)]
    pack = PackEdit(ctx, who)
    items = list(pack.apply(was, now))
    if faults:
        raise WrongLines(faults)
    state = replace(ctx.state, rules=before.rules)
    if state[who] == before[who]:
        raise Refusal("That leaves the sheet just as it is.")
    if state[who].pack != before[who].pack:
        carrying.require_room(before, state, who)
        if equipment.excess(state, who) > equipment.excess(before, who):
            raise Refusal(
                f"That is more than {state[who]} can have equipped at once. Mark fewer as equipped."
            )
    lines = [*numbers, *traits, *items]
    ctx.ask_gm("Changes to the sheet of {who}\n{lines}", who=state[who], lines=lines)
    if ctx.is_gm and not ctx.resumed:  # a player's card shows what is new
        confirm_new_items(ctx, pack.new_items)
    if ctx.unmet and not ctx.resumed:
        _withdraw_earlier_edits(ctx, who)
    return RuleResult(
        state, Outcome("character", f"The sheet of {state[who]} is updated", notes=tuple(traits))
    )


def secret_items_added(ctx: ReadContext, request: Request) -> list[str]:
    """What approving this card would hand over that its public text cannot say."""
    if request.action != ACTIONS.of(edit_sheet).name:
        return []
    approved = replace(request, granted=(*request.granted, request.need))
    result, who = dry_run_request(ctx, approved).result, request.character or 0
    gained = _secret_items(result.state[who]) - _secret_items(ctx.state[who]) if result else None
    return [
        f"{times(quantity, definition.name)}: {prices(ctx.state.rules, definition)}"
        for definition, quantity in (gained or {}).items()
    ]


def _secret_items(character: Character) -> Counter[ItemDefinition]:
    held: Counter[ItemDefinition] = Counter()
    for stack in character.pack.values():
        if stack.item.definition.secret:
            held[stack.item.definition] += stack.quantity
    return held


def _withdraw_earlier_edits(ctx: ActionContext, who: int) -> None:
    """A second form starts from the same sheet as the first, so it corrects it."""
    for card in ctx.campaign.cards.values():
        if isinstance(card, Request) and (card.action, card.character) == (
            ACTIONS.of(edit_sheet).name,
            who,
        ):
            ctx.close_card(card, "Replaced by a newer edit")


def _in_edited_lines(faults: dict[int, str], shown: str, typed: str) -> dict[int, str]:
    """A line that the form showed is left alone, even if play since has made it unreadable."""
    lines, unchanged = typed.splitlines(), set(shown.splitlines())
    return {line: fault for line, fault in faults.items() if lines[line - 1] not in unchanged}


def _set_traits(ctx: ActionContext, who: int, was: ParsedSheet, now: ParsedSheet) -> Iterator[str]:
    for label, (trait, _) in declared_traits().items():
        value = now.traits.get(trait.field)
        if value is not None and value != was.traits.get(trait.field):
            ctx.update(ctx.state.edit(who, **{trait.field: value}))
            yield f"{label.title()}: {titled(sheet_text.trait_text(value))}"


def _set_licences(
    ctx: ActionContext, who: int, was: ParsedSheet, now: ParsedSheet
) -> Iterator[str]:
    struck = was.licences.keys() - now.licences.keys()
    held = {key: each for key, each in ctx.state[who].licences.items() if each.item not in struck}
    yield from (f"No licence for {name}" for name in sorted(struck))
    for name, line in now.licences.items():
        definition = ctx.catalogue.find(name, secrets=False)
        if name in was.licences:
            continue
        if definition is None or definition.licence is None:
            now.faults[line] = f"The catalogue has no {quoted(name)} that needs a licence."
        elif all(each.item != definition.name for each in held.values()):
            held[f"{ctx.state.stamp}.{line}"] = Licence(
                definition.licence, ctx.state.clock, definition.name
            )
            yield f"Licence for {definition.name}"
    ctx.update(ctx.state.edit(who, licences=held))
