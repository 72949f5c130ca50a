import pytest

from bot.model.frozen import replace
from bot.model.refusals import Refusal
from bot.model.state import STASH
from bot.rules.buying import economies
from bot.rules.economy import Sale
from bot.rules.games.barter import barter, in_return, propose_mix
from bot.rules.games.goods import improvements
from bot.rules.games.goods.search import search
from bot.rules.holdings.friendship import total_points
from bot.rules.items.loot import loot
from tests.support.states import ANA, BO, CY, Script, definition, holding, pack, table_of, units


def sold(state, name, *faces, quantity=1):
    dice = Script(*faces)
    result = economies.sell(state, dice, Sale(ANA, units(state, name, quantity)))
    assert not dice.faces
    return result


@pytest.mark.parametrize(("face", "halves"), [(5, 0), (6, 1), (8, 1), (9, 2), (10, 3)])
def test_what_a_sale_pays(face, halves):
    state = sold(holding(table_of(), "Crowbar"), "Crowbar", face).state
    assert (state[ANA].has("general") - 4, pack(state)) == (halves, {})


@pytest.mark.parametrize(
    ("fields", "faces", "halves"),
    [
        ({"grade": "S"}, [1, 9], 2),
        ({"grade": "F"}, [1, 9], 0),
        ({"fine_made": True}, [1, 9], 2),
        ({"grade": "S", "fine_made": True}, [1, 1, 9], 2),
        ({"grade": "F", "fine_made": True}, [6], 1),
    ],
)
def test_a_sales_advantages(fields, faces, halves):
    state = sold(holding(table_of(), "Crowbar", **fields), "Crowbar", *faces).state
    assert state[ANA].has("general") - 4 == halves


def test_an_item_sells_in_the_category_it_was_searched_from():
    state = search(table_of(), Script(7), ANA, definition("Grappling Hook"), "grey").state
    assert sold(state, "Grappling Hook", 9).state[ANA].has("grey") == 4


def test_a_fine_search_counts_as_made_with_a_fine_good():
    state = search(
        table_of(fine_goods=2, fine_skill=1), Script(9), ANA, definition("Diamond")
    ).state
    assert sold(state, "Diamond", 1, 9).state[ANA].has("fine") == 2


def test_selling_stops_at_the_cap_and_says_what_was_lost():
    state, outcome = sold(
        holding(table_of(general_goods=11), "Crowbar", 3), "Crowbar", 9, quantity=3
    )
    assert (state[ANA].has("general"), pack(state)) == (12, {"Crowbar (C)": 2})
    assert "½ General is left behind" in outcome.notes[0]
    with pytest.raises(Refusal, match="already holds 6"):
        sold(state, "Crowbar")


def test_special_items_cannot_be_sold():
    with pytest.raises(Refusal, match="Special"):
        sold(holding(table_of(), "Magpie's Due"), "Magpie's Due")


def test_halves_never_round():
    state = table_of(general_goods=0)
    for _ in range(12):
        state = loot(state, [ANA], "general", 1, split=False).state
    assert state[ANA].has("general") == 12
    state = table_of(general_goods=7, grey_goods=7, obscure_goods=6)
    state = barter(state, ANA, {"general": 7, "grey": 7, "obscure": 6}, {"fine": 2}).state
    assert [state[ANA].has(name) for name in ("general", "grey", "obscure", "fine")] == [0, 0, 0, 2]


def test_barter_rates():
    assert [
        in_return("general", "grey", 3),
        in_return("general", "fine", 10),
        in_return("fine", "mixed", 2),
    ] == [3, 1, 20]
    with pytest.raises(Refusal, match="multiple of 5"):
        in_return("general", "fine", 12)
    with pytest.raises(Refusal, match="only for Goods"):
        in_return("general", "currency", 2)


def test_a_barter_past_the_cap_or_with_the_market_closed_is_refused():
    with pytest.raises(Refusal, match="will not fit"):
        barter(table_of(grey_goods=11), ANA, {"general": 2}, {"grey": 2})
    with pytest.raises(Refusal, match="closed"):
        barter(replace(table_of(), market_open=False), ANA, {"general": 2}, {"grey": 2})


def test_a_proposed_mix_levels_the_categories():
    sheet = table_of(general_goods=12, grey_goods=2, obscure_goods=2)[ANA]
    assert propose_mix(sheet, 10, "fine", giving=True) == {"general": 10}
    assert propose_mix(sheet, 20, "fine", giving=False) == {"grey": 10, "obscure": 10}


def test_split_loot_sends_the_remainder_to_the_stash_and_states_overflow():
    state, outcome = loot(table_of(general_goods=12), [ANA, BO, CY], "general", 8, split=True)
    assert [state[who].has("general") for who in (ANA, BO, CY, STASH)] == [12, 6, 6, 2]
    assert "remainder, 1 General" in outcome.notes[0]
    assert "1 General is left behind" in outcome.notes[1]


def test_fine_improvements_give_zero_one_then_two_friendship_points():
    state = table_of()
    seen = [(state[ANA]["fine_skill"], total_points(state[ANA]))]
    for _ in range(2):
        state = improvements.improve(state, ANA, "fine").state
        seen.append((state[ANA]["fine_skill"], total_points(state[ANA])))
    assert seen == [(-1, 0), (0, 1), (1, 2)]
    with pytest.raises(Refusal, match="both"):
        improvements.improve(state, ANA, "fine")
    with pytest.raises(Refusal, match="no Fine Wealth improvement"):
        improvements.revoke(table_of(), ANA)
