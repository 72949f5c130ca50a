"""A receipt's working. Many rolls of one check share a heading, and every die is still shown."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from bot.model.campaign import Campaign
from bot.model.outcome import Step, dice_name
from bot.model.text import signed
from bot.ui.render.escaping import render_text
from bot.ui.render.figures import face_text, step_line

MAX_SEPARATE_ROLLS = 5
MAX_TALLIED_RESULTS = 4


def step_lines(campaign: Campaign, steps: Sequence[Step]) -> list[str]:
    lines = []
    for _, same in groupby(steps, lambda step: (step.label, step.terms)):
        run = list(same)
        if len(run) > MAX_SEPARATE_ROLLS and all(s.dice and s.total is not None for s in run):
            lines.append(_run_line(campaign, run))
        else:
            lines += (step_line(campaign, step) for step in run)
    return lines


def _run_line(campaign: Campaign, run: Sequence[Step]) -> str:
    first = run[0]
    sides = first.dice[0].sides
    dice = dice_name(sides, sum(die.sides == sides for die in first.dice))
    terms = "".join(f" {signed(amount)} {source}" for source, amount in first.terms)
    heading = render_text(campaign, f"{first.label}, {len(run)} rolls of {dice}{terms}")
    rolls = " · ".join(f"{','.join(map(face_text, step.dice))}→**{step.total}**" for step in run)
    return f"🎲 {heading}:\n{rolls}{render_text(campaign, _tally(run))}"


def _tally(run: Sequence[Step]) -> str:
    """Results that are nearly all different only repeat the totals."""
    results = Counter(step.result for step in run if step.result)
    if len(results) > MAX_TALLIED_RESULTS:
        return ""
    return "".join(f"\n{count} × {result}" for result, count in results.items())
