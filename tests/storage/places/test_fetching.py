import io
import json
import socket
import threading
from collections import Counter

import numpy as np
import pytest
from PIL import Image

from game import loading, paths
from game.errors import PlayerError
from game.storage import heightmaps, opening
from game.storage.heightmaps import place_files
from game.storage.level_files import level_writing, levels
from game.storage.places import cache, fetching, relief, service, terrarium
from game.storage.shared import received
from game.world.globe import Location
from game.world.terrain.elevation import HeightmapRecipe
from tests.states.driving import FIXTURES
from tests.storage.compass import bearing_deg, north_deg
from tests.tile_server import encoded, height_m

HERE = "geo:46.5,8"
pytestmark = pytest.mark.usefixtures("no_places")


def fetched(name=HERE, width_m=8000, progress=loading.unwatched):
    recipe = HeightmapRecipe(file=name, width_m=width_m)
    fetching.fetch(recipe, progress)
    with heightmaps.opened(recipe) as data:
        return data


def kept():
    return sorted(path.name for path in paths.cache().glob("places/*.png"))


@pytest.mark.parametrize("name", [HERE, "geo:-16.8,179.99", "geo:0,-180", "geo:78,-15"])
def test_each_cell_has_the_height_of_the_spot_that_it_names(name):
    data = fetched(name)
    heights, side = data.heights[:, :], data.heights.shape[0]
    for row, column in ((0, 0), (10, side - 1), (side - 1, 77), (side // 2, side // 2)):
        assert heights[row, column] == pytest.approx(
            height_m(*data.locate(row + 0.5, column + 0.5)), abs=1.5
        )
    west, east = data.locate(side / 2, 0), data.locate(side / 2, side)
    assert west.distance_m(east) == pytest.approx(8000, rel=0.007)
    assert bearing_deg(west, east) == pytest.approx(90, abs=0.3)
    assert north_deg(data.locate, side / 2, side / 2) == pytest.approx(0, abs=0.01)


def test_check_fetches_35_km_once_and_says_little_of_the_player(command, tile_server):
    first = command("check", HERE, "--json")
    report, asked = json.loads(first[1]), list(tile_server.asked)
    assert report["cols"] * report["cell_m"][0] == 35_000 and "Mapzen" in report["credit"]
    assert len(asked) == len(set(asked)) <= 49
    assert tile_server.headers == {"Host", "User-Agent", "Accept-Encoding"}
    assert command("check", "GEO:46.50,8.00001", "--json") == first
    assert tile_server.asked == asked and cache.flown() == [(46.5, 8)]


def test_requests_are_made_side_by_side(tile_server):
    together = threading.Barrier(4, timeout=60)

    def answer(request, tile):
        if request.address in tile_server.asked[:4]:
            together.wait()
        request.send(tile)

    tile_server.answer = answer
    fetched()
    assert not together.broken


def picture(size=256, colour=(30, 90, 200), kind="PNG"):
    Image.new("RGB", (size, size), colour).save(file := io.BytesIO(), kind)
    return file.getvalue()


def hang_up(request, tile=b""):
    request.close_connection = True


def cut_off(request, tile):
    request.send(tile[: len(tile) // 2], len(tile))
    hang_up(request)


def redirect(request, tile):
    request.send_response(302)
    request.send_header("Location", "/0/0/0.png")
    request.send_header("Content-Length", "0")
    request.end_headers()


NOISE = encoded(np.random.default_rng(1).uniform(0, 4000, (256, 256)))
TROUBLES = {
    "busy": (lambda request, tile: request.send_error(503), "error 503"),
    "dropped": (hang_up, "No connection"),
    "cut off": (cut_off, "damaged"),
    "cut short": (lambda request, tile: request.send(tile[:-14]), "damaged"),
    "a login page": (lambda request, tile: request.send(b"<html>Log in</html>"), "damaged"),
    "a map": (lambda request, tile: request.send(picture()), "damaged"),
    "too large": (lambda request, tile: request.send(picture(512, (129, 0, 0))), "damaged"),
    "lossy": (lambda request, tile: request.send(picture(256, (129, 0, 0), "JPEG")), "damaged"),
    "noise": (lambda request, tile: request.send(NOISE), "damaged"),
    "too long": (lambda request, tile: request.send(tile + bytes(10**6)), "damaged"),
    "elsewhere": (lambda request, tile: request.send(picture(256, (150, 0, 0))), "damaged"),
    "missing": (lambda request, tile: request.send_error(404), "error 404"),
    "moved": (redirect, "error 302"),
}


def trouble_one_tile(tile_server, trouble, times):
    tries, unlucky = Counter(), terrarium.Square(Location(46.5, 8), 8000).addresses[1]

    def answer(request, tile):
        tries[request.address] += 1
        is_troubled = request.address == unlucky and tries[unlucky] <= times
        (trouble if is_troubled else type(request).send)(request, tile)

    tile_server.answer = answer


@pytest.mark.parametrize("name", TROUBLES)
def test_a_bad_tile_is_asked_for_again_and_never_kept(tile_server, name):
    trouble, cause = TROUBLES[name]
    trouble_one_tile(tile_server, trouble, times=99)
    with pytest.raises(PlayerError, match=cause):
        fetched()
    assert kept() == [] and (0, 0, 0) not in tile_server.asked
    if name not in ("missing", "moved"):
        trouble_one_tile(tile_server, trouble, times=1)
        heights = fetched().heights[:, :]
        assert np.abs(np.diff(heights)).max() < 5


@pytest.mark.parametrize("limit", ["READ_S", "STALLED_S"])
def test_a_silent_server_is_given_up(tile_server, monkeypatch, limit):
    over = threading.Event()
    tile_server.answer = lambda request, tile: request.keep_silent(over)
    monkeypatch.setattr(service, limit, 0.05)
    with pytest.raises(PlayerError, match="takes too long"):
        fetched()
    over.set()


def test_progress_rises_and_can_cancel():
    shares = []

    def cancel(share):
        shares.append(share)
        if share > 0.4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetched(progress=cancel)
    assert shares == sorted(shares) and 0.4 < shares[-1] < 1 and kept() == []


def test_offline_is_one_line(command, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        template = f"http://127.0.0.1:{deaf.getsockname()[1]}/{{z}}/{{x}}/{{y}}.png"
        monkeypatch.setenv(service.VARIABLE, template)
        status, _out, error = command("simulate", HERE)
    assert (status, error.count("\n")) == (2, 1) and "No connection to 127.0.0.1" in error


@pytest.mark.parametrize("template", ["file:///{z}/{x}/{y}.png", "", "http://127.0.0.1/{z}.png"])
def test_a_wrong_template_opens_no_socket(monkeypatch, template):
    monkeypatch.setenv(service.VARIABLE, template)
    monkeypatch.setattr(socket, "socket", None)
    monkeypatch.setattr(socket, "getaddrinfo", None)
    with pytest.raises(PlayerError, match="RIDGELINE_TILES must be"):
        fetched()


def test_only_other_computers_are_reached_through_the_proxy(monkeypatch):
    monkeypatch.setenv("http_proxy", "127.0.0.1:9")
    monkeypatch.setenv("no_proxy", "")
    assert service.server().proxy() is None
    assert service.Server("http://a.invalid/", "a.invalid").proxy() == "http://127.0.0.1:9"


def test_the_cache_forgets_what_was_flown_longest_ago(monkeypatch):
    for name in ("geo:10,10", "geo:10,11", "geo:10,10"):
        fetched(name, 2000)
    size = cache.path_of(Location(10, 10), 2000).stat().st_size
    monkeypatch.setattr(cache, "LIMIT_BYTES", size * 2.6)
    fetched("geo:10,12", 2000)
    assert [name[9:11] for name in kept()] == ["10", "12"]


def test_a_damaged_place_is_fetched_again():
    before, path = fetched().heights[:, :], cache.path_of(Location(46.5, 8), 8000)
    path.write_bytes(path.read_bytes()[:-300])
    assert np.array_equal(fetched().heights[:, :], before)


def test_the_map_ends_near_the_poles(command, tile_server):
    for name in ("geo:90,0", "geo:-86,40"):
        assert "near the pole" in command("check", name)[2]
    assert tile_server.asked == []
    heights = fetched("geo:85,0", 16_000).heights[:, :]
    assert np.isnan(heights[0]).all() and np.isfinite(heights[400:]).all()
    assert len(terrarium.Square(Location(-85, 180), 500_000).addresses) <= terrarium.MOST_TILES


def test_land_below_the_sea_is_known():
    levels_m = [fetched(name, 2000).sea_level_m for name in ("geo:36.25,-116.8", "geo:-50,0")]
    assert levels_m[0] < -86 and levels_m[1] == 0


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ('"https://a.invalid/1/2/3.png"', "cannot name a server"),
        ("'\\\\a.invalid\\share\\a.png'", "cannot name a server"),
        ('["geo:1,2", "a.png"]', "cannot be in a list"),
        ('"geo:95,2"', "no latitude 95"),
    ],
)
def test_what_a_level_cannot_name(tmp_path, file, cause):
    (tmp_path / "a.toml").write_text(f"[heightmap]\nfile = {file}\n")
    with pytest.raises(PlayerError, match=f"a.toml.*{cause}"):
        levels.read(tmp_path / "a.toml")


def test_a_saved_level_names_the_place_and_loading_alone_fetches_nothing(tile_server):
    path = level_writing.save_new("mine", "Mine", opening.real_place(Location(46.5, 8)).level)
    assert f'file = "{HERE}"' in path.read_text()
    with pytest.raises(PlayerError, match="not on this computer yet"):
        loading.load(levels.read(path))
    assert tile_server.asked == []


def test_a_replay_and_a_shared_file_need_neither_network_nor_cache(command, tmp_path, tile_server):
    level, replay, ridge = (tmp_path / f"a.{end}" for end in ("toml", "replay", "ridge"))
    level.write_text(
        f'mode = "skim"\n[heightmap]\nfile = "{HERE}"\nwidth_m = 8000\n'
        "[medals]\ngold = 3\nsilver = 2\nbronze = 1\n"
    )
    assert command("simulate", level, "--seconds", 1, "--save-replay", replay)[0] == 0
    assert command("share", level, "-o", ridge)[0] == 0
    cache.path_of(Location(46.5, 8), 8000).unlink()
    tile_server.reset()
    for file in (replay, ridge):
        assert command("simulate", file, "--seconds", 0)[0] == 0
        assert loading.is_on_fetched_land(opening.open_file(file)[0])
    assert tile_server.asked == []
    received.keep(levels.read(ridge).bundle)
    (kept,) = received.files().values()
    assert np.asarray(Image.open(relief.beside(kept))).std((0, 1)).min() > 5


def test_a_place_file_of_each_version_is_read(tmp_path):
    with heightmaps.opened(HeightmapRecipe(file=str(FIXTURES / "place-1.png"))) as data:
        assert np.allclose(data.heights[:, :], [[-5, 100], [8000, np.nan]], equal_nan=True)
        assert data.locate(1, 1) == pytest.approx((46.5, 8)) and data.cell_m == (30, 40)
    header = place_files.Header(0, 0, (1, 1), 0, "", version=place_files.VERSION + 1)
    place_files.write(tmp_path / "a.png", header, np.zeros((2, 2)))
    with pytest.raises(PlayerError, match="newer Ridgeline"):
        place_files.tile_of(tmp_path / "a.png")


@pytest.mark.parametrize(
    ("name", "spot", "highest_m"),
    [
        ("kangchenjunga", Location(27.7025, 88.1475), 8586),
        ("andorra", Location(42.667, 1.398), 3143),
        ("grand-canyon", Location(36.174, -112.155), 2490),
    ],
)
def test_the_shipped_places_have_their_summits_where_they_belong(name, spot, highest_m):
    with heightmaps.opened(levels.find(name).level.heightmap) as data:
        heights = data.heights[:, :]
    row, column = np.unravel_index(np.nanargmax(heights), heights.shape)
    assert heights[row, column] == pytest.approx(highest_m, abs=50)
    assert data.locate(row + 0.5, column + 0.5).distance_m(spot) < 300
