from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.formats.amounts import read_money, read_weight
from bot.formats.numbers import format_number, read_number, read_whole
from bot.model.money import GOLD_SILVER_COPPER as GOLD
from bot.model.money import Denomination, format_money
from bot.model.refusals import Refusal

CROWNS = (Denomination("crown", 240), Denomination("shilling", 12), Denomination("penny", 1))
seeded = settings(derandomize=True, max_examples=200, deadline=None)


@pytest.mark.parametrize(
    ("typed", "number"),
    {
        "1,250": "1250",
        "1 250": "1250",
        "1\u202f250": "1250",
        "1'250'000": "1250000",
        "1.250.000": "1250000",
        "1.250,5": "1250.5",
        "1,250.50": "1250.5",
        "1,5": "1.5",
        "0,500": "0.5",
        "0.500": "0.5",
        ".5": "0.5",
        "1.5k": "1500",
        "0k": "0",
        "1½": "1.5",
        "58 ½": "58.5",
        "¾": "0.75",
        "1/4": "0.25",
        "1 1/2": "1.5",
        "５０": "50",
        "−3": "-3",
        "+3": "3",
        "1.5E+3": "1500",
    }.items(),
)
def test_numbers_are_read_exactly(typed, number):
    assert read_number(typed) == Fraction(number)


@pytest.mark.parametrize(
    "typed", ["", "k", "lots", "1/0", "1,2,3", "1234,567", "1.2.3", "nan", "1e999", "9" * 50, "--1"]
)
def test_what_is_no_number_is_refused(typed):
    with pytest.raises(Refusal, match="is not a number"):
        read_number(typed)


def test_a_point_before_three_digits_is_read_only_where_it_can_mean_one_thing():
    assert read_whole("1.250", "A count") == read_money("1.250", ()) == 1250
    assert read_weight("1.250") == Fraction(5, 4)
    with pytest.raises(Refusal, match=r"Write 1250 or 1\.25\."):
        read_money("1.250 gp", GOLD)


@pytest.mark.parametrize(
    ("typed", "coins", "amount"),
    [
        ("12.5", GOLD, 1250),
        ("0.07", GOLD, 7),
        ("1,250gp", GOLD, 125_000),
        ("3 gp 5 sp", GOLD, 350),
        ("3gp5sp", GOLD, 350),
        ("3 GP, 5 sp and 2 cp.", GOLD, 352),
        ("1.5k gp", GOLD, 150_000),
        ("2 pp 1 ep", GOLD, 2050),
        ("7 gold pieces", GOLD, 700),
        ("-2 silver", GOLD, -20),
        ("2 crowns 3 pennies", CROWNS, 483),
        ("½", CROWNS, 120),
        ("$1,200.00", (), 1200),
        ("40 ¤", (), 40),
    ],
)
def test_money_is_a_whole_number_of_the_smallest_coin(typed, coins, amount):
    assert read_money(typed, coins) == amount


@pytest.mark.parametrize(
    ("typed", "coins", "cause"),
    [
        ("0.5 cp", GOLD, "smallest step is 1 cp"),
        ("0.001", GOLD, "smallest step is 0.01 gp"),
        ("5 gp", (), "“gp” is not a coin here. This campaign counts ¤"),
        ("3 gp 5", GOLD, "not an amount of money"),
        ("Varies", GOLD, "such as 12 or 3 gp 5 sp"),
    ],
)
def test_bad_money_is_refused_with_its_cause(typed, coins, cause):
    with pytest.raises(Refusal, match=cause):
        read_money(typed, coins)


@pytest.mark.parametrize(
    ("typed", "weight"),
    {"58½ lb.": "58.5", "1/4 lbs": "1/4", "L": "0.1", "8 oz": "0.5", "5 lb. (full)": "5"}.items(),
)
def test_weights_take_units_and_fractions(typed, weight):
    assert read_weight(typed) == Fraction(weight)


def test_money_is_shown_in_the_named_coins():
    shown = [format_money(amount, GOLD) for amount in (0, 1250, -7, 500_000)]
    assert shown == ["0 gp", "12 gp 5 sp", "−7 cp", "5,000 gp"]
    assert format_money(1250, ()) == "1,250 ¤"


@seeded
@given(st.integers(-(10**12), 10**12), st.sampled_from([(), GOLD, CROWNS]))
def test_money_reads_back_as_it_is_shown(amount, coins):
    assert read_money(format_money(amount, coins), coins) == amount


@seeded
@given(st.fractions(-(10**9), 10**9, max_denominator=1000))
def test_a_number_reads_back_as_it_is_written(number):
    assert read_number(format_number(number)) == number


@seeded
@given(st.text("0159٣²,./' ½-+kegpslb¤", max_size=12))
def test_any_text_gives_an_amount_or_a_refusal(typed):
    with suppress(Refusal):
        assert isinstance(read_money(typed, GOLD), int)
    with suppress(Refusal):
        assert read_weight(typed) >= 0
