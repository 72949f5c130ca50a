"""The catalogue that every campaign starts from."""

from functools import cache
from pathlib import Path

from bot.catalogue.index import Catalogue
from bot.formats.catalogue.rows import parse_rows
from bot.formats.catalogue.yaml_rows import yaml_rows
from bot.model.refusals import Refusal

SHIPPED = Path(__file__).resolve().parents[3] / "data" / "items.yaml"


@cache
def shipped_catalogue(path: Path = SHIPPED) -> Catalogue:
    """It is UTF-8, and detecting that would keep 25 MB of language models in memory."""
    try:
        return Catalogue(parse_rows(yaml_rows(path.read_text("utf-8-sig"))).definitions)
    except (Refusal, OSError, UnicodeError) as problem:
        raise Refusal(f"The catalogue {path} cannot be used.\n{problem}") from None
