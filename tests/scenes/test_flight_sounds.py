"""What a flight gives the mixer to play."""

import math

import pytest
from pyglm import glm

from game import loading
from game.audio import acoustics
from game.frame import View
from game.geometry.transforms import FORWARD, RIGHT, UP
from game.scenes.flight.sound.hearing import MOST_ENGINES, Listener
from game.scenes.flight.watching.viewing import Viewing
from game.storage.level_files import career_plan, levels
from game.world.controls import HANDS_OFF, STEP_S, STEPS_PER_BEAT, Controls
from game.world.flight.events import NOBODY, Event
from tests.audio.listening import effects
from tests.states.driving import play, tap

HIGH, CRUISE = glm.dvec3(6000, 4000, 9000), FORWARD * 130


@pytest.fixture
def level(tmp_path, start):
    def scene(text="", **options):
        (path := tmp_path / "mine.toml").write_text(f'extends = "farmland"\n{text}')
        made = start(path, **options).scene
        for seat in made.seats[1:]:
            seat.hand_over("idle")
        return made

    return scene


def fly(scene, seconds, hands=HANDS_OFF):
    """Draws at 20 frames a second. Gives the cues that have a sound."""
    scene.cues.clear()
    for step in range(round(seconds / STEP_S)):
        scene.step(hands)
        if step % 6 == 0:
            scene.frame(1)
    return [cue for cue in scene.cues if cue.sound]


def put(scene, *places, velocity=CRUISE):
    for flyer, place in zip(scene.flight.world.flyers, places, strict=False):
        scene.flight.world.relaunch(flyer, place, velocity)
    fly(scene, 0.2)


def cues_of(scene, *events):
    return scene.hearing.follow(events, scene.stage)


def engines_heard(scene):
    scape = scene.soundscape()
    return [acoustics.heard(engine.origin, scape.ears) for engine in scape.engines]


def test_each_event_of_a_fight_has_its_sound(level):
    scene = level(others=["vulture"])
    for sound, event in (
        ("cannon", Event("shot", HIGH, 0, weapon="shell")),
        ("foe cannon", Event("shot", HIGH, 1, weapon="shell")),
        *((each, Event("shot", HIGH, 0, weapon=each)) for each in ("missile", "rocket", "flare")),
        ("flak", Event("burst", HIGH, NOBODY, weapon="flak")),
        ("explosion", Event("burst", HIGH, 1, weapon="bomb", what="ground")),
        ("explosion", Event("kill", HIGH, 0, what="tank")),
        ("pop", Event("kill", HIGH, 0, what="balloon")),
        ("splash", Event("crash", HIGH, 1, what="water")),
        ("hit", Event("hit", HIGH, 0, what="tank", subject=0)),
        ("struck", Event("hit", HIGH, 1, what="plane", subject=0)),
    ):
        (cue,) = cues_of(scene, event)
        assert cue.sound == sound and sound in effects()
        assert cue.origin.place == HIGH if sound not in ("hit", "struck") else not cue.origin
    assert not cues_of(scene, Event("ring", HIGH, 1), Event("kill", HIGH, 0, what="plane"))


def music_a_beat_later(scene):
    scene.flight.world.steps += STEPS_PER_BEAT
    return scene.soundscape().music


def test_rings_make_a_streak_that_lifts_the_music_until_a_miss(start):
    scene, ring = start("lake-run").scene, Event("ring", HIGH, 0)
    before = scene.soundscape().music
    assert [cue.streak for cue in cues_of(scene, ring, ring, ring)] == [1, 2, 3]
    assert before.piece == "race" and before.intensity < music_a_beat_later(scene).intensity < 1
    assert [cue.streak for cue in cues_of(scene, Event("miss", HIGH, 0), ring)] == [0, 1]
    scene.player.flyer.rings_passed = len(scene.flight.world.rings) - 2
    assert music_a_beat_later(scene).intensity == 1
    scene.flight.mode.outcome = "finished"
    assert scene.soundscape().music.piece == "win"


def test_a_combo_lifts_the_music_and_the_night_has_its_own(start, level):
    scene = start("lagoon-skim").scene
    before, scene.flight.mode.multiplier = scene.soundscape().music, 4
    assert before.piece == "daring" and music_a_beat_later(scene).intensity > before.intensity + 0.5
    scene = level()
    assert scene.soundscape().music.piece == "free"
    scene.stage.clock.set(23)
    assert music_a_beat_later(scene).piece == "night"


def test_the_engine_is_heard_from_the_camera(level):
    scene = level(aircraft="wren")
    put(scene, HIGH, velocity=FORWARD * 80)
    fly(scene, 0.5, Controls(roll=1))
    (chased,), scape = engines_heard(scene), scene.soundscape()
    assert scape.engines[0].voice == "piston" and scape.air.wind > 0.3
    assert (chased.gain, chased.doppler) == pytest.approx((1, 1), abs=0.02)
    put(scene, HIGH, velocity=FORWARD * 80)
    while scene.player.cameras.kind != "fly-by":
        scene.actions["camera"]()
    fly(scene, 0.5)
    (coming,), speed_mps = engines_heard(scene), scene.player.flyer.plane.speed_mps
    assert coming.gain < 0.5 and scene.soundscape().air.wind == 0
    assert coming.doppler == pytest.approx(340 / (340 - speed_mps), rel=0.02)


