"""Making a character's numbers and named skills match an edited sheet."""

from collections.abc import Iterator

from bot.actions.characters.sheet_reading import Figure, ParsedSheet
from bot.engine.action_context import ActionContext
from bot.model import limits
from bot.model.refusals import Refusal
from bot.model.stats import Stat
from bot.model.text import name_key, signed, text_reference
from bot.rules.games.goods import improvements


def set_numbers(ctx: ActionContext, who: int, was: ParsedSheet, now: ParsedSheet) -> Iterator[str]:
    """A line that was added wins over the one that the form showed for the same stat."""
    old, rules, edited = ctx.state[who], ctx.state.rules, {}
    for name, by_line in now.figures.items():
        figures = [figure for line in by_line.values() for figure in line]
        for shown in was.figures.get(name, {}).values():
            figures = [figure for figure in figures if figure not in shown]
        try:
            if figures:
                edited[name] = _new_value(rules.stat(name), old[name], figures)
        except Refusal as refusal:
            now.faults[max(by_line)] = refusal.message
    ctx.update(improvements.set_stats(ctx.state, who, edited))
    new = ctx.state[who]
    for name in dict.fromkeys([*rules.stats, *edited]):
        if name in edited or old[name] != new[name]:
            stat = rules.stat(name)
            yield f"{stat.label}: {stat.figure(old[name])} → {stat.figure(new[name])}"


def _new_value(stat: Stat, held: int, figures: list[Figure]) -> int:
    """`gp: 75` and `sp: 3` add up, but two figures in one coin must agree."""
    stated = {(figure.coin, figure.amount) for figure in figures if not figure.is_change}
    coins, amounts = {coin for coin, _ in stated}, {amount for _, amount in stated}
    if stated and len(coins) == len(stated) and all(coins):
        held = sum(amount for _, amount in stated)
    elif len(amounts) > 1:
        raise Refusal(f"{stat.label} is given twice. Keep one, or put + before what is added.")
    elif amounts:
        (held,) = amounts
    return stat.within(held + sum(figure.amount for figure in figures if figure.is_change))


def set_skills(ctx: ActionContext, who: int, was: ParsedSheet, now: ParsedSheet) -> Iterator[str]:
    skills = dict(ctx.state[who].named_skills)
    ids = {name_key(ctx.campaign.words(text_id)): text_id for text_id in skills}
    for key in sorted({*map(name_key, was.skills)} - {*map(name_key, now.skills)}):
        if key in ids and skills.pop(ids[key], None) is not None:
            yield f"No skill in {text_reference(ids[key])}"
    for name, bonus in now.skills.items():
        if bonus != was.skills.get(name):
            text_id = ids[name_key(name)] = ids.get(name_key(name)) or ctx.store_text(name)
            skills[text_id] = bonus
            yield f"{name}: {signed(bonus)}"
    if len(skills) > limits.MAX_SKILLS:
        raise Refusal(f"A sheet holds at most {limits.MAX_SKILLS} named skills. Leave some out.")
    ctx.update(ctx.state.edit(who, named_skills=skills))
