"""What a GM does in a fight, and to the cast."""

from typing import Literal

from bot.actions.campaign.configuration import Member
from bot.actions.characters.creation import free_name
from bot.actions.gm.adjustments import subject
from bot.catalogue.piles import Pile, find_pile, nearest
from bot.engine.action_context import Turn
from bot.model.frozen import replace
from bot.model.outcome import Outcome, Ruling, sentences
from bot.model.refusals import Refusal
from bot.rules import damage, equipment, roster


def battle(turn: Turn, action: Literal["start", "end"]) -> Ruling:
    turn.require_gm()
    starting = action == "start"
    if turn.table.battle == starting:
        raise Refusal(
            "A battle is already under way." if starting else "There is no battle to end."
        )
    notes = sentences(
        starting and "The stash is shut.",
        starting
        and turn.table.rules.uses("weight")
        and "Only battle items can be used, from any party member's pack: see the carrier "
        "option of /use.",
    )
    return Ruling(
        replace(turn.table, battle=starting),
        Outcome("battle", f"The battle {'begins' if starting else 'is over'}", notes=notes),
    )


def lock_stash(turn: Turn, action: Literal["lock", "unlock"]) -> Ruling:
    turn.require_gm()
    if turn.table.stash_locked == (action == "lock"):
        raise Refusal(f"The stash is already {action}ed.")
    return Ruling(
        replace(turn.table, stash_locked=action == "lock"),
        Outcome("stash", f"The stash is {action}ed"),
    )


def hit(turn: Turn, character: str, item: str, hits: int = 1) -> Ruling:
    who = subject(turn, character)
    turn.table.rules.require("bulk")
    return damage.damage(turn.table, turn.dice, who, _exposed(turn, who, item).item, hits)


def disarm(turn: Turn, character: str, item: str | None = None) -> Ruling:
    who = subject(turn, character)
    return equipment.disarm(
        turn.table, who, () if item is None else _exposed(turn, who, item).first(1)
    )


def _exposed(turn: Turn, who: int, typed: str) -> Pile:
    return find_pile(turn.table[who], typed, nearest("equipped"))


def create_npc(
    turn: Turn, name: str, kind: Literal["npc", "ally"] = "npc", shares: bool = False
) -> Ruling:
    turn.require_gm()
    turn.acting = who = turn.write(free_name(turn, name))
    table, outcome = roster.create(turn.table, who, None, {}, "ally" if shares else kind)
    return Ruling(table.edit(who, shares=shares), outcome)


def assign(turn: Turn, character: str, player: Member | None = None) -> Ruling:
    turn.require_gm()
    turn.acting = turn.anyone(character, retired=True).id
    owner = turn.enrol(player.id, player.name) if player else None
    return roster.assign(turn.table, turn.acting, owner)
