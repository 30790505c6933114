import pytest

from model.text.rewording import fitted, rejoined, reworded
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
