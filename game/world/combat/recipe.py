"""What a level file says about a fight."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from game.i18n import N_, _
from game.world.flight.units import GroundKind
from game.world.recipes import Degrees, Height, Place, Share, Table

Goal = Literal["dogfight", "duel", "intercept", "escort", "defend", "strike", "sneak", "survive"]
PlaneKind = Literal["fighter", "ace", "bomber", "transport"]
GroupKind = Literal[PlaneKind, GroundKind, "airship"]
AIRCRAFT: dict[GroupKind, str] = {
    "fighter": "vulture",
    "ace": "shrike",
    "bomber": "condor",
    "transport": "pelican",
}
FIGHTERS: tuple[GroupKind, ...] = ("fighter", "ace")
TRAVELLERS: tuple[GroupKind, ...] = ("bomber", "transport", "truck", "tank", "ship", "airship")
PRIZES: tuple[GroupKind, ...] = (*TRAVELLERS, "depot", "radar")
# The kinds of foe that must be destroyed, unless a group says otherwise.
TO_DESTROY: dict[Goal, tuple[GroupKind, ...]] = {
    "dogfight": FIGHTERS,
    "duel": FIGHTERS,
    "intercept": TRAVELLERS,
    "escort": (),
    "defend": (*FIGHTERS, *TRAVELLERS),
    "strike": PRIZES,
    "sneak": ("depot",),
    "survive": (),
}
MOST_PLANES, MOST_UNITS = 64, 120
USUAL_FOES = 4
BLUE_FIGHTER = "kestrel"


class MissionRecipe(Table, frozen=True):
    goal: Goal = "dogfight"
    time_limit_s: Annotated[float, Meta(ge=10, le=900)] = 300
    lives: Annotated[int, Meta(ge=1, le=9)] = 1
    wingmen: Annotated[int, Meta(ge=0, le=15)] = 0
    # Fighters that meet the player at the start, besides the [[unit]]s.
    foes: Annotated[int, Meta(ge=0, le=16)] = 0
    # On the red side, the two sides' fighters are swapped.
    side: Literal["blue", "red"] = "blue"


class Group(Table, frozen=True):
    """A [[unit]]. Without `at_m`, places are shares of the way along the level's course."""

    kind: GroupKind
    count: Annotated[int, Meta(ge=1, le=16)] = 1
    side: Literal["foe", "friend"] = "foe"
    name: Annotated[str, Meta(max_length=24)] = ""
    aircraft: str = ""
    # Without it, fighters come at the player from `bearing_deg`, and the rest are half way.
    along: Share | None = None
    # Where a traveller is bound. Foes make for the start, and friends for the end.
    to: Share | None = None
    aside_m: Annotated[float, Meta(ge=-3000, le=3000)] = 0
    # A spot of its own, the way that it faces there, and how far a traveller goes that way.
    at_m: tuple[Place, Place] | None = None
    heading_deg: Degrees = 0
    travel_m: Annotated[float, Meta(ge=500, le=20_000)] = 4000
    # Above the course, or with `at_m` above the ground.
    height_m: Height = 120
    bearing_deg: Degrees = 0
    # A wave of planes comes when the one before is gone, or at `after_s` if that is sooner.
    wave: Annotated[int, Meta(ge=1, le=20)] = 1
    after_s: Annotated[float, Meta(gt=0, le=900)] | None = None
    # Whether the mission turns on it.
    objective: bool | None = None

    def __post_init__(self) -> None:
        is_plane, is_fighter = self.kind in AIRCRAFT, self.kind in FIGHTERS
        unread = {
            "wave": self.wave > 1 and not is_plane,
            "after_s": self.after_s and not is_plane,
            "aircraft": self.aircraft and not is_plane,
            "to": self.to is not None and self.kind not in TRAVELLERS,
            "height_m": self.states("height_m") and not (is_plane or self.kind == "airship"),
            "bearing_deg": self.states("bearing_deg") and not (is_fighter and self.along is None),
            "travel_m": self.states("travel_m") and self.kind not in TRAVELLERS,
        }
        by_course = self.along is not None or self.to is not None or self.aside_m
        if self.at_m and (by_course or self.states("bearing_deg")):
            raise ValueError(_("`at_m` takes the place of `along`, `to`, `aside_m`, `bearing_deg`"))
        if not self.at_m and (self.states("heading_deg") or self.states("travel_m")):
            raise ValueError(_("`heading_deg` and `travel_m` need `at_m`"))
        for key in filter(unread.get, unread):
            text = _("this [[unit]] of the kind {kind} has no use for `{key}`")
            raise ValueError(text.format(kind=self.kind, key=key))
        if self.after_s and self.wave == 1:
            raise ValueError(_("`after_s` needs a `wave` of 2 or more"))

    @property
    def is_foe(self) -> bool:
        return self.side == "foe"

    @property
    def start(self) -> float:
        return 0 if self.at_m else 0.5 if self.along is None else self.along

    @property
    def end(self) -> float:
        return float(bool(self.at_m) or not self.is_foe) if self.to is None else self.to

    def is_objective(self, goal: Goal) -> bool:
        if self.objective is not None:
            return self.objective
        return self.kind in (TO_DESTROY[goal] if self.is_foe else PRIZES)

    def aircraft_name(self, mission: MissionRecipe) -> str:
        is_blue = self.is_foe == (mission.side == "red")
        usual = BLUE_FIGHTER if self.kind == "fighter" and is_blue else AIRCRAFT[self.kind]
        return self.aircraft or usual


