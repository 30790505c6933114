import re

import pytest

from model.text.fidelity import numbers_agree
from model.text.numerals import in_digits
from model.text.phrases import PHRASE, phrases_agree, translations
from training.swaps import _kinds


@pytest.mark.parametrize(
    ("source", "target", "agree"),
    [
        ("今天是星期三。", "Today is Wednesday.", True),
        ("今天是周三。", "Today is Monday.", False),
        ("周五十点见。", "See you at ten.", False),
        ("We rest on Sundays.", "我们礼拜天休息。", True),
        ("We rest on Sundays.", "我们休息。", False),
        ("每周三次，下周一定来。", "Three times a week, and next week for sure.", True),
        ("Friday weather", "星期五天气", True),
        ("上周一名男子，本周三家公司，每周三到五次", "Last week", True),
        ("Good Friday", "耶稣受难日", True),
        ("Two-thirds left at half past six.", "三分之二的人六点半走了。", True),
        ("Two thirds left.", "二分之三的人走了。", False),
        ("She is two and a half years old.", "她两个半年了。", False),
        ("三分之一的人走了。", "One in three left.", True),
        ("我等了一个半小时。", "I waited half an hour.", False),
        ("At half past one.", "在十一点半。", False),
        ("At ten past four.", "在四点十五分。", False),
        ("At 25 past two.", "在两点25点。", False),
        ("两年半。", "Twenty-two and a half years, or two and a half hours.", False),
        ("二分之一。", "On his behalf.", False),
        ("最低零下五度。", "It is below five degrees.", False),
        ("It snows in November.", "十月下雪。", False),
        ("It snows in January.", "十一月下雪。", False),
        ("It snows in November.", "11月下雪。", True),
        ("She is in her 30s.", "她在她30年代。", False),
        ("A man in his fifties", "五十岁的男人", False),
        ("A man in his fifties", "50多岁的男人", True),
        ("上午九点至下午五点", "9 p.m. to 5 p.m.", False),
        ("上午九点至下午五点", "9 a.m. to 5:00 PM", True),
        ("下午两点到四点", "From two to four in the afternoon", True),
        ("下午两点到四点", "At two o'clock", False),
        ("晚上8点30分", "8:30 a.m.", False),
        ("中午十二点", "noon 12 a.m.", False),
        ("中午十二点", "At noon", True),
        ("上午十点一起去", "At eleven o'clock", False),
        ("上午十点", "At ten o'clock in the evening", False),
        ("上午十点", "At 10 at night", False),
        ("夜里两点", "At two at night", True),
        ("早上七点", "Every morning at seven", True),
        ("早上七点", "Every night at seven", False),
        ("晚上七点", "In the morning at 7 o'clock", False),
        ("我前天到的。", "I came the day before.", False),
        ("我前天到的。", "I came two days ago.", True),
        ("他上上个月辞职了。", "He resigned last month.", False),
        ("他是前年走的。", "He left last year.", False),
        ("从前年轻人少，全国上上下下都知道。", "There were few young people.", True),
        ("回家后年糕好了，成家后年收入高，从前年关难过。", "The cake was ready.", True),
        ("前年年底", "At the end of last year", False),
        ("两个半个月", "Two and a half months", True),
        ("We meet the day after tomorrow at the station.", "我们明天在车站后天见。", False),
        ("I go the day after tomorrow, he tomorrow.", "我后天去，他明天去。", True),
        ("再等半个月。", "Wait half months.", False),
        ("See you the day after tomorrow.", "明天后天见。", False),
        ("The day after tomorrow is Sunday.", "后天是星期天。", True),
        ("Hundreds of millions of people", "数十亿人", False),
        ("Tens of thousands of people", "数万亿人", False),
        ("Tens of thousands of people", "成千上万的人", True),
        ("数万人", "Thousands of people", False),
        ("数百万人", "Tens of millions of people", False),
        ("数百万人", "Several million people", True),
        ("涨了3个百分点", "It rose 3 percent", False),
        ("他20多岁。", "He is 20 years old.", False),
        ("他20多岁。", "He is in his twenties.", True),
        ("50余个国家", "Over 50 countries", True),
        ("2020多伦多", "Toronto 2020", True),
    ],
)
def test_a_phrase_must_keep_its_value(source, target, agree):
    assert phrases_agree(source, target) == agree


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("A quarter of it, three quarters of us, a third of all.", ["四分之一", "四分之三", "三分之一"]),
        ("From half past 11 to ten past two, at a quarter to nine.", ["十一点半", "两点十分", "九点差一刻"]),
        ("An hour and a half, two and a half years old, minus five degrees", ["一个半小时", "两岁半", "零下"]),
        ("五分之二，二分之一，20分之3", ["two fifths", "one half", "3/20"]),
        ("差一刻九点，11点差五分", ["a quarter to nine", "five minutes to eleven"]),
        ("三个半月，一年半了，零下5度", ["three and a half months", "one and a half years", "minus"]),
        ("From July to October, in May, in her twenties.", ["7月", "10月", "5月", "二十多岁"]),
        ("January-June, mid-May", ["1月", "6月", "5月"]),
        ("A quarter of an hour, three quarters of an hour", ["一刻钟", "三刻钟"]),
        ("上午九点到11点，晚上8点30分，夜里两点，中午一点钟", ["9 am", "11 o'clock", "8:30 pm", "2 am", "1 pm"]),
        ("中午12点，晚上12点", ["12 noon", "12 midnight"]),
        ("前天，大后天，我后天来", ["the day before yesterday", "three days from now", "the day after tomorrow"]),
        ("目前天气好，然后天黑了。我以前天天来，后天性的，在后天的训练中，后天下之乐", []),
        ("从前天上有太阳，在前天桥上，后天学习，在后天逐渐形成", []),
        ("从前天上午起", ["the day before yesterday"]),
        ("We saw The Day After Tomorrow the day before yesterday's meeting.", []),
        ("你一个月挣几万？", []),
        ("有几万人吗？有好几万？价值上万元", ["tens of thousands of"] * 3),
        ("Billions of stars, and hundreds of thousands.", ["数十亿", "数十万"]),
        ("上万人，十几亿元，数千亿个", ["tens of thousands of", "over a billion", "hundreds of billions of"]),
        ("人数百万，多数百姓，加上万一，二十几万人, in millions, thousands of millions", []),
        ("May I tell April? In May's room, in August Wilson, the last may be in their 20s and 30s.", []),
        ("晚上一点都不困，下午三点多，早上七点差，下午两三点，从起点到一点", []),
        ("Women in their 20s, 30s and 40s", []),
        ("The first three quarters of it, a third party, Four Thirds, a second and a third.", []),
        ("It rose by a quarter to nine. From five minutes to ten. Six minus five is one.", []),
        ("Three quarters of losses, one quarter of last year, a quarter of record profits.", []),
        ("It is five minutes to one and a half. It is 20 minutes to 45. Ten past one-time winners.", []),
        ("It is plus or minus 2 degrees, or 90 minus 30 degrees.", []),
        ("他一天半包烟，差三分一点也不急，23年半程马拉松", []),
        ("四分之一决赛，一年半载，三年半导体，那一天半夜，一又二分之一", []),
    ],
)
def test_only_what_can_be_nothing_else_is_a_phrase(text, written):
    assert [translations(phrase)[0] for phrase in re.findall(PHRASE, text)] == written


