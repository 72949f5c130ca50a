"""What a weapon adds in a given character's hands."""

from bot.model.items import Spec


def bonuses(spec: Spec, trained: bool) -> list[str]:
    if spec.weapon is None:
        return []
    if spec.weapon == "simple":
        attack = "+2 to Aim or Melee checks (simple)"
    else:
        attack = (
            f"+{4 if trained else 2} to Aim or Melee checks (military, "
            f"{'trained' if trained else 'untrained'})"
        )
    return [attack, *["+2 to damage checks (two-handed)"] * ("two-handed" in spec.tags)]
