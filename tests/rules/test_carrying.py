import pytest

from bot.model.items import ItemDefinition
from bot.model.refusals import Refusal
from bot.rules.games.goods.search import search
from bot.rules.holdings import assets, equipment
from bot.rules.holdings.carrying import load
from bot.rules.holdings.equipping_limits import Hands, hands_in_use
from bot.rules.items import damage
from tests.support.states import ANA, BO, Script, definition, held, holding, pack, table_of, units

# For each build and state: what a green, a blue and a red leave.
DAMAGE = {
    "plain": {
        "sound": "sound damaged disabled",
        "damaged": "damaged disabled disabled",
        "disabled": "disabled destroyed destroyed",
    },
    "durable": {
        "sound": "sound sound damaged",
        "damaged": "damaged damaged disabled",
        "disabled": "disabled disabled destroyed",
    },
    "fragile": {"sound": "sound destroyed destroyed"},
}


def equipping(table, *names, **options):
    for name in names:
        table = holding(table, name)
        table = equipment.equip(table, ANA, units(table, name), **options).state
    return table


@pytest.mark.parametrize(
    ("build", "state"), [(build, state) for build in DAMAGE for state in DAMAGE[build]]
)
def test_the_damage_table(build, state):
    green, blue, red = DAMAGE[build][state].split()
    table = holding(table_of("tiers"), ItemDefinition("Thing", tags=(build,)), condition=state)
    for face, expected in enumerate([green] * 3 + [blue] * 2 + [red], 1):
        after = damage.damage(table, Script(face), ANA, held(table, "Thing"), 1).state
        assert (held(after, "Thing").condition if after[ANA].pack else "destroyed") == expected


def test_hits_apply_in_order_to_one_unit_and_a_repair_has_the_penalty():
    table = holding(table_of("tiers"), "Dagger", 2)
    assert pack(damage.damage(table, Script(6, 4), ANA, held(table, "Dagger"), 2).state) == {
        "Dagger": 1
    }
    table = damage.damage(table, Script(4, 6), ANA, held(table, "Dagger"), 2).state
    broken = held(table, "Dagger (disabled)")
    assert damage.repair(table, Script(3, 3, 3), ANA, broken, 10).state == table
    assert pack(damage.repair(table, Script(3, 3, 2), ANA, broken, 10).state) == {"Dagger": 2}


def test_bulk_burdens_at_stamina_and_stops_there():
    table = holding(holding(table_of("tiers"), "Longsword"), "Candle", 99)
    assert not load(table, ANA).burdened
    table = equipping(table, "Shovel")
    assert load(table, ANA).burdened
    with pytest.raises(Refusal, match="can carry Bulk 2"):
        holding(table, "Lute")
    dropped = equipment.drop(table, ANA, units(table, "Shovel")).state
    with pytest.raises(Refusal, match="can carry Bulk 2"):
        equipment.fetch(holding(dropped, "Lute"), ANA, units(dropped, "Shovel"))


def test_hands():
    strong = table_of("tiers", stamina=4)
    assert hands_in_use(equipping(strong, "Greatsword", "Winter Cloak", "Tool Belt")[ANA]) == 2
    assert pack(equipping(strong, "Plate Armour")) == {"Plate Armour (equipped)": 1}
    with pytest.raises(Refusal, match="takes 2 hands"):
        equipping(strong, "Dagger", "Greatsword")
    with pytest.raises(Refusal, match="only Apparel"):
        equipping(strong, "Anvil")


@pytest.mark.parametrize(
    ("name", "costs"),
    [
        ("Winter Cloak", "exchange exchange exchange"),
        ("Ladder", "action action snap"),
        ("Tool Belt", "snap snap snap"),
        ("Dagger", "snap snap snap"),
    ],
)
def test_time_costs(name, costs):
    item = held(holding(table_of("tiers"), name), name)
    for handling, cost in zip(("equip", "store", "drop"), costs.split(), strict=True):
        assert cost in Hands().time_taken(item, handling)


def test_what_is_equipped_weighs_nothing_and_a_swap_is_judged_by_its_net_change():
    table = equipping(table_of("weight"), "Dagger", "Chain Mail", "Buckler", "Iron Helm")
    assert (load(table, ANA).carried, load(table, ANA).capacity) == (0, 20)
    table = holding(holding(holding(table, "Longsword"), "Bandolier"), "Rock", 13)
    table = equipment.equip(table, ANA, units(table, "Longsword")).state
    assert {"Dagger", "Longsword (equipped)"} <= pack(table).keys()
    with pytest.raises(Refusal, match="2 accessory slots"):
        equipment.equip(table, ANA, units(table, "Bandolier"))
    assert "Buckler" in pack(
        equipment.equip(table, ANA, units(table, "Bandolier"), held(table, "Buckler")).state
    )
    with pytest.raises(Refusal, match="would make 30"):
        equipment.store(table, ANA, units(table, "Chain Mail"))


def test_a_swap_cannot_equip_what_has_no_slot():
    table = holding(equipping(table_of("weight"), "Dagger"), "Rock")
    with pytest.raises(Refusal, match="Only weapons, armour and accessories"):
        equipment.equip(table, ANA, units(table, "Rock"), held(table, "Dagger"))


def test_lowering_body_drops_nothing_but_blocks_additions():
    table = assets.set_stat(holding(table_of("weight"), "Rock", 20), ANA, "body", 0)
    with pytest.raises(Refusal, match="can carry Weight 10"):
        holding(table, "Rock")
    assert pack(assets.move_items(table, ANA, BO, units(table, "Rock"))) == {"Rock (junk)": 19}


def test_a_search_that_could_not_be_carried_is_refused_unrolled():
    with pytest.raises(Refusal, match="can carry"):
        search(
            holding(table_of(rules={"carrying": "weight"}), "Rock", 20),
            Script(),
            ANA,
            definition("Crowbar"),
        )


def test_disarming_drops_what_is_wielded():
    table = holding(equipping(table_of("tiers"), "Dagger", "Lantern"), "Club")
    assert set(pack(equipment.disarm(table, ANA).state)) == {
        "Dagger (dropped)",
        "Lantern (equipped)",
        "Club",
    }
    assert pack(equipment.disarm(holding(table_of("goods"), "Club"), ANA).state) == {
        "Club (C, dropped)": 1
    }
