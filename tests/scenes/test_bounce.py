import shutil
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace
from pyglm import glm

from game import loading
from game.scenes.bounce.recipe import BounceRecipe
from game.scenes.bounce.scene import BounceScene
from game.session import Session
from game.storage.conditions import rules_digest
from game.storage.level_files import levels
from game.storage.saves.bests import Bests
from game.storage.saves.saver import Saver
from game.world.ball import RADIUS_M
from game.world.ball_court import LOWEST_BAR_M, SPRING_MPS, Layout
from game.world.controls import HANDS_OFF

FIXTURES = Path(__file__).parent.parent / "fixtures"
# For each layout, the angle and the power of each throw.
SOLUTIONS = {
    "bounce": [
        [(-80, 6.3)],
        [(-12, 2.8)],
        [(-52, 5.8), (-63, 6.8)],
        [(-40, 4.0)],
        [(51, 11.9)],
        [(-80, 6.7), (-77, 11.5)],
        [(-75, 4.1), (42, 4.4), (45, 4.0)],
        [(-63, 7.5), (-71, 7.7), (-51, 7.9)],
        [(-70, 5.9), (-7, 7.2), (-80, 0.6)],
        [(-55, 5.9), (38, 6.7)],
    ],
    "bounce-classic": [
        [(-37, 5.3), (-77, 3.9)],
        [(-61, 4.8)],
        [(12, 10.2), (-71, 3.1)],
        [(-23, 7.6), (-78, 9.6)],
    ],
}


def scene_of(**keys):
    return BounceScene(BounceRecipe(layout=(Layout(**{"bars": (1,) * 12, **keys}),)))


def throw(scene, angle_deg, speed_mps, until=lambda: False, steps=1000):
    scene.aim.set(angle_deg, speed_mps)
    scene.throw()
    for _ in range(steps):
        scene.step(HANDS_OFF)
        if until():
            break


@pytest.mark.parametrize("level", SOLUTIONS)
def test_every_layout_can_be_lit_in_par_and_the_whole_earns_ace(start, level):
    session = start(level)
    scene = session.scene
    for layout, aims in zip(scene.recipe.layout, SOLUTIONS[level], strict=True):
        assert scene.layout is layout
        court = scene.court
        for aim in aims:
            steps = 2000 if scene.gravity < 3 else 1000
            throw(scene, *aim, until=lambda court=court: not court.due, steps=steps)
        assert not court.due, layout.title
        assert scene.throws[-1] <= layout.par
        session.play_out(1.9)
    assert (scene.result().medal, scene.result().is_assisted) == ("ace", False)


def test_the_arc_is_the_path_that_the_ball_then_takes():
    scene = scene_of(bars=(1, 1, 1, 5, 1, 1), glass=(4,), launcher_m=3)
    scene.aim.set(20.3, 6.04)
    flight, rebound = scene.court.forecast(scene.aim.velocity, 9.81, 0.8)
    drawn = scene.frame(1).lines[:, :2].tolist()
    assert scene.court.glass
    flown = []
    steps = len(flight) + len(rebound) - 2
    throw(scene, 20, 6, until=lambda: flown.append(scene.ball.position), steps=steps)
    assert flown == flight[1:] + rebound[1:]
    assert all(list(place) in drawn for place in flown)
    assert flight[-1].x == pytest.approx(3 - RADIUS_M, abs=0.05)
    assert not scene.court.glass
    assert scene.court.bars[3] == LOWEST_BAR_M


def test_sand_stops_the_ball_and_a_spring_adds_energy():
    sand = scene_of(sand=(2,), marked=(12,))
    throw(sand, 0, 1, steps=140)
    assert sand.ball.at_rest
    assert 1 < sand.ball.position.x < 2
    spring = scene_of(springs=(2,), marked=(12,), launcher_m=2)
    throw(spring, 0, 3, until=lambda: spring.ball.velocity.y > 0)
    assert spring.ball.velocity.y == SPRING_MPS


