import random

import pytest

from model.text.numbers import ENGLISH_DIGITS
from model.text.numerals import in_digits

NAMES = {value: word for word, value in ENGLISH_DIGITS.items()}


def english(number):
    hundreds, rest = divmod(number, 100)
    tail = NAMES.get(rest) or f"{NAMES[rest - rest % 10]}-{NAMES[rest % 10]}"
    return f"{english(hundreds)} hundred{f' and {tail}' * bool(rest)}" if hundreds else tail


def chinese(number):
    units = zip(f"{number:04}", ("千", "百", "十", ""), strict=True)
    text = "".join("零一二三四五六七八九"[int(digit)] + unit * (digit != "0") for digit, unit in units)
    return text.strip("零").replace("零零", "零").removeprefix("一" * (number < 20))


def test_every_number_keeps_its_value():
    for number in [*range(11, 230), *random.Random(0).sample(range(230, 10_000), 300)]:
        assert in_digits(f"We have {english(number)} cats.", "en") == f"We have {number} cats."
        assert in_digits(f"我们有{chinese(number)}只猫。", "zh") == f"我们有{number}只猫。"


def test_every_decade_of_a_century_gets_its_years():
    for year in range(1010, 2100, 10):
        century, decade = year // 100 + 1, year % 100
        for written in (
            (f"{century} 世纪 {decade} ", f"{chinese(century)}世纪的{chinese(decade)}") if decade > 10 else ()
        ):
            assert in_digits(f"在{written}年代末", "zh") == f"在{year}年代末"
    assert in_digits("目前20世纪80、90年代", "zh") == "目前1980年代和1990年代"
    assert in_digits("二十世纪五六十年代，19世纪20至40年代", "zh") == "1950年代和1960年代，1820年代到1840年代"
    assert in_digits("公元前15世纪20年代", "zh") == "公元前15世纪20年代"


def test_what_follows_a_unit_is_its_fraction():
    assert in_digits("身高一米六五，1米8高，三块五一斤，十二块五毛钱", "zh") == "身高1.65米，1.8米高，3.5元一斤，12.5元"
    assert in_digits(other := "三块五花肉，一块六角形，第一块二，一米一米地走，两块三毛巾", "zh") == other
    assert in_digits("五块四角，1米8-1米9，12块5.", "zh") == "5.4元，1.8米-1.9米，12.5元."


@pytest.mark.parametrize(
    "text",
    [
        "3块2.5寸的硬盘",
        "4块8 GB",
        "四分之三毫升",
        "2块5×5的板",
        "两块1/2英寸的板",
        "2米3.5厘米",
        "一块三角板",
        "两块一长一短",
    ],
)
def test_a_size_after_a_count_is_no_fraction(text):
    assert in_digits(text, "zh") == text


def test_a_small_number_becomes_a_digit_only_before_a_true_unit():
    assert in_digits("三到五克，两升水，高三英寸", "zh") == "3到5克，2升水，高3英寸"
    assert in_digits(left := "一升再升，高三升大学，张三克扣，单一欧元，第三英寸，前十几乎", "zh") == left


def test_a_dozen_and_a_fortnight_are_counted():
    text = "Half a dozen eggs, a dozen hens and two dozen ducks in a fortnight"
    assert in_digits(text, "en") == "6 eggs, 12 hens and 24 ducks in two weeks"
    assert in_digits(left := "$3 a dozen here, a dime a dozen now, a few dozen men, once a fortnight", "en") == left


@pytest.mark.parametrize(
    "text",
    [
        *("two or three dozen eggs", "one to two dozen eggs", "between two and three dozen eggs"),
        *("one and a half dozen eggs", "a dozen and a half eggs", "five pounds a dozen here", "50p a dozen here"),
        *("He earns $500 a fortnight.", "one day a fortnight", "for a fortnight and a half", "in a fortnight or two"),
        *("in a fortnight’s time", "for a fortnight-long trip", "in A Fortnight in September"),
    ],
)
def test_a_dozen_or_a_fortnight_that_is_a_rate_or_part_of_a_number_is_left(text):
    assert in_digits(text, "en") == text


def test_a_dozen_may_have_hyphens_and_a_fortnight_keeps_its_capital():
    assert in_digits("A fortnight ago, half-a-dozen men left.", "en") == "Two weeks ago, 6 men left."


