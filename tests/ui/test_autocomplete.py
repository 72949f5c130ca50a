"""Clients sometimes send a suggestion's label back as the typed text."""

from discord import app_commands

WHOSE = {"character": "Mira"}


def completed_options(game):
    """One option for each completer."""
    commands = game.env.bot.tree.walk_commands()
    return {
        parameter.autocomplete: (command, parameter.display_name)
        for command in commands
        if isinstance(command, app_commands.Command)
        for parameter in command._params.values()
        if parameter.autocomplete
    }.values()


async def test_every_completer_keeps_the_item_whose_label_comes_back(game):
    other = game.guild.create_text_channel("other")
    await game.gm("campaign create", name="Gone · for now", at=other)
    await game.gm.press(await game.gm("campaign delete", at=other), "Confirm")
    await game.gm("campaign rules", turn_on="tiers")
    await game.gm("character create", name="Sage · the Elder")
    await game.give("stash", "Crowbar", quantity=2)
    await game.give("Mira", "Dagger", quantity=3)
    await game.gm("shop open", name="Odds · and Ends", stock="Crowbar")
    await game.gm("gm table", name="Rats · and Mice", lines="Crowbar")
    await game.gm("catalogue add", name="Odd Ring", tier=1, secret="It hums")
    await game.give("Mira", "Odd Ring")
    await game.gm("expedition start", name="Crypt", at=game.thread())
    (await game.ana("equip", item="Dagger")).shows()
    await game.give("Mira", "Healing Potion")
    (await game.ana("item note", item="Healing Potion", note="bitter · " * 10)).shows()
    (await game.gm("character create", name="Long " * 7 + "Name")).shows()
    await game.give("Long " * 7 + "Name", "Healing Potion", quantity=2)

    for command, option in completed_options(game):
        names = {each.display_name for each in command.parameters} - {option}
        filled = {name: value for name, value in WHOSE.items() if name in names}
        path = command.qualified_name
        offered = await game.gm.suggestions(path, option, **filled)
        assert offered, f"/{path} {option} suggests nothing"
        for label, value in list(offered.items())[:5]:
            again = await game.gm.suggestions(path, option, label, **filled)
            assert list(again.items())[:1] == [(label, value)], f"/{path} {option}"
