"""`lootledger doctor --online`, as a process that is pointed at the stand-in."""

import re
from copy import deepcopy

from benchmarks.standin.gateway import IDENTIFY
from benchmarks.standin.payloads import installation
from bot import settings


async def doctor(live, **variables):
    """Each failed check's message, by its name."""
    code, output = await live.cli("doctor", "--online", **variables)
    problems = dict(re.findall(r"PROBLEM  (.+?): (.+)", output))
    assert code == bool(problems), output
    return problems


async def test_a_sound_application_passes_while_the_bot_plays_on(live, bot):
    live.discord.application.update(bot_public=True, privacy_policy_url="https://example.org/p")
    code, output = await live.cli("doctor", "--online")
    assert code == 0, output
    for said in ("Discord accepts it", "anyone can add it", "example.org/p", "are synced"):
        assert said in output
    assert live.discord.gateway.handshakes == [IDENTIFY]
    assert (await live.ask()).entry


async def test_each_wrong_setting_is_named_and_none_is_changed(live):
    discord = live.discord
    discord.application.update(
        installation(["applications.commands"], permissions="3072"),
        bot_public=True,
        interactions_endpoint_url="https://example.org/secret-path",
    )
    discord.identifies["remaining"] = 7
    problems = await doctor(live)
    assert "the bot scope, Embed Links, Attach Files and Send" in problems.pop("Installation")
    assert "clear Interactions Endpoint URL" in problems.pop("Interactions endpoint")
    assert "docs/privacy-policy.md" in problems.pop("Privacy policy")
    assert "restart the bot" in problems.pop("Commands")
    assert "Only 7 of" in problems.pop("Connections")
    assert not problems
    assert not discord.commands.synced
    assert not discord.gateway.handshakes


async def test_an_outdated_option_is_found_and_the_next_start_mends_it(live):
    commands = live.discord.commands
    async with live.start():
        current = deepcopy(commands.synced)
    next(each for each in commands.synced if each["name"] == "gm")["options"][0]["options"].pop()
    live.discord.application["bot_require_code_grant"] = True
    problems = await doctor(live)
    assert "1 command, such as gm" in problems["Commands"]
    assert "Code Grant" in problems["Installation"]
    async with live.start():
        assert commands.synced == current


async def test_a_rejected_token_is_one_problem_and_is_not_shown(live):
    problems = await doctor(live, **{settings.TOKEN: "not.the.one"})
    assert list(problems) == ["Token"]
    assert problems["Token"].startswith("Discord rejected the token.")
    assert "not.the.one" not in problems["Token"]
