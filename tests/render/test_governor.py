import math

import pytest

from game.render.governor import Governor

TOP, ALL_DOWN = ("high", 1), [("high", 1), ("medium", 1), ("low", 1), ("low", 0.7), ("low", 0.5)]


def settle(work_ms, software=False, rate=60, vsync=True):
    """The rungs that it tries on a machine whose frames take this work at full size."""
    governor, seen = Governor(software, rate), []
    for frame in range(5000):
        tier, scale = governor.choice
        if (tier.name, scale) not in seen[-1:]:
            seen.append((tier.name, scale))
        work_s = work_ms(tier.name, scale, frame) / 1000
        refreshes = math.ceil(work_s * rate) if vsync else max(work_s * rate, 1)
        governor.note(work_s, refreshes / rate)
    return seen


def machine(**tiers):
    return lambda tier, scale, frame: tiers[tier] * scale


def test_vsync_does_not_hide_that_a_step_gained():
    assert settle(machine(high=30, medium=18, low=9)) == ALL_DOWN[:3]


@pytest.mark.parametrize(("rate", "work_ms"), [(144, 10), (240, 15), (60, 16.5), (30, 25)])
def test_it_aims_at_sixty_frames_or_at_a_slower_display(rate, work_ms):
    assert settle(machine(high=work_ms), rate=rate) == [TOP]


def test_waiting_for_a_display_that_holds_frames_back_is_not_slowness():
    governor = Governor(False, 60)
    for _ in range(500):
        governor.note(0.004, 0.05)
    assert governor.choice[0].name == "high"


def test_without_a_gpu_it_lowers_the_scale_only_below_thirty_frames():
    assert settle(machine(medium=14), True, vsync=False) == [("medium", 1)]
    assert settle(machine(medium=40, low=25), True, vsync=False)[-1] == ("low", 1)
    assert settle(machine(medium=70, low=44), True, vsync=False)[-1] == ("low", 0.7)


def test_a_step_that_gains_nothing_is_followed_by_the_next():
    assert settle(machine(high=33, medium=33, low=12)) == ALL_DOWN[:3]


def test_when_nothing_fits_it_goes_back_to_the_best_that_is_as_fast():
    assert settle(lambda *_: 33) == [*ALL_DOWN, TOP]
    assert settle(lambda tier, *_: 60 if tier == "high" else 25)[-1] == ("medium", 1)


def test_one_slow_second_changes_nothing():
    assert settle(lambda tier, scale, frame: 30 if frame % 1000 < 32 else 8) == [TOP]


def test_a_gpu_with_time_to_spare_reaches_ultra():
    assert settle(machine(high=2, ultra=9)) == [TOP, ("ultra", 1)]
    assert settle(machine(medium=1), software=True) == [("medium", 1)]


def test_ultra_is_tried_only_once():
    assert settle(machine(high=2, ultra=25)) == [TOP, ("ultra", 1), TOP]
