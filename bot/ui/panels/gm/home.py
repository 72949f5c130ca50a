"""The controls that a GM has on /party."""

from collections.abc import Iterator

import discord

from bot.actions.gm import scenes
from bot.engine.action_context import action_call
from bot.engine.calls import ViewCall
from bot.engine.read_context import ReadContext
from bot.model.frozen import replace
from bot.ui.core.links import Control, Link, LinkMenu
from bot.ui.core.list_form import list_link
from bot.ui.panels.gm.characters import character_list
from bot.ui.panels.gm.expedition import expedition_page
from bot.ui.panels.gm.fine import fine_page
from bot.ui.panels.gm.loot import HAUL_FORM, party_loot
from bot.ui.panels.gm.loot_tables import loot_tables
from bot.ui.panels.gm.market import market_page
from bot.ui.panels.gm.passing_time import time_page
from bot.ui.panels.gm.record import recap_page, undo_page
from bot.ui.panels.gm.rewards import rewards
from bot.ui.panels.home_link import home_of


def gm_controls(ctx: ReadContext) -> list[Control]:
    """At most seven buttons and one menu: the page's own controls fill the rest of five rows."""
    if _is_in_vacant_private_thread(ctx):
        return [Link("Expedition", ViewCall(expedition_page))]
    return [*_buttons(ctx), LinkMenu("More…", list(_more(ctx)))]


def _is_in_vacant_private_thread(ctx: ReadContext) -> bool:
    """Nothing can be done in one until it has an expedition."""
    state, thread = ctx.state, ctx.caller.places[0]
    is_bound = thread in state.channels or state.expedition_in(thread)
    return ctx.caller.in_private_thread and not is_bound


def _buttons(ctx: ReadContext) -> Iterator[Link]:
    state = ctx.state
    if state.party:
        yield replace(list_link("Haul", HAUL_FORM), style=discord.ButtonStyle.primary)
    elif state.expedition:
        yield Link("Add characters", ViewCall(expedition_page), discord.ButtonStyle.primary)
    if state.party and state.rules.resources:
        yield party_loot(ctx)
    if state.party or not state.expedition:
        yield Link("Time", ViewCall(time_page))
    yield Link("Market", ViewCall(market_page))
    if state.rules.uses("goods"):
        yield Link("Fine", ViewCall(fine_page))
    if state.place.battle:
        yield Link("End battle", action_call(scenes.battle, action="end"))
    else:
        yield Link("Battle", action_call(scenes.battle, action="start"))
    yield Link("Undo", ViewCall(undo_page))


def _more(ctx: ReadContext) -> Iterator[Link]:
    state = ctx.state
    yield Link("Characters", ViewCall(character_list), description="Give, take, set a number")
    about = "Its party, or end it" if state.expedition else "Start one here, or see who is out"
    yield Link("Expedition", ViewCall(expedition_page), description=about)
    yield Link("Recap", ViewCall(recap_page), description="What each gained and lost")
    yield Link("Loot tables", ViewCall(loot_tables), description="Roll one, or write one")
    if state.rules.uses("goods") and state.party:
        yield Link("Special items", ViewCall(rewards), description="Who is due one")
    if state.place.stash_locked:
        yield Link("Unlock the stash", action_call(scenes.lock_stash, action="unlock"))
    else:
        yield Link("Lock the stash", action_call(scenes.lock_stash, action="lock"))
    if own := ctx.active_character():
        yield Link(f"Play {ctx.name_of(own)}", home_of(own))
