"""Makes the menu's pictures and the manual's again: `python -m game.commands.gallery`."""

import sys
from datetime import UTC, datetime

from PIL import Image

from game import paths
from game.commands.headless import start
from game.commands.offscreen import OffscreenRenderer
from game.options import Options
from game.storage import finding
from game.storage.level_files import levels
from game.ui.world_map.painting import WorldPainter

# Seconds of autopilot before the picture is taken.
MOMENTS = {
    "island-strip": 33.0,
    "night-approach": 26.0,
    "summit-dive": 5.0,
    "endless": 29.6,
    "endless-daily": 30.7,
    "dogfight": 6.2,
    "first-blood": 13.0,
    "convoy-raid": 13.0,
    "bomber-stream": 36.0,
    "mercy-flight": 2.0,
    "sea-wolves": 22.0,
    "home-ground": 20.0,
    "iron-crown": 16.0,
    "the-rook": 6.5,
    "leviathan": 17.5,
    "barnstormer": 9.0,
    "big-dipper": 9.0,
    "grand-tour": 2.0,
    "mind-the-gap": 21.0,
    "pylon-cup": 9.0,
    "thermal-street": 6.0,
    "crosswind": 56.0,
    "scramble": 2.5,
    "two-on-two": 8.0,
    "deck-landing": 29.5,
    "dead-stick": 32.0,
    "ship-to-shore": 0.8,
    "portal-run": 9.0,
    "kangchenjunga": 0.05,
    "andorra": 0.05,
    "grand-canyon": 0.05,
    "bounce": 2.6,
    "solar-system": 4.0,
    "moon-phases": 5.4,
    "retrograde-mars": 16.0,
    "seasons": 7.0,
    "eclipse-from-space": 6.0,
    "eclipse-from-the-ground": 9.0,
    "lunar-eclipse": 7.0,
    "jupiters-moons": 13.5,
}
# An action and how often it is done first: to reach a lesson's step, or Saturn.
PRESSES = {
    "moon-phases": ("next caption", 2),
    "seasons": ("next caption", 1),
    "eclipse-from-space": ("next caption", 2),
    "eclipse-from-the-ground": ("next caption", 1),
    "jupiters-moons": ("next caption", 3),
    "transform-order": ("next caption", 4),
    "solar-system": ("next", 12),
}
USUAL_MOMENT_S = 3.0
SEEDS = {"endless": 2}
DATE = datetime(2030, 3, 1, tzinfo=UTC)
SIZE, MENU_SIZE = (1280, 720), (560, 315)
WORLD_MAP_BOUNDS = (-115, 78, 130, -60)
MANUAL = paths.ROOT / "docs" / "pictures"


def picture(level: str, offscreen: OffscreenRenderer) -> Image.Image:
    # A lesson about the sky has a date of its own.
    is_lesson = level != "solar-system" and levels.find(level).level.scene == "solar"
    session = start(level, Options(seed=SEEDS.get(level), date=None if is_lesson else DATE))
    action, presses = PRESSES.get(level, ("", 0))
    for _ in range(presses):
        session.scene.actions[action]()
    if level == "bounce":
        # The last layout has every kind of bar.
        session.scene.actions["previous layout"]()
        session.scene.drag(right=116, down=-23)
        session.scene.let_go()
    session.play_out(MOMENTS.get(level, USUAL_MOMENT_S))
    return offscreen.render(session.frame())


def sheet(level_ids: tuple[str, ...], columns: int, name: str) -> None:
    width, height = MENU_SIZE
    whole = Image.new("RGB", (width * columns, height * -(-len(level_ids) // columns)))
    for index, level in enumerate(level_ids):
        with Image.open(paths.RESOURCES / "pictures" / f"{level}.jpg") as part:
            whole.paste(part, (index % columns * width, index // columns * height))
    whole.save(MANUAL / name, quality=88)


def fog_modes() -> None:
    session, offscreen = start(levels.FIRST, Options()), OffscreenRenderer(Options(SIZE, "medium"))
    session.play_out(USUAL_MOMENT_S)
    whole = Image.new("RGB", (MENU_SIZE[0] * 3, MENU_SIZE[1]))
    for left in range(0, whole.width, MENU_SIZE[0]):
        session.scene.actions["fog"]()
        part = offscreen.render(session.frame()).resize(MENU_SIZE, Image.Resampling.LANCZOS)
        whole.paste(part, (left, 0))
    whole.save(MANUAL / "fog.jpg", quality=88)


def main(only: list[str]) -> None:
    offscreen = OffscreenRenderer(Options(SIZE))
    for level in only or finding.toml_files(paths.LEVELS):
        small = picture(level, offscreen).resize(MENU_SIZE, Image.Resampling.LANCZOS)
        small.save(paths.RESOURCES / "pictures" / f"{level}.jpg", quality=88)
    world = WorldPainter().paint(WORLD_MAP_BOUNDS, MENU_SIZE).convert("RGB")
    world.save(paths.RESOURCES / "pictures" / "world-map.jpg", quality=88)
    sheet(levels.DAILY_WORLDS, 3, "worlds.jpg")
    sheet(("solar-system", "bounce", "studio"), 3, "scenes.jpg")
    sheet(("retrograde-mars", "moon-phases", "eclipse-from-the-ground"), 3, "lessons.jpg")
    fog_modes()
    for name, action in (("wireframe", "wireframe"), ("drained", "water")):
        session = start(levels.FIRST, Options())
        session.play_out(USUAL_MOMENT_S)
        session.scene.actions[action]()
        plain = OffscreenRenderer(Options(SIZE, "medium")).render(session.frame())
        plain.resize(MENU_SIZE, Image.Resampling.LANCZOS).save(MANUAL / f"{name}.jpg", quality=88)


if __name__ == "__main__":
    main(sys.argv[1:])