def test_bars_in_order_wait_their_turn():
    scene = scene_of(marked=(12, 2), in_order=True)
    throw(scene, 0, 1, steps=140)
    assert not scene.court.lit
    assert [(m.label, m.is_goal) for m in scene.readouts().markers] == [("1", True), ("2", False)]


def test_a_drop_breaks_no_glass():
    scene = scene_of(glass=(5,))
    Session(scene).play_out(2)
    assert scene.apexes_m
    assert scene.court.glass == {4}


def test_the_plots_show_energy_kept_in_flight_and_lost_in_a_bounce():
    scene = scene_of(marked=(12,))
    throw(scene, 0, 1, steps=180)
    (height,), (total, potential, kinetic) = (
        [curve.values for curve in plot.curves] for plot in scene.readouts().plots
    )
    assert potential == pytest.approx([9.81 * each for each in height])
    assert total == pytest.approx([a + b for a, b in zip(potential, kinetic, strict=True)])
    assert total[:20] == pytest.approx([9.81 * 6.8 + 0.5] * 20, rel=1e-3)
    on_bar = 9.81 * (1 + RADIUS_M)
    assert total[-1] - on_bar == pytest.approx((total[0] - on_bar) * 0.8**2, rel=0.02)


def test_the_plots_keep_the_start_of_a_long_throw():
    scene = scene_of(marked=(12,))
    throw(scene, 0, 1, steps=780)
    plot = scene.readouts().plots[0]
    (heights,) = (curve.values for curve in plot.curves)
    assert (plot.span, heights[0]) == (12, pytest.approx(6.8))
    assert (len(heights) - 1) / (plot.length - 1) == pytest.approx(6.5 / 12, abs=0.02)


def test_the_next_ball_waits_at_the_launcher():
    def is_loaded():
        return any(
            glm.dvec2(item.transform[3].x, item.transform[3].y) == scene.court.launcher
            and glm.length(item.transform[0]) == pytest.approx(RADIUS_M)
            for item in scene.frame(1).items
        )

    scene = scene_of(marked=(12,))
    assert is_loaded()
    throw(scene, 0, 1, steps=20)
    assert not is_loaded()
    Session(scene).play_out(1)
    assert is_loaded()


def test_skipping_is_practice_and_brings_the_layouts_own_physics(start):
    scene = start("bounce").scene
    for _ in range(4):
        scene.actions["previous layout"]()
    scene.aim.set(0, 12)
    assert (scene.layout.title, scene.gravity, scene.aim.speed_mps) == ("On the Moon", 1.62, 4.5)
    assert scene.result().is_assisted
    scene.restart()
    assert (scene.gravity, scene.result().is_assisted) == (9.81, False)


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ({"sand": [4]}, "`sand` must count from 1 to 3"),
        ({"sand": [1], "glass": [1]}, "only one of"),
        ({"launcher_m": 1.2}, "clear the first bar"),
    ],
)
def test_a_faulty_layout_is_refused(keys, named):
    with pytest.raises(msgspec.ValidationError, match=named):
        msgspec.convert({"bars": [1, 1, 1], **keys}, Layout)


def test_a_best_belongs_to_a_layouts_rules_and_not_to_its_words():
    level = levels.find("bounce-classic").level

    def digest(**keys):
        layout = replace(level.bounce.layout[0], **keys)
        return rules_digest(replace(level, bounce=BounceRecipe(layout=(layout,))))

    assert digest() == digest(title="One", hint="Aim", par=9)
    orders = [digest(in_order=True, marked=marked) for marked in ((3, 7), (7, 3))]
    assert len({digest(), digest(sand=(1,)), digest(glass=(1,)), *orders}) == 5


def test_a_best_of_1_0_still_counts_on_its_four_layouts(home):
    (home / "bests" / "bounce").mkdir(parents=True)
    shutil.copy(FIXTURES / "bounce-1.replay", home / "bests" / "bounce")
    bests = Bests(Saver(print), print)
    classic = loading.load(levels.find("bounce-classic"))
    assert bests.of(classic.entry).under(classic.conditions).score == 9
    assert [run.score for run in bests.of(levels.find("bounce")).earlier] == [9]
