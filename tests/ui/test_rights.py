"""Every control that is for a GM, or for one player, pressed by someone else."""

import pytest

from bot.model.refusals import Refusal
from tests.support.explorer import controls_on
from tests.support.game import Seen
from tests.support.hauls import card_after
from tests.support.tapping import Tapper

STALE = "nothing was done"
# These lead to what any player may see.
PUBLIC = ("Share", "Home", "Recap", "Act as them")


async def press(person, control):
    actor, message, custom_id = person.actor, control.message, control.custom_id
    if control.value is None:
        return Seen(await actor.click(message, custom_id=custom_id))
    return Seen(await actor.select(message, [control.value], custom_id=custom_id))


def control_of_kind(seen, kind):
    return next(each for each in controls_on(seen.response) if each.kind == kind)


def any_answers(modal):
    fields = (row["component"] for row in modal["components"])
    return {each["custom_id"]: each.get("options", [{"value": "1"}])[0]["value"] for each in fields}


async def standing(game):
    campaign = await game.campaign()
    return campaign.head, campaign.state, campaign.cards


def set_role(game, person, role, *, held):
    backend = game.env.backend
    change = backend.add_member_role if held else backend.remove_member_role
    change(game.guild.id, person.actor.id, role.id)


@pytest.fixture
async def crew(game):
    """The role that makes its holders GMs."""
    role = game.guild.create_role("Crew")
    await game.gm("campaign gm", action="add", who=role)
    game.env.bot.rate_limiter.per_minute = 10**6
    return role


async def test_a_bystander_is_refused_by_every_control_that_is_not_for_all(game, crew):
    await game.cy("character create", name="Pike")
    rival, former = game.person("Rival", game.hosts), game.person("Former", crew)
    await rival("campaign create", name="Elsewhere", at=game.guild.create_text_channel("other"))
    (await former("gm give", character="Mira", item="Dagger")).shows()
    set_role(game, former, crew, held=False)
    await game.give("stash", "Candle", quantity=10_000)
    await game.set("stash", grey_goods=6)
    group, trail = await game.ana("grouppurchase", item="Pistol"), game.thread()
    await game.bo.press(group, "Join")
    await game.gm("gm npc", name="Guide")
    expedition = await game.gm("expedition start", name="Barrow", at=trail)
    await game.gm("expedition join", character="Guide", at=trail)
    posted = [
        group,
        expedition,
        await game.gm("licence", kind="regulated", take=10, character="Guide", at=trail),
        await game.ana("licence", kind="regulated", take=10),
        await game.ana("character create", name="Spare"),
        await game.ana("search", item="Zorblat"),
        await game.ana("give", to="Thorn", item="Dagger"),
        await game.ana("trade", offer="Dagger", want="1 Grey", to="Thorn"),
        await game.ana("trade", offer="Dagger", want="1 General"),
        card_after(await game.gm("gm haul", contents="Rope")),
        card_after(await game.gm("gm haul", contents="1 Grey")),
        await game.ana("search", item="Crowbar", dice=[5]),
    ]
    for_all = {"play", "group_join", "expedition_join", "accept_open", "haul_claim", "haul_split"}
    before, refused = await standing(game), set()
    for seen in posted:
        for control in list(controls_on(seen.shows().response)):
            verb = control.custom_id.partition(":")[0]
            is_own = (verb, control.label) == ("expedition_add", "Pike")  # the same as Join
            if verb in for_all or is_own or (verb == "counter" and "open offer" in seen.text):
                continue
            for person in (game.cy, rival, former):
                answer = await press(person, control)
                assert not answer.result.modal, verb
                assert answer.private, (verb, answer.text)
                assert await standing(game) == before, verb
            assert control in list(controls_on(seen.response))
            refused.add(verb)
    assert refused >= {
        *("agree", "decline", "withdraw", "price", "counter", "boost", "advance", "advance_for"),
        *("group_confirm", "group_cancel", "group_add", "group_members", "expedition_add"),
        *("haul_stash", "haul_sell", "haul_leave"),
    }


