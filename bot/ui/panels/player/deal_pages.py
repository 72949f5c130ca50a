"""The two pages of every deal: the list to pick from, and one thing with its odds."""

from collections.abc import Iterable

from bot.engine.calls import ViewCall
from bot.engine.read_context import ReadContext
from bot.engine.registry import VIEWS, view
from bot.engine.remedies import with_options
from bot.model.frozen import replace
from bot.model.items import ItemDefinition
from bot.model.refusals import Refusal
from bot.model.text import name_key, quoted
from bot.queries.catalogue import search_catalogue
from bot.queries.forecasts import Question
from bot.queries.odds import Odds, odds_of
from bot.ui.core.links import Link
from bot.ui.core.paging import Page, paged
from bot.ui.core.panel_controls import workable
from bot.ui.panels.player.deal_links import offered, question_for
from bot.ui.panels.player.declarations import Choice, Deal, deals_on
from bot.ui.panels.player.pickers import find_link, picker
from bot.ui.panels.player.player import Player, leading, player_at
from bot.ui.render.controls import MAX_OPTIONS
from bot.ui.render.escaping import escape
from bot.ui.render.forecasts import prospect_lines
from bot.ui.render.receipts import paragraphs


def deal_link(player: Player, deal: Deal) -> Link:
    return Link(deal.label, player.page(choose if deal.has_list else terms, to=deal.name))


@view(name="choose")
async def choose(ctx: ReadContext, page: int, who: int, to: str, search: str = "") -> Page:
    player, deal = player_at(ctx, who), _deal(ctx, to)
    found = _choices(player, deal, search)
    if named := _named(ctx, found, search) if search else []:
        found = named
    if search and len(found) == 1 and (named or not deal.takes_unlisted):
        return await terms(ctx, 0, who, to, _value(found[0]))

    def link_to(thing: Choice | ItemDefinition) -> Link:
        call = player.page(terms, to=to, what=_value(thing))
        return Link(thing.name, call, description=_detail(ctx, deal, thing))

    is_long = len(found) > MAX_OPTIONS or deal.takes_unlisted
    finding = [leading(find_link(player.page(choose, to=to)))] if is_long or search else []
    buttons = [*finding, *_as_unlisted(player, deal, search), player.home]
    lines = paragraphs([_advice(deal, search, len(found))], player.purse)
    return picker(deal.label, lines, buttons, found, link_to, page)


@view(name="terms")
async def terms(ctx: ReadContext, page: int, who: int, to: str, what: str = "") -> Page:
    player, deal = player_at(ctx, who), _deal(ctx, to)
    question = question_for(player, deal, what)
    odds = await _odds(player, question) if deal.act and deal.has_list else None
    ways = offered(player, deal, question, odds)
    listing = ctx.catalogue.find(what, secrets=False)
    # A forecast with no chances only repeats the obstacle.
    possible = (
        [each for each in odds.forecasts if each.chances or not ways.obstacle] if odds else []
    )
    lines = paragraphs(
        [f"⚠️ {escape(ways.obstacle)}"] if ways.obstacle else [],
        [escape(listing.about)] if listing and listing.about else [],
        prospect_lines(ctx.campaign, possible)[1:],
        [] if deal.act and deal.has_list else [deal.hint, "", *player.purse],
    )
    title = ctx.campaign.resolve_references(what).removesuffix(" (in pack)") or deal.label
    controls = [*ways.links, _way_on(player, deal, question), player.home]
    drawn = paged(escape(title), lines, page, controls)
    return replace(drawn, shareable=False, basis=(lines, player.purse))


def _way_on(player: Player, deal: Deal, question: Question) -> Link:
    if deal.has_list:
        return replace(deal_link(player, deal), label="Back")
    options = {"question": question, "character": str(player.character)}
    return Link("Odds", ViewCall(VIEWS.load("odds", {})[0], options))


async def _odds(player: Player, question: Question) -> Odds | None:
    """None if the thing has gone, which the refusal of its link then explains."""
    try:
        return await odds_of(player.ctx, question, str(player.character))
    except Refusal:
        return None


def _deal(ctx: ReadContext, name: str) -> Deal:
    if deal := deals_on(ctx.state.rules).get(name):
        return deal
    raise Refusal("This campaign's rules no longer have that. Press Home to see what they have.")


def _choices(player: Player, deal: Deal, search: str) -> list[Choice | ItemDefinition]:
    ctx, wanted = player.ctx, name_key(search)

    def fits(definition: ItemDefinition) -> bool:
        return bool(deal.fits(ctx.state.rules, definition)) and not definition.secret

    own = [each for each in deal.choices(player) if wanted in name_key(each.name)]
    if deal.price is None:
        return [*own]
    listed = [each.definition for each in search_catalogue(ctx, search, False)]
    return [*own, *filter(fits, listed)] or [*ctx.catalogue.suggest(search, False, fits)]


def _named(
    ctx: ReadContext, things: Iterable[Choice | ItemDefinition], typed: str
) -> list[Choice | ItemDefinition]:
    key, listing = name_key(typed), ctx.catalogue.find(typed, False)
    return [each for each in things if name_key(each.name) == key or each == listing]


def _value(thing: Choice | ItemDefinition) -> str:
    return (thing.value if isinstance(thing, Choice) else "") or thing.name


def _detail(ctx: ReadContext, deal: Deal, thing: Choice | ItemDefinition) -> str:
    if isinstance(thing, Choice):
        return thing.detail
    return deal.price(ctx.state.rules, thing) if deal.price else ""


def _as_unlisted(player: Player, deal: Deal, search: str) -> list[Link]:
    if not (search and deal.takes_unlisted):
        return []
    first, *_ = deal.ways(player, question_for(player, deal, search))
    asking = with_options(first.call, unlisted=True)
    return workable(
        player.ctx, [replace(first, label=f"Ask a GM for {quoted(search)}", call=asking)]
    )


def _advice(deal: Deal, search: str, found: int) -> str:
    if not search:
        return deal.hint if found else "There is nothing to pick from now."
    return f"{'These are' if found else 'Nothing here is'} like {escape(quoted(search))}."
