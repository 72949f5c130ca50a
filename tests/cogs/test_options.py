"""Every number has a range and every name offers its near misses, in whichever command."""

import re

import pytest

from tests.support.command_tree import NUMERIC, leaves, required_options

RANGE = re.compile(r"from [-+−]?[\d½¤]\S* .*?to [-+−]?[\d½¤]|must be \d\.")
RESOURCE = {"resource": "grey", "amount": 1}

# What a command, or one option of it, needs beside it in order to be looked at.
BESIDE = {
    "appraise quantity": {"item": "Crowbar"},
    "barter": {"give": "general", "get": "grey"},
    "barter general": {"give": "mixed", "get": "fine"},
    "barter grey": {"give": "mixed", "get": "fine"},
    "barter obscure": {"give": "mixed", "get": "fine"},
    "buy rush": {"item": "House", "market": "black"},
    "odds shop": {"item": "Crowbar"},
    "sell shop": {"item": "Crowbar"},
    "buy pay_with": {"item": "Lamp"},
    "odds pay_with": {"item": "Lamp", "action": "buy"},
    "catalogue add": {"name": "Pole"},
    "campaign channel": {"action": "add"},
    "expedition join": {"name": "Crypt"},
    "expedition leave": {"name": "Crypt"},
    "give quantity": {"item": "Crowbar"},
    "give to": {"item": "Crowbar"},
    "give amount": RESOURCE,
    "gm give previous_points": {"item": "Charm"},
    "gm identify": {"character": "stash"},
    "gm loot amount": RESOURCE,
    "gm market": {"supply": "rare"},
    "gm take quantity": {"item": "Crowbar"},
    "gm take amount": RESOURCE,
    "give resource": RESOURCE,
    "gm take resource": RESOURCE,
    "stash put resource": RESOURCE,
    "stash take resource": RESOURCE,
    "item add": {"item": "Pebble"},
    "item note": {"note": "Bent"},
    "item repair": {"item": "Lamp"},
    "stash put quantity": {"item": "Crowbar"},
    "stash put amount": RESOURCE,
    "stash take quantity": {"item": "Crowbar"},
    "stash take amount": RESOURCE,
    "spend amount": RESOURCE,
    "stash split amount": RESOURCE,
    "shop edit": {"name": "Crypt"},
    "use": {"item": "Charm"},
}
NEAR_MISSES = {
    "character": ("Mirra", "Mira"),
    "carrier": ("Thorm", "Thorn"),
    "to": ("Thorm", "Thorn"),
    "kind": ("serch", "search"),
    "resource": ("Gery", "Grey"),
    **dict.fromkeys(("name", "expedition", "shop"), ("Crpyt", "Crypt")),
    "stat": ("welth", "wealth"),
    "campaign": ("Ashfal", "Ashfall"),
    **dict.fromkeys(("item", "pay_with", "point_from", "instead_of"), ("Crowbr", "Crowbar")),
}
FREE_TEXT = {"item add item", "use target", "history item", "gm table name"}


@pytest.fixture
async def stocked(game):
    """Every rule set is on, and Mira and the stash hold what the commands ask for."""
    await game.gm("campaign rules", turn_on="tiers", carrying="bulk")
    await game.gm("campaign rules", turn_on="coins")
    await game.gm("catalogue add", name="Charm", category="grey", tags="jealous", test="Luck")
    await game.gm("catalogue add", name="Lamp", tier=1, bulk=1)
    for holder, item in (("Mira", "Crowbar"), ("Mira", "Charm"), ("Mira", "Lamp")):
        await game.give(holder, item)
    await game.give("stash", "Crowbar")
    await game.gm("catalogue add", name="Crowbar II", tier=1, secret="It is silver")
    await game.give("stash", "Crowbar II")
    await game.gm("shop open", name="Crypt", stock="Crowbar")
    await game.gm("gm damage", character="Mira", item="Lamp", dice=[6])
    return game


def options_for(game, command, option, value):
    name = command.qualified_name
    beside = BESIDE.get(name, {}) | BESIDE.get(f"{name} {option.display_name}", {})
    acting = any(each.name == "character" for each in command.parameters)
    return (
        required_options(game, command)
        | ({"character": "Mira"} if acting else {})
        | beside
        | {option.display_name: value}
    )


async def test_every_number_is_refused_with_its_own_range(stocked):
    before, wrong = await stocked.entries(), []
    for command in leaves(stocked):
        numbers = [each for each in command.parameters if each.type in NUMERIC and not each.choices]
        for number in (2**53 - 1, -(2**53 - 1)):
            told = set()  # the same words for two options would be about some third one
            for option in numbers:
                if option.name == "weight" and number < 0:  # refused as no weight at all
                    continue
                if option.name == "body":  # the one number that needs the other way of carrying
                    continue
                options = options_for(stocked, command, option, number)
                text = (await stocked.gm(command.qualified_name, **options)).tells().text
                if not RANGE.search(text) or text in told:
                    wrong.append(f"/{command.qualified_name} {option.name}: {text}")
                told.add(text)
    assert not wrong, "\n".join(wrong)
    assert await stocked.entries() == before
    await stocked.gm("campaign rules", carrying="weight")
    assert RANGE.search((await stocked.gm("character create", name="Zed", body=2**40)).text)


async def test_every_name_offers_its_near_miss(stocked):
    (await stocked.gm("expedition start", name="Crypt", at=stocked.thread())).shows()
    before, wrong = await stocked.entries(), []
    for command in leaves(stocked):
        for option in command.parameters:
            where = f"{command.qualified_name} {option.display_name}"
            if option.name not in NEAR_MISSES or not option.autocomplete or where in FREE_TEXT:
                continue
            if where == "campaign restore campaign":  # it has its own test
                continue
            typed, meant = NEAR_MISSES[option.name]
            options = options_for(stocked, command, option, typed)
            refusal = await stocked.gm(command.qualified_name, **options)
            if not any(label.startswith(meant) for label in refusal.labels):
                wrong.append(f"/{where}: {refusal.text}")
    assert not wrong, "\n".join(wrong)
    assert await stocked.entries() == before


async def test_a_choice_repeats_the_command_after_a_restart(game):
    asked = {
        "Crowbar": await game.ana("item info", item="Crowbr"),
        "Odds for Thorn: Candle": await game.ana("odds", item="Candle", character="Thorm"),
        "Odds for Mira: Crowbar": await game.ana("odds", item="Crowbr"),
        "Magic Longsword": await game.ana("appraise", item="Longswrd", power=1),
        "History": await game.ana("history", character="Thorm"),
        "Luck of Thorn": await game.ana("audit luck", character="Thorm"),
    }
    await game.restart()
    for title, refusal in asked.items():
        assert title in (await game.ana.press(refusal, refusal.labels[0])).text


async def test_a_deleted_campaigns_near_miss_restores_it(game):
    await game.gm.press(await game.gm("campaign delete"), "Confirm")
    refusal = await game.gm("campaign restore", campaign="Ashfal")
    (await game.gm.press(refusal, "Ashfall")).shows("Ashfall")
