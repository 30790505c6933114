import pytest

from model.text.languages import Language
from model.text.spans import mask


def amounts(text):
    source, target = ("en", "zh") if text.isascii() else ("zh", "en")
    return [span.text for span in mask([text], Language(source), Language(target), None).spans]


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("1海里和2海里", ["1 nautical mile", "2 nautical miles"]),
        ("1毫秒和1卡路里", ["1 ms", "1 calorie"]),
        ("五千克和35微米", ["5 kg", "35 microns"]),
        ("60瓦，3千瓦，5千瓦时和2兆瓦特", ["60 W", "3 kW", "5 kWh", "2 MW"]),
        ("二十四伏，10千伏，50赫兹和4500毫安时", ["24 V", "10 kV", "50 Hz", "4500 mAh"]),
        ("5毫安培和25个基点", ["5 mA", "25 basis points"]),
        ("1998卢布危机和2024澳元走势", ["1998", "2024"]),
        ("五万瓦剌骑兵", ["50,000"]),
        ("The 1994 peso crisis cost 1994 pesos", ["1994", "1994比索"]),
        ("200千卡和三千卡路里", ["200 kcal", "3000 calories"]),
        ("十万瑞士法郎和5卢布", ["100,000 Swiss francs", "5 rubles"]),
        ("35 millilitres, a 5-kilowatt pump and 3 kilowatt-hours", ["35毫升", "5千瓦", "3千瓦时"]),
        ("Five milliliters, twenty-two pints and ten business days", ["5毫升", "22品脱", "10个工作日"]),
        ("RMB 5 million, EUR 2bn, CHF 20 and KRW1,500", ["RMB 500万", "EUR 20亿", "CHF 20", "KRW1,500"]),
        ("300 INR, 5 million Hong Kong dollars and 20 pounds sterling", ["300 INR", "500万港元", "20英镑"]),
        ("20 Mbps, 60 fps, 16GB, 5 mg/kg and 20 MB/s", ["20 Mbps", "60 fps", "16GB", "5 mg/kg", "20 MB/s"]),
        ("The Hong Kong SAR 2020 budget, CAD 2000, 32 ETH and 1.5x", ["2020", "CAD 2000", "32 ETH", "1.5x"]),
        ("680k hours, 40g, Figure 2g and 12B", ["680k", "40g", "2g", "12B"]),
        ("2000+ cores, 90%+ of 1+ million, <30% and 2+3", ["2000+", "90%+", "100万+", "<30"]),
        ("KEEP 10FT AWAY AT 30MPH, SAYS THE 2020 FT GUIDE", ["10英尺", "30英里每小时", "2020"]),
        ("The 21ST, 64 bit, 3 A grades and 20 kilobytes", ["20 KB"]),
        ("2克朗，3雷亚尔和120毫米汞柱", ["2 kroner", "3 reais", "120 mmHg"]),
        ("Give one min to the three quarters, two pesos", ["2比索"]),
        ("60 degrees Fahrenheit, 2 million cubic meters and 9 roubles", ["60华氏度", "200万立方米", "9卢布"]),
    ],
)
def test_a_unit_goes_with_its_number(text, right):
    assert amounts(text) == right


@pytest.mark.parametrize(
    "text",
    [
        *("危机四伏", "三伏天", "一砖一瓦", "三瓦两舍", "2比索尼", "5伏特加", "3分贝克汉姆", "三分贝壳", "八分米饭"),
        *("六安培训学校", "王五伏在桌上", "哈利波特7伏地魔", "5兆伏安", "5瓦楞纸", "5千卡塔尔里亚尔", "一加元气版"),
        *("一个中心两个基点", "主要货币之一卢布", "同一光年", "She saw 20 working day and night"),
        *("从十里拉回煤", "三大卡组", "一大卡路里来源", "没有一便士", "It is 3x faster", "He joined ETH 5 years ago"),
    ],
)
def test_a_word_that_begins_as_a_unit_does_is_none(text):
    assert amounts(text) == []
