"""What must hold of the hauls and loot tables of a campaign from a file."""

from collections.abc import Iterator

from bot.actions.hauls.tables import MAX_LINES
from bot.formats.lists.weights import MAX_SIDES
from bot.model.campaign import Campaign


def haul_checks(campaign: Campaign) -> Iterator[tuple[str, object]]:
    state, texts = campaign.state, campaign.texts
    piles = {who for who, holder in state.characters.items() if holder.role == "pile"}
    yield "its list of hauls", piles == state.hauls.keys()
    for number, haul in state.hauls.items():
        yield "a haul's GM", number == haul.id and haul.gm in campaign.people
        yield "a haul's reason", haul.reason is None or haul.reason in texts
        yield "a haul's money", all(0 < amount < 2**63 for amount in haul.amounts.values())
    for number, table in state.loot_tables.items():
        yield "a loot table's name", number == table.id and number in texts
        yield (
            "a loot table's lines",
            0 < len(table.lines) <= MAX_LINES
            and all(line.text in texts and line.weight > 0 for line in table.lines)
            and table.sides <= MAX_SIDES,
        )
