from unittest.mock import patch

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.formats.amounts import Term, Unit, money_units, units_named
from bot.formats.lists import reader
from bot.formats.lists.entries import (
    Amount,
    Clause,
    DiceCount,
    GainRoll,
    Items,
    Raise,
    Setting,
    TableRoll,
)
from bot.formats.lists.reader import parse_list, read_list, read_price
from bot.formats.lists.vocabulary import Vocabulary
from bot.formats.lists.writer import write_clause
from bot.model.frozen import replace
from bot.model.money import GOLD_SILVER_COPPER
from bot.model.refusals import Refusal
from bot.model.text import name_key, one_line

NAMES = [
    *("Torch", "Bell", "Knife", "Potion", "Dagger", "Longsword", "Weapon", "Water", "Candle"),
    *("Bottle, Glass", "Chalk x10", "Rope (50 ft)", "Water Bottle", "Scroll: Sleep", "Gold Ring"),
]
GREY, XP = Unit("grey", "Grey", 2), Unit("xp", "XP")
COINS = money_units(GOLD_SILVER_COPPER)
BY_KEY = {name_key(name): name for name in NAMES}
WORDS = Vocabulary(
    COINS | units_named(GREY) | units_named(XP),
    lambda typed: BY_KEY.get(name_key(typed)),
    {"level": "level", "wealth": "wealth"},
    {"restock": "restock", "buys": "buys"}.get,
)
seeded = settings(derandomize=True, max_examples=300, deadline=None)


def gp(amount, **more):
    return Amount((Term(amount, COINS["gp"]),), **more)


def entries(text):
    return [clause.entry for clause in read_list(text, WORDS)]


EXAMPLES = {
    "1,250gp": gp(125_000),
    "1.5k gp": gp(150_000),
    "gold: 75": gp(7_500),
    "+50 gold pieces": gp(5_000, sign="+"),
    "3 gp 5 sp": Amount((Term(300, COINS["gp"]), Term(50, COINS["sp"]))),
    "1½ Grey": Amount((Term(3, GREY),)),
    "300 xp": Amount((Term(300, XP),)),
    "2d6 x 10 gp": gp(1_000, dice=DiceCount(2, 6)),
    "2d6 + 1 gp": gp(100, dice=DiceCount(2, 6, 1)),
    "2 potions": Items("potions", 2),
    "3 gold rings": Items("gold rings", 3),
    "Torch x2": Items("Torch", 2),
    "Torch (10)": Items("Torch", 10),
    "Torch: 3": Items("Torch", 3),
    "Bell (x3)": Items("Bell", 3),
    "4xCandle": Items("Candle", 4),
    "4 xylophones": Items("xylophones", 4),
    "２ｘ Torch": Items("Torch", 2),
    "Knife 12": Items("Knife", 12),
    "1d4 Torches": Items("Torches", DiceCount(1, 4)),
    "Bottle, Glass": Items("Bottle, Glass"),
    "2 x Bottle, Glass (A)": Items("Bottle, Glass", 2, ("A",)),
    "Chalk x10": Items("Chalk x10"),
    "Chalk x10 x2": Items("Chalk x10", 2),
    "2 Rope (50 ft)": Items("Rope (50 ft)", 2),
    "Scroll: Sleep": Items("Scroll: Sleep"),
    "Longsword +1": Items("Longsword +1"),
    "Keg (1.5 gal)": Items("Keg (1.5 gal)"),
    "Ball and Chain": Items("Ball and Chain"),
    "Roll of Silk": Items("Roll of Silk"),
    "Spell Scroll (Awesome) // Fire, at will": Items(
        "Spell Scroll", marks=("A",), note="Fire, at will"
    ),
    "- **Dagger** x2 (in my boots)": Items("Dagger", 2, note="in my boots"),
    "Baron's Signet (1,250 gp)": Items("Baron's Signet", prices={"coins": 125_000}),
    "Glass Eye (Grey, C)": Items("Glass Eye", marks=("C", "grey")),
    "Idol (Value 12)": Items("Idol", prices={"value": 12}),
    '2 x "Salt, 5 gp"': Items("Salt, 5 gp", 2, exact=True),
    "| Candle | 4 |": Items("Candle", 4),
    "Qty\tItem\tWeight\n2\tBell\t5": Items("Bell", 2, note="5"),
    "roll Goblin Pockets x3": TableRoll("Goblin Pockets", 3),
    "+2 Wealth": Raise("wealth", 2),
    "2 levels": Raise("level", 2),
    "credits": GainRoll(),
    "buys: weapons, valuables at 60%": Setting("buys", "weapons, valuables at 60%"),
}


@pytest.mark.parametrize(("text", "entry"), EXAMPLES.items())
def test_each_kind_of_entry_is_read_and_written(text, entry):
    assert entries(text) == [entry]
    assert entries(write_clause(Clause(entry), WORDS)) == [entry]


@pytest.mark.parametrize(
    "text",
    [
        "Water, Bell, 5 gp",
        "Water;Bell;5 gp;",
        "1. Water\r\n2. Bell\r\n\r\n3. 5 gp",
        "Water, Bell and 5 gp",
        "Water + Bell + 5 gp",
        "| Item | Qty |\n|---|---|\n| Water | |\n| Bell | |\n| gold | 5 |",
    ],
)
def test_entries_are_parted_in_many_ways(text):
    assert entries(text) == [Items("Water"), Items("Bell"), gp(500)]


