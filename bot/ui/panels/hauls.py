"""Open hauls, as listed on the party page."""

from bot.model.campaign import Campaign
from bot.ui.render.controls import Menu, control_id
from bot.ui.render.escaping import escape
from bot.ui.render.hauls import haul_summary


def waiting_hauls(campaign: Campaign, hauls: list[int]) -> tuple[list[str], list[Menu]]:
    """A line for each, newest first, and a menu that brings one's card back."""
    options = [(haul_summary(campaign, haul), str(haul)) for haul in reversed(hauls)]
    lines = [f"💰 {escape(summary)}" for summary, _ in options]
    menu = Menu("Open a haul", control_id("haul_open", campaign.id), options)
    return lines, [menu] if options else []
