import random
import re

import pytest

from model.text.sentences import LONGEST, find_sentences
from model.text.spans import CLOSE, OPAQUE, OPEN

MARKED = str.maketrans("<>@", OPEN + CLOSE + OPAQUE)


def cut(text, language):
    return [text[start:end] for start, end in find_sentences(text.translate(MARKED), language)]


@pytest.mark.parametrize(
    ("language", "sentences", "space"),
    [
        ("en", ["Dr. Smith met Mrs. Green on Jan. 13 in the U.S. capital.", "It rained!", "Why?"], " "),
        ("en", ['She said, "The room is cold.', "The bed is small.", 'The water is dirty."', "We left."], " "),
        ("en", ['"Where?" he asked.', "Go to @.", "<Then> stop."], " "),
        ("en", ["I came home.", "(It was late.)", "Then I slept."], " "),
        ("zh", ["他说：“我来了。", "你呢？”", "我没回答。", "价格是3.5元！"], ""),
    ],
)
def test_sentences_are_split_inside_quotations_too(language, sentences, space):
    assert cut(space.join(sentences), language) == sentences


def test_bullets_columns_and_tags_around_sentences_are_left_out():
    assert cut("- [x] One\tTwo\n 3. <Three. Four.> Five <six. Seven> eight.", "en") == [
        "One", "Two", "Three.", "Four.", "Five", "six.", "Seven", "eight.",
    ]  # fmt: skip


@pytest.mark.parametrize("bullet", ["A. ", "(iv) ", "II. ", "① ", "→ ", "1.2. ", "3、", "4."])
def test_list_markers_never_reach_a_network(bullet):
    assert cut(f"{bullet}Start", "en") == ["Start"]


def test_a_long_sentence_is_cut_at_its_best_boundary():
    clause = "the cat sat on the mat " * 9
    assert cut(f"{clause}today; {clause}tonight, too", "en") == [f"{clause}today;", f"{clause}tonight, too"]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_letter_is_in_one_sentence_that_fits_a_network(language):
    choose = random.Random(0)
    for _ in range(40):
        units = choose.sample(["word ", "字", "。", ". ", "@", "<x>", "“", "”", ", ", "7 ", "It", "\n", "𠮷"], 4)
        text = "".join(choose.choices(units, k=choose.choice([5, 1500])))
        sentences = cut(text, language)
        assert re.findall(r"[^\W\d]", "".join(sentences)) == re.findall(r"[^\W\d]", text)
        for sentence in sentences:
            assert len(sentence.encode()) <= LONGEST
            assert max(map(sentence.count, "<@7")) <= 8 and sentence.count("<") == sentence.count(">")
