import random

import pytest

from model.text.chinese_dates import as_dates, as_years, dates_agree, in_english
from model.text.spans import AMOUNT


def masked(text):
    return text.replace("#", AMOUNT)


@pytest.mark.parametrize(
    ("chinese", "rights", "wrongs"),
    [
        ("3月24日起", ["From March 24", "From the 24th of Mar."], ["From 24 3", "From March 2", "May 24 in March"]),
        ("#年5月1日", ["On 1 May #", "In #, on May first"], ["On 1, # 5", "On May 1 it rained all over the land in #"]),
        ("3月5日至7日", ["5-7 March", "From March 5 to March 7", "March 5th and 7th"], ["On 5 March 7"]),
        ("到11月初", ["Until early November", "By Nov."], ["Until early 11"]),
        ("连续3月，6月龄，5个月，月薪", ["Anything"], []),
    ],
)
def test_a_date_stands_together(chinese, rights, wrongs):
    assert [text for text in rights + wrongs if dates_agree(masked(chinese), masked(text))] == rights


def test_any_date_agrees_with_its_own_english_alone():
    choose = random.Random(0)
    for _ in range(300):
        month, day = choose.randint(1, 12), choose.randint(1, 30)
        year, days = choose.choice(["", f"{AMOUNT}年"]), choose.choice(["", "至31日"])
        english = in_english(date := f"{year}{month}月{day}日{days}")
        assert dates_agree(date, english) and english.count(AMOUNT) == date.count(AMOUNT)
        assert not dates_agree(f"{year}{month % 12 + 1}月{day}日", english)
        assert not dates_agree(f"{year}{month}月{day % 30 + 1}日{days}", english)


def test_a_hidden_date_is_read_as_a_year_and_written_as_a_date():
    assert as_years("3月5日开会，4月1日前，每年5月1日") == "3月5日年开会，4月1日前，每年5月1日"
    text = masked("In March 5, #, in May # and in the June 2th year, not 5 years")
    hidden = [masked("March 5, #"), masked("May #"), "June 2"]
    assert as_dates(text, hidden) == masked("On March 5, #, in May # and on June 2, not 5 years")


def test_a_date_before_a_noun_keeps_its_article():
    text = "In the March 5 report, and in the June 2 of that year"
    assert as_dates(text, ["March 5", "June 2"]) == "In the March 5 report, and on June 2 of that year"


def test_a_number_after_a_hidden_month_is_not_its_day():
    text = masked("In March 5 years ago, and in May # years ago")
    assert as_dates(text, ["March", "5", "May"]) == text
