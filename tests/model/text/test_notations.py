import pytest

from model.text.notations import in_usual_notation


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("１，２００．５元，１，２和９：３０", "1,200.5元，1，2和9:30"),
        ("民国113年，中华民国一百一十三年和民国一一三年", "2024年，2024年和2024年"),
        ("上世纪90年代，上个世纪八十年代", "20世纪90年代，20世纪八十年代"),
        ("万分之五，千分之2.5，万分之二点一和千分之十", "0.05%，0.25%，0.021%和1%"),
        ("1-9月，2024年3至5月", "1月至9月，2024年3月至5月"),
        ("公元三世纪，公元前3世纪", "三世纪，公元前3世纪"),
        ("3月5-7日", "3月5日至7日"),
        ("上午九时，11时09分", "上午九点，11点09分"),
    ],
)
def test_the_value_stays(text, right):
    assert in_usual_notation(text) == right


@pytest.mark.parametrize(
    "text",
    [
        *("大韩民国70年", "民国38年间", "上上世纪90年代", "上世纪末", "万分之一的机会", "百万分之五", "千分之三秒"),
        *("千分之三到五", "3-5个月", "6-9月龄", "2020-3月", "2小时30分", "下午一时间", "同时三分之一"),
    ],
)
def test_what_only_looks_like_one_is_left(text):
    assert in_usual_notation(text) == text
