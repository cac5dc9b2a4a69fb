"""Each kind of file that the game saves, and the mishaps that a process may have with one.

A kind has a function that saves a number, and one that gives the numbers which can be read back.
"""

import os
import resource
import signal
import sys
import time
from datetime import date
from pathlib import Path

import filelock  # noqa: F401
import numpy as np
from msgspec.structs import replace
from PIL import Image

from game import loading, paths
from game.errors import PlayerError
from game.loading import sharing
from game.scenes.level import Level
from game.storage import clips, replays, versioned, world_cache
from game.storage.files import blamed_on
from game.storage.heightmaps import place_files
from game.storage.level_files import drafts, level_writing, levels
from game.storage.saves import screenshots
from game.storage.saves.bests import Bests
from game.storage.saves.discoveries import Discoveries
from game.storage.saves.progress import Progress, Won
from game.storage.saves.saver import Saver
from game.storage.saves.settings import SettingsStore
from game.storage.saves.top_ten import Board, Run, TopTen
from game.storage.saves.turns import ModelTurns
from game.storage.shared import bundle as bundles
from game.storage.shared import received
from game.storage.syntax import toml_patch  # noqa: F401

RUN = replace(replays.read(Path(__file__).parent.parent / "fixtures" / "bounce-1.replay"), score=0)
BOUNCE = loading.load(levels.find("bounce"))
BOARD, NUMBERS = Board("endless", ""), range(10)
# As Python's audit hooks name them.
FILE_EVENTS = ("open", "os.rename", "os.remove", "os.utime", "fcntl.flock")


def untold(text):
    raise AssertionError(text)


def own(name):
    return paths.saves() / name


def own_levels():
    return [levels.read(path).level for path in own("levels").glob("[!.]*")]


def picture(number):
    return Image.new("RGB", (8, 8), (number * 24,) * 3)


def in_pictures(folder):
    return {Image.open(path).convert("L").getpixel((7, 7)) / 24 for path in folder.glob("[!.]*")}


def model(number):
    """Any file will do."""
    return sorted(paths.LEVELS.glob("*.toml"))[number]


def save_setting(number, saver, tell):
    store = SettingsStore(saver, tell)
    store.change(keys=store.now.keys | {str(number): "X"})


def save_run(number, saver, tell):
    TopTen(saver, tell).enter(Run(BOARD, number, 1, 1, 1, "kestrel", date(2027, 1, 4)))


def save_best(number, saver, tell):
    """The second of each pair beats the first, whose file is then deleted."""
    bests = Bests(saver, tell)
    for score in (2, 1):
        conditions = replace(RUN.conditions, aircraft=str(number))
        bests.keep(replace(RUN, conditions=conditions, score=score))


def save_new_draft(number, saver, tell):
    path, table = drafts.begun_from(levels.find("canyon"), "kestrel")
    saver.save(drafts.Draft(path, table | {"title": str(number)}).save)


def save_edit(number, saver, tell):
    is_there = (path := own("levels") / "mine.toml").exists()
    draft = drafts.Draft(path, None if is_there else {"tips": []})
    draft.change({"tips": [*draft.table["tips"], str(number)]})
    saver.save(draft.save)


def save_place(number, saver, tell):
    with blamed_on(path := own(f"{number}.png")):
        place_files.write(path, place_files.Header(0, 0, (1, 1), 0, ""), np.zeros((8, 8)))


def cached_world(number, holds):
    return world_cache.cached(number, lambda: {"map": np.full(99, holds)})["map"].all()


def is_cached(number):
    with world_cache.read_only():
        return cached_world(number, holds=False)


def save_clip(number, saver, tell):
    with clips.writing(paths.clips() / f"{number}.gif", (8, 8)) as add:
        add(picture(number))


def save_video(number, saver, tell):
    with clips.writing(paths.clips() / f"{number}.mp4", (8, 8)) as add:
        add(picture(number))


def whole_videos():
    """FFmpeg writes the index last."""
    return [path.stem if b"moov" in path.read_bytes() else -1 for path in own("").glob("*/*.mp4")]


