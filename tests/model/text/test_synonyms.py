import pytest

from model.text.synonyms import plainer


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("No fewer than 30 came, for not less than 4 days.", "At least 30 came, for at least 4 days."),
        ("It takes at most 5 days.", "It takes not more than 5 days."),
        ("每队不少于12人，至多二十人", "每队不小于12人，不超过二十人"),
        ("未满18周岁", "不到18岁"),
        ("未满18周岁不得入内，他未满18岁不能开车", "18岁以下的人不得入内，他不到18岁不能开车"),
    ],
)
def test_a_bound_is_read_in_words_that_the_network_knows(text, read):
    assert plainer(text) == read


@pytest.mark.parametrize("text", ["It is no less than a miracle.", "Look at most of them.", "甚至多一倍", "孩子的周岁"])
def test_other_senses_are_left(text):
    assert plainer(text) == text
