from game.render.governor import Governor


def settle(governor, frame_ms):
    seen = []
    for _ in range(5000):
        tier, scale = governor.choice
        if (tier.name, scale) not in seen[-1:]:
            seen.append((tier.name, scale))
        governor.note(frame_ms[tier.name] * scale / 1000)
    return seen


def test_a_fast_gpu_stays_on_high():
    assert settle(Governor(False, 60), {"high": 16.7}) == [("high", 1)]


def test_a_weak_gpu_steps_down_until_it_holds_the_rate():
    assert settle(Governor(False, 60), {"high": 40, "medium": 16.7}) == [("high", 1), ("medium", 1)]


def test_software_aims_for_thirty_frames_and_then_lowers_the_scale():
    assert settle(Governor(True, 60), {"medium": 30}) == [("medium", 1)]
    assert settle(Governor(True, 60), {"medium": 70, "low": 48})[-1] == ("low", 0.7)


def test_a_step_that_gains_nothing_is_undone_for_good():
    seen = settle(Governor(False, 60), {"high": 33, "medium": 33})
    assert seen == [("high", 1), ("medium", 1), ("high", 1)]