def save_received(number, saver, tell):
    saver.save(lambda: received.keep(bundles.Bundle(level=Level(order=number))))


KINDS = {
    "settings": (save_setting, lambda: SettingsStore(None, untold).now.keys),
    "turns": (
        lambda n, saver, tell: ModelTurns(model(n)).add("tip", tell),
        lambda: {n for n in NUMBERS if ModelTurns(model(n)).given},
    ),
    "progress": (
        lambda n, saver, tell: Progress(saver, tell).win(str(n), Won("gold")),
        lambda: Progress(None, untold).now.levels,
    ),
    "discoveries": (
        lambda n, saver, tell: Discoveries(saver, tell).add("world", str(n)),
        lambda: Discoveries(None, untold).of("world"),
    ),
    "top ten": (save_run, lambda: {run.score for run in TopTen(None, untold).of(BOARD)}),
    "best": (
        save_best,
        lambda: {r.conditions.aircraft for r in Bests(None, untold).stored("bounce").values()},
    ),
    "replay": (
        lambda n, saver, tell: saver.save(lambda: versioned.write(own(f"{n}.replay"), RUN)),
        lambda: {path.stem for path in own("").glob("*.replay") if replays.read(path)},
    ),
    "new level": (save_new_draft, lambda: {level.title for level in own_levels()}),
    "edited level": (save_edit, lambda: {tip for level in own_levels() for tip in level.tips}),
    "lesson": (
        lambda n, saver, tell: level_writing.save_new("my-sky", str(n), Level(scene="solar")),
        lambda: {level.title for level in own_levels()},
    ),
    "shared file": (
        lambda n, saver, tell: sharing.write(BOUNCE, None, own(f"{n}.ridge")),
        lambda: {path.stem for path in own("").glob("*.ridge") if bundles.read(path)},
    ),
    "received": (
        save_received,
        lambda: {bundles.read(path).level.order for path in received.files().values()},
    ),
    "place": (
        save_place,
        lambda: {path.stem for path in own("").glob("*.png") if place_files.tile_of(path)},
    ),
    "world": (lambda n, saver, tell: cached_world(n, True), lambda: filter(is_cached, NUMBERS)),
    "screenshot": (
        lambda n, saver, tell: screenshots.save(picture(n), saver, str),
        lambda: in_pictures(paths.screenshots()),
    ),
    "clip": (save_clip, lambda: in_pictures(paths.clips())),
    "video": (save_video, whole_videos),
}


def stored(kind):
    return set(map(int, KINDS[kind][1]()))


def save(kind, number):
    """Gives the saver, and what the player was told."""
    saver = Saver((told := []).append)
    try:
        KINDS[kind][0](number, saver, told.append)
    except PlayerError as error:
        told.append(str(error))
    saver.flush()
    return saver, told


def limit_files(size_bytes):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size_bytes, resource.RLIM_INFINITY))


def die(*_signal):
    os.kill(os.getpid(), signal.SIGKILL)


def save_and_be_killed(home, kind, number, step):
    """At step 0 in the middle of a write, and at the others before that change to a file."""
    os.environ["RIDGELINE_HOME"] = home
    steps = iter(range(1, 1000))

    def count(event, arguments):
        is_read = event == "open" and not arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if event in FILE_EVENTS and not is_read and next(steps) == step:
            die()

    if not step:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        limit_files(10)
    sys.addaudithook(count)
    save(kind, number)


def save_on_a_full_disk(home, kind, number, answers):
    os.environ["RIDGELINE_HOME"] = home
    limit_files(10)
    saver, told = save(kind, number)
    unsaved, meanwhile = saver.flush(), stored(kind)
    limit_files(resource.RLIM_INFINITY)
    answers.send((told, unsaved, meanwhile, saver.flush()))


def save_slowly(home, kind, numbers, barrier):
    """Each waits before it renames its file, so that the other copy is sure to get in between."""
    os.environ["RIDGELINE_HOME"] = home
    sys.addaudithook(lambda event, _arguments: event == "os.rename" and time.sleep(0.02))
    barrier.wait()
    for number in numbers:
        assert not save(kind, number)[1]
