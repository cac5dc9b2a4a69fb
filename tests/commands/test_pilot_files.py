import dataclasses
import json
import re

import pytest

from game import paths
from game.scenes.flight.cockpit import Cockpit
from game.world.controls import Controls

PAGE = (paths.ROOT / "docs" / "pilots.md").read_text("utf-8")


def test_the_manuals_pilot_is_short_and_wins_the_first_race(command, tmp_path):
    (code,) = re.findall(r"```python\n(.*?)```", PAGE, re.S)
    assert len(code.splitlines()) <= 20
    (tmp_path / "mine.py").write_text(code + "print('loaded')")
    _, out, err = command("simulate", "first-flight", "--pilot", tmp_path / "mine.py", "--json")
    assert json.loads(out)["medal"] in ("silver", "gold", "ace")
    assert err == "loaded\n"


def test_the_manual_names_all_that_a_pilot_sees_and_does():
    names = [field.name for field in dataclasses.fields(Cockpit)] + list(Controls._fields)
    assert [name for name in names if f"`{name}`" not in PAGE] == []


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("def fly(c):\n    return 1 / 0", "line 2: ZeroDivisionError"),
        ("def fly(c)\n    pass", "SyntaxError"),
        ("def flight(c): pass", "must define fly"),
        ("def fly(c): pass", "must return a dict"),
        ("def fly(c): return {'pich': 1}", "'pich', and the controls are pitch"),
        ("def fly(c): return {'roll': float('nan')}", "nan for roll"),
        ("def fly(c): return {'roll': c.altitude}", "no attribute 'altitude'"),
    ],
)
def test_a_mistake_in_a_pilot_is_one_line(command, tmp_path, code, cause):
    (tmp_path / "mine.py").write_text(code)
    status, _, err = command("simulate", "free-flight", "--pilot", tmp_path / "mine.py")
    assert (status, err.count("\n"), "mine.py" in err) == (2, 1, True)
    assert cause in err


def test_an_unknown_pilot_gets_a_hint(command):
    assert "did you mean novice" in command("simulate", "free-flight", "--pilot", "novis")[2]
