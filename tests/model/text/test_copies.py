import pytest

from model.text.copies import lost_labels, stuck_characters, torn_words


@pytest.mark.parametrize(
    ("source", "target", "torn"),
    [
        ("We build in Peru.", "我们在波u建造。", ["Peru"]),
        ("The Kerrigan farm", "克rig农场", ["Kerrigan"]),
        ("Ask Wilhelmina or Zoë.", "问Wilhemina或佐ë。", ["Wilhelmina", "Zoë"]),
        ("They signed the KRAFT.", "他们签署了克RAFT。", ["KRAFT"]),
        ("Two DVDs from Kerrigan", "kerrigan的两张DVD", []),
        ("The chief executive likes karaoke.", "CEO喜欢卡拉OK。", []),
        ("Open the application.", "打开app。", []),
    ],
)
def test_a_word_is_torn_if_only_a_part_or_a_likeness_of_it_is_copied(source, target, torn):
    assert torn_words(source, target, {"We", "in", "the", "application"}.__contains__) == torn


def test_chinese_may_stand_in_english_but_not_inside_a_word():
    assert stuck_characters('The travel社 calls it "好", in 西Town.') == ["社", "西"]


@pytest.mark.parametrize(
    ("source", "target", "lost"),
    [
        ("Plan B beats Plan A.", "B计划更好。", ["A"]),
        ("Take Exit C of the station.", "走车站出口。", ["C"]),
        ("Please, O great king, give type O blood.", "大王，请献血。", ["O"]),
        ("Party A and Party B agree.", "甲方和乙方同意。", []),
        ("Then I read A Tale of R&D by John F. Kennedy and Henry V on a T-shirt.", "", []),
    ],
)
def test_a_letter_that_names_something_is_missed(source, target, lost):
    assert lost_labels(source, target) == lost