def test_neighbouring_digits_are_a_range():
    assert (
        in_digits("七八级大风，七八级校友，八九元旦，三四升级", "zh") == "七或八级大风，七八级校友，八九元旦，三四升级"
    )
    assert in_digits("两三美元，五六公里", "zh") == "两或三美元，五或六公里"
    assert in_digits("十三四岁，三十八九度，二十五六年级", "zh") == "13或14岁，38或39度，二十五六年级"
    assert in_digits("十几个人，二十几年", "zh") == "10多个人，20多年"
    assert in_digits(left := "十几岁，十几万，第十几名，二十几号，零下十几度，你二十几了", "zh") == left
    assert in_digits("两三个人，三四天，五六年级，第三四名", "zh") == "两或三个人，三或四天，五六年级，第三四名"
    assert in_digits(other := "八九年的事，公元六七年，张三四岁，初三四个班", "zh") == other


def test_a_share_that_is_off_a_price_is_a_discount():
    assert (
        in_digits("Now 20% off! Get 5 percent off all hats.", "en") == "Now 20% discount! Get 5% discount on all hats."
    )
    assert in_digits(other := "It is 10% off target, with 5% offline.", "en") == other
    other = "My guess was only 5% off. It is 15% off all-time highs. I cut 10% off your essay."
    assert in_digits(other, "en") == other


def test_neighbouring_tenths_are_a_range():
    assert in_digits("只有两三成的人，七八成新，八九成是他", "zh") == "只有20%到30%的人，七八成新，八九成是他"


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Sixty-four-bit code, a hundred times", "64-bit code, 100 times"),
        ("two or three hundred, between two and three hundred", "200 or 300, between 200 and 300"),
        ("between one hundred and two hundred", "between 100 and 200"),
        ("thirty seconds at eleven o'clock", "30 seconds at 11 o'clock"),
        ("the twenty-first, twelfth, fiftieth, the thirty second of", "the 21st, 12th, 50th, the 32nd of"),
        ("in nineteen eighty-four, the nineteen-twenties", "in 1984, the 1920s"),
        ("4 decades", "40 years"),
        *((text, text) for text in ("2.5 decades", "3 or 4 decades", "two or 3 decades")),
        ("two or three teaspoons", "2 or 3 teaspoons"),
        ("five to ten business days", "5 to 10 business days"),
        *((text, text) for text in ("three pint-sized kids", "no one working day and night")),
    ],
)
def test_english_forms(text, read):
    assert in_digits(text, "en") == read


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("二〇二一年二月一日，第十二条", "2021年2月1日，第12条"),
        ("百分之十七点五，百分之三，百分之百", "17.5%，3%，100%"),
        ("一七七六年，百分之二十到三十，一百一十千伏，两千一的手机", "1776年，20%到30%，110千伏，2100的手机"),
        ("三点五公里，三十五千米", "3.5公里，35千米"),
        ("一百五，两千一，五百一个", "150，2100，500一个"),
        ("两三百人，二三十只，三到五千，五十至一百", "200到300人，20到30只，3000到5000，50至100"),
        ("打八折，全场七五折，8.5折优惠", "打20%的折扣，全场25%的折扣，15%的折扣优惠"),
        ("下降了3成，近七成", "下降了30%，近70%"),
        ("3点半，九点一刻，十点零五分", "3点30分，9点15分，10点05分"),
        ("全场三折到五折，打5-8折", "全场50%到70%的折扣，打20%到50%的折扣"),
        ("人民币壹万贰仟零叁拾元整，伍拾圆", "人民币12030元整，50元"),
    ],
)
def test_chinese_forms(text, read):
    assert in_digits(text, "zh") == read


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (
            "ten of the twenties, a few hundred, a thirty-second film, the eleventh hour, a twelfth of it, 7-Eleven",
            "en",
        ),
        ("seven thirty, nineteen eighty-four, fifty-fifty", "en"),
        ("two thousand and two hundred, twenty to thirty million", "en"),
        ("十分好，几十个，十几岁，三百五十万，周五十点", "zh"),
        ("七老八十，十二指肠，十六进制，一五一十，五月花，第一百货", "zh"),
        ("一波三折，这一折扣，三折叠，有一点十分明确，一点半点，八成是他", "zh"),
        ("大陆元素，队伍元老，打七八折，低至3折，双11折后价，三折屏，涨了3-4成，约三成五，包括2成人", "zh"),
        ("最后一点十分关键，这一十分重要，李四十分生气，统一十年，这一千古难题，三点半数人", "zh"),
        ("他一月挣钱，高三月考，从一到五百，二、五十岁，十一假期，二百五，三十而立，三百来万", "zh"),
        ("twenty five-dollar bills, a hundred one-dollar bills", "en"),
        ("Twelfth Night, a twentieth the size, in twenty fifty dollar bills, twenty-fİrst", "en"),
        ("大陆万元户，队伍亿元身价，收拾万元现金，伍陆元", "zh"),
        ("twenty 二十", "fr"),
    ],
)
def test_what_is_vague_or_no_number_stays(text, language):
    assert in_digits(text, language) == text
