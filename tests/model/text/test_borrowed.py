import random

import pytest

from model.text.languages import Language
from model.text.spans import mask


def hidden(chinese):
    return [span.text for span in mask([chinese], Language("zh"), Language("en"), None).spans]


@pytest.mark.parametrize(
    "word",
    ["1.5GB", "1,500MB", "0.5mg/kg", "802.3ad", "192.168.1.X", "HH:MM", "A:B=6:1", "ISO 9001:2000", "Windows 11"],
)
def test_a_latin_word_is_kept_whole(word):
    assert hidden(f"这是{word}的样子") == [word]


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("GDP500亿", ["GDP", "50 billion"]),
        ("PV 100万次", ["PV", "1 million"]),
        ("iPhone 1,500台", ["iPhone", "1,500"]),
        ("ABC News 3月3日，BBC 2020年", ["ABC News", "BBC", "2020"]),
        ("Windows 10万一坏了", ["Windows 10"]),
        ("Cat6万兆网线", ["Cat6"]),
        ("PS5万众瞩目", ["PS5"]),
    ],
)
def test_a_word_does_not_take_the_first_digits_of_an_amount(text, right):
    assert hidden(text) == right


def test_nothing_before_a_word_tears_it():
    choose = random.Random(0)
    for _ in range(500):
        before = "".join(choose.choices("看了.,:;!?()-+ 15", k=choose.randrange(1, 5)))
        word = choose.choice(["Tom", "more", "SMT", "Linux"])
        assert any(word in span for span in hidden(f"我{before}{word}的书")), before
