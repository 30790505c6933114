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
        ("Oh no, I don't drink.", "哦，我喝酒。", "哦，我不喝酒。"),
        ("It takes no more than 5 days.", "需要5天以上。", "需要5天以内。"),
        ("Whisper so as not to wake him.", "小声说，好吵醒他。", "小声说，以免吵醒他。"),
        ("It can't be easy.", "这很容易。", "这不容易。"),
        ("好久没有见，我不会忘。", "I will forget.", "I won’t forget."),
        ("他没有礼貌。", "He is polite.", "He is rude."),
        ("我们没有钱。", "We noted the money.", "We have no money."),
        ("十岁以下免费。", "It is free at ten.", "It is free under ten."),
        ("改到下周三。", "It moves to Wednesday.", "It moves to next Wednesday."),
        ("他上个星期五走的。", "He left on Friday.", "He left last Friday."),
        ("体重下降了30%。", "It was 30% of her weight.", "Her weight fell by 30%."),
        ("Turn left here.", "在这里转弯。", "在这里左转。"),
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
        *("I didn't know it till today.", "I couldn't be happier.", "I've never felt better.", "Oh no, it's raining."),
        *("You cannot be too careful.", "More often than not he is late.", "Better late than never.", "Why not go."),
        *("Isn't this weather great!", "I have no choice but to go.", "Don't forget to write.", "It is not bad."),
        *("No fewer than 30 died.", "He was run over 3 times.", "It is 68 over 40."),
        *("好久没有下雨了。", "我不能不去。", "不是你就是我。", "他死不要脸。", "你们都是志愿的不是。", "不少于10人。"),
        *("实际上周一我就到了。", "正常情况下周末休息。", "地上周围都是水。", "下下周三开会。", "上上周五他走了。"),
        *("请看一下以下内容。", "万一以上方法失败，请来电。"),
    ],
)
def test_what_only_looks_like_one_is_not_sought(source):
    assert not omits(source, "en" if source.isascii() else "zh", "")
