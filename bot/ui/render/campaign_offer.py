"""Offering a campaign to a channel that has none."""

from bot.actions.campaign.configuration import campaign_name
from bot.engine.read_context import Caller
from bot.model.members import Member, Role
from bot.model.state import PRESETS, Preset
from bot.rules.buying.economies import games_of
from bot.ui.render.controls import primary, secondary
from bot.ui.render.escaping import escape
from bot.ui.render.messages import WAITING, OutgoingMessage, embed

ALSO_GM = "Also GM: "


def offer() -> OutgoingMessage:
    lines = [
        "Pick its rules to start one here, with you as GM. /campaign create also lets you name it.",
        "",
        *(f"**{preset}**: {games_of(rules)}" for preset, rules in PRESETS.items()),
        "",
        "To play an existing campaign here, name it in /campaign channel add. /campaign restore "
        "brings back a deleted one, and /campaign import opens an export.",
    ]
    buttons = [
        (primary if preset == "mixed" else secondary)(preset.title(), "setup", preset)
        for preset in PRESETS
    ]
    return OutgoingMessage(embed("This channel has no campaign yet", lines), buttons)


def proposal(
    caller: Caller, name: str, preset: Preset, gm: Member | Role | None
) -> OutgoingMessage:
    """There is no campaign to store this card in yet, so its button carries all the terms."""
    name = campaign_name(name)
    second_gm = "" if gm is None else f"{'r' if isinstance(gm, Role) else 'u'}{gm.id}"
    lines = [
        f"{escape(caller.name)} would like to run **{escape(name)}** in this channel, under the "
        f"{preset} rules.",
        *([f"{ALSO_GM}<@&{gm.id}>"] if isinstance(gm, Role) else []),
        "Someone with Manage Channels here must approve.",
    ]
    card = embed("A new campaign?", lines, WAITING).set_author(name=caller.name)
    if isinstance(gm, Member):
        card.set_footer(text=ALSO_GM + gm.name)
    approve = primary("Approve", "found", preset, caller.user_id, second_gm, name)
    return OutgoingMessage(card, [approve, secondary("Decline", "unfound", caller.user_id)])
