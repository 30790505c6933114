import pytest

from model.text.omissions import omits


@pytest.mark.parametrize(
    ("source", "wrong", "right"),
    [
        ("I don't drink much.", "我喝得非常多。", "我不常喝。"),
        ("It reported no quakes.", "它报告了别的地震。", "它报告没有地震。"),
        ("Never go.", "未来去。", "别去。"),
        ("They are all under 15.", "他们都15岁。", "他们都不到15岁。"),
        ("It stood for over 20 years.", "它存在了20年。", "它存在了20多年。"),
        ("我们没有钱。", "We noted the money.", "We have no money."),
        ("十岁以下免费。", "It is free at ten.", "It is free under ten."),
        ("改到下周三。", "It moves to Wednesday.", "It moves to next Wednesday."),
        ("他上个星期五走的。", "He left on Friday.", "He left last Friday."),
        ("有20人以上。", "There are 20.", "There are at least 20."),
    ],
)
def test_a_lost_negation_or_bound_is_seen(source, wrong, right):
    language = "en" if source.isascii() else "zh"
    assert omits(source, language, wrong) and not omits(source, language, right)


@pytest.mark.parametrize(
    "source",
    [
        *("Isn't it late?", "It did not open until May.", "Go to No. 5, like it or not.", "I can't wait."),
        *("It changed over 24 hours.", "有没有人在家", "你听到没有！", "这不是很好吗？", "我们拿不到5分。"),
    ],
)
def test_what_only_looks_like_one_is_not_sought(source):
    assert not omits(source, "en" if source.isascii() else "zh", "")
