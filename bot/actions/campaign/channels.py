"""The channels in which a campaign is played, and its log channel."""

from collections.abc import Collection
from typing import Literal

from bot.engine.action_context import ActionContext
from bot.engine.registry import action
from bot.model.frozen import Frozen, replace, with_key, without
from bot.model.outcome import Outcome, RuleResult
from bot.model.refusals import NoCampaign, Refusal
from bot.model.state import GameState

MAX_CHANNELS = 50
ChannelAction = Literal["add", "remove", "log", "stop_log"]


class Channel(Frozen):
    id: int
    may_manage: bool
    takes_messages: bool


@action
def set_channel(
    ctx: ActionContext, action: ChannelAction, channel: Channel, deleted: Collection[int] = ()
) -> RuleResult:
    """The same entry drops `deleted`, the channels and roles that the server no longer has."""
    ctx.require_gm(or_server_manager=True)
    if not ctx.state.channels:
        raise NoCampaign
    state = without_deleted(ctx.state, deleted)
    if not state.gms and not state.gm_roles:  # the last stays until /campaign gm names another
        state = replace(state, gm_roles=ctx.state.gm_roles)
    if action in ("add", "log") and not channel.may_manage:
        raise Refusal(
            "That needs Manage Channels in the channel that you named. Ask someone who has it."
        )
    if action == "log" and not channel.takes_messages:
        raise Refusal(
            "The log needs a channel that takes messages, not a category or a forum. Choose a "
            "text channel."
        )
    match action:
        case "add":
            if len(state.channels) >= MAX_CHANNELS:
                raise Refusal(
                    f"A campaign has at most {MAX_CHANNELS} channels. Add their category instead."
                )
            state = replace(state, channels=with_key(state.channels, channel.id, True))
        case "remove":
            state = replace(state, channels=without(state.channels, channel.id))
            if not state.channels:
                raise Refusal(
                    "That is the campaign's only channel. Add another first, or use "
                    "/campaign delete."
                )
        case "log" | "stop_log":
            state = replace(state, log_channel=str(channel.id) if action == "log" else None)
    if state == ctx.state:
        raise Refusal("That would change nothing. /campaign rules shows the campaign's channels.")
    return RuleResult(state, Outcome("rules", "The campaign's channels change"))


def without_deleted(state: GameState, deleted: Collection[int]) -> GameState:
    return replace(
        state,
        channels={channel: True for channel in state.channels if channel not in deleted},
        gm_roles={role: True for role in state.gm_roles if role not in deleted},
        log_channel=None if int(state.log_channel or 0) in deleted else state.log_channel,
    )
