"""The ids of a page's controls that run an action or open a form.

Such an id holds no call. It holds the page's own reference, a key for the link and the version of
the page. A press draws the page again and looks for that link, so nothing is stored, and nothing
can be done that the page would not offer now.
"""

from collections.abc import Iterable, Iterator, Sequence

from bot.engine.action_context import ActionCall
from bot.engine.calls import ViewCall, encode_calls
from bot.engine.dry_run import DryRun, dry_run
from bot.engine.read_context import ReadContext
from bot.engine.remedies import with_options
from bot.model.frozen import Frozen, fingerprint
from bot.ui.core.links import Control, Link, LinkMenu, fits_in_id, links_of
from bot.ui.render.controls import Button, Menu, control_id

DIGEST_LENGTH = 6


class PageAddress(Frozen):
    """Which page a control is on, and what that page showed."""

    version: str
    number: int
    reference: str

    def control_id(self, verb: str, key: object) -> str:
        return control_id(verb, key, self.version, self.number, self.reference)


def digest(value: object) -> str:
    return fingerprint(value)[:DIGEST_LENGTH]


def key_of(link: Link) -> str:
    return digest((link.label, encode_calls([link.call])))


def find_link(controls: Sequence[Control], key: str) -> Link | None:
    links = (link for control in controls for link in links_of(control))
    return next((link for link in links if key_of(link) == key), None)


def with_keys(controls: Sequence[Control], address: PageAddress) -> Iterator[Control]:
    """Links that only lead elsewhere are left as they are."""
    for place, control in enumerate(controls):
        if not any(_needs_key(link, control) for link in links_of(control)):
            yield control
        elif isinstance(control, Link) and address.reference:
            yield Button(control.label, address.control_id("tap", key_of(control)), control.style)
        elif isinstance(control, LinkMenu) and address.reference:
            options = [(link.label, key_of(link), link.description) for link in control.links]
            yield Menu(control.prompt, address.control_id("pick", place), options)


def _needs_key(link: Link, control: Control) -> bool:
    """A key also saves a write to the `pending` table, for a view that may never be opened."""
    if link.form or isinstance(link.call, ActionCall):
        return True
    is_browsing = isinstance(link.call, ViewCall) or isinstance(control, LinkMenu)
    return is_browsing and not fits_in_id(link.call)


def try_link(ctx: ReadContext, link: Link) -> DryRun | None:
    """None if it runs no action, or asks a form that has no sample answers."""
    sample = link.form.sample if link.form else {}
    if sample is None or not isinstance(link.call, ActionCall):
        return None
    return dry_run(ctx, with_options(link.call, **sample))


def is_workable(ctx: ReadContext, link: Link) -> bool:
    trial = try_link(ctx, link)
    return not (trial and trial.refusal)


def workable(ctx: ReadContext, links: Iterable[Link]) -> list[Link]:
    """Without those whose action would be refused now."""
    return [link for link in links if is_workable(ctx, link)]
