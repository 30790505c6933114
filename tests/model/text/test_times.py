import pytest

from model.text.spans import AMOUNT
from model.text.times import find_dates, weekdays_agree, with_hours_worded


@pytest.mark.parametrize(
    ("text", "dates"),
    [
        ("On Jan. 2, Sept 09 and November 17th, 1925.", ["1月2日", "9月9日", "1925年11月17日"]),
        ("the 8th of June, 5-7 May 2020, August 1995", ["6月8日", "2020年5月5-7日", "1995年8月"]),
        ("In March 20 people left. It ends in May. 3 may go.", []),
        ("March 45, June 10:30, April 5%, $5 May be, Marching 3", []),
    ],
)
def test_english_dates_in_chinese(text, dates):
    assert [written for _, _, written in find_dates(text)] == dates


@pytest.mark.parametrize(
    ("source", "target", "agree"),
    [
        ("今天是星期三。", "Today is Wednesday.", True),
        ("今天是周三。", "Today is Monday.", False),
        ("周五十点见。", "See you at ten.", False),
        ("We rest on Sundays.", "我们礼拜天休息。", True),
        ("We rest on Sundays.", "我们休息。", False),
        ("每周三次，下周一定来。", "Three times a week, and next week for sure.", True),
        ("Good Friday", "耶稣受难日", True),
    ],
)
def test_a_weekday_must_stay_the_same_day(source, target, agree):
    assert weekdays_agree(source, target) == agree


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("From 3pm to 9 P.M.", "From 3 in the afternoon to 9 in the evening."),
        (f"At {AMOUNT} a.m. sharp", f"At {AMOUNT} in the morning sharp"),
        ("I am 5 amps short", "I am 5 amps short"),
    ],
)
def test_the_half_of_the_day_is_worded(text, read):
    assert with_hours_worded(text) == read
