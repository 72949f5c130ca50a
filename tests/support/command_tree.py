"""Walking every command, and filling in what it requires."""

from discord import AppCommandOptionType as Type
from discord import app_commands

NUMERIC = (Type.integer, Type.number)
SAMPLES = {
    "character": "Mira",
    "to": "Thorn",
    "item": "Crowbar",
    "stat": "wealth",
    "entry": "3",
    "name": "Zed",
}


def leaves(game):
    return [
        each for each in game.env.bot.tree.walk_commands() if isinstance(each, app_commands.Command)
    ]


def required_options(game, command):
    def sample(option):
        if option.choices:
            return option.choices[0].value
        by_type = {
            Type.attachment: ("items.csv", b"name,value\nPole,3\n"),
            Type.boolean: True,
            Type.user: game.bo.actor,
            Type.mentionable: game.bo.actor,
        }
        return (
            1
            if option.type in NUMERIC
            else by_type.get(option.type) or SAMPLES.get(option.display_name, "x")
        )

    return {option.display_name: sample(option) for option in command.parameters if option.required}
