import pytest

LISTED = (
    "Bell Candle Hammer Knife Oil Soap Water Compass Crowbar Lantern Pickaxe Tongs Scalpel Pendulum"
)
PAPER = "\n".join(
    [
        "Level 7",
        "General Goods = 3½",
        "grey_goods: 1,5",
        "fine skill: +1",
        "Feats: Sorcery, innate power",
        "licence: house",
        "",
        "Items:",
        *(f"- {name}" for name in LISTED.split()),
        "2 x Spell Scroll (Awesome) // Fireball",
        "Longsword (S, equipped)",
        "3 daggers",
        "Rope (50 ft) x2",
        "Grandmother's Locket",
        '"Crowbat"',
    ]
)


def prefilled(form):
    return form.result.modal["components"][0]["component"]["value"]


async def test_a_paper_character_takes_one_form_one_approval_and_one_receipt(game):
    request = await game.ana.submit(await game.ana("character edit"), sheet=PAPER)
    request.shows(
        "Level: 1 → 7",
        "Add Spell Scroll (A) ×2 · Fireball",
        "Grandmother's Locket (new, with no price)",
    )
    await game.restart()
    (await game.gm.press(request, "Approve")).shows(
        "#4", "Level 1 → 7", "General 2 → 3½", "Grey 2 → 1½"
    )
    pack = await game.pack("Mira")
    assert len(pack) == 20
    assert [
        pack[name]
        for name in ("Dagger (C)", "Rope (50 ft) (C)", "Longsword (S, equipped)", "Crowbat")
    ] == [3, 2, 1, 1]
    (await game.ana("sheet")).tells("Innate Power", "Regulated licence for House")
    form = await game.ana("character edit")
    (await game.ana.submit(form, sheet=prefilled(form))).tells("just as it is")


async def test_wrong_lines_are_named_and_the_text_is_kept(game):
    typed = "level: 700\nwelth: 3\nCrowbar\nCrowbat\ncoins: 4\nwealth: lots\nfeats: flying"
    refusal = await game.ana.submit(await game.ana("character edit"), sheet=typed)
    refusal.tells(
        "Line 1: Level must be from 1 to 100",
        "Line 2: “welth”",
        "Line 4: Did you mean Crowbar",
        "Line 5",
        "Line 6",
        "Line 7",
    )
    assert "Line 3" not in refusal.text
    assert prefilled(await game.ana.press(refusal, "Fix it")) == typed
    assert await game.pack("Mira") == {}


async def test_an_edit_changes_only_the_lines_that_were_changed(game):
    await game.give("Mira", "Crowbar", quantity=3)
    await game.give("Mira", "Bell")
    await game.give("Mira", "Spell Scroll")
    form = await game.ana("character edit")
    typed = (
        prefilled(form)
        .replace("3 x Crowbar", "5 x Crowbar")
        .replace("1 x Bell (C)", "")
        .replace("1 x Spell Scroll (C)", "1 x Spell Scroll (C) // Sleep")
    )
    request = await game.ana.submit(form, sheet=typed)
    await game.ana("search", item="Candle", dice=[7])
    (await game.gm.press(request, "Approve")).shows("is updated")
    assert await game.pack("Mira") == {"Candle (C)": 1, "Crowbar (C)": 5, "Spell Scroll (C)": 1}
    assert await game.stat("Mira", "general_goods") == 1
    (await game.ana("sheet")).tells("Sleep")


@pytest.mark.parametrize(
    ("typed", "fits"),
    [
        ("3 x Chain Mail", False),
        ("3 x Chain Mail\nbody: 4", True),
        ("2 x Dagger (equipped)", False),
    ],
)
async def test_a_sheet_must_fit_as_a_whole(server, typed, fits):
    game = await server.begin("weight")
    seen = await game.gm.submit(await game.gm("character edit", character="Mira"), sheet=typed)
    assert (seen.private, bool(await game.pack("Mira"))) == (not fits, fits)


async def test_changing_a_mark_keeps_the_item_that_it_is(game):
    await game.ana("buy", item="Rope")
    (before,) = (await game.sheet("Mira")).pack.values()
    form = await game.gm("character edit", character="Mira")
    await game.gm.submit(
        form, sheet=prefilled(form).replace("Rope (50 ft)", "Rope (50 ft) (damaged)")
    )
    (after,) = (await game.sheet("Mira")).pack.values()
    assert (after.item.condition, after.item.economy, after.item.lot) == (
        "damaged",
        "value",
        before.item.lot,
    )


async def test_a_bare_number_counts_only_what_is_listed(game):
    refusal = await game.ana.submit(
        await game.ana("character edit"), sheet="Knife 12\n10 foot sticks"
    )
    assert "Line 1" not in refusal.tells("Line 2: Is 10 how many").text
    request = await game.ana.submit(await game.ana.press(refusal, "Fix it"), sheet="Knife 12")
    request.shows("Add Knife (C) ×12")
    (await game.ana.press(refusal, "Fix it")).tells("has been used")


async def test_a_form_outlasts_a_restart_unless_the_sheet_has_moved_on(game):
    kept, stale = await game.ana("character edit"), await game.bo("character edit")
    await game.restart()
    await game.bo("search", item="Candle", dice=[7])
    (await game.ana.submit(kept, sheet="level: 2")).shows("Level: 1 → 2")
    await game.env.bot.runner.store.pending.forget(game.bo.actor.id)  # as after a day
    refusal = (await game.bo.submit(stale, sheet="level: 2")).tells("has changed")
    assert await refusal.files() == {"sheet.txt": b"level: 2"}