def test_a_replay_is_heard_from_the_directors_camera_and_lower_in_slow_motion(start):
    session = start("lake-run")
    session.play_out(20)
    (scene := session.scene).watch(scene.result())
    (viewing := Viewing(scene)).use_camera("director")
    viewing.seek(2)
    dopplers = []
    for _ in range(150):
        viewing.advance(0.1)
        view, scape = viewing.frame().view, scene.soundscape()
        assert glm.distance(scape.ears[0].place, view.eye) < 3
        dopplers.append(engines_heard(scene)[0].doppler)
    assert max(dopplers) > 1.3 and min(abs(each - 1) for each in dopplers) < 0.01
    assert scape.at_speed(0.25).engines[0].pitch < 0.7 < scape.engines[0].pitch


def test_a_cut_of_the_camera_is_not_taken_for_speed(level):
    flyer = level().player.flyer
    listener, velocity = Listener(flyer, 0, time_s=0), flyer.velocity
    for frame in range(1, 8):
        eye = flyer.position + velocity * (frame / 30) + RIGHT * (25 * (frame > 3))
        listener.look(View(eye, glm.dquat()), frame / 30)
        assert glm.distance(listener.ear(frame / 30).velocity, velocity) < 0.01


def test_the_nearest_other_planes_are_heard_on_their_sides(level):
    scene = level(others=["vulture"] * 6)
    put(scene, *(HIGH + RIGHT * aside_m for aside_m in (0, 900, -80, 160, 700, 240, -320)))
    assert [engine.number for engine in scene.soundscape().engines] == [0, 2, 3, 5, 6]
    pans = [round(heard.pan) for heard in engines_heard(scene)]
    assert pans == [0, -1, 1, 1, -1] and len(pans) == 1 + MOST_ENGINES


def test_the_ground_is_heard_close_by_and_a_stall_sounds_the_horn(level):
    scene = level()
    put(scene, HIGH)
    high = scene.soundscape()
    assert (high.air.ground, high.tones) == (0, [])
    put(scene, HIGH - UP * (scene.terrain.clearance(HIGH) - 25))
    assert scene.soundscape().air.ground > 0.25
    assert scene.soundscape().music.intensity > high.music.intensity
    put(scene, HIGH, velocity=FORWARD * 20)
    assert scene.soundscape().tones == [("stall", 0)]


@pytest.mark.parametrize("side", [-1, 1])
def test_a_near_miss_whooshes_on_its_side(level, side):
    scene = level('[[landmark]]\nkind = "mast"\nat_m = [6000, 9000]')
    mast = next(each for each in scene.venue.landmarks if each.kind == "mast")
    put(scene, mast.pieces[0].placement.position + UP * 110 - RIGHT * 9 * side - FORWARD * 60)
    while not (cues := [cue for cue in fly(scene, 0.05) if cue.sound == "whoosh"]):
        assert scene.time_s < 2
    assert acoustics.heard(cues[0].origin, scene.soundscape().ears).pan * side > 0.5


def test_a_wreck_is_heard_where_it_comes_down(level):
    scene = level(others=["vulture"])
    low = HIGH - UP * (scene.terrain.clearance(HIGH) - 30)
    put(scene, HIGH, low)
    scene.flight.world.happen(Event("crash", low, 1, -UP * 30, what="missile"))
    crash, wreck = fly(scene, 1.5)
    assert (crash.sound, wreck.sound) == ("crash", "wreck")
    assert scene.terrain.clearance(wreck.origin.place) == pytest.approx(0, abs=0.1)


def test_a_fight_has_lock_tones_missiles_and_music_that_rises_as_the_foe_nears(level):
    scene = level('mode = "combat"\n[mission]\nwingmen = 0\nfoes = 1')
    player, foe = scene.flight.world.flyers
    put(scene, HIGH, HIGH - FORWARD * 4000)
    far = scene.soundscape()
    assert (far.music, far.tones) == (("combat", 0), [])
    put(scene, HIGH, HIGH - FORWARD * 600)
    foe.aim_at(player)
    fly(scene, 0.3)
    assert scene.soundscape().music.intensity > 0.9
    assert scene.soundscape().tones == [("tracked", 0)]
    put(scene, HIGH, HIGH + FORWARD * 600)
    fly(scene, 2)
    assert scene.soundscape().tones == [("locked", 0)]
    fly(scene, 0.3, Controls(missile=True))
    assert "motor" in [engine.voice for engine in scene.soundscape().engines]


def test_each_of_two_players_is_heard_on_their_side():
    scene = loading.load(levels.find("farmland").with_keys({"players": 2})).scene
    put(scene, HIGH, HIGH + RIGHT * 3000)
    assert [math.copysign(1, heard.pan) for heard in engines_heard(scene)] == [-1, 1]
    assert [heard.gain for heard in engines_heard(scene)] == [1, 1]
    first, second = cues_of(scene, Event("ring", HIGH, 0), Event("ring", HIGH, 1))
    assert first.pan < 0 < second.pan


def test_a_finale_has_its_own_music_and_a_pause_is_silent(app):
    app.hidden = True
    app.show_menu()
    assert app.states[-1].soundscape().music.piece == "menu"
    play(app, career_plan.chapters()[0].levels[-1])
    assert app.states[-1].soundscape().music.piece == "finale"
    tap(app, "ESCAPE")
    assert app.states[-1].soundscape() is None
