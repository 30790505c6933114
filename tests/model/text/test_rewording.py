import pytest

from model.text.rewording import fitted, rejoined, reworded, with_periods
from model.text.spans import AMOUNT, OPAQUE


@pytest.mark.parametrize(
    ("source", "read"),
    [
        ("有20多人，超过50多人，近90多年", "有超过20人，超过50人，近90年"),
        ("我从前天起，他后天来", "我从前天起，他在后天来"),
    ],
)
def test_a_word_is_added_only_where_there_is_none(source, read):
    assert reworded(source) == read


@pytest.mark.parametrize(
    ("source", "hidden", "text", "right"),
    [
        ("H₂O", "₂", "H ₂ O", "H₂O"),
        (f"涨了{AMOUNT}%", "%", f"Up {AMOUNT} %", f"Up {AMOUNT}%"),
        (f"运行{OPAQUE}3次", "3", f"Run {OPAQUE} 3 times", f"Run {OPAQUE} 3 times"),
        ("Win5 and Plan 5", "5", "Win 5和Plan 5", "Win5和Plan 5"),
        ("A5 or A 5", "5", "A5或A 5", "A5或A 5"),
    ],
)
def test_a_slot_loses_only_the_space_that_its_source_lacks(source, hidden, text, right):
    assert rejoined(text, source, [hidden]) == right


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("Up 1 percentage points, not 21 percentage points.", "Up 1 percentage point, not 21 percentage points."),
        ("It snowed in the the year before last too.", "It snowed the year before last too."),
        ("He earns tens of thousands of a month.", "He earns tens of thousands a month."),
    ],
)
def test_the_words_around_a_slot_fit_what_it_held(text, right):
    assert fitted(text) == right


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
