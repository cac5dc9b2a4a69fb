import json

import pytest
from pyglm import glm

from game.scenes.flight.modes import MODES
from game.scenes.goals import KINDS
from game.scenes.scoring import MedalsRecipe
from game.storage import replays
from game.storage.conditions import rules_digest
from game.storage.level_files import levels
from game.world.controls import Controls
from game.world.flight.events import Event
from game.world.pilots import Ace, Autopilot, scout

RACE = 'extends = "farmland"\nmode = "race"\n[course]\nlength_m = 1500\n'
SKIM = 'extends = "farmland"\nmode = "skim"\n[course]\nlength_m = 3000\ntime_limit_s = 12\n'
TARGETS = RACE.replace("race", "targets")
LANDING = 'extends = "farmland"\nmode = "landing"\n'
FIGHT = 'extends = "farmland"\nmode = "combat"\n[mission]\nfoes = 2\nwingmen = 1\n'
MEDALS = "[medals]\nace = 9\ngold = 11\nsilver = 30\nbronze = 60\n"
POINTS = "[medals]\ngold = 90\nsilver = 70\nbronze = 20\n"


@pytest.fixture
def level(tmp_path):
    def write(text, *goals, top=""):
        tables = ", ".join(f"{{{goal}}}" for goal in goals)
        (path := tmp_path / "mine.toml").write_text(f"goal = [{tables}]\n{top}\n{text}")
        return path

    return write


def flown(session):
    session.play_out(200)
    return session.scene.result()


def states(scene):
    return {goal.key: goal.state for goal in scene.goals()}


@pytest.mark.parametrize(
    ("text", "top", "met", "lost"),
    [
        (
            RACE + MEDALS,
            "",
            ['kind = "no_miss"', 'kind = "centres", count = 2', 'kind = "no_damage"'],
            ['kind = "no_boost"'],
        ),
        (
            RACE + MEDALS,
            "",
            ['kind = "top_speed", speed_kmh = 600', 'kind = "keep_speed", speed_kmh = 400'],
            ['kind = "within", time_s = 5', 'kind = "stay_low", height_m = 10'],
        ),
        (
            RACE + MEDALS,
            'rivals = 1\ndifficulty = "hard"',
            ['kind = "no_brake"'],
            ['kind = "keep_speed", speed_kmh = 900', 'kind = "slipstream", time_s = 20'],
        ),
        (RACE + MEDALS, 'rivals = 1\ndifficulty = "easy"', ['kind = "win"'], []),
        (
            SKIM + POINTS,
            "",
            ['kind = "combo", points = 100', 'kind = "fly_low", time_s = 3, height_m = 90'],
            ['kind = "near_misses", count = 9', 'kind = "stunt", stunt = "loop"'],
        ),
        (
            TARGETS + POINTS,
            "",
            ['kind = "clear_all"', 'kind = "kills", count = 2', 'kind = "accuracy", percent = 5'],
            ['kind = "quick_kills", count = 2, time_s = 0.1'],
        ),
        (
            LANDING + POINTS,
            "",
            ['kind = "centre_line", distance_m = 3', 'kind = "within", time_s = 120'],
            ['kind = "soft_landing", sink_mps = 1', 'kind = "short_stop", distance_m = 100'],
        ),
    ],
)
def test_the_autopilot_meets_some_goals_and_loses_others(start, level, text, top, met, lost):
    result = flown(start(level(text, *met, *lost, top=top)))
    assert [goal.state for goal in result.goals] == ["met"] * len(met) + ["lost"] * len(lost)


def test_a_goal_is_announced_as_it_is_met_or_lost_and_counts_only_at_the_finish(start, level):
    goals = 'kind = "no_boost"', 'kind = "stunt", stunt = "barrel roll"', 'kind = "no_miss"'
    scene = start(level(RACE + MEDALS, *goals)).scene
    for step in range(300):
        scene.step(Controls(boost=True, barrel=step == 0))
    assert list(states(scene).values()) == ["lost", "met", "open"]
    said = [popup.text for popup in scene.readouts().popups]
    assert said == ["Goal lost: Never boost", "Goal met: Fly a barrel roll"]
    assert "goal" in [cue.sound for cue in scene.cues]
    assert scene.result().goals_met == ()
    scene.restart()
    assert set(states(scene).values()) == {"open"}


