"""Playing through SimCord by taps alone, and counting them."""

from tests.support.game import Seen, text_of

MENU = 3
SPARE_DICE = [2] * 20


def controls_of(message):
    return [control for row in message.components for control in row["components"]]


class Tapper:
    """One person at a phone. A form's Submit goes with what is typed, so is not counted."""

    def __init__(self, person, channel=None):
        self.actor, self.game = person.actor, person.game
        self.channel = channel or person.game.channel
        self.screen = self.posted = self.form = None
        self.taps = 0

    @property
    def text(self):
        return text_of(self.screen)

    @property
    def labels(self):
        """Of every button, and of every option of every menu."""
        found = (each for one in controls_of(self.screen) for each in one.get("options", [one]))
        return [each["label"] for each in found]

    async def home(self):
        """Press Play on the newest public message that has it, and start counting."""
        public = (each for each in reversed(self.channel.history()) if not each.flags.ephemeral)
        receipt = next(each for each in public if "play" in _ids(each))
        self._take(await self.actor.click(receipt, custom_id="play"))
        self.taps = 0
        return self

    async def tap(self, *labels, on=None, dice=(), menu=None):
        """Each button or option in turn: the one with that label, or else the first to start so."""
        for number, label in enumerate(labels, 1):
            message, on = on or self.screen, None
            control, chosen = _find(message, label, menu)
            self.game.dice.faces[:] = [*(dice if number == len(labels) else ()), *SPARE_DICE]
            if chosen is control:
                result = self.actor.click(message, custom_id=control["custom_id"])
            else:
                result = self.actor.select(
                    message, [chosen["value"]], custom_id=control["custom_id"]
                )
            self._take(await result)
            self.taps += 1
        return self

    async def fill(self, dice=(), **values):
        """Fields that are not named keep what the form showed."""
        self.game.dice.faces[:] = [*dice, *SPARE_DICE]
        answers = {}
        for field in (each["component"] for each in self.form.modal["components"]):
            if value := values.get(field["custom_id"], _shown_value(field)):
                answers[field["custom_id"]] = [value] if field["type"] == MENU else value
        self._take(await self.actor.submit_modal(self.form, answers))
        return self

    def did(self, phrase, within=3):
        """The last tap posted that in public, and it took no more taps than this."""
        assert self.posted, self.text
        assert phrase in text_of(self.posted), text_of(self.posted)
        assert self.taps <= within
        return self

    def _take(self, result):
        Seen(result)
        self.form = result if result.modal else None
        messages = [] if result.modal else [result.response, *result.followups]
        self.posted = next((each for each in messages if not each.ephemeral), None)
        self.screen = next((each for each in reversed(messages) if each.ephemeral), self.screen)


def _ids(message):
    return [control.custom_id for row in message.components for control in row.children]


def _find(message, label, menu):
    controls = (one for one in controls_of(message) if menu in (None, one.get("placeholder")))
    found = [(one, each) for one in controls for each in one.get("options", [one])]
    fitting = [pair for pair in found if pair[1]["label"].startswith(label)]
    assert fitting, f"no {label} among {[each['label'] for _, each in found]}: {text_of(message)}"
    return min(fitting, key=lambda pair: pair[1]["label"] != label)


def _shown_value(field):
    chosen = (each["value"] for each in field.get("options", ()) if each.get("default"))
    return field.get("value") or next(chosen, None)
