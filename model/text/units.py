"""The units of measure that a network confuses, such as 毫克 with 毫米, and how the other language writes them."""

import re

from model.text.numbers import Number

INTO_CHINESE = {
    "mg": "毫克", "g": "克", "kg": "千克", "mcg": "微克", "lb": "磅", "oz": "盎司",
    "ml": "毫升", "fl oz": "液量盎司", "tsp": "茶匙", "tbsp": "汤匙", "gal": "加仑",
    "nm": "纳米", "mm": "毫米", "cm": "厘米", "km": "公里", "ft": "英尺", "yd": "码", "mi": "英里",
    "sq ft": "平方英尺", "sq km": "平方公里", "sq m": "平方米", "sq mi": "平方英里",
    "ns": "纳秒", "ms": "毫秒", "sec": "秒", "min": "分钟", "h": "小时", "hr": "小时",
    "km/h": "公里每小时", "kph": "公里每小时", "mph": "英里每小时", "m/s": "米每秒", "kcal": "千卡",
    "degrees Celsius": "摄氏度", "degrees Fahrenheit": "华氏度", "cubic feet": "立方英尺", "baht": "泰铢",
}  # fmt: skip
_MONEY = {"rupee": "卢比", "ruble": "卢布", "peso": "比索", "franc": "法郎", "Swiss franc": "瑞士法郎"}
_WORDS = {
    "acre": "英亩", "ounce": "盎司", "gallon": "加仑", "pint": "品脱", "quart": "夸脱",
    "teaspoon": "茶匙", "tablespoon": "汤匙", "milliliter": "毫升", "milligram": "毫克", "microgram": "微克",
    "cubic meter": "立方米", "micron": "微米", "micrometer": "微米", "nanometer": "纳米", "nautical mile": "海里",
    "millisecond": "毫秒", "microsecond": "微秒", "nanosecond": "纳秒", "light year": "光年", "decibel": "分贝",
    "kilowatt": "千瓦", "megawatt": "兆瓦", "gigawatt": "吉瓦", "ampere": "安培", "basis point": "个基点",
    "kilowatt hour": "千瓦时", "megawatt hour": "兆瓦时", "gigawatt hour": "吉瓦时",
    "business day": "个工作日", "working day": "个工作日", **_MONEY,
}  # fmt: skip
INTO_CHINESE |= {f"{unit}s": INTO_CHINESE[unit] for unit in ("lb", "sec", "min", "hr")} | {
    spelling + plural: chinese
    for word, chinese in _WORDS.items()
    for spelling in (word, word.replace(" ", "-"), re.sub("ter$", "tre", word).replace("ruble", "rouble"))
    for plural in ("", "s")
}
SPELT_OUT = [unit for unit in INTO_CHINESE if len(unit) > 4 or unit in _WORDS]
_SYMBOLS = ("mg", "g", "kg", "mcg", "lb", "ml", "nm", "mm", "cm", "ns", "ms", "kcal", "baht")
_SPELT = ("nautical mile", "light year", "micron", "microsecond", "basis point", *_MONEY)
INTO_ENGLISH = {INTO_CHINESE[unit]: f" {unit}" for unit in _SYMBOLS}
INTO_ENGLISH |= {_WORDS[word]: f" {word}s" for word in _SPELT}
INTO_ENGLISH |= {
    "升": " L", "公升": " L", "克拉": " ct", "英寸": "″", "美分": "¢", "斤": " jin", "亩": " mu",
    "摄氏度": "°C", "华氏度": "°F", "分贝": " dB", "卡路里": " calories", "安培": " A", "毫安": " mA", "毫安培": " mA",
    "毫安时": " mAh", "千瓦时": " kWh", "兆瓦时": " MWh", "吉瓦时": " GWh", "千赫": " kHz", "兆赫": " MHz",
}  # fmt: skip
INTO_ENGLISH |= {
    scale + name: f" {prefix}{symbol}"
    for scale, prefix in {"": "", "千": "k", "兆": "M", "吉": "G"}.items()
    for name, symbol in {"瓦": "W", "瓦特": "W", "伏": "V", "伏特": "V", "赫兹": "Hz"}.items()
}
_CODES = {"港": "HKD", "加": "CAD", "澳": "AUD", "韩": "KRW"}  # Currencies that English writes after the number too.
INTO_ENGLISH |= {land + money: f" {code}" for land, code in _CODES.items() for money in "元币"}
_NAMES = INTO_CHINESE | INTO_ENGLISH
NO_UNIT = (
    "(?!升[级至到高降格为职值温学官迁起空旗任破价入上]|千?克[服隆制鲁朗里林罗莱什利扣敌]|克拉[克玛]|千克拉|磅礴"
    "|加元[素件宵旦气]|(?<=[一二三四五六七八九])[瓦伏]|千?瓦[解片罗伦尔拉房砖工努斯剌岗楞]|瓦时"
    "|[千兆]?伏(?:[天击兵尔案笔安]|特加|地魔)|千卡[路车片塔]|安培[训养]|(?<=[一两])个基点"
    "|比索[尼马引]|卢比[奥孔扬]|卢布[尔林]|分贝[克尔利壳]|working.day.and.night)"
)
"""Before words and names that begin as a unit does."""
# One letter that touches its number is seldom a unit, as in "Figure 2g". 3斤半 goes on past its unit.
_UNIT = re.compile(
    rf"(?![gh]\b)(?:[ \xa0\u202f]|-(?!hr|min|sec)(?=[a-z]{{2}}))?{NO_UNIT}"
    rf"({'|'.join(sorted(_NAMES, key=len, reverse=True))})(?![A-Za-z0-9'’半-]|.两)"
)
_NO_MEASURE = re.compile(r"[:$€£¥]|\d([-/.])\d+\1\d")  # A time, a price or a date.
# A rank, the rest of a larger unit as in 5英尺11英寸, or a year before a word as in 2023元宇宙 or 1998卢布危机.
_NO_QUANTITY = re.compile(
    r"(?<=第)|(?<=\d英尺)|(?<=\d美元)\d\d?美分|(?:19[0-8]\d|20[0-3]\d)(?<!00)[元克升](?![的\W]|$)"
    r"|(?:19|20)\d\d(?: [a-z]+ (?:cris[ie]s|crash|devaluation)| ?\w\w(?:危机|走势|汇率|[贬升]值))"
)
_PRICE = re.compile(r"[€£¥]|\$(?!\d$)")  # $1 may be a placeholder, as in "$1 files".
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
    if not (unit := _UNIT.match(text, number.end)) or not is_quantity(number, text):
        return number.end, ""
    name = _NAMES[unit[1]]
    return unit.end(), name.removesuffix("s") if number.text == "1" and name[1:] not in _SYMBOLS else name


def without_second_unit(amount: str, after: str, source: str) -> str:
    """The Chinese that a network wrote after an amount, which may bring its own unit or currency."""
    is_bare = amount[-1].isnumeric() and (not _PRICE.search(amount) or _RATE.search(source))
    return after if is_bare else _ADDED.sub("", after)
