"""The units of measure that a network confuses, such as 毫克 with 毫米, and how the other language writes them."""

import re

from model.text.currencies import CHINESE_NAME, CODE, ENGLISH_NAME, FAMILIAR, RARER, SIGNS, UNCOUNTED
from model.text.numbers import Number

INTO_CHINESE = {
    "mg": "毫克", "g": "克", "kg": "千克", "mcg": "微克", "lb": "磅", "oz": "盎司",
    "ml": "毫升", "fl oz": "液量盎司", "tsp": "茶匙", "tbsp": "汤匙", "gal": "加仑",
    "nm": "纳米", "mm": "毫米", "cm": "厘米", "km": "公里", "ft": "英尺", "yd": "码", "mi": "英里",
    "sq ft": "平方英尺", "sq km": "平方公里", "sq m": "平方米", "sq mi": "平方英里",
    "ns": "纳秒", "ms": "毫秒", "sec": "秒", "min": "分钟", "h": "小时", "hr": "小时",
    "km/h": "公里每小时", "kph": "公里每小时", "mph": "英里每小时", "m/s": "米每秒", "kcal": "千卡",
    "degrees Celsius": "摄氏度", "degrees Fahrenheit": "华氏度", "cubic feet": "立方英尺",
}  # fmt: skip
_MONEY = {english: chinese.split()[0] for chinese, names in RARER for english in names.split("|")}
del _MONEY["yuan"], _MONEY["yen"]  # A network knows these.
_WORDS = {
    "acre": "英亩", "ounce": "盎司", "gallon": "加仑", "pint": "品脱", "quart": "夸脱",
    "teaspoon": "茶匙", "tablespoon": "汤匙", "milliliter": "毫升", "milligram": "毫克", "microgram": "微克",
    "cubic meter": "立方米", "micron": "微米", "micrometer": "微米", "nanometer": "纳米", "nautical mile": "海里",
    "millisecond": "毫秒", "microsecond": "微秒", "nanosecond": "纳秒", "light year": "光年", "decibel": "分贝",
    "kilowatt": "千瓦", "megawatt": "兆瓦", "gigawatt": "吉瓦", "ampere": "安培", "basis point": "个基点",
    "kilowatt hour": "千瓦时", "megawatt hour": "兆瓦时", "gigawatt hour": "吉瓦时",
    "liter": "升", "carat": "克拉", "joule": "焦耳", "kilojoule": "千焦", "ohm": "欧姆", "megapixel": " MP",
    "kilobyte": " KB", "gigabyte": " GB", "terabyte": " TB", "megabit": " Mbit", "gigabit": " Gbit",
    "business day": "个工作日", "working day": "个工作日", **_MONEY,
}  # fmt: skip
INTO_CHINESE |= {f"{unit}s": INTO_CHINESE[unit] for unit in ("lb", "sec", "min", "hr")} | {
    spelling + plural: chinese
    for word, chinese in _WORDS.items()
    for spelling in (word, word.replace(" ", "-"), re.sub("ter$", "tre", word))
    for plural in ("", "s")
}
SPELT_OUT = [unit for unit in INTO_CHINESE if len(unit) > 4 or unit in _WORDS]
_SYMBOLS = ("mg", "g", "kg", "mcg", "lb", "ml", "nm", "mm", "cm", "ns", "ms", "kcal")
_SPELT = ("nautical mile", "light year", "micron", "microsecond", "basis point", "gallon", "ohm")
INTO_ENGLISH = {INTO_CHINESE[unit]: f" {unit}" for unit in _SYMBOLS}
INTO_ENGLISH |= {_WORDS[word]: f" {word}s" for word in _SPELT}
INTO_ENGLISH |= {
    "升": " L", "公升": " L", "克拉": " ct", "英寸": "″", "美分": "¢", "斤": " jin", "亩": " mu",
    "摄氏度": "°C", "华氏度": "°F", "分贝": " dB", "卡路里": " calories", "安培": " A", "毫安": " mA", "毫安培": " mA",
    "焦耳": " J", "千焦": " kJ", "大卡": " kcal", "千帕": " kPa", "兆帕": " MPa", "毫米汞柱": " mmHg", "平米": " m²",
    "毫安时": " mAh", "千瓦时": " kWh", "兆瓦时": " MWh", "吉瓦时": " GWh", "千赫": " kHz", "兆赫": " MHz",
}  # fmt: skip
INTO_ENGLISH |= {
    scale + name: f" {prefix}{symbol}"
    for scale, prefix in {"": "", "千": "k", "兆": "M", "吉": "G"}.items()
    for name, symbol in {"瓦": "W", "瓦特": "W", "伏": "V", "伏特": "V", "赫兹": "Hz"}.items()
}
for _spellings, _names in RARER:
    _name = _names.split("|")[0]
    _plural = _name if re.search(f"(?:{UNCOUNTED})$", _name) else f"{_name}s"
    INTO_ENGLISH |= {chinese: f" {_plural}" for chinese in _spellings.split() if chinese not in FAMILIAR}
