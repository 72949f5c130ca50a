"""Retiring a seed, so that its rolls can be checked."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from itertools import islice
from typing import TypeVar

from msgspec import json

from bot.actions.campaign.reveals import require_revealer
from bot.actions.campaign.seeds import retire_seed
from bot.engine.action_context import ActionContext, noted
from bot.engine.read_context import ReadContext
from bot.engine.registry import action
from bot.formats.file_parts import Layout, Upload, file_stem, parts
from bot.ledger import entry_checks, verify_format
from bot.ledger.balances import balances_of
from bot.ledger.entry_checks import BadEntry
from bot.ledger.verify import Checker
from bot.ledger.written import WITHHELD, Fragment, Row, read_entry
from bot.model.campaign import NO_HASH, Campaign
from bot.model.items import ItemDefinition
from bot.model.outcome import Die, RuleResult
from bot.rules.odds.luck import Tally
from bot.store.records import Records


@action
def reveal(ctx: ActionContext) -> RuleResult:
    require_revealer(ctx)
    ctx.campaign, ruling = retire_seed(ctx.campaign, "reveal", "The dice are opened to checking")
    return noted(ruling, "The file that follows holds it, with every entry up to this one.")