def test_a_comma_parts_two_names_that_would_spell_a_third():
    assert entries("Water, Bottle") == [Items("Water"), Items("Bottle")]


def test_a_note_ends_where_something_known_begins():
    assert entries("Bell // loud, cracked, 5 gp") == [Items("Bell", note="loud, cracked"), gp(500)]
    assert entries("Bell // loud, 3 dents, Eye (C), Odd Key") == [
        Items("Bell", note="loud, 3 dents"),
        Items("Eye", marks=("C",)),
        Items("Odd Key"),
    ]


def test_labels_shares_and_prices_stand_round_entries():
    text = "300 xp each, Mira: Bell, Torch\nWeapon:\n- Dagger\n\n3: Longsword x2 = Dagger + 12 gp"
    assert read_list(text, WORDS) == [
        Clause(Amount((Term(300, XP),)), each=True, line=1),
        Clause(Items("Bell"), "Mira", line=1),
        Clause(Items("Torch"), "Mira", line=1),
        Clause(Items("Dagger"), "Weapon", line=3),
        Clause(Items("Longsword", 2), "3", price="Dagger + 12 gp", line=5),
    ]
    assert read_price("Dagger + 12 gp", WORDS) == [Items("Dagger"), gp(1_200)]
    assert read_price("12.5", WORDS) == [gp(1_250)]


@pytest.mark.parametrize(
    ("text", "cause"),
    {
        "1,5 x Candle": "A count must be a whole number",
        "1.5 Candles": "A count must be a whole number",
        "-2 x Bell": "from 0 to 1,000,000",
        "2 x Torch (10)": "two counts",
        "Torch x2 Bell x3": "count inside it",
        "10 foot pole": "Is 10 how many",
        "+1 Longsword": "how many",
        "12": "does not say of what",
        "0.3 Grey": "smallest step is ½ Grey",
        "1.250 gp": "thousands or a decimal",
        "3 gp 5 xp": "different things",
        "50 gp gem": "price in brackets",
        "2 Currency": "no “Currency”",
        "Bell (A, S)": "both A and S",
        "5 gp // stolen": "Only an item",
        "500d6 gp": "number of dice",
        "Bell =": "a price after it",
        "Z" * 61: "at most 60 characters",
    }.items(),
)
def test_a_line_that_is_not_understood_is_named_with_its_cause(text, cause):
    parsed = parse_list(f"Bell\n{text}", WORDS)
    assert [clause.entry for clause in parsed.clauses] == [Items("Bell")]
    assert cause in parsed.faults[2]


@pytest.mark.parametrize("text", ["a" * 6_001, "Bell," * 501])
def test_a_list_past_a_limit_is_refused(text):
    with pytest.raises(Refusal, match="at most"):
        read_list(text, WORDS)


KEYWORDS = ["25", "d6", "gp", "xp", "Grey", "level", " each", " and ", "roll ", "(A)", " // "]
SCRAPS = [*NAMES, *KEYWORDS, *'01½x×" ,;:=+-.()|*#\n\t']
texts = st.lists(st.sampled_from([*SCRAPS, " ", " "]) | st.characters(), max_size=12).map("".join)


def meaning(clause):
    """A name that had to be quoted reads back as exact, and lines are numbered afresh."""
    entry = clause.entry
    return replace(
        clause, line=0, entry=replace(entry, exact=False) if isinstance(entry, Items) else entry
    )


def reads_back(clauses):
    again = read_list("\n".join(write_clause(each, WORDS) for each in clauses), WORDS)
    assert list(map(meaning, again)) == list(map(meaning, clauses))


@seeded
@given(texts)
def test_any_text_gives_faults_or_a_list_that_reads_back(text):
    parsed = parse_list(text, WORDS)
    assert all(fault.endswith((".", "?")) for fault in parsed.faults.values())
    reads_back(parsed.clauses)


@seeded
@given(texts.map(one_line), texts.map(one_line), st.none() | st.integers(0, 99), st.booleans())
def test_any_name_and_note_can_be_written(name, note, count, each):
    reads_back([Clause(Items(f"{name[:58]}z", count, ("A",), note=note), each=each)])


plain_names = st.lists(
    st.sampled_from([*NAMES, "gp", "Grey", "level", "each", "and", "x", "3", "d6", "(A)", "roll"]),
    min_size=1,
    max_size=4,
).map(" ".join)


@seeded
@given(st.integers(1, 30), plain_names, st.booleans())
@example(2, "Gold Ring (A)", False)
def test_a_plain_line_reads_as_the_other_rules_would_read_it(count, name, is_line_a_name):
    """They refuse a few more, such as a listed item whose name is a stat and a number."""
    line = f"{count} x {name}"
    known = {name_key(each): each for each in (name, line)[: 1 + is_line_a_name]}
    words = replace(WORDS, match_name=lambda typed: known.get(name_key(typed)))
    with patch.object(reader, "read_plain_line", return_value=None):
        slowly = parse_list(line, words)
    if not slowly.faults:
        assert parse_list(line, words) == slowly