# In capitals, these are units only where they touch a number: "the 2020 FT ranking".
_CAPITALS = {unit.upper(): INTO_CHINESE[unit] for unit in ("ft", "lb", "lbs", "oz", "mph", "kg", "km", "cm", "min")}
_NAMES = INTO_CHINESE | INTO_ENGLISH | _CAPITALS
NO_UNIT = (
    "(?!升[级至到高降格为职值温学官迁起空旗任破价入上]|千?克[服隆制鲁里林罗莱什利扣敌]|克朗凯|克拉[克玛]|千克拉|磅礴"
    "|[加新]元[素件宵旦气年]|里拉[面车链开着了出起到回货]|大卡[车通片路组牌]|先令[他她我你其人]|(?<=一)便士"
    "|(?<=[一二三四五六七八九])[瓦伏]|千?瓦[解片罗伦尔拉房砖工努斯剌岗楞]|瓦时"
    "|[千兆]?伏(?:[天击兵尔案笔安]|特加|地魔)|千卡[路车片塔]|安培[训养]|(?<=[一两])个基点"
    "|比索[尼马引]|卢比[奥孔扬]|卢布[尔林]|分贝[克尔利壳]|working.day.and.night)"
)
"""Before words and names that begin as a unit does."""
# One letter that touches its number is seldom a unit, as in "Figure 2g". 3斤半 goes on past its unit.
_UNIT = re.compile(
    rf"(?![gh]\b|\s(?:{'|'.join(_CAPITALS)})\b)(?:[ \xa0\u202f]|-(?!hr|min|sec)(?=[a-z]{{2}}))?{NO_UNIT}"
    rf"({'|'.join(sorted(_NAMES, key=len, reverse=True))})(?![A-Za-z0-9'’半-]|.两)"
)
_BASE = "B|iB|bps|(?<=[kKMG])bit|Hz|Wh?|V|Ah?|Pa|J|N|m?ol|eq|IU|[Llgms]"
_SYMBOL = f"(?:[nmcdkKMGT]?(?:{_BASE})|mcg|hr?|min|d|psi|rpm|[df]p[is]|bpm|pp[mb]|px|hp|cc|Nm|mmHg|kcal|pcs|{CODE})"
# These are written alike in Chinese. A single letter may be anything.
_KEPT = re.compile(
    rf"[ \xa0\u202f]?(?:{_SYMBOL}(?:/{_SYMBOL}){{1,2}}|(?=[A-Za-z]{{2}})(?!Ah|ml|hr|min){_SYMBOL})(?![\w'’-])"
)
_OR_MORE = re.compile(r"%?\+(?! ?[\d(+$]|[A-Za-z])")
# A network places "3x faster" well only if it reads it.
_ATTACHED = re.compile(r"(?!(?:ST|ND|RD|TH|S|[AP]M|x (?:[a-z]+er|more|less))\b)(?:[A-Z]{1,4}|[ghkx])(?![\w'’])")
_NO_MEASURE = re.compile(rf"[:{SIGNS}]|{CODE}|\d([-/.])\d+\1\d")  # A time, a price or a date.
# A rank, the rest of a larger unit as in 5英尺11英寸, or a year before a word as in 2023元宇宙 or 1998卢布危机.
_NO_QUANTITY = re.compile(
    r"(?<=第)|(?<=\d英尺)|(?<=\d美元)\d\d?美分|(?:19[0-8]\d|20[0-3]\d)(?<!00)(?:[元克升]|人民币(?!以))(?![的\W]|$)"
    r"|(?:19|20)\d\d(?: [a-z]+ (?:cris[ie]s|crash|devaluation)| ?\w\w(?:危机|走势|汇率|[贬升]值))"
)
PRICED = re.compile(rf"[{SIGNS}]|{CODE}|(?:{'|'.join([ENGLISH_NAME, *_MONEY, *_MONEY.values()])})s?$")
"""Finds the currency in an amount of either language."""
_PLACEHOLDER = re.compile(r"\$\d")  # As in "$1 files".
_CURRENCY = re.compile(f"^ ?{CHINESE_NAME}")
_RATE = re.compile(r"(?:\b(?:an?|per) |/ ?)(?:year|day|min|mile|foot|inch|kilo|k[gm])")
_ADDED = re.compile(
    r"^(?:年(?![轻龄度会报鉴终底初末薪费收])|岁|个(?![人性体别])|[号日](?![^\W的在前之到至和后])"
    r"|点(?![击燃火餐菜名评头心赞亮播])|分钟|英[里尺寸]|公[里斤])"
)


def is_quantity(number: Number, text: str) -> bool:
    """Whether a unit or a currency after it is its own."""
    return not _NO_MEASURE.search(number.text) and not _NO_QUANTITY.match(text, number.start)


def unit_after(number: Number, text: str) -> tuple[int, str]:
    """Where it ends, and its translation, which is empty if there is no such unit."""
    unit, kept = _UNIT.match(text, number.end), _KEPT.match(text, number.end) or _OR_MORE.match(text, number.end)
    if not (unit or kept) or not is_quantity(number, text):
        return number.end, ""
    if not unit or (kept and kept.end() > unit.end()):
        return kept.end(), kept[0]  # type: ignore[union-attr,index]
    name = _NAMES[unit[1]]
    is_one = number.text == "1" and name[1:] not in (*_SYMBOLS, "reais")
    return unit.end(), name.removesuffix("s") if is_one else name


def end_of_code(number: Number, text: str) -> int:
    """Of a number that goes on in letters, such as 680k or 12B, which a network drops or misreads. Otherwise 0."""
    return letters.end() if number.value is None and (letters := _ATTACHED.match(text, number.end)) else 0


def without_second_unit(amount: str, after: str, source: str) -> str:
    """The Chinese that a network wrote after an amount, which may bring its own unit or currency."""
    is_price = PRICED.search(amount) and not _PLACEHOLDER.fullmatch(amount)
    after = _CURRENCY.sub("", after) if is_price else after
    is_bare = (
        amount.removesuffix("+")[-1].isnumeric()
        and not re.search("UTC|GMT", amount)
        and (not is_price or _RATE.search(source))
    )
    return after if is_bare else _ADDED.sub("", after)
