import re

import pytest

from app.formats import srt, vtt
from app.formats.document import Bounds

TIMING = "00:00:01,000 --> 00:00:02,000\n"


@pytest.mark.parametrize(("module", "name"), [(srt, "film.srt"), (vtt, "film.vtt")])
def test_a_two_line_cue_is_one_sentence_unless_two_people_speak(module, name, sample, shown):
    assert shown(module.read(sample(name).decode(), Bounds()))[:3] == [
        "I left the key under the stone beside the {back door}.",
        "Did you find it?",
        "No, it was too dark.",
    ]


@pytest.mark.parametrize(("module", "name"), [(srt, "film.srt"), (vtt, "film.vtt")])
def test_no_translation_changes_numbers_timings_or_styling(module, name, sample, hostile):
    def structure(text):
        blocks = text.split("\n\n")
        return [(re.findall(r"(?s)^.*-->[^\n]*", b) or b, re.findall(r"<[^ \d<>][^<>]*>|\{\\", b)) for b in blocks]

    text = sample(name).decode()
    document = module.read(text, Bounds())
    for seed in range(100):
        output = document.render(hostile(document, seed), "zh-Hans")
        assert structure(output) == structure(text)
        assert len(module.read(output, Bounds()).segments) == 4


def test_each_speaker_keeps_a_line_and_a_dash(rendered):
    document = srt.read(f"1\n{TIMING}<i>- Hello.</i>\n<i>-Bye.</i>\n", Bounds())
    assert rendered(document, "你好。", "再见。") == f"1\n{TIMING}<i>- 你好。</i>\n<i>-再见。</i>\n"


def test_a_long_translation_of_two_lines_has_two_lines(rendered):
    output = rendered(
        srt.read(f"1\n{TIMING}钥匙在\n后门旁", Bounds()), "The key is under the stone beside the back door."
    )
    assert output == f"1\n{TIMING}The key is under the stone\nbeside the back door."


def test_missing_and_spare_blank_lines_lose_nothing(shown):
    text = f"1\n{TIMING}Room\n101\n2\n{TIMING}\nTwo\n\n\n3\n\n{TIMING}Three"
    assert shown(srt.read(text, Bounds())) == ["Room 101", "Two", "Three"]


def test_a_time_of_day_with_an_arrow_is_text(shown):
    assert shown(srt.read(f"1\n{TIMING}10:30 -> lunch\n", Bounds())) == ["10:30 -> lunch"]
