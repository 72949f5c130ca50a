"""Reading and pressing a haul's card through SimCord."""

from tests.support.game import Seen


def card_after(seen):
    """The card that follows a receipt."""
    card = Seen(seen.result)
    (card.response,) = seen.result.followups
    return card


def menu(seen, prompt):
    (found,) = [each for each in seen.controls if each.get("placeholder") == prompt]
    return found["custom_id"], {each["label"]: each["value"] for each in found["options"]}


async def pick(person, seen, prompt, label):
    custom_id, options = menu(seen, prompt)
    (value,) = [value for whole, value in options.items() if whole.startswith(label)]
    return Seen(await person.actor.select(seen.response, [value], custom_id=custom_id))


async def claim(person, card, label):
    return await pick(person, card, "Claim one", label)
