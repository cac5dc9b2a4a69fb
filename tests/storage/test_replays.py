import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pyglm import glm

from game import loading, paths
from game.commands import headless
from game.options import Options
from game.storage import replays, versioned
from game.storage.level_files import levels
from game.world.controls import Controls
from game.world.flight.world import FlightWorld

FIXTURES = Path(__file__).parent.parent / "fixtures"
OLD_BESTS = sorted(FIXTURES.glob("saves-1.0/bests/*/*.replay"))

# These are read off the poses, and so differ by their rounding.
GAUGES = ("Sink", "Centre line")


def simulate(command, *words):
    status, out, err = command("simulate", *words, "--json")
    assert status == 0, err
    return json.loads(out)


def watch_and_note(scene, crash_at_s=None):
    """Plays to the end. Gives what was heard, and twice a second what was seen."""
    seen, world = [], scene.flight.world
    while scene.outcome == "running":
        if crash_at_s and world.time_s > crash_at_s:
            while scene.player.flyer.wreck is None:
                scene.step(Controls(pitch=-1))
            scene.hand_over("auto")
            crash_at_s = None
        scene.step(Controls())
        if world.steps % 60 == 0 or scene.outcome != "running":
            places = [flyer.wreck or flyer.pose.position for flyer in world.flyers]
            places += [unit.position for unit in world.live_units]
            figures = [text for label, text in scene.readouts().tallies if label not in GAUGES]
            seen.append((world.steps, figures, np.array(places)))
    # These two are for the pilot, and not for an onlooker.
    cues = [cue for cue in scene.cues if cue.topic != "autopilot" and cue.sound != "pull up"]
    heard = [(cue.sound, cue.text) for cue in cues]
    return heard, {steps: rest for steps, *rest in seen}


@pytest.mark.parametrize(
    ("level", "crash_at_s", "others"),
    [
        ("island-strip", None, []),
        ("fjord-hunt", None, []),
        ("lagoon-skim", 10, []),
        ("first-flight", None, ["swift", "heron"]),
    ],
)
def test_a_replay_shows_the_run_that_was_flown(tmp_path, monkeypatch, level, crash_at_s, others):
    loaded = loading.load(levels.find(level), others=others)
    loaded.scene.hand_over("auto")
    heard, seen = watch_and_note(loaded.scene, crash_at_s)
    result = loaded.scene.result()
    assert result.crashes == bool(crash_at_s)
    versioned.write(tmp_path / "a.replay", loaded.replay_of(result))

    for rule in ("step", "interact"):
        monkeypatch.delattr(FlightWorld, rule)
    scene = headless.load(str(tmp_path / "a.replay"), Options()).scene
    heard_again, seen_again = watch_and_note(scene)
    assert heard_again == heard
    for steps, (figures, places) in seen.items():
        assert seen_again[steps][0] == figures
        assert seen_again[steps][1] == pytest.approx(places, abs=0.2)
    assert (scene.result().score, scene.result().extras) == (result.score, result.extras)


def test_simulate_gives_a_replays_stored_result(command, tmp_path):
    for pilot in ("auto", "idle"):
        words = "--pilot", pilot, "--save-replay", tmp_path / "a.replay"
        flown = simulate(command, "canyon-slalom", *words)
        assert simulate(command, tmp_path / "a.replay") == flown
    assert (flown["outcome"], flown["hits"]) == ("failed", ["ground"])


@pytest.mark.parametrize(
    "path", [*OLD_BESTS, FIXTURES / "first-flight-1.replay"], ids=lambda p: p.name
)
def test_a_replay_of_version_1_plays_and_reports_its_stored_result(command, path):
    stored, found = json.loads(path.read_text()), simulate(command, path)
    assert (found["score"], found["medal"]) == (stored["score"], stored["medal"])
    session = headless.start(str(path), Options())
    session.play_out(100)
    scene, world = session.scene, session.scene.flight.world
    assert scene.readouts().tallies == [("Result", scene.scoring.shown(stored["score"]))]
    assert glm.distance(scene.player.flyer.pose.position, scene.venue.route.places[0]) > 2000
    assert scene.player.flyer.rings_passed == len(stored["splits"])
    assert len(world.live_units) <= 1


