"""Typed text may hold braces, so it must never become part of a template."""

import ast
from pathlib import Path

import bot

# The position of the template among each function's arguments.
TEMPLATES = {
    "Terms": 0,
    "ask_gm": 0,
    "ask_gm_if_strict": 0,
    "confirm": 0,
    "ask_consent": 1,
    "priced": 3,
}


def templates():
    for path in Path(bot.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call):
                name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
                if name in TEMPLATES and len(node.args) > TEMPLATES[name]:
                    yield f"{path.name}:{node.lineno}", node.args[TEMPLATES[name]]


def test_no_template_is_built_from_other_text():
    found = dict(templates())
    assert found
    built = (ast.JoinedStr, ast.BinOp, ast.Call)
    assert [place for place, template in found.items() if isinstance(template, built)] == []
