"""A shared world in tests: a stocked town."""

EXAMPLE_STOCK = """Healing Potion x5
Longsword x2 = 12 gp
tag: tools
Silvered Blade = Longsword + 100 gp + 3 downtime, takes 3 days
restock: 7 days
buys: weapons, valuables at 60%"""


async def add_counters(game, *names):
    for name in names:
        (await game.gm("campaign counter", action="add", name=name)).shows()


async def confirmed(person, seen):
    return await person.press(seen.tells(), "Confirm")