@pytest.fixture
def sender(tmp_path):
    """A folder with a heightmap, and an aircraft that has a model with a texture."""
    folder = tmp_path / "private"
    (folder / "skins").mkdir(parents=True)
    rows, columns = np.indices((96, 96))
    Image.fromarray((128 + 60 * np.sin(rows / 9) * np.cos(columns / 7)).astype(np.uint8)).save(
        folder / "map.png"
    )
    Image.new("RGB", (4, 4), "red").save(folder / "skins" / "red paint.png")
    (folder / "paint.mtl").write_text("newmtl a\nmap_Kd skins/red paint.png\n")
    (folder / "dart.obj").write_text(
        "mtllib paint.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 0 2\nvt 0 0\nf 1/1 2/1 3/1\n"
    )
    (folder / "dart.toml").write_text('name = "Dart"\nmodel = "dart.obj"')
    return folder


@pytest.mark.parametrize("mode", ["race", "landing"])
def test_a_replay_opens_on_another_computer(command, sender, tmp_path, monkeypatch, mode):
    level, sent = sender / "mine.toml", tmp_path / "sent.replay"
    level.write_text(
        f'mode = "{mode}"\naircraft = "{sender}/dart.toml"\n[heightmap]\nfile = "map.png"'
    )
    flown = simulate(command, level, "--save-replay", sent)
    venue = headless.load(str(level), Options()).scene.venue
    assert "private" not in sent.read_text()
    shutil.rmtree(sender)
    monkeypatch.setenv("RIDGELINE_HOME", str(tmp_path / "friend"))
    assert simulate(command, sent) == flown
    assert "dart is not on this computer" in command("simulate", sent)[2]
    entry, replay = Options().find(str(sent))
    raced = loading.load(entry)
    assert np.abs(raced.scene.terrain.heights - venue.terrain.heights).max() < 0.04
    assert raced.scene.venue.route.places == venue.route.places
    assert raced.scene.venue.airstrip == venue.airstrip
    assert raced.conditions.course == replay.conditions.course


def test_a_race_saved_from_the_cockpit_opens_on_another_computer(
    start, sender, home, tmp_path, monkeypatch
):
    (sender / "mine.toml").write_text('aircraft = "dart.toml"\n[heightmap]\nfile = "map.png"')
    scene = start(sender / "mine.toml").scene
    scene.actions["save race"]()
    assert "private" not in scene.cues[-1].opens.read_text()
    shutil.rmtree(sender)
    monkeypatch.setenv("RIDGELINE_HOME", str(tmp_path / "friend"))
    shutil.move(home / "levels", paths.saves() / "levels")
    race = start("my-race-1").scene
    assert np.array_equal(race.terrain.heights, scene.terrain.heights)
    assert race.stage.models[0].airframe.parts[0].pictures[0].pixels[0, 0, 0] == 255


def test_a_heightmap_replay_of_version_1_finds_the_map_beside_it_or_says_so(command, sender):
    stored = json.loads((FIXTURES / "first-flight-1.replay").read_text())
    stored["level"]["heightmap"] = {"file": "C:\\Users\\Me\\map.png"}
    (path := sender / "old.replay").write_text(json.dumps(stored))
    assert simulate(command, path)["score"] == 30.65
    (sender / "map.png").unlink()
    assert "Put map.png beside it" in command("simulate", path)[2]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda run: run["recording"]["events"][0].update(flyer=1),
        lambda run: run["recording"]["flyers"][0].update(columns=["x"]),
        lambda run: run["recording"]["scores"].update(rows="AAAA"),
        lambda run: run.update(other_aircraft=["swift"]),
        lambda run: run.update(version=3),
    ],
)
def test_a_damaged_or_newer_replay_is_refused_by_name(command, tmp_path, spoil):
    stored = json.loads((FIXTURES / "first-flight-2.replay").read_text())
    assert replays.read(FIXTURES / "first-flight-2.replay").score == 30.77
    spoil(stored)
    (tmp_path / "bad.replay").write_text(json.dumps(stored))
    status, _, err = command("simulate", tmp_path / "bad.replay")
    assert (status, "bad.replay" in err) == (2, True)
