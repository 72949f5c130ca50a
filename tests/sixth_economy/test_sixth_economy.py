"""A new economy is its own file, and one line that registers it."""

import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


def test_it_plays_in_a_copy_of_the_bot_with_no_other_change(tmp_path):
    for folder in ("bot", "cogs", "data", "tests/support", "tests/ledger"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name in ("pyproject.toml", "tests/conftest.py"):
        shutil.copy(ROOT / name, tmp_path / name)
    shutil.copy(HERE / "scenario.py", tmp_path / "tests")
    shutil.copy(HERE / "favours.py", tmp_path / "bot" / "rules")
    with (tmp_path / "bot" / "rules" / "__init__.py").open("a", encoding="utf-8") as registry:
        registry.write("from bot.rules.favours import FAVOURS; register(FAVOURS)\n")

    command = [sys.executable, "-m", "pytest", "-n0", "-q", "--tb=short", "tests/scenario.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
