"""The chances of an action, as bars."""

from collections import defaultdict
from fractions import Fraction

from bot.model.campaign import Campaign
from bot.model.outcome import Step, dice_name, sentences
from bot.model.state import Rules
from bot.model.text import listed, signed
from bot.rules.odds.forecast import Chances, Forecast, Result, Shift
from bot.rules.odds.wording import STRAPPED, counted
from bot.ui.render.escaping import escape, render_text
from bot.ui.render.figures import bar, percent


def forecast_lines(campaign: Campaign, forecasts: list[Forecast]) -> list[str]:
    return [line for each in forecasts for line in _block(campaign, each)]


def prospect_lines(campaign: Campaign, forecasts: list[Forecast]) -> list[str]:
    """For a page that is about to act: what no die decides needs no bar."""
    blocks = (_certain(campaign, each) or _block(campaign, each) for each in forecasts)
    return [line for block in blocks for line in block]


def _certain(campaign: Campaign, forecast: Forecast) -> list[str]:
    if forecast.check or forecast.is_variant or len(forecast.chances) != 1:
        return []
    ((_, words),) = _rows(campaign.state.rules, forecast, forecast.cost)
    outlook = forecast.notes or [f"If you go ahead: {words}"]
    told = (render_text(campaign, each) for each in outlook)
    return ["", f"**{render_text(campaign, forecast.title)}**", *told]


def _block(campaign: Campaign, forecast: Forecast) -> list[str]:
    title = render_text(campaign, forecast.title)
    notes = [render_text(campaign, note) for note in forecast.notes]
    if forecast.is_variant:
        told = [
            f"**{escape(percent(chance))}** {render_text(campaign, words)}"
            for chance, words in _rows(campaign.state.rules, forecast, cost=[])
        ]
        return [f"**{title}:** {'; '.join([*told, *notes])}"]
    lines = ["", f"**{title}**"]
    if forecast.check:
        lines.append(f"🎲 {render_text(campaign, _check(forecast.check))}")
    cost, rules = forecast.cost, campaign.state.rules
    rows = _rows(rules, forecast, cost)
    facts = sentences(
        bool(cost) and f"Costs {listed(counted(rules, stat).labelled(-by) for stat, by in cost)}",
        len(rows) > 2 and forecast.goal and f"**{percent(forecast.success)}** {forecast.goal}",
    )
    bars = (
        f"{bar(float(chance))} **{escape(percent(chance))}** {render_text(campaign, words)}"
        for chance, words in rows
    )
    return [*lines, *sentences(" · ".join(facts)), *bars, *notes]


def _rows(rules: Rules, forecast: Forecast, cost: list[Shift]) -> list[tuple[Fraction, str]]:
    """Successes that differ only in their price share a row, so that choices fit side by side."""
    alike: defaultdict[object, Chances] = defaultdict(dict)
    for result, chance in forecast.chances.items():
        alike[result.words if result.tone == "good" and result.words else result][result] = chance
    rows = []
    for chances in alike.values():
        first = next(iter(chances))
        detail = (
            _effects(rules, first, cost) if len(chances) == 1 else _prices(rules, chances, cost)
        )
        words = " · ".join(sentences(first.words, detail)) or "No change"
        rows.append((sum(chances.values(), Fraction()), words))
    return rows


def _prices(rules: Rules, chances: Chances, cost: list[Shift]) -> str:
    """Such as "Wealth −2 (5%), −3 (5%)"."""
    parts, named = [], None
    for result, chance in chances.items():
        shifts = _unstated(result, cost)
        only = shifts[0][0] if len(shifts) == 1 and not result.straps else None
        effects = (
            _amount(rules, *shifts[0]) if only and only == named else _effects(rules, result, cost)
        )
        parts.append(f"{effects or 'unchanged'} ({percent(chance)})")
        named = only
    return ", ".join(parts)


def _check(step: Step) -> str:
    dice = dice_name(step.dice[0].sides, len(step.dice))
    terms = (f"{signed(amount)} {source}" for source, amount in step.terms)
    return f"{step.label}: {' '.join([dice, *terms])}"


def _effects(rules: Rules, result: Result, cost: list[Shift]) -> str:
    """Whatever happens that its words and the cost leave out."""
    parts = [
        f"{rules.stat(stat).label} {_amount(rules, stat, by)}"
        for stat, by in _unstated(result, cost)
    ]
    if result.straps and STRAPPED not in result.covered:
        parts.append("Strapped")
    return ", ".join(parts)


def _unstated(result: Result, cost: list[Shift]) -> list[Shift]:
    return [
        shift for shift in result.shifts if shift not in cost and shift[0] not in result.covered
    ]


def _amount(rules: Rules, stat: str, by: int) -> str:
    return f"{'+' if by > 0 else '−'}{counted(rules, stat).figure(abs(by))}"
