"""Shared files, between two players' saves."""

import base64
import json
import shutil
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from game import loading, paths
from game.errors import PlayerError
from game.scenes.level import Level
from game.storage.level_files import levels
from game.storage.shared import bundle as bundles
from game.storage.shared import received

FIXTURE = Path(__file__).parent.parent / "fixtures" / "dart-1.ridge"
DART = "# by alice\nmtllib dart.mtl\nv 0 0 -4\nv 3 0 2\nv -3 0 2\nv 0 1 2\nvt 0 0\nvt 1 0\nvt 0 1\n"
DART += "usemtl alice\nf 1/1 2/2 3/3\nf 1/1 4/2 2/3\n"


def altered(tmp_path, change):
    table = json.loads(FIXTURE.read_text())
    change(table)
    (path := tmp_path / "altered.ridge").write_text(json.dumps(table))
    return path


def dart(table):
    return table["aircraft"]["dart (shared)"]


def test_a_friend_gets_the_same_land_landmarks_and_aircraft_with_no_other_file(
    command, tmp_path, home
):
    (own := tmp_path / "alice").mkdir()
    rows, columns = np.indices((64, 64))
    heights = 500 + 400 * np.sin(rows / 5) * np.cos(columns / 7)
    Image.fromarray(heights.astype(np.uint16)).save(own / "hills.png")
    (own / "dart.obj").write_text(DART)
    (own / "dart.mtl").write_text("newmtl alice\nmap_Kd skin.png\n")
    (notes := PngImagePlugin.PngInfo()).add_text("Author", "alice")
    Image.new("RGB", (8, 8), (200, 30, 30)).save(own / "skin.png", pnginfo=notes)
    (own / "world.toml").write_text('heightmap = {file = "hills.png", cell_m = 200}')
    (own / "dash.toml").write_text(
        f'extends = "world.toml"\nmode = "race"\naircraft = "{own.as_posix()}/dart.obj"\n'
        "course = {length_m = 2000}\nmedals = {gold = 20, silver = 30, bronze = 40}"
    )
    path = tmp_path / "a.ridge"
    status, _out, err = command("share", own / "dash.toml", "-o", path)
    assert status == 0, err
    theirs = loading.load(levels.read(own / "dash.toml")).scene
    shutil.rmtree(own)

    mine = loading.load(entry := levels.read(path)).scene
    assert np.abs(mine.terrain.heights - theirs.terrain.heights).max() < 0.04
    assert np.array_equal(mine.venue.route.points, theirs.venue.route.points)
    places = [[m.pieces[0].placement.position for m in s.venue.landmarks] for s in (mine, theirs)]
    assert np.allclose(*places, atol=2)
    (part,), (their_part,) = (s.stage.models[0].airframe.parts for s in (mine, theirs))
    assert np.allclose(part.mesh.vertices, their_part.mesh.vertices, atol=1e-4)
    assert np.allclose(part.pictures[0].pixels, (200, 30, 30, 255), atol=4)
    (picture,) = entry.bundle.aircraft["dart (shared)"].pictures
    assert b"alice" not in picture.webp and '"alice' not in path.read_text()
    assert tmp_path.name not in path.read_text() and "hills.png" not in path.read_text()
    # Another seed cannot make it look for the heightmap.
    assert entry.with_seed(3).completed().land == entry.land


def test_it_is_a_level_for_the_commands_and_can_be_sent_on(command, tmp_path):
    told = json.loads(command("check", FIXTURE, "--json")[1])
    assert (told["kind"], told["mode"], told["aircraft"]) == ("ridge", "race", ["dart (shared)"])
    run = tmp_path / "run.replay"
    received.keep(bundles.read(FIXTURE))
    assert command("simulate", told["id"], "--seconds", 1, "--save-replay", run)[0] == 0
    again = json.loads(command("share", run, "-o", tmp_path / "back.ridge", "--json")[1])
    assert (again["id"], again["ghost"]) == (told["id"], 1)
    assert "must end in .ridge" in command("share", FIXTURE, "-o", tmp_path / "a.toml")[2]
    assert "Only a flight" in command("share", "solar-system", "-o", tmp_path / "a.ridge")[2]


def test_the_same_level_is_kept_once_with_its_best_ghost(tmp_path):
    best = bundles.read(FIXTURE)
    slower = bundles.read(altered(tmp_path, lambda table: table["ghost"].update(score=99)))
    assert [received.keep(each) for each in (slower, best, slower)] == [True, False, False]
    (entry,) = (each for each in levels.catalogue()[0] if each.section == "own")
    assert entry.completed().shared_run.score == best.ghost.score


def test_a_title_cannot_lead_out_of_the_saves(tmp_path):
    def retitle(table):
        table["ghost"] = None
        table["level"]["title"] = "../../levels/x"

    received.keep(bundles.read(altered(tmp_path, retitle)))
    assert [path.parent for path in tmp_path.rglob("levels-x-*")] == [paths.received()]


def bomb(table):
    dart(table)["parts"][0]["vertices"] = base64.b64encode(zlib.compress(bytes(10**7))).decode()


def many_pictures(table):
    dart(table)["pictures"] = [dart(table)["pictures"][0] | {"size": [2048, 2048]}] * 30


def naming(**keys):
    return lambda table: table.update(ghost=None, level=table["level"] | keys)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda table: table.update(version=2), "a newer Ridgeline"),
        (naming(heightmap={"file": "/maps/secret.png"}), "names a heightmap outside"),
        (naming(heightmap={"file": "geo:27,88"}), "names a heightmap outside"),
        (naming(aircraft="../../plane.obj"), "names an aircraft that it does not hold"),
        (naming(extends="other.toml"), "unknown field `extends`"),
        (naming(scene="studio"), "only a flight or a bounce"),
        (lambda table: table["ghost"].update(other_aircraft=["a"]), "damaged"),
        (lambda table: table["ghost"]["conditions"]["level"].update(rivals=2), "not of its level"),
        (many_pictures, "would unpack to more than 400 MB"),
        (bomb, "an aircraft in it is damaged"),
        (lambda table: dart(table)["pictures"][0].update(size=[9, 9]), "aircraft in it is damaged"),
    ],
)
def test_one_that_oversteps_is_refused(tmp_path, change, words):
    with pytest.raises(PlayerError, match=words):
        loading.load(levels.read(altered(tmp_path, change)))


@pytest.mark.parametrize("share", [0, 0.5])
def test_one_that_is_cut_short_says_so(command, tmp_path, share):
    data = FIXTURE.read_bytes()
    (path := tmp_path / "cut.ridge").write_bytes(data[: int(len(data) * share)])
    status, _out, err = command("check", path)
    assert status == 2 and "cut.ridge: this shared file is damaged" in err


def test_a_received_level_takes_the_place_of_a_damaged_copy_but_not_of_a_newer_one():
    bundle = bundles.Bundle(level=Level(title="Theirs"))
    received.keep(bundle)
    (path,) = received.files().values()
    path.write_text('{"version": 99}')
    with pytest.raises(PlayerError, match="a newer Ridgeline"):
        received.keep(bundle)
    assert path.read_text() == '{"version": 99}'
    path.write_text("junk")
    received.keep(bundle)
    assert bundles.read(path).level.title == "Theirs"
