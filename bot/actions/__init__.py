"""One function per thing a person does: who may, which rule, what to record."""

from bot.engine.registry import register_package

# A card or a button may name any action, so whoever imports one has registered them all.
register_package(__name__)
