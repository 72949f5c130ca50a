import pytest

from bot.formats.catalogue.rows import parse_row, to_row
from bot.formats.catalogue.shipped import shipped_catalogue
from bot.model.refusals import Refusal
from bot.model.text import name_key
from bot.rules.rule_set import ECONOMIES
from tests.support.states import definition

SPECS = shipped_catalogue().definitions(secrets=True)
SEARCHES = {
    (
        "general",
        None,
    ): "bell, candle, hammer, knife, oil, raw food, soap, string (10 ft), water, writing supplies, "
    "first aid kit",
    ("general", 7): "compass, crowbar, lantern, pickaxe, plain food, rope (50 ft), sledge, tongs",
    ("general", 10): "ordinary armour, ordinary shield, ordinary weapon, good food",
    (
        "grey",
        7,
    ): "basic traps, climbing kit, lockpicks, scalpel, poison, ball bearings, caltrops, bear trap",
    ("grey", 10): "advanced traps, forger's kit, jeweller's kit, leatherwork kit",
    ("obscure", None): "spell scroll",
    ("obscure", 7): "dowsing rod, eye of newt, pendulum, mana potion, phoenix feather, hag stone",
    ("obscure", 10): "crystal ball, dragon's scale, void crystal",
    (
        "fine",
        10,
    ): "cloak of night, diamond, enchanted weapon, gold nugget, pearl, wand of teleportation",
}
SCORES = [
    "ammo, field rations, first aid kit, grenade, water bottle",
    "crystal dust, datapad, energy cell, medkit, over-the-ear translator",
    "embedded translator, energy shield, magic inhibitor, magic ward, pistol",
    "energy pistol, neural datajack, plastic explosive, small crystal, submachine gun",
    "cyberoptics, energy rifle, sniper rifle, VI agent interface",
    "environment suit, speeder, subdermal plating, telescopic blade",
    "small starship, machine gun, shuttle",
    "medium starship",
]
LICENCES = {
    "regulated": "house, guild apprenticeship",
    "restricted": "guild membership, seance",
    "highly_restricted": "saint's relic, patent of nobility",
    "illegal": "poison",
}


def test_every_item_that_the_games_name_has_its_figures():
    for (category, target), names in SEARCHES.items():
        for name in names.split(", "):
            assert (definition(name).category, definition(name).target) == ((category,), target), (
                name
            )
    for score, names in enumerate(SCORES, 1):
        assert {definition(name).score for name in names.split(", ")} == {score}
    for kind, names in LICENCES.items():
        assert {definition(name).licence for name in names.split(", ")} == {kind}


@pytest.mark.parametrize("economy", ECONOMIES.values(), ids=list(ECONOMIES))
def test_each_economy_is_stocked(economy):
    assert len(SPECS) >= 150
    assert sum(economy.prices(each) for each in SPECS) >= 60


def test_special_items():
    special = [each for each in SPECS if each.special]
    assert len(special) >= 12
    assert {"consumed", "jealous"} <= {tag for each in special for tag in each.tags}


def test_every_item_survives_a_trip_through_text():
    assert [parse_row(to_row(each)) for each in SPECS] == SPECS


def test_a_bad_catalogue_names_its_file_and_line(tmp_path):
    path = tmp_path / "items.yaml"
    path.write_text("- name: Rope\n  category: general\n- name: Pole\n  catgory: general\n")
    with pytest.raises(Refusal, match=r"(?s)items.yaml.*line 3.*Did you mean category"):
        shipped_catalogue(path)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Jeweller’s  KIT", "jeweler's kit"),
        ("Séance", "seance"),
        ("Grey Armour", "gray armor"),
        ("Starmetal Sabre", "starmetal saber"),
        ("Rope (50 ft)", "rope 50ft"),
        ("Licence", "license"),
        ("Battle Axe", "battleax"),
        ("Sleeping Draught", "sleepingdraft"),
    ],
)
def test_spellings_of_one_name_match(one, other):
    assert name_key(one) == name_key(other)


def test_every_name_and_alias_finds_its_own_item_however_spaced():
    for each in SPECS:
        assert {definition(name.replace(" ", "")) for name in (each.name, *each.aliases)} == {each}


@pytest.mark.parametrize(
    ("one", "other"), [("Sword +1", "Sword 1"), ("Bell", "Bel"), ("剣", "盾"), ("🗡", "🛡")]
)
def test_different_names_stay_apart(one, other):
    assert name_key(one) != name_key(other)
