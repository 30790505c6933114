import pytest

from training.rehearsal import affordable


@pytest.mark.parametrize(("minutes", "count"), [(None, 6000), (60, 6000), (2, 1200), (0.01, 100)])
def test_a_short_run_makes_up_fewer_pairs(minutes, count):
    assert affordable(6000, minutes) == count
