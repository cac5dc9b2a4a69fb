import time
from unittest.mock import Mock


def test_after_a_late_picture_none_is_shown_early_until_there_is_time_to_spare(window):
    from game.render.opengl.swap_chain import SwapChain

    chain = SwapChain(window)
    chain._end = end = Mock()

    def is_shown_at_once(is_finished, spare_s):
        end.wait.return_value = is_finished
        chain.mark_halfway()
        return chain.submit(time.perf_counter() + spare_s)

    assert is_shown_at_once(is_finished=True, spare_s=-1)
    assert not is_shown_at_once(is_finished=False, spare_s=-1)
    assert not is_shown_at_once(is_finished=True, spare_s=-1)
    assert is_shown_at_once(is_finished=True, spare_s=1000)
