import re

from model.text.phrases import PHRASE, phrases_agree
from training.swaps import swapped


def test_a_phrase_is_swapped_on_both_sides_at_once():
    made = swapped([("We left at six o'clock.", "我们六点走了。"), ("It took two years.", "花了两年。")], 40, 0)
    assert len(made) == 80 and len(set(made)) > 40
    for english, chinese in made:
        assert re.fullmatch(r"(We left at|It took) .*\.", english) and re.fullmatch("我们.*走了。|花了.*。", chinese)
        assert re.search(PHRASE, english) and phrases_agree(english, chinese)


def test_a_part_of_a_longer_phrase_is_no_place_for_one():
    pairs = [
        ("It took twenty-two years.", "花了二十二年。"),
        ("It took two years and a half.", "花了两年半。"),
        ("The angle is 30 degrees.", "角是30度。"),
        ("It is 30 degrees below zero.", "气温是零下30度。"),
    ]
    assert swapped(pairs, 5, 0) == []
