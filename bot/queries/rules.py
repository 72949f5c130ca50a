"""The rules in force: the campaign's settings, and the licences that it knows."""

from collections.abc import Mapping

from bot.engine.read_context import ReadContext
from bot.formats.denominations import write_denominations
from bot.model.character import Character
from bot.model.counters import NamedCounter
from bot.model.frozen import Frozen
from bot.model.items import LicenceKind
from bot.rules.games.value.licences import KINDS, LicenceTerms, held_lines
from bot.rules.rule_set import rule_sets_on

SHARED_HOUSE_RULES = ("carrying", "oversight", "buying", "catalogue")


class Settings(Frozen):
    games: dict[str, str]  # by the name of each rule set
    house_rules: dict[str, object]  # only those that bear on these rules
    money: str  # empty where there are no coins
    counters: tuple[NamedCounter, ...]
    channels: list[int]
    log_channel: str | None
    seed: int
    commitment: str


class Licences(Frozen):
    holder: Character | None
    held: list[str]
    kinds: Mapping[LicenceKind, LicenceTerms]


def settings_of(ctx: ReadContext) -> Settings:
    state, rules = ctx.state, ctx.state.rules
    rule_sets = rule_sets_on(rules)
    names = [*SHARED_HOUSE_RULES, *(name for each in rule_sets for name in each.house_rules)]
    names += ["clock", "pace"] * (rules.clock == "real")
    return Settings(
        {each.name: each.game for each in rule_sets if each.game},
        {name: getattr(rules, name) for name in names},
        write_denominations(rules.denominations) if rules.uses("coins") else "",
        rules.counters,
        list(state.channels),
        state.log_channel,
        state.seed,
        state.commitment,
    )


def licences_of(ctx: ReadContext, character: str | None) -> Licences:
    holder = ctx.active_character() if character is None else ctx.find_character(character)
    return Licences(holder, list(held_lines(ctx.state, holder)) if holder else [], KINDS)
