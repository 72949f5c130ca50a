"""What a person's Discord client sends: commands, keystrokes, presses and forms."""

from msgspec.structs import asdict

from benchmarks.standin import payloads
from benchmarks.standin.exchange import Reply
from benchmarks.standin.payloads import Json, Request
from bot.model.frozen import Frozen

COMMAND, PRESS, COMPLETION, FORM = 2, 3, 4, 5
SUBCOMMAND, GROUP, USER, CHANNEL, MENTIONABLE, ATTACHMENT = 1, 2, 6, 7, 9, 11
MESSAGE_COMMAND, TEXT_INPUT, LABEL, FILE_UPLOAD = 3, 4, 18, 19
BOT_DM = 1


class Attachment(Frozen):
    filename: str
    size: int
    url: str

    def described(self, attachment_id: int) -> Json:
        return asdict(self) | {"id": str(attachment_id), "proxy_url": self.url}


class Role(Frozen):
    id: int


class Commands:
    """The commands as the bot last synced them, which is how a client knows their options."""

    def __init__(self) -> None:
        self.synced: list[Json] = []
        self.options: dict[str, dict[str, Json]] = {}  # by path, such as "gm loot"

    def sync(self, commands: list[Json]) -> None:
        owned = {"application_id": str(payloads.APPLICATION), "description": ""}
        self.synced = [owned | each | {"id": str(n)} for n, each in enumerate(commands, 1)]
        self.options = {}
        for command in commands:
            self._index(command["name"], command)

    def run(self, path: str, /, **values: object) -> Request:
        return Request(COMMAND, self._data(path, values))

    def complete(self, path: str, focused: str, /, **values: object) -> Request:
        return Request(COMPLETION, self._data(path, {focused: "", **values}, focused))

    def is_offered_in_dms(self, name: str) -> bool:
        (command,) = (each for each in self.synced if each["name"] == name)
        return BOT_DM in command["contexts"]

    def completions(self) -> list[tuple[str, str]]:
        return [
            (path, name)
            for path, options in self.options.items()
            for name, option in options.items()
            if option.get("autocomplete")
        ]

    def _index(self, path: str, node: Json) -> None:
        options = node.get("options", [])
        branches = [option for option in options if option["type"] in (SUBCOMMAND, GROUP)]
        for branch in branches:
            self._index(f"{path} {branch['name']}", branch)
        if not branches:
            self.options[path] = {option["name"]: option for option in options}

    def _data(self, path: str, values: dict[str, object], focused: str | None = None) -> Json:
        resolved: dict[str, Json] = {}
        options = []
        for name, value in values.items():
            kind = self.options[path][name]["type"]
            sent = _resolve(kind, value, resolved)
            options.append({"name": name, "type": kind, "value": sent, "focused": name == focused})
        root, *branches = path.split()
        for kind, name in zip((SUBCOMMAND, GROUP), reversed(branches), strict=False):
            options = [{"name": name, "type": kind, "options": options}]
        return {"id": "1", "name": root, "type": 1, "options": options, "resolved": resolved}


def _resolve(kind: int, value: object, resolved: dict[str, Json]) -> object:
    """People, roles, channels and files go by id, and are described beside the options."""
    if isinstance(value, Attachment):
        found = {"attachments": value.described(1)}
        value = 1
    elif isinstance(value, Role):
        found = {"roles": payloads.role(value.id)}
        value = value.id
    elif isinstance(value, int) and kind in (USER, MENTIONABLE):
        found = {"users": payloads.user(value), "members": payloads.membership()}
    elif isinstance(value, int) and kind == CHANNEL:
        rights = payloads.membership(is_admin=True)["permissions"]
        found = {"channels": payloads.channel(value) | {"permissions": rights}}
    else:
        return value
    for group, description in found.items():
        resolved.setdefault(group, {})[str(value)] = description
    return str(value)


def press(reply: Reply, verb: str, *values: str) -> Request | None:
    """Use the first live control whose id starts with this verb, if there is one."""
    for control in reply.controls:
        if control["custom_id"].partition(":")[0] == verb and not control.get("disabled"):
            data = {"custom_id": control["custom_id"], "component_type": control["type"]}
            return Request(PRESS, data | {"values": list(values)}, reply.message)
    return None


def submit(form: Reply, **values: str) -> Request:
    """Fields that are not named are sent as the form showed them."""
    filled = []
    for field in (each["component"] for each in form.sent["components"] if "component" in each):
        value = values.get(field["custom_id"], field.get("value", ""))
        chosen = (
            {"value": value} if field["type"] == TEXT_INPUT else {"values": [value] * bool(value)}
        )
        identity = {"type": field["type"], "custom_id": field["custom_id"]}
        filled.append({"type": LABEL, "component": identity | chosen})
    return Request(FORM, {"custom_id": form.sent["custom_id"], "components": filled}, form.pressed)


def submit_files(form: Reply, files: list[Attachment]) -> Request:
    """For a form whose one field asks for files."""
    (field,) = (each["component"] for each in form.sent["components"])
    attachments = {str(n): file.described(n) for n, file in enumerate(files, 1)}
    chosen = {"type": FILE_UPLOAD, "custom_id": field["custom_id"], "values": list(attachments)}
    data = {
        "custom_id": form.sent["custom_id"],
        "components": [{"type": LABEL, "component": chosen}],
        "resolved": {"attachments": attachments},
    }
    return Request(FORM, data)


def context_menu(name: str, reply: Reply) -> Request:
    target = reply.message["id"]
    data = {"id": "1", "name": name, "type": MESSAGE_COMMAND, "target_id": target}
    return Request(COMMAND, data | {"resolved": {"messages": {target: reply.message}}})
