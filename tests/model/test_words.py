import pytest

from model.words import PADDING, UNKNOWN, Lexicon, find_words, plain, spelling, words_of


def test_mixed_text_is_cut_into_words_emoji_and_marks():
    text = "Don't buy這個iPhone，真的👎🏽 :( see https://a.example/x?y=1吧"
    assert words_of(text) == [
        *("Don't", "buy", "这个", "iPhone", "，", "真的", "👎🏽", ":(", "see", "https://a.example/x?y=1", "吧")
    ]


def test_places_count_the_code_points_of_the_text_as_sent():
    text = "👨‍👩‍👧 \ud800房間很乾淨"
    assert [text[start:end] for start, end in find_words(plain(text))] == ["👨‍👩‍👧", "房間", "很", "乾淨"]


@pytest.mark.parametrize(
    ("typed", "usual"),
    [("ＧＯＯＤ", "good"), ("gooooood", "good"), ("Don’t", "don't"), ("❤️", "❤"), ("👍🏿", "👍"), ("1000", "1000")],
)
def test_a_word_has_one_spelling(typed, usual):
    assert spelling(typed) == usual


def test_unknown_words_are_read_through_their_parts():
    lexicon = Lexicon(["watch", "able", "bad", "好", "吃", "好吃"])
    ids = lexicon.ids
    assert lexicon.encode(["unwatchable", "baaaad", "好吃", "好喝", "zzq"]).tolist() == [
        [UNKNOWN, ids["watch"], ids["able"], PADDING],
        [ids["bad"], PADDING, PADDING, PADDING],
        [ids["好吃"], ids["好"], ids["吃"], PADDING],
        [UNKNOWN, ids["好"], PADDING, PADDING],
        [UNKNOWN, PADDING, PADDING, PADDING],
    ]


def test_a_lexicon_survives_its_file_whatever_its_words():
    lexicon = Lexicon(spelling(word) for word in words_of("a \x1c \x00 ¨ \ufe0f b\u2028c 好"))
    assert Lexicon.from_files(lexicon.files()).ids == lexicon.ids


def test_only_the_start_of_a_word_counts_however_far_its_ligatures_unfold():
    lexicon = Lexicon(["good"])
    assert lexicon.encode(["ﷺgood"]).tolist() == [[1, 2, 0, 0]]
    assert lexicon.encode(["ﷺﷺﷺgood"]).tolist() == [[1, 0, 0, 0]]
