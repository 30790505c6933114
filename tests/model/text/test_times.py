import pytest

from model.text.times import find_eras, find_times


@pytest.mark.parametrize(
    ("text", "dates"),
    [
        ("On Jan. 2, Sept 09 and November 17th, 1925.", ["1月2日", "9月9日", "1925年11月17日"]),
        ("the 8th of June, 5-7 May 2020, August 1995", ["6月8日", "2020年5月5-7日", "1995年8月"]),
        ("Updated March 3, 2021. Effective July 2022", ["2021年3月3日", "2022年7月"]),
        (
            "Dec. 24-Jan. 2, 3 May–5 June, June 2020-July 2021",
            ["12月24日", "1月2日", "5月3日", "6月5日", "2020年6月", "2021年7月"],
        ),
        ("January-June 2020, Nov. through Feb. 2024", ["2020年1月至6月", "11月至2024年2月"]),
        ("From March to May 2024", ["2024年5月"]),
        ("From late March to May 2024, the end of June to July 2024", ["2024年5月", "2024年7月"]),
        ("In March 20 people left. It ends in May. 3 may go.", []),
        ("We left in June. 2000 came. On June 4, 2000 students left.", ["6月4日"]),
        ("Theresa May 2019, Chapter 3 May Be, Apollo 11 July, 30 June-2, a-May 2", []),
        (
            "At 3pm, 11:30 P.M., 12 am, 12:05 pm or 9:00 a.m.",
            ["下午3点", "晚上11点30分", "凌晨12点", "中午12点05分", "上午9点"],
        ),
        ("Open 3pm-5pm on Oct.17", ["下午3点", "下午5点", "10月17日"]),
        ("on october 3, 2017, JAN 24 and may 5, 2020", ["2017年10月3日", "1月24日", "2020年5月5日"]),
        ("They may 5 times march 20 miles and mar 3 walls", []),
        ("At 9 a.m. EST, 14:30 UTC+8 or 14:30 ETA", ["上午9点EST", "14:30 UTC+8"]),
        ("Open 9-5pm. In 2019 PM Lee left. At 5 am I late? 5 amps", []),
        ("March 15, 44 BC, or in March 30 B.C.", ["公元前44年3月15日", "公元前30年3月"]),
        ("Between 500 and 400 BC, and after 300 BC things changed", ["公元前500年", "公元前400年", "公元前300年"]),
        ("In 723 CE, around 440 A.D. and in AD 79", ["公元723年", "公元440年", "公元79年"]),
        ("3 AD campaigns, 2 CE Marks, the AD 79", []),
        ("12 BC hospitals, Highway 1 BC, 200 BC V6B 1A1", []),
        ("March 45, June 10:30, April 5%, $5 May be, Marching 3", []),
    ],
)
def test_english_dates_and_hours_in_chinese(text, dates):
    assert [written for _, _, written in find_times(text)] == dates


def test_a_chinese_year_keeps_its_era():
    text = "公元312年，西元前 44 年，公元前500至400年，公元前3世纪和公元80年代"
    assert [english for _, _, english in find_eras(text)] == ["312 AD", "44 BC", "500–400 BC"]
