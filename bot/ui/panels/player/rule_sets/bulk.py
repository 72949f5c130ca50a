"""The controls of carrying by Bulk: dropping and repairing."""

from collections.abc import Iterator

from bot.actions.items import gear
from bot.catalogue.piles import Pile
from bot.ui.core.forms import Field, Form
from bot.ui.core.links import Link
from bot.ui.panels.player.declarations import PanelControls, declare
from bot.ui.panels.player.player import Player


def _for_pile(player: Player, pile: Pile) -> Iterator[Link]:
    field = Field("skill", "Your skill", "3d6 must not exceed it", required=True, whole=True)
    form = Form(f"Repair {pile.item.name}", [field], sample={"skill": 10})
    yield player.does("Repair", gear.repair, form, item=pile.exact_name)
    yield player.does("Drop", gear.handle, item=pile.exact_name, action="drop")


declare("bulk", PanelControls(for_pile=_for_pile))
