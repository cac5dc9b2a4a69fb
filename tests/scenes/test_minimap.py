import numpy as np
import pytest
from pyglm import glm

from game.scenes.flight.player.chart import Chart
from game.scenes.readouts import Map
from game.ui.drawing.canvas import Canvas
from game.ui.figures import charts
from game.world.course.route import Route
from game.world.flight.track import POSITION, Track
from game.world.recipes import GroundRecipe


def test_a_route_that_is_moved_on_the_same_land_is_painted_anew():
    canvas, land, pictures = Canvas(), np.zeros((64, 64, 3), np.uint8), []
    for bend in (0.2, 0.8, 0.2):
        canvas.begin((1280, 720))
        route = [(0, 0), (0.5, bend), (1, 1)]
        charts.draw_map(canvas, Map(land, route, (0, 0), heading=0, goals=[]), 0, 0, 100)
        pictures.append(canvas.quads[0])
    assert pictures[0] == pictures[2] != pictures[1]


def results_map(land, places):
    """Of a course that runs 1 km to the east."""
    route = Route(np.linspace((0, 50, 0), (1000, 50, 0), 41), np.zeros(41))
    chart = Chart(land, GroundRecipe(), route, whole=False)
    return chart, chart.map_of(Track(POSITION, np.ravel(places)), None)


def test_the_results_map_takes_in_a_track_that_leaves_the_course(plain):
    chart, shown = results_map(plain, np.linspace((0, 50, 0), (900, 50, 0), 101))
    assert shown.pixels is chart.pixels
    _chart, shown = results_map(plain, np.linspace((0, 50, 0), (3000, 50, -4000), 1001))
    start, east = glm.dvec2(*shown.route[0]), shown.route[-1][0] - shown.route[0][0]
    in_km = (np.array(shown.flown) - start) / east
    assert in_km == pytest.approx(np.linspace((0, 0), (3, -4), 201), abs=1e-4)


def test_no_line_is_drawn_to_where_a_plane_was_put_back(plain, monkeypatch):
    north = np.linspace((0, 50, 0), (0, 50, -600), 100)
    _chart, shown = results_map(plain, [*north, *(north + (800, 0, 0))])
    canvas, painted = Canvas(), []
    canvas.begin((1280, 720))
    monkeypatch.setattr(canvas, "picture", lambda key, paint, box: painted.append(paint()))
    for is_losing in ([], [True] * len(shown.flown)):
        charts.draw_map(canvas, shown._replace(is_losing=is_losing), 0, 0, 100)
        reds = np.asarray(painted[-1])[..., 0] == 255
        on_track, on_leap = (
            reds[tuple((np.mean(shown.flown[at : at + 2], 0)[::-1] * len(reds)).astype(int))]
            for at in (10, 19)
        )
        assert on_track and not on_leap
