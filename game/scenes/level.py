"""What a level file says. Every key has a default."""

from typing import Annotated, Literal

from msgspec import Meta

from game.world.recipes import Degrees, Height, Table, WorldRecipe

Place = Annotated[float, Meta(ge=-1e6, le=1e6)]
SceneName = Literal["flight"]
ModeName = Literal["free"]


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

    @property
    def world(self) -> WorldRecipe:
        return WorldRecipe(terrain=self.terrain, ground=self.ground, sky=self.sky, fog=self.fog)
