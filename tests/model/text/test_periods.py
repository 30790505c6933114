import pytest

from model.text.periods import with_periods


@pytest.mark.parametrize(
    ("source", "text", "right"),
    [
        ("In the 1950s and early 1990's", "在1950人和1990年初", "在1950年代和1990年代初"),
        ("In the 1990s", "在20世纪90年代", "在20世纪90年代"),
        ("In 1990, and all the 1990s", "在1990年和整个90年代", "在1990年和整个90年代"),
        ("The late 19th and early 20th centuries", "19世纪末和20年初", "19世纪末和20世纪初"),
        ("In the 3rd century, on the 4th", "在第3个世纪，4日", "在3世纪，4日"),
        ("2世纪，11日，21日，第33个", "2th century, 11st, 21th, 33th", "2nd century, 11th, 21st, 33rd"),
        ("13点10分", "At 13: 10", "At 13:10"),
    ],
)
def test_digits_get_back_their_period(source, text, right):
    assert with_periods(text, source) == right
