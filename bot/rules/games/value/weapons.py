"""What a weapon adds in a given character's hands."""

from bot.model.items import ItemDefinition


def bonuses(definition: ItemDefinition, trained: bool) -> list[str]:
    if definition.weapon is None:
        return []
    if definition.weapon == "simple":
        attack = "+2 to Aim or Melee checks (simple)"
    else:
        attack = (
            f"+{4 if trained else 2} to Aim or Melee checks (military, "
            f"{'trained' if trained else 'untrained'})"
        )
    return [attack, *["+2 to damage checks (two-handed)"] * ("two-handed" in definition.tags)]