@pytest.mark.parametrize(
    ("kind", "event"),
    [
        ("guns_only", {"kind": "shot", "flyer": 0, "weapon": "rocket"}),
        ("no_flares", {"kind": "shot", "flyer": 0, "weapon": "flare"}),
        ("no_damage", {"kind": "hit", "flyer": 1, "what": "plane", "subject": 0}),
        ("no_losses", {"kind": "crash"}),
    ],
)
def test_each_mishap_in_a_fight_loses_its_own_goal(start, level, kind, event):
    kinds = "guns_only", "no_flares", "no_damage", "no_losses"
    scene = start(level(FIGHT, *(f'kind = "{each}"' for each in kinds))).scene
    wingman, foe, _other = sorted(scene.flight.world.flyers[1:], key=lambda flyer: flyer.team)
    happened = [Event(**{"place": glm.dvec3(), "flyer": wingman.index} | event)]
    scene.flight.goal_watch.follow([*happened, Event("crash", glm.dvec3(), foe.index)])
    assert [key for key, state in states(scene).items() if state == "lost"] == [kind]


def test_goals_are_reported_and_stored_and_leave_the_bests_alone(command, level, tmp_path):
    plain = rules_digest(levels.read(level(RACE + MEDALS)).level)
    path, stored = level(RACE + MEDALS, 'kind = "no_miss"', 'kind = "no_boost"'), tmp_path / "a"
    assert rules_digest(levels.read(path).level) == plain
    for words in ((path, "--save-replay", stored), (f"{stored}.replay",)):
        report = json.loads(command("simulate", *words, "--json")[1])
        assert report["goals"] == {"no_miss": True, "no_boost": False}
    assert replays.read(stored.with_suffix(".replay")).goals_met == ("no_miss",)


@pytest.mark.parametrize(
    ("goals", "complaint"),
    [
        (['kind = "guns_only"'], 'guns_only does not fit the mode "race". It is for: combat'),
        (['kind = "within"'], "within needs `time_s`"),
        (['kind = "no_miss", count = 2'], "no_miss takes no `count`"),
        (['kind = "no_miss"'] * 2, "no_miss is given twice"),
        (['kind = "no_mis"'], "no_miss"),
    ],
)
def test_a_wrong_goal_is_named(command, level, goals, complaint):
    status, _out, error = command("check", level(RACE, *goals))
    assert status and complaint in error


def test_goals_about_rivals_need_rivals_and_two_players_have_none(level):
    entry = levels.read(level(RACE, 'kind = "win"', 'kind = "no_miss"'))
    chosen = ({}, {"rivals": 2}, {"players": 2})
    assert [len(entry.with_keys(keys).level.side_goals) for keys in chosen] == [1, 2, 0]
    assert {mode for kind in KINDS.values() for mode in kind.modes} == MODES.keys() - {"free"}


def test_three_figures_get_a_fourth_beyond_gold():
    race, landing = MODES["race"].SCORING, MODES["landing"].SCORING
    assert race.completed(MedalsRecipe(gold=50, silver=60, bronze=70)) == (49, 50, 60, 70)
    assert landing.completed(MedalsRecipe(gold=98, silver=60, bronze=9))[0] == 100
    assert landing.completed(MedalsRecipe(gold=500, silver=60, bronze=9))[0] == 500


