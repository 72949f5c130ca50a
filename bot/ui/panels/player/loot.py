"""The way from the home panel to the hauls that are open here."""

from collections.abc import Iterator

from bot.actions.hauls import claims
from bot.engine.read_context import ReadContext
from bot.engine.registry import view
from bot.rules.hauls.contents import open_hauls_here
from bot.ui.core.links import Link
from bot.ui.core.paging import Page, paged
from bot.ui.panels.hauls import waiting_hauls
from bot.ui.panels.player.player import Player, is_refused, leading, player_at
from bot.ui.render.controls import Button, primary

CLAIM = "Claim loot"


def hauls_for(player: Player) -> list[int]:
    """A haul's card claims for the reader's active character."""
    if not player.is_active or is_refused(lambda: claims.claimant(player.ctx)):
        return []
    return open_hauls_here(player.ctx.state)


def loot_buttons(player: Player) -> Iterator[Link | Button]:
    hauls = hauls_for(player)
    if len(hauls) == 1:
        yield primary(CLAIM, "haul_open", player.ctx.campaign.id, hauls[0])
    elif hauls:
        yield leading(Link(CLAIM, player.page(loot)))


@view(name="loot")
def loot(ctx: ReadContext, page: int, who: int) -> Page:
    player = player_at(ctx, who)
    lines, menus = waiting_hauls(ctx.campaign, hauls_for(player))
    return paged("Loot", lines or ["Nothing is left to claim."], page, [player.home, *menus])
