"""Writing a sheet out as lines of text, for someone to edit."""

from collections.abc import Iterator

from bot.engine.read_context import ReadContext
from bot.engine.vocabulary import vocabulary_of
from bot.formats.lists.entries import Clause, Items
from bot.formats.lists.quoting import quote
from bot.formats.lists.vocabulary import Vocabulary
from bot.formats.lists.writer import write_clause
from bot.model.character import Character
from bot.model.counters import is_counter
from bot.model.frozen import replace
from bot.model.state import Rules
from bot.model.stats import STATS
from bot.rules.buying.economies import has_grades
from bot.rules.rule_set import declared_traits

MAX_SHEET_LENGTH = 3_400  # of a form's 4,000 characters, leaving some to type in
LICENCE = "licence"


def setting_labels(rules: Rules) -> dict[str, str]:
    """Stats that are switched off are among them, so that one is never taken for an item."""
    stats = STATS | rules.stats
    return {
        **{key: key for key in (*declared_traits(), LICENCE)},
        **{name: name for name in STATS},
        **{stat.label: name for name, stat in stats.items()},
    }


def sheet_vocabulary(ctx: ReadContext, character: Character) -> Vocabulary:
    labels = setting_labels(ctx.state.rules)
    return replace(vocabulary_of(ctx, [character], labels), has_skills=True)


def written(ctx: ReadContext, character: Character) -> str:
    """As many lines as a form holds. An edit leaves alone whatever it did not show."""
    lines: list[str] = []
    room = MAX_SHEET_LENGTH
    for line in _lines(ctx, character):
        room -= len(line) + 1
        if room < 0:
            lines.append("# There is more than fits here. The rest stays as it is.")
            break
        lines.append(line)
    return "\n".join(lines)


def holds_words(sheet: str, words: str) -> bool:
    """Whether a written sheet has them as a note or as the name of a skill."""
    return any(form in sheet for form in (f"// {words}", f"// {quote(words)}", f"\n{words}: "))


def trait_text(value: bool | tuple[str, ...]) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else ", ".join(value) or "none"


def _lines(ctx: ReadContext, character: Character) -> Iterator[str]:
    rules, words = ctx.state.rules, ctx.campaign.words
    for name, stat in rules.stats.items():
        amount = character[name]
        figure = stat.figure(amount) if stat.denominations else stat.typed(amount)
        yield f"{stat.label if is_counter(name) else name}: {figure}"
    for label, (trait, rule_set) in declared_traits().items():
        if rules.uses(rule_set) and trait.only_for in (None, character.role):
            yield f"{label}: {trait_text(getattr(character, trait.field))}"
    if rules.uses("value"):
        yield from (f"{LICENCE}: {each.item}" for each in character.licences.values() if each.item)
    yield from (f"{words(name)}: {bonus:+}" for name, bonus in character.named_skills.items())
    example = "Spell Scroll (A)" if has_grades(rules) else "Spell Scroll"
    yield f"# One item a line, such as: 2 x {example} // Fireball"
    vocabulary = sheet_vocabulary(ctx, character)
    for pile in ctx.piles(character.id):
        note = words(pile.item.note) if pile.item.note else ""
        yield write_clause(Clause(Items(pile.typed_name, pile.quantity, note=note)), vocabulary)
