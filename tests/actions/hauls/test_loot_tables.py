import pytest

from bot.actions.campaign import privacy
from bot.formats.lists.weights import read_weighted, write_weighted
from bot.model.refusals import Refusal
from tests.support.game import text_of
from tests.support.hauls import card_after, pick


async def table(game, name, lines):
    return await game.gm("gm table", name=name, lines=lines)


@pytest.mark.parametrize(
    ("typed", "weights"),
    [
        ("3: a; 1: b", [3, 1]),
        ("3: a, c, 2: b", [3, 2]),
        ("a; b\n\n- 25%: c", [1, 25]),
        ("01–60\ta\n61\tb\n62-00\tc", [60, 1, 39]),
        ("1: a\n2: b\n3: c\n4: d", [1, 1, 1, 1]),
        ("1: a\n2-3: b\n4-6: c\n7-10: d", [1, 2, 3, 4]),
    ],
)
def test_weights_and_faces_read_back_as_written(typed, weights):
    rows = [(line.weight, line.text) for line in read_weighted(typed)]
    assert [weight for weight, _ in rows] == weights
    assert [(line.weight, line.text) for line in read_weighted(write_weighted(rows))] == rows


@pytest.mark.parametrize("typed", ["1-2: a\n4: b", "0: a", "1000000: a; b"])
def test_impossible_weights_are_refused(typed):
    with pytest.raises(Refusal):
        read_weighted(typed)


async def test_nested_tables_roll_dice_of_any_size(game):
    form = await game.gm("gm table", name="Kit")
    asked = await game.gm.submit(form, name="Kit", lines="5: 1d3 Candles\n2: Odd Key")
    (await game.gm.press(asked.tells("Odd Key: new"), "Confirm")).shows("2 lines, on a d7")
    await table(game, "Goblin Pockets", "30: nothing; 6: roll Kit x2; 1: 1 Grey each")
    receipt = await game.gm(
        "gm haul", contents="roll goblin pockets x3, Bell x2", dice=[30, 31, 5, 3, 6, 37]
    )
    receipt.shows("d37 (30) → nothing", "d7 (6) → Odd Key")
    card_after(receipt).shows("Candle (C) ×3", "Odd Key", "Bell (C) ×2")
    assert await game.stat("Thorn", "grey_goods") == 3
    await game.gm("gm haul", contents="Mira: roll Goblin Pockets", dice=[37])
    assert [await game.stat(name, "grey_goods") for name in ("Mira", "Thorn")] == [4, 3]

    (await game.ana("gm table")).tells("Only a GM")
    assert await game.ana.suggestions("gm table", "name") == {}
    shown = await pick(game.gm, await game.gm("gm table"), "Open a table", "Kit")
    shown.tells("Kit (d7)", "`6-7` Odd Key · 28.6%")
    receipt, card = (await game.gm.press(shown, "Roll it", dice=[7])).result.followups
    assert "d7 (7) → Odd Key" in text_of(receipt)
    assert "Odd Key" in text_of(card)
    await game.gm.press(shown, "Remove")
    refused = await game.gm("gm haul", contents="roll Goblin Pockets")
    refused.tells("In Goblin Pockets, line 2", "no loot table called “Kit”")


async def test_nesting_and_work_are_bounded_before_any_die(game):
    await table(game, "T1", "Bell; Candle")
    for number in range(2, 6):
        await table(game, f"T{number}", f"roll T{number - 1} x4")
    (await table(game, "T6", "roll T5")).tells("at most 5 deep")
    (await table(game, "T1", "Bell; roll T3")).tells("Line 2", "would roll on itself")
    (await game.gm("gm haul", contents="roll T5 x100")).tells("at most 1,000 dice")


async def test_a_forgotten_gms_table_gives_nothing(game):
    await game.gm("campaign gm", action="add", who=game.cy.actor)
    await table(game, "Kit", "Bell")
    await game.cy("gm table", name="Kit", lines="Candle")
    await privacy.forget(game.env.bot.runner, game.cy.actor.id)
    (await game.gm("gm haul", contents="roll Kit")).tells("has been forgotten")


async def test_history_finds_loot_tables_by_their_kind(game):
    await table(game, "Pockets", "Candle; Bell")
    (await game.ana("history", kind="table")).tells("The loot table Pockets is added")


async def test_a_confirmed_line_is_asked_about_again_once_it_reads_differently(server):
    game = await server.begin("coins")
    await game.gm("campaign counter", action="add", name="Renown")
    await game.gm("catalogue add", name="Gong", coins=3)
    asked_again = {
        "3 Renown, Odd Key": "Renown: new",
        "Odd Key // bent, 3 Renown": "Odd Key: new",
        "Gong, Odd Key": "Gong: new",
        "Signet (50 gp)": "Signet (50 gp): new, with no price",
    }
    for number, line in enumerate([*asked_again, "Odd Key, Zither"]):
        await game.gm.press(await table(game, f"T{number}", line), "Confirm")
        (await game.gm("gm haul", contents=f"Mira: roll T{number}")).shows()

    await game.gm("campaign counter", action="remove", name="Renown")
    await game.gm("catalogue remove", item="Gong")
    await game.gm("campaign money", denominations="mark = 100, bit = 1")
    await game.gm("catalogue add", name="Zither", coins=3)
    for number, question in enumerate(asked_again.values()):
        (await game.gm("gm haul", contents=f"Mira: roll T{number}")).tells(question)
    (await game.gm("gm haul", contents="Mira: roll T4")).shows("Odd Key and Zither")
