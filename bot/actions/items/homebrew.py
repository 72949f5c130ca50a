"""A campaign's own items, over the shipped list."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence

from bot.actions.campaign.file_parts import Layout, Upload, file_stem, parts
from bot.catalogue import files
from bot.catalogue.columns import parse_row, to_row
from bot.catalogue.files import Format
from bot.catalogue.rows import MOST_ITEMS
from bot.catalogue.shipped import shipped_catalogue
from bot.engine.action_context import Turn
from bot.engine.catalogues import homebrew
from bot.engine.read_context import Seat
from bot.model.frozen import replace, without
from bot.model.items import Spec
from bot.model.outcome import Outcome, Ruling
from bot.model.refusals import Refusal
from bot.model.text import listed, name_key, plural, quoted, shorten
from bot.rules.economies import prices
from bot.rules.listings import take_up_listings


def add_homebrew(turn: Turn, specs: list[Spec]) -> None:
    """Put these in force, in place of any homebrew of the same names."""
    keys = {spec.key for spec in specs}
    kept = [number for number, spec in homebrew(turn.campaign).items() if spec.key not in keys]
    if len(kept) + len(specs) > MOST_ITEMS:
        raise Refusal(
            f"A campaign can have at most {MOST_ITEMS:,} items of its own. Remove some first."
        )
    added = turn.define(specs)
    table = replace(turn.table, homebrew=dict.fromkeys([*kept, *added], True))
    turn.update(take_up_listings(table, specs))


def add_item(turn: Turn, cells: Mapping[str, str]) -> Ruling:
    """For a name that is already listed, the cells change that item and leave the rest of it."""
    turn.require_gm()
    old = _named(turn, cells["name"])
    kept = to_row(old) if old else {}
    spec = parse_row((without(kept, "score") if "credits" in cells else kept) | dict(cells))
    if spec == old:
        raise Refusal(f"The catalogue already lists {spec.name} just so.")
    if old and not old.secret and len(cells) > 1:
        turn.confirm(
            "The catalogue already has {item}. Change its {changes}? Those already owned stay as "
            "they are.",
            item=old.name,
            changes=_differences(old, spec),
        )
    add_homebrew(turn, [spec])
    return _announced(turn, spec, "changes in" if old else "joins", prices(turn.table.rules, spec))


def remove_item(turn: Turn, item: str) -> Ruling:
    turn.require_gm()
    spec = turn.spec(item, secrets=True)
    shipped = shipped_catalogue().named(spec.key)
    own = [number for number, each in homebrew(turn.campaign).items() if each.key == spec.key]
    if own:
        turn.update(
            replace(
                turn.table,
                homebrew={number: True for number in turn.table.homebrew if number not in own},
            )
        )
        turn.update(take_up_listings(turn.table, [shipped] if shipped else []))
        return _announced(
            turn,
            spec,
            "returns to its shipped form in" if shipped else "leaves",
            "Those already owned stay as they are",
        )
    if spec.secret:
        raise Refusal(f"{spec.name} is a shipped item that players already cannot see.")
    add_homebrew(turn, [replace(spec, hidden=True)])
    return _announced(turn, spec, "is withdrawn from", "Players can no longer find or buy it")


async def import_items(turn: Turn, specs: Sequence[Spec], ignored: Sequence[str] = ()) -> Ruling:
    turn.require_gm()
    new, counts, details = await asyncio.to_thread(_compared, turn, specs)  # there may be thousands
    left_out = (
        f"The column {quoted(heading)} is not one of the catalogue's, so it is left out."
        for heading in ignored
    )
    turn.confirm(
        "Import {items}? {counts}, {unchanged:,} unchanged.\n{lines}",
        items=plural(len(specs), "item"),
        counts=counts,
        unchanged=len(specs) - len(new),
        lines=[*left_out, *details],
    )
    add_homebrew(turn, new)
    return Ruling(turn.table, Outcome("catalogue", "Items are imported into the catalogue", counts))


def _compared(seat: Seat, specs: Sequence[Spec]) -> tuple[list[Spec], str, list[str]]:
    """Those that differ from the catalogue, a count of them, and a line about each."""
    pairs = [(seat.catalogue.named(spec.key), spec) for spec in specs]
    added = [spec for old, spec in pairs if old is None]
    changed = [(old, spec) for old, spec in pairs if old and old != spec]
    if not added and not changed:
        raise Refusal(
            "Nothing to import: the catalogue already has every item in the file, unchanged."
        )
    details = [
        *(f"Change {spec.name}: {_differences(old, spec)}" for old, spec in changed),
        *(
            f"Add {spec.name}: {prices(seat.table.rules, spec) or 'no price here'}"
            for spec in added
        ),
    ]
    return (
        [*added, *(spec for _, spec in changed)],
        f"{len(added):,} added, {len(changed):,} changed",
        details,
    )


async def export_items(seat: Seat, kind: Format, shipped: bool) -> AsyncIterator[Upload]:
    """Each file is small enough to import again. With no homebrew, the shipped list is a model."""
    own = list({spec.key: spec for spec in homebrew(seat.campaign).values()}.values())
    keys = {spec.key for spec in own}
    rest = [spec for spec in shipped_catalogue().specs(secrets=True) if spec.key not in keys]
    for what, specs in (("homebrew", own), ("shipped", rest if shipped or not own else [])):
        if specs:
            layout = Layout(
                file_stem(seat.campaign.name, what),
                f".{kind}",
                lambda _: files.heading(kind),
                b"",
                b"",
            )
            async for upload in parts(layout, _rows(specs, kind), files.MOST_BYTES):
                yield upload


async def _rows(specs: Sequence[Spec], kind: Format) -> AsyncIterator[bytes]:
    for number, spec in enumerate(specs):
        if number % 50 == 0:
            await asyncio.sleep(0)  # a huge catalogue must not stall other campaigns
        yield files.written(spec, kind)


def _named(turn: Turn, typed: str) -> Spec | None:
    return turn.catalogue.named(name_key(typed[:200]))


def _differences(old: Spec, new: Spec) -> str:
    was, now = to_row(old), to_row(new)
    return listed(
        f"{column} ({shorten(was.get(column, 'none'), 25)} → "
        f"{shorten(now.get(column, 'none'), 25)})"
        for column in was | now
        if was.get(column) != now.get(column)
    )


def _announced(turn: Turn, spec: Spec, verb: str, verdict: str) -> Ruling:
    if spec.secret:
        return Ruling(turn.table, Outcome("catalogue", f"A hidden item {verb} the catalogue"))
    return Ruling(
        turn.table,
        Outcome("catalogue", f"{spec.name} {verb} the catalogue", verdict, subject=spec.name),
    )
