"""Side goals: what a level may ask for besides a medal, and how each is put to the player."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from game.i18n import N_, _
from game.world.recipes import Table

GoalKind = Literal[
    "no_miss", "centres", "win", "slipstream", "within", "no_boost", "no_brake", "no_damage",
    "stay_low", "fly_low", "top_speed", "keep_speed", "near_misses", "stunt", "combo",
    "soft_landing", "centre_line", "short_stop",
    "accuracy", "clear_all", "kills", "quick_kills", "guns_only", "no_flares", "no_losses",
]  # fmt: skip
GoalStunt = Literal[
    "bridge", "arch", "cable", "towers", "hangar",
    "loop", "immelmann", "barrel roll", "brake turn", "inverted",
]  # fmt: skip
GoalState = Literal["open", "met", "lost"]
Amount = Annotated[float, Meta(gt=0, le=1e7)]
MOST_GOALS = 4
# A race has these only when it has rivals, which the player can choose.
OF_RIVALS = ("win", "slipstream")

RACE, LANDING, COMBAT = ("race",), ("landing",), ("combat",)
SHOOTING = ("targets", "combat")
DARING = ("skim", "tour", "endless")
ALOFT = ("race", *DARING, *SHOOTING)


class Kind(NamedTuple):
    modes: tuple[str, ...]
    # The keys that it needs. The first is the figure that its measure is held against.
    keys: tuple[str, ...]
    # A figure to "reach" is met on the way, a "limit" can be lost on the way, and one to "end" on
    # must be reached as the run finishes.
    rule: Literal["reach", "limit", "end"]
    text: str


KINDS: dict[GoalKind, Kind] = {
    "no_miss": Kind(RACE, (), "limit", N_("Miss no ring")),
    "centres": Kind(RACE, ("count",), "reach", N_("Fly through the middle of {count} rings")),
    "win": Kind(RACE, (), "end", N_("Beat all the rivals")),
    "slipstream": Kind(RACE, ("time_s",), "reach", N_("Ride a slipstream for {time_s:g} s")),
    "within": Kind(
        (*RACE, *SHOOTING, *LANDING, "tour"), ("time_s",), "limit", N_("Finish within {time_s:g} s")
    ),
    "no_boost": Kind(ALOFT, (), "limit", N_("Never boost")),
    "no_brake": Kind(ALOFT, (), "limit", N_("Never brake")),
    "no_damage": Kind((*ALOFT, *LANDING), (), "limit", N_("Finish without a scratch")),
    "stay_low": Kind(ALOFT, ("height_m",), "limit", N_("Stay within {height_m:g} m of the ground")),
    "fly_low": Kind(
        ALOFT, ("time_s", "height_m"), "reach", N_("Fly below {height_m:g} m for {time_s:g} s")
    ),
    "top_speed": Kind(ALOFT, ("speed_kmh",), "reach", N_("Reach {speed_kmh:g} km/h")),
    "keep_speed": Kind(ALOFT, ("speed_kmh",), "limit", N_("Stay above {speed_kmh:g} km/h")),
    "near_misses": Kind(ALOFT, ("count",), "reach", N_("Have {count} near misses")),
    "stunt": Kind((*ALOFT, *LANDING), ("stunt",), "reach", ""),
    "combo": Kind(("skim", "tour"), ("points",), "reach", N_("Bank a combo of {points:,.0f}")),
    "soft_landing": Kind(
        LANDING, ("sink_mps",), "limit", N_("Touch down at under {sink_mps:g} m/s")
    ),
    "centre_line": Kind(
        LANDING, ("distance_m",), "limit", N_("Keep within {distance_m:g} m of the centre line")
    ),
    "short_stop": Kind(
        LANDING, ("distance_m",), "limit", N_("Stop in the runway's first {distance_m:g} m")
    ),
    "accuracy": Kind(SHOOTING, ("percent",), "end", N_("Hit with {percent:g}% of your shells")),
    "clear_all": Kind(SHOOTING, (), "reach", N_("Destroy every target")),
    "kills": Kind(SHOOTING, ("count",), "reach", N_("Make {count} of the kills")),
    "quick_kills": Kind(
        SHOOTING, ("count", "time_s"), "reach", N_("Destroy {count} targets within {time_s:g} s")
    ),
    "guns_only": Kind(COMBAT, (), "limit", N_("Use only the cannon")),
    "no_flares": Kind(COMBAT, (), "limit", N_("Drop no flares")),
    "no_losses": Kind(COMBAT, (), "limit", N_("Lose nobody on your side")),
}
STUNT_TEXTS: dict[GoalStunt, str] = {
    "bridge": N_("Fly under a bridge"),
    "arch": N_("Fly through an arch"),
    "cable": N_("Fly under a cable"),
    "towers": N_("Fly between the towers"),
    "hangar": N_("Fly through a hangar"),
    "loop": N_("Fly a loop"),
    "immelmann": N_("Fly an Immelmann turn"),
    "barrel roll": N_("Fly a barrel roll"),
    "brake turn": N_("Turn about with the brake on"),
    "inverted": N_("Fly low and upside down"),
}


class SideGoal(Table, frozen=True):
    """A [[goal]]. Its kind says which of the other keys it needs."""

    kind: GoalKind
    count: Annotated[int, Meta(ge=1, le=999)] | None = None
    time_s: Amount | None = None
    height_m: Amount | None = None
    distance_m: Amount | None = None
    speed_kmh: Amount | None = None
    sink_mps: Amount | None = None
    points: Amount | None = None
    percent: Annotated[float, Meta(gt=0, le=100)] | None = None
    stunt: GoalStunt | None = None

    def __post_init__(self) -> None:
        needed, given = KINDS[self.kind].keys, self._figures
        for key in needed:
            if key not in given:
                raise ValueError(_("the goal {kind} needs `{key}`").format(kind=self.kind, key=key))
        if spare := given.keys() - needed:
            text = _("the goal {kind} takes no `{key}`")
            raise ValueError(text.format(kind=self.kind, key=min(spare)))

    @property
    def key(self) -> str:
        """Its name in stored files. It has no figure, so a goal stays met when that is tuned."""
        return f"{self.kind} {self.stunt}" if self.stunt else self.kind

    @property
    def text(self) -> str:
        if self.stunt:
            return _(STUNT_TEXTS[self.stunt])
        return _(KINDS[self.kind].text).format(**self._figures)

    @property
    def _figures(self) -> dict[str, object]:
        values = ((key, getattr(self, key)) for key in self.__struct_fields__ if key != "kind")
        return {key: value for key, value in values if value is not None}


class GoalStatus(NamedTuple):
    key: str
    text: str
    state: GoalState
    # How near the run has come, such as "2 / 3".
    progress: str = ""


def check(goals: Sequence[SideGoal], mode: str) -> None:
    keys = [goal.key for goal in goals]
    for goal in goals:
        if mode not in (modes := KINDS[goal.kind].modes):
            text = _('the goal {kind} does not fit the mode "{mode}". It is for: {modes}')
            raise ValueError(text.format(kind=goal.kind, mode=mode, modes=", ".join(modes)))
        if keys.count(goal.key) > 1:
            raise ValueError(_("the goal {kind} is given twice").format(kind=goal.key))
