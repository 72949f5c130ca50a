"""What a reader may see of secret items. No other query or view decides that."""

from collections.abc import Callable, Sequence

from bot.catalogue.index import Filter
from bot.engine.read_context import ReadContext
from bot.model.character import Character
from bot.model.frozen import Frozen, replace
from bot.model.items import Item, ItemDefinition


class Visible(Frozen, gc=False):
    """A definition, less whatever the reader may not know."""

    definition: ItemDefinition
    is_withheld: bool = False  # all but its name is gone
    is_public: bool = True  # everyone may see as much, so it can be shared

    @property
    def is_name_public(self) -> bool:
        """Whether a list of names and prices that includes it can be shared."""
        return not self.definition.secret


def listings(ctx: ReadContext, keep: Callable[[str, ItemDefinition], object]) -> list[Visible]:
    """`keep` is given each one's key too. It must not look at a secret text."""
    listed = ctx.catalogue.by_key(secrets=ctx.is_gm)
    return [visible(ctx, each) for key, each in listed.items() if keep(key, each)]


def listing(ctx: ReadContext, typed: str) -> Visible:
    """To a player, a secret item is refused just like one that does not exist."""
    return visible(ctx, ctx.definition(typed, secrets=ctx.is_gm))


def suggested(
    ctx: ReadContext, typed: str, keep: Filter, *, secrets_for_gms: bool = True
) -> list[ItemDefinition]:
    found = ctx.catalogue.suggest(typed, secrets_for_gms and ctx.is_gm, keep)
    return [visible(ctx, each).definition for each in found]


def visible(
    ctx: ReadContext,
    definition: ItemDefinition,
    holder: Character | None = None,
    units: Sequence[Item] = (),
) -> Visible:
    """As the catalogue lists it, or as `holder` has these units of it."""
    if definition.hidden and not (ctx.is_gm or (holder and ctx.plays(holder))):
        return Visible(ItemDefinition(definition.name), is_withheld=True)
    is_public = not definition.hidden and (bool(units) or not definition.secret)
    if not definition.secret_text or any(unit.identified for unit in units):
        return Visible(definition, is_public=is_public)
    if ctx.is_gm:
        return Visible(definition, is_public=False)
    return Visible(replace(definition, secret_text=""), is_public=is_public)
