import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.errors import PlayerError
from game.storage.places import coordinates, famous
from game.world.globe import Location

# All of 33° 51′ 36″ S, 70° 30′ 0″ W.
SPELLINGS = [
    "-33.86, -70.5",
    "-33.86,-70.5",
    "  -33.86\t-70.5\n",
    "(−33.86; −70.5)",
    "-33,86 -70,5",
    "-33,86, -70,5",
    "-33,86,-70,5",
    "33.86° S, 70.5° W",
    "33.86s70.5w",
    "S33.86 W70.5",
    "70.5 W 33.86 S",
    "33,86 south 70,5 west",
    "33°51'36\"S 70°30'00.0\"W",
    "33° 51′ 36″ S, 70° 30′ W",
    "33º51\u201936\u201dS 70º30\u20190\u201dW",
    "S 33° 51.600' W 070° 30.000'",
    "33 51 36 S 70 30 0 W",
    "-33:51:36 -70:30:00",
    "-33°51.6' -70.5°",
    "33d51m36s S 70d30m00s W",
    "33 deg 51' 36.00\" S, 70 deg 30' 0.00\" W",
    "33°51′36″S 70°30′00″W\ufeff / \ufeff33.86°S 70.5°W",
    "Latitude: -33.86, Longitude: -70.5",
    '{"lng": -70.5, "lat": -33.86}',
    "南纬33度51分36秒\uff0c西经70度30分",
    "-33.86, 289.5",
    "geo:-33.86,-70.5",
    "GEO:-33.86,-70.5,1200;u=35",
    "geo:-33.86,-70.5?z=12",
    "geo:0,0?q=-33.86,-70.5(Home)",
    "https://www.google.com/maps/@-33.86,-70.5,12z?entry=ttu",
    "https://www.google.com/maps/place/A/@-33.1,-70.1,9z/data=!4m6!3m5!8m2!3d-33.86!4d-70.5!16s",
    "https://www.google.de/maps/place/33%C2%B051'36.0%22S+70%C2%B030'00.0%22W/@-33.1,-70.1,9z",
    "https://www.google.com/maps/search/?api=1&query=-33.86%2C-70.5",
    "https://www.google.com/maps/search/-33.86,+-70.5?entry=tts",
    "maps.google.com/?q=loc:-33.86+-70.5",
    "https://earth.google.com/web/@-33.86,-70.5,3000a,9000d",
    "https://maps.apple.com/?ll=-33.86,-70.5&q=Dropped%20Pin",
    "https://maps.apple.com/place?coordinate=-33.86%2C-70.5&name=A",
    "https://www.bing.com/maps?cp=-33.86%7E-70.5&lvl=11.0",
    "https://bing.com/maps/default.aspx?cp=1~2&sp=point.-33.86_-70.5_Home",
    "https://www.openstreetmap.org/#map=12/-33.86/-70.5&layers=C",
    "https://www.openstreetmap.org/?mlat=-33.86&mlon=-70.5#map=5/-30/-60",
]


def test_the_usual_spellings():
    assert [text for text in SPELLINGS if coordinates.parse(text) != (-33.86, -70.5)] == []


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("46,8", (46, 8)),
        ("geo:46,8,2000", (46, 8)),
        ("-0 30, -0 15", (-0.5, -0.25)),
        ("0, 180", (0, -180)),
        ("-0.00001, 179.99999", (0, -180)),
    ],
)
def test_edge_cases(text, meant):
    assert repr(coordinates.parse(text)) == repr(Location(*map(float, meant)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("138.7, 35.4", "no latitude 138.7"),
        ("10, 400", "no longitude"),
        ("46 N 8 S", "east or west"),
        ("46 75 N 8 0 E", "not coordinates"),
        ("46 30 8", "not coordinates"),
        ("46.5", "not coordinates"),
        ("geo:nan,inf", "not coordinates"),
        ("K2", "not coordinates"),
        ("https://maps.app.goo.gl/AbC123", "holds no coordinates"),
        ("geo:0,0?q=Zermatt", "holds no coordinates"),
    ],
)
def test_what_is_refused(text, cause):
    with pytest.raises(PlayerError, match=cause):
        coordinates.parse(text)


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"0149.,;-+°'\" nsewdm/?=&@%", "geo:", "a.io/", "q="])))
def test_any_text_gives_a_place_or_a_plain_error(pieces):
    try:
        latitude, longitude = coordinates.parse("".join(pieces))
    except PlayerError:
        return
    assert abs(latitude) <= 90 and -180 <= longitude < 180


def test_there_are_100_famous_places_and_each_is_found_by_its_name():
    places = famous.places()
    assert len({place.name for place in places}) == 100
    for place in places:
        assert place.at == place.at.tidied() and abs(place.at.latitude) < 85
        assert famous.title_of(place.at) == place.name
    assert all(place in famous.search(place.name)[:2] for place in places[::7])


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("mt fuji", "Mount Fuji"),
        ("NAEROY", "Nærøyfjord"),
        ("materhorn", "Matterhorn"),
        ("italy volcano", "Vesuvius"),
        ("mckinley", "Denali"),
        ("fitzroy", "Fitz Roy"),
    ],
)
def test_the_search_forgives(text, first):
    assert famous.search(text)[0].name == first
