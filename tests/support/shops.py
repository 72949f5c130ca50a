"""Opening shops and using their panels in tests."""


async def open_shop(game, stock, name="Forge", at=None, **options):
    """Whatever is new to the catalogue is confirmed."""
    seen = await game.gm("shop open", name=name, stock=stock, at=at, **options)
    while seen.private and "Confirm" in seen.labels:
        seen = await game.gm.press(seen, "Confirm")
    return seen.shows(f"{name} opens")


async def pick(person, panel, label):
    """Choose the menu's option whose label starts so."""
    options = (option for each in panel.controls for option in each.get("options", ()))
    return await person.choose(
        panel, next(o["value"] for o in options if o["label"].startswith(label))
    )


def form_text(form):
    inputs = (row["component"] for row in form.result.modal["components"])
    return {each["custom_id"]: each.get("value") for each in inputs}
