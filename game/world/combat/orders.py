"""What each fighter in a mission is told to attack, and whom to stay with."""

from pyglm import glm

from game.world.combat.mission import Mission
from game.world.combat.recipe import FIGHTERS
from game.world.flight.flyer import Flyer, Target
from game.world.flight.units import FOES
from game.world.pilots.pilot import Orders

# In an escort, a foe this near to the escorted is attacked first.
THREAT_M = 2200
# In these nothing is lost by a detour, in this share of the time.
UNHURRIED, SPOILS_UNTIL = ("strike", "sneak", "dogfight", "survive"), 0.55


def orders_for(flyer: Flyer, mission: Mission) -> Orders:
    post = mission.posts.get(flyer)
    if not post:
        return _for_a_player(flyer, mission)
    group, slot, _airway = post
    players = mission.players

    def flying_players() -> list[Target]:
        return [player for player in players if player.is_alive]

    def leader() -> Target | None:
        if not group.is_foe:
            return next(iter(flying_players()), None)
        # An escort stays with its wave's bombers, and a patrol goes hunting.
        charges = (
            other
            for other, each in mission.posts.items()
            if other.is_alive and other.team == FOES and each.group.kind not in FIGHTERS
        )
        return next(
            (each for each in charges if mission.posts[each].group.wave == group.wave), None
        )

    def priorities() -> list[Target]:
        if not group.is_foe:
            return [each for each in mission.to_destroy if not isinstance(each, Flyer)]
        # The first of each group goes for the player, and the rest for what the player guards.
        if is_first:
            return flying_players()
        return mission.to_keep

    def holds_fire() -> bool:
        """Wingmen leave a dogfight's last foe to the player."""
        return not group.is_foe and mission.plan.goal == "dogfight" and len(mission.to_destroy) < 2

    is_first = slot == 0
    slot += 1 if group.is_foe else len(players) + 2
    return Orders(leader, priorities, slot, is_ace=group.kind == "ace", holds_fire=holds_fire)


def _for_a_player(flyer: Flyer, mission: Mission) -> Orders:
    world = mission.world

    def leader() -> Target | None:
        return next((each for each in mission.to_keep if each.is_alive), None)

    def priorities() -> list[Target]:
        if mission.plan.goal != "escort":
            return mission.to_destroy
        return [
            foe
            for foe in world.foes_of(flyer)
            if any(glm.distance(foe.position, each.position) < THREAT_M for each in mission.to_keep)
        ]

    def spoils() -> list[Target]:
        has_time = world.time_s < mission.plan.time_limit_s * SPOILS_UNTIL
        if mission.plan.goal not in UNHURRIED or not has_time:
            return []
        return [foe for foe in world.foes_of(flyer) if foe not in mission.objectives]

    is_escort = mission.plan.goal == "escort"
    return Orders(
        leader if is_escort else lambda: None,
        priorities,
        slot=flyer.index + 1,
        keeps_to_route=lambda: mission.is_sneaking,
        spoils=spoils,
    )