@pytest.mark.parametrize(
    ("mode", "scores", "medals"),
    [
        ("race", (67, 46.6, 44.2), ["bronze", "silver", "ace"]),
        ("race", (99, 46.6, 46.59), ["bronze", "gold", "ace"]),
        ("skim", (7000, 13000, 25000), ["bronze", "silver", "ace"]),
        ("landing", (70, 92, 100), ["bronze", "silver", "ace"]),
        ("combat", (2000, 3571, 3575), ["bronze", "gold", "ace"]),
        ("combat", (2000, 3747, 3980), ["bronze", "silver", "ace"]),
        ("combat", (2000, 3571, 3000), ["bronze", "gold", "silver"]),
    ],
)
def test_figures_from_the_pilots_keep_ace_from_the_autopilot(mode, scores, medals):
    scoring = MODES[mode].SCORING
    figures = scoring.from_pilots(*scores)
    assert [scoring.medal(score, figures) for score in scores] == medals
    assert list(figures) == sorted(figures, key=scoring.rank)
    assert all(figure % (100 if figure > 1000 else 1) == 0 for figure in figures[2:])


@pytest.mark.parametrize(
    ("text", "autopilots"),
    [(RACE.replace("1500", "4000"), "gold"), (SKIM, "silver"), (LANDING, "gold")],
)
def test_where_a_level_sets_no_medals_only_the_ace_earns_ace(start, level, text, autopilots):
    medals = [flown(start(level(text), pilot=pilot)).medal for pilot in ("auto", "ace")]
    assert medals == [autopilots, "ace"]


def test_the_ace_tries_only_a_few_steps_ahead_in_each_step(start, level, monkeypatch):
    flight, steps = start(level(RACE + MEDALS)).scene.flight, []
    step = type(flight.world).step
    monkeypatch.setattr(type(flight.world), "step", lambda *a: steps.append(1) or step(*a))
    Ace(flight.mode.briefing()).controls()
    assert len(steps) == scout.STEPS_PER_STEP


def test_the_hud_shows_the_best_time_within_reach_and_the_next_score_up(start, level):
    def shown(text, held=None):
        scene = start(level(text)).scene
        pilot, seen, scene.medal_held = Autopilot(scene.flight.mode.briefing()), [], held
        while scene.outcome == "running":
            if scene.flight.world.steps % 30 == 0:
                seen.append(scene.readouts().medal.medal)
            scene.step(pilot.controls())
        return list(dict.fromkeys(seen))

    assert shown(RACE + MEDALS.replace("= 9", "= 6").replace("11", "8")) == [
        "ace",
        "gold",
        "silver",
    ]
    points = "[medals]\nace = 90000\ngold = 300\nsilver = 150\nbronze = 50\n"
    assert shown(SKIM + points) == ["bronze", "silver", "gold", "ace"]
    assert shown(SKIM + points, held="silver") == ["gold", "ace"]


@pytest.mark.parametrize("text", [SKIM, TARGETS, LANDING])
def test_the_sources_add_up_to_the_score(start, level, text):
    result = flown(start(level(text + POINTS)))
    assert sum(max(each.points, 0) for each in result.sources) == result.score > 0


def test_the_sections_add_up_to_the_gap_and_name_a_missed_ring(start, level):
    scene = start(level(RACE + MEDALS)).scene
    scene.flight.world.rings[1] = scene.flight.world.rings[1]._replace(radius_m=-9)
    pilot = Autopilot(scene.flight.mode.briefing())
    while scene.outcome == "running":
        scene.step(pilot.controls())
    result = scene.result()
    against, sections = result.comparison
    assert against == "Against an even pace for Gold"
    assert sum(each.lost_s for each in sections) == pytest.approx(result.score - 11)
    assert [each for each in sections if each.is_missed] == [max(sections)] == [sections[1]]
    assert len(result.map.is_losing) == len(result.map.flown) and any(result.map.is_losing)


def test_the_centre_line_is_not_told_as_a_distance_to_go(start, level):
    for offset_m, words in ((0, "On it"), (-80, "Left by 80 m"), (80, "Right by 80 m")):
        scene = start(level(f"{LANDING}[course]\noffset_m = {offset_m}\n{POINTS}")).scene
        assert dict(scene.readouts().tallies)["Centre line"] == words