def all_groups(mission: MissionRecipe, groups: Sequence[Group], players: int) -> list[Group]:
    """With the wingmen, who come first, and any foes that the goal implies."""
    foes, has_none = mission.foes, not any(group.is_foe for group in groups)
    wingmen = [Group("fighter", mission.wingmen, "friend")] if mission.wingmen else []
    if mission.goal == "duel" and has_none and not foes:
        return [*wingmen, *groups, *[Group("ace", name=N_("Baron Rook"))] * (players == 1)]
    foes = foes or USUAL_FOES * (has_none and mission.goal == "dogfight")
    return [*wingmen, *[Group("fighter", foes)] * bool(foes), *groups]


def check(mission: MissionRecipe, groups: Sequence[Group], players: int) -> None:
    """Raises ValueError for a mission that could not be played."""
    groups, goal = all_groups(mission, groups, players), mission.goal
    planes = sum(group.count for group in groups if group.kind in AIRCRAFT)
    if planes > MOST_PLANES or sum(group.count for group in groups) - planes > MOST_UNITS:
        text = _("a mission has at most {planes} planes and {units} other units")
        raise ValueError(text.format(planes=MOST_PLANES, units=MOST_UNITS))
    objectives = [group for group in groups if group.is_objective(goal)]
    needs_foe = goal in ("dogfight", "intercept", "defend", "strike")
    if needs_foe and not any(group.is_foe for group in objectives):
        text = _(
            "the goal {goal} needs a [[unit]] to destroy: a {kind}, or any with objective = true"
        )
        raise ValueError(text.format(goal=goal, kind=TO_DESTROY[goal][0]))
    if goal in ("survive", "sneak", "escort") and not any(group.is_foe for group in groups):
        raise ValueError(_("the goal {goal} needs a foe among its [[unit]]s").format(goal=goal))
    kept = PRIZES if goal == "defend" else TRAVELLERS
    if goal in ("escort", "defend") and not any(g.kind in kept for g in objectives if not g.is_foe):
        text = _('the goal {goal} needs a [[unit]] with side = "friend", such as a {kind}')
        raise ValueError(text.format(goal=goal, kind="transport"))
    for group in groups:
        if group.kind in TRAVELLERS and abs(group.start - group.end) < 0.02:
            text = _("a {kind} has nowhere to go: its `along` and `to` are the same")
            raise ValueError(text.format(kind=group.kind))
