"""What a level file says. Every key has a default."""

from typing import Annotated, Literal

from msgspec import Meta

from game.i18n import _
from game.scenes import goals, lessons
from game.scenes.bounce.recipe import BounceRecipe
from game.scenes.goals import MOST_GOALS, SideGoal
from game.scenes.scoring import MEDAL_NAMES, MedalsRecipe
from game.scenes.solar.recipe import SolarRecipe
from game.scenes.studio.recipe import StudioRecipe
from game.world.combat import recipe as combat
from game.world.combat.recipe import Group, MissionRecipe
from game.world.course.recipe import CourseRecipe
from game.world.flight.air import WeatherRecipe
from game.world.landmarks.placing import LandmarkRecipe
from game.world.pilots.skill import Difficulty
from game.world.recipes import Degrees, Height, Place, Table, WorldRecipe
from game.world.terrain.elevation import HeightmapRecipe

SceneName = Literal["flight", "solar", "bounce", "studio"]
ModeName = Literal["free", "race", "skim", "landing", "targets", "endless", "combat"]
LONGEST_TITLE, LONGEST_BLURB = 80, 300


class Start(Table, frozen=True):
    """Without `at_m` the game picks a place with a view, and without `heading_deg` the way."""

    at_m: tuple[Place, Place] | None = None
    heading_deg: Degrees = 0
    height_m: Height = 70
    on: Literal["air", "airfield", "carrier"] = "air"
    speed_mps: Annotated[float, Meta(ge=30, le=400)] = 135


class Level(WorldRecipe, frozen=True):
    title: Annotated[str, Meta(max_length=LONGEST_TITLE)] = ""
    blurb: Annotated[str, Meta(max_length=LONGEST_BLURB)] = ""
    # Two or three short sentences, shown before the flight.
    briefing: Annotated[str, Meta(max_length=LONGEST_BLURB)] = ""
    order: int = 1000
    scene: SceneName = "flight"
    mode: ModeName = "free"
    aircraft: str = "kestrel"
    players: Literal[1, 2] = 1
    # Of the computer's pilots and gunners.
    difficulty: Difficulty = "normal"
    # In a race.
    rivals: Annotated[int, Meta(ge=0, le=5)] = 0
    start: Start = Start()
    heightmap: HeightmapRecipe | None = None
    course: CourseRecipe = CourseRecipe()
    weather: WeatherRecipe = WeatherRecipe()
    mission: MissionRecipe = MissionRecipe()
    unit: Annotated[tuple[Group, ...], Meta(max_length=60)] = ()
    landmark: Annotated[tuple[LandmarkRecipe, ...], Meta(max_length=200)] = ()
    solar: SolarRecipe = SolarRecipe()
    # The land has the landmarks of its free flight, less those in the way, whatever the course.
    keep_landmarks: bool = False
    bounce: BounceRecipe = BounceRecipe()
    studio: StudioRecipe = StudioRecipe()
    # Shown one after another. `{action}` stands for that action's key.
    tips: tuple[Annotated[str, Meta(max_length=200)], ...] = ()
    lesson: Annotated[tuple[lessons.Lesson, ...], Meta(max_length=lessons.MOST_LESSONS)] = ()
    # The land and the course are made from the date.
    daily: bool = False
    # Each endless try has another seed.
    new_seed: bool = False
    # For the level's own aircraft. Without them, the autopilot's score sets the medals.
    medals: MedalsRecipe | None = None
    goal: Annotated[tuple[SideGoal, ...], Meta(max_length=MOST_GOALS)] = ()

    def __post_init__(self) -> None:
        if self.scene == "flight" and self.mode == "combat":
            combat.check(self.mission, self.unit, self.players)
        if self.scene == "flight":
            lessons.check(self.lesson, self.mode)
            goals.check(self.goal, self.variant)
            self._check_bases()
        lower_wins = self.scene == "bounce" or self.mode == "race"
        given = {name: getattr(self.medals, name, None) for name in MEDAL_NAMES}
        scores = {name: score for name, score in given.items() if score is not None}
        if list(scores.values()) != sorted(scores.values(), reverse=not lower_wins):
            order = (" ≤ " if lower_wins else " ≥ ").join(scores)
            raise ValueError(_("in this mode, [medals] needs {order}").format(order=order))

    def _check_bases(self) -> None:
        starts_on, lands_on = self.starts_on, self.lands_on
        has_carrier = any(each.kind == "carrier" for each in self.landmark)
        if "carrier" in (starts_on, lands_on) and not has_carrier:
            raise ValueError(_('this needs a [[landmark]] with kind = "carrier"'))
        if self.mode == "race" and lands_on == "carrier":
            raise ValueError(_('only the mode "landing" can land on a carrier'))
        if starts_on and lands_on and not self.course.rings:
            raise ValueError(_("a race that takes off and lands needs `rings` to lead it round"))

    @property
    def variant(self) -> str:
        """The mode, but that a free flight with sights is a "tour"."""
        return "tour" if self.mode == "free" and self.course.sights else self.mode

    @property
    def starts_on(self) -> str | None:
        """The base that a race takes off from."""
        return self.start.on if self.mode == "race" and self.start.on != "air" else None

    @property
    def lands_on(self) -> str | None:
        if self.mode == "landing":
            return self.course.land_on or "airfield"
        return self.course.land_on if self.mode == "race" else None

    @property
    def needs_airstrip(self) -> bool:
        return "airfield" in (self.starts_on, self.lands_on)

    @property
    def finds_airstrip(self) -> bool:
        """Whether the game must find a site for it, as the level places no airfield."""
        return self.needs_airstrip and all(each.kind != "airfield" for each in self.landmark)

    @property
    def is_led_in(self) -> bool:
        """Whether it is a landing that begins before the approach, with rings to lead there."""
        is_laid = bool(self.course.rings or self.course.start_m)
        return self.mode == "landing" and self.lands_on == "airfield" and is_laid

    @property
    def side_goals(self) -> tuple[SideGoal, ...]:
        """Those that can be met with the players and the rivals that are chosen."""
        if self.scene != "flight" or self.players > 1:
            return ()
        return tuple(goal for goal in self.goal if self.rivals or goal.kind not in goals.OF_RIVALS)

    @property
    def world(self) -> WorldRecipe:
        return WorldRecipe(terrain=self.terrain, ground=self.ground, sky=self.sky, fog=self.fog)
