"""Browsing the catalogue."""

from bot.engine.catalogues import homebrew
from bot.engine.read_context import Seat
from bot.model.items import Spec
from bot.model.text import name_key
from bot.rules.economies import in_use, prices
from bot.ui.core.paging import Page
from bot.ui.render.escaping import escape

PER_PAGE = 15


def browse(seat: Seat, page: int, search: str, homebrew_only: bool) -> Page:
    rules, wanted = seat.table.rules, name_key(search[:200])
    own = {spec.key for spec in homebrew(seat.campaign).values()}
    economies = in_use(rules)

    def belongs(spec: Spec) -> bool:
        if spec.key in own:
            return True
        return not homebrew_only and (
            spec.secret or any(economy.price(spec) for economy in economies)
        )

    def is_wanted(spec: Spec) -> bool:
        words = (spec.kind, *spec.tags, *spec.category, *spec.aliases)
        return wanted in spec.key or wanted in map(name_key, words)

    found = [
        spec
        for spec in seat.catalogue.specs(secrets=seat.is_gm)
        if belongs(spec) and is_wanted(spec)
    ]
    count = max(1, -(-len(found) // PER_PAGE))
    page = min(page, count - 1)
    shown = found[page * PER_PAGE :][:PER_PAGE]
    lines = [
        f"**{escape(spec.name)}** · {escape(prices(rules, spec)) or 'no price'}" for spec in shown
    ]
    lines += ["", "/item info tells more of each."] if lines else ["No item matches."]
    return Page(
        "Catalogue",
        lines,
        page,
        page + 1 < count,
        count,
        shareable=not any(spec.secret for spec in shown),
    )
