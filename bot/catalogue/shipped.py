"""The catalogue that every campaign starts from."""

from functools import cache
from pathlib import Path

from bot.catalogue.files import read_catalogue
from bot.catalogue.index import Catalogue
from bot.model.refusals import Refusal

SHIPPED = Path(__file__).resolve().parents[2] / "data" / "items.yaml"


@cache
def shipped_catalogue(path: Path = SHIPPED) -> Catalogue:
    try:
        return Catalogue(read_catalogue(path.name, path.read_bytes()).specs)
    except (Refusal, OSError) as problem:
        raise Refusal(f"The catalogue {path} cannot be used.\n{problem}") from None
