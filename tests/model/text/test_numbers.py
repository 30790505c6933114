import random
from decimal import Decimal

import pytest

from model.text.fidelity import numbers_agree
from model.text.numbers import Number, find_numbers, value_of


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("3.5 million people", ["350万"]),
        ("$2bn and £40k and $5M, 5m long", ["$20亿", "£4万", "$500万", "5"]),
        ("5m users and 2.5m copies", ["500万", "250万"]),
        ("3 to 5 million", ["300万", "500万"]),
        ("between 2 and 3 billion", ["20亿", "30亿"]),
        ("between two and three million", ["200万", "300万"]),
        ("from 500 to 2 million", ["500", "200万"]),
        ("in 2019 to 3 million", ["2019", "300万"]),
        ("two hundred and fifty thousand", ["25万"]),
        ("half a million", ["50万"]),
        ("two and a half million", ["250万"]),
        ("between two million and three million", ["200万", "300万"]),
        ("one million two hundred thousand", ["120万"]),
        ("-40, ±0.5, €500, HK$3 million, .5%, 2-3", ["-40", "±0.5", "€500", "HK$300万", ".5", "2-3"]),
        (".5 million or Two point five million", ["50万", "250万"]),
        ("a quarter of a million, two or three million", ["25万", "200万", "300万"]),
        ("500 000 million", ["5000亿"]),
        ("Chapter 3 - 10 million, $1-$2 million", ["3", "1000万", "$100万", "$200万"]),
        ("twenty-five to thirty thousand, $1½ million", ["2.5万", "3万", "$150万"]),
        ("One thousand, two hundred and fifty", ["1250"]),
        ("1.2 trillion", ["1.2万亿"]),
        ("1,249.99 at 10:30, millions", ["1,249.99", "10:30"]),
    ],
)
def test_english_amounts_in_chinese(text, written):
    assert [number.written("zh") for number in find_numbers(text, "en")] == written


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("欠10 816 000元，1525年-1602年", ["10 816 000", "1525", "1602"]),
        ("每月$20，每年US$500万，昨日-3.5%，价格=$8", ["$20", "US$5 million", "-3.5", "$8"]),
        ("2.3亿元", ["230 million"]),
        ("1亿2000万", ["120 million"]),
        ("三百五十万", ["3.5 million"]),
        ("一亿两千万", ["120 million"]),
        ("十二万三千四百五十六", ["123,456"]),
        ("三万五", ["35,000"]),
        ("一万零五", ["10,005"]),
        ("3万5千", ["35,000"]),
        ("12 万 2,733 人", ["122,733"]),
        ("3，000万", ["30 million"]),
        ("3到5万", ["30,000", "50,000"]),
        ("20多万", ["200,000"]),
        ("1.5万亿", ["1.5 trillion"]),
        ("一点五亿", ["150 million"]),
        ("是-300元，１００万", ["-300", "1 million"]),
        ("三到五万，两三百万", ["30,000", "50,000", "2 million", "3 million"]),
        ("二十到三十万，两百到三百万", ["200,000", "300,000", "2 million", "3 million"]),
        ("一万一千，2万3千4百", ["11,000", "23,400"]),
        ("100万100天，5万3天", ["1 million", "100", "50,000", "3"]),
        ("周一万达，唯一亿万，2024万圣节，2023千万别", ["2024", "2023"]),
        ("5千米", ["5"]),
        ("千万别去，万一下雨，几十万人，十万火急", []),
    ],
)
def test_chinese_amounts_in_english(text, written):
    assert [number.written("en") for number in find_numbers(text, "zh")] == written


@pytest.mark.parametrize(("text", "language"), [("five to one million", "en"), ("五到一万", "zh")])
def test_a_word_that_shares_no_scale_is_left_to_be_translated(text, language):
    assert [number.visible for number in find_numbers(text, language)] == [True, False]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_written_amount_has_its_value(language):
    choose = random.Random(0)
    for _ in range(300):
        value = Decimal(choose.randrange(1, 10 ** choose.randint(1, 7))) * 10 ** choose.randint(0, 12)
        assert value_of(Number(0, 0, "", value).written(language)) == value


@pytest.mark.parametrize(
    ("source", "target", "agree"),
    [
        ("I have 3 cats.", "我有三只猫。", True),
        ("I have 3 cats.", "我有四只猫。", False),
        ("I have 13 cats.", "我有3只猫。", False),
        ("I have 5.", "我有5万。", False),
        ("I have cats.", "我有2只猫。", False),
        ("Up 5%", "涨了5", False),
        ("twenty-one days", "21天", True),
        ("Jan. 13", "1月13日", True),
        ("3月5日", "March 5", True),
        ("the 1990s", "20世纪90年代", True),
        ("the 1990s", "20世纪80年代", False),
    ],
)
def test_visible_numbers_may_change_their_wording_alone(source, target, agree):
    assert numbers_agree(source, target) == agree
