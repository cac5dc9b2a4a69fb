import os
import subprocess
import zipfile

import pytest

from game import bootstrap
from game.errors import PlayerError


@pytest.fixture
def root(tmp_path, monkeypatch):
    """A game that needs one small package, with an index that has it but has no `noise`."""
    folder = tmp_path / "山 games"
    folder.mkdir()
    (folder / "setup.cfg").write_text("[options]\ninstall_requires =\n  pebble9>=1.0\n  noise\n")
    with zipfile.ZipFile(tmp_path / "pebble9-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("pebble9.py", "")
        wheel.writestr("pebble9-1.0.dist-info/RECORD", "")
        wheel.writestr("pebble9-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(
            "pebble9-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: pebble9\nVersion: 1.0\n"
        )
    for name, value in {"NO_INDEX": "1", "FIND_LINKS": tmp_path, "CONFIG_FILE": os.devnull}.items():
        monkeypatch.setenv(f"PIP_{name}", str(value))
    return folder


def test_setting_up_after_an_interrupted_run_and_without_noise(root, capfd):
    (root / ".venv" / "bin").mkdir(parents=True)
    (root / ".venv" / "bin" / "python").write_text("half made")
    python = bootstrap.ready_python(root)
    assert subprocess.run([python, "-c", "import pebble9"]).returncode == 0
    out, err = capfd.readouterr()
    assert out == ""
    assert "without `noise`" in err

    assert bootstrap.ready_python(root) == python
    assert capfd.readouterr() == ("", "")

    (root / "setup.cfg").write_text("[options]\ninstall_requires = pebble9>=2.0\n")
    with pytest.raises(PlayerError, match="could not be installed"):
        bootstrap.ready_python(root)


def test_versions_are_checked():
    assert bootstrap.is_installed("pyglet>=2.1.19,<3")
    assert not bootstrap.is_installed("pyglet>=2.1.190,<3")
    assert not bootstrap.is_installed("pyglet<2")