def test_a_phrase_s_own_translation_passes_the_checks():
    digits = [("", f"{whole}分之{count}") for whole in range(2, 14) for count in range(1, whole)]
    for english, chinese in [*digits, *(pair for _, taught in _kinds() for pair in taught)]:
        for text, language in ((f"{english} of it", "en"), (f"At {english}.", "en"), (chinese, "zh")):
            read = in_digits(text, language)
            written = re.sub(PHRASE, lambda phrase: translations(phrase[0])[0] + " ", read)
            assert phrases_agree(read, written) and numbers_agree(read, written), text


def test_a_vague_amount_agrees_only_with_its_own_power_of_ten():
    chinese = [f"数{scale}" for scale in ("万", "十万", "百万", "千万", "亿", "十亿", "百亿", "千亿", "万亿")]
    english = [
        f"{many}{name}" for name in ("thousands", "millions", "billions") for many in ("", "tens of ", "hundreds of ")
    ]
    for power, one in enumerate(chinese):
        for other_power, other in enumerate([*english[1:], "trillions"]):
            assert phrases_agree(f"{one}人", f"{other} of people") == (power == other_power)
            assert phrases_agree(f"{other} of people", f"{one}人") == (power == other_power)


def test_the_months_of_a_range_are_not_added_up():
    assert numbers_agree("January-June sales, twenty-one", "1月-6月的销量，21")
    assert not numbers_agree("January-June sales", "7月的销量")
