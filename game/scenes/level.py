"""What a level file says. Every key has a default."""

import hashlib
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from game.scenes.bounce.recipe import BounceRecipe
from game.scenes.studio.recipe import StudioRecipe
from game.world.course.route import CourseRecipe
from game.world.recipes import Degrees, Height, Place, Table, WorldRecipe
from game.world.terrain.elevation import HeightmapRecipe

SceneName = Literal["flight", "solar", "bounce", "studio"]
ModeName = Literal["free", "race", "skim", "landing", "targets"]


class Start(Table, frozen=True):
    """Without `at_m` the game picks a place with a view."""

    at_m: tuple[Place, Place] | None = None
    heading_deg: Degrees = 0
    height_m: Height = 70
    speed_mps: Annotated[float, Meta(ge=30, le=400)] = 135


class Level(WorldRecipe, frozen=True):
    title: Annotated[str, Meta(max_length=80)] = ""
    blurb: Annotated[str, Meta(max_length=300)] = ""
    order: int = 1000
    scene: SceneName = "flight"
    mode: ModeName = "free"
    aircraft: str = "kestrel"
    start: Start = Start()
    heightmap: HeightmapRecipe | None = None
    course: CourseRecipe = CourseRecipe()
    bounce: BounceRecipe = BounceRecipe()
    studio: StudioRecipe = StudioRecipe()
    # Shown one after another. `{action}` stands for that action's key.
    tips: tuple[Annotated[str, Meta(max_length=200)], ...] = ()
    # The land and the course are made from the date.
    daily: bool = False

    @property
    def rules(self) -> tuple[object, ...]:
        """All that bears on a score. Colours and words do not."""
        # Files count by name alone, so that moving a folder loses no best.
        heightmap = self.heightmap and replace(self.heightmap, file=Path(self.heightmap.file).name)
        return (
            self.mode,
            Path(self.aircraft).name,
            self.terrain,
            heightmap,
            self.start,
            self.course,
            self.bounce,
        )

    @property
    def revision(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self.rules)).hexdigest()[:12]

    @property
    def world(self) -> WorldRecipe:
        return WorldRecipe(terrain=self.terrain, ground=self.ground, sky=self.sky, fog=self.fog)