async def test_what_a_gm_had_open_is_refused_once_they_are_no_gm(game, crew):
    former = game.person("Former", crew)
    await game.gm("shop open", name="Forge", stock="Dagger")
    await game.gm("catalogue add", name="Pole", value=3)
    group = await game.ana("grouppurchase", item="Pistol")
    await game.bo.press(group, "Join")
    request = await game.ana("search", item="Zorblat")
    questions = [
        await former.press(group, "Remove a member"),
        await former("campaign delete"),
        await former("character delete", character="Thorn"),
        await former("gm time", days=30),
        await former("gm give", character="Mirra", item="Rope"),
        await former("catalogue add", name="Pole", value=4),
        await former("catalogue import", file=("items.csv", b"name,value\nOar,3\n")),
        await former("character import", file=("party.csv", b"owner,item\nMira,Rope\n")),
    ]
    forms = [
        (await former.press(request, "Set"), {"category": "general"}),
        (await former("gm haul"), {"contents": "Rope"}),
        (await former("gm table", name="Pockets"), {"name": "Pockets", "lines": "1: Rope"}),
        (await former("shop open", name="Inn"), {"stock": "Rope"}),
        (await former("shop edit", name="Forge"), {"stock": "Rope"}),
        (await former("character edit", character="Mira"), {"sheet": "Wealth: 30"}),
    ]
    set_role(game, former, crew, held=False)
    before = await standing(game)
    for question in questions:
        assert question.tells().controls, question.text
        for control in list(controls_on(question.response)):
            (await press(former, control)).tells("GM")
    for form, answers in forms:
        tapper = Tapper(former)
        tapper.form = form.result
        assert (await tapper.fill(**answers)).posted is None, tapper.text
    assert await standing(game) == before


async def test_every_control_of_the_gms_panel_is_refused_once_they_are_no_gm(
    game, crew, monkeypatch
):
    former = game.person("Former", crew)
    await game.gm("shop open", name="Forge", stock="Dagger x2")
    await game.gm("gm table", name="Pockets", lines="1: Rope")
    await game.gm("gm fine", character="Mira", action="grant")
    await game.gm("gm give", character="Mira", item="Torch", secret="It hums")
    await game.gm("expedition start", name="Barrow", at=(trail := game.thread()))
    await game.gm("expedition join", character="Thorn", at=trail)
    runner, is_gm = game.env.bot.runner, True
    perform = runner.perform

    async def perform_unless_gm(*arguments, **options):
        if is_gm:
            raise Refusal("The walk through the pages changes nothing.")
        return await perform(*arguments, **options)

    def appoint(held):
        nonlocal is_gm
        set_role(game, former, crew, held=(is_gm := held))

    async def control_at(place, route):
        """The last control of the route, on a new panel."""
        appoint(True)
        panel = await former("party", at=place)
        for kind in route[:-1]:
            await press(former, control_of_kind(panel, kind))
        return control_of_kind(panel, route[-1])

    monkeypatch.setattr(runner, "perform", perform_unless_gm)
    before, met, forms = await standing(game), set(), 0
    routes = [
        (place, (each.kind,))
        for place in (game.channel, trail)
        for each in controls_on((await former("party", at=place)).response)
    ]
    for place, route in routes:
        if route[-1] in met and not route[-1].endswith("Expedition"):  # its page differs by place
            continue
        met.add(route[-1])
        if route[-1].endswith(PUBLIC):
            continue
        control = await control_at(place, route)
        appoint(False)
        answer = await press(former, control)
        assert not answer.result.modal, route
        if STALE in answer.text:  # the page was drawn again, as a player sees it
            control = await control_at(place, route)
        else:
            answer.tells("Only a GM")
            appoint(True)
        opened = await press(former, control)
        if opened.result.modal:
            appoint(False)
            tapper, forms = Tapper(former), forms + 1
            tapper.form = opened.result
            await tapper.fill(**any_answers(opened.result.modal))
            assert "Only a GM" in tapper.text or STALE in tapper.text, (route, tapper.text)
        else:
            routes += [(place, (*route, each.kind)) for each in controls_on(opened.response)]
    assert await standing(game) == before
    assert len(met) > 50
    assert forms > 15
