import numpy as np

from game.scenes.readouts import Map
from game.ui.drawing.canvas import Canvas
from game.ui.figures import charts


def test_a_route_that_is_moved_on_the_same_land_is_painted_anew():
    canvas, land, pictures = Canvas(), np.zeros((64, 64, 3), np.uint8), []
    for bend in (0.2, 0.8, 0.2):
        canvas.begin((1280, 720))
        route = [(0, 0), (0.5, bend), (1, 1)]
        charts.draw_map(canvas, Map(land, route, (0, 0), heading=0, goals=[]), 0, 0, 100)
        pictures.append(canvas.quads[0])
    assert pictures[0] == pictures[2] != pictures[1]
