"""Turns numbers in words into digits. A network often gets their value wrong, and digits can be held to theirs."""

import re
from decimal import Decimal

import regex

from model.text.numbers import CHINESE_DIGITS, ENGLISH_DIGITS, find_numbers, value_of
from model.text.units import NAMES

_ONES, _TEENS, _TENS = (
    f"(?:{'|'.join(word for word, value in ENGLISH_DIGITS.items() if value in values)})\\b"
    for values in (range(1, 10), range(10, 20), range(20, 100))
)
_OVER_9 = f"(?:{_TENS}(?:[ -]{_ONES})?+|{_TEENS})"
_WORD = rf"(?:{_ONES}|{_TEENS}|{_TENS}|(?:oh|point|hundred|thousand|[mb]illion|trillion)s?\b)"
_ORDINAL = r"(?:first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|\w+[dn]th)"
# Numbers side by side may be a time or a year, as in "seven thirty", and are left to the network.
_ENGLISH = rf"""
    (?<!\b{_WORD}[\s-]|[\w']|\d-)
    (?:(?P<low>{_ONES})(?P<to>[ ](?:to|or)[ ]|(?<=between[ ]\w+)[ ]and[ ])(?={_ONES}[ ]hundred))?
    (?P<count>(?P<high>a|{_ONES}|{_OVER_9})[ -]hundred\b(?:(?:[ -]and)?[ -](?:{_OVER_9}|{_ONES})(?![ ]hundred))?+
      | (?!ten\b){_OVER_9})
    (?![\s-](?:(?!point\b(?![ ]{_ONES})){_WORD}|(?:and[ ])?{_ORDINAL}\b))
"""

_ONE, _NUMERAL = "[一二三四五六七八九]", "零〇一二两三四五六七八九十百千万亿几数"
_TO_99 = f"(?:{_ONE}?十{_ONE}?|{_ONE})"
# A last digit may stand for its unit, as in 一百五, but 五百一个 is 500 each.
_TAIL = r"(?:[二三四五六七八九]|一(?!\p{Han}))"
_TO_999 = f"(?:{_ONE}|两)百(?:零{_ONE}|{_ONE}十{_ONE}?|{_TAIL}|(?![货姓科合度]|分[点比位]))"
_TO_9999 = f"(?:{_TO_999}|(?:{_ONE}|两)千(?:{_TO_999}|零{_TO_99}|{_TAIL})?)"
_TO_24 = f"二十[一二三四]?|十{_ONE}?|{_ONE}|[两零]"
_MINUTES = {"一刻": 15, "半": 30, "三刻": 45}
_FRACTION = f"点(?:零|{_ONE}){{1,6}}"
_MEASURE = "[米倍元度吨升秒级磅岁斤亩]|公[里斤尺顷升]|英[里尺寸镑]|[美欧]元|[厘毫千][米克升]|小时|个百分点"
_NO_NUMBER = "[字足全般铃肩]|指肠|计走|进制|行诗|步笑|[角边]形"  # Words and sayings that only begin like one.
# A year, a discount, tenths, a time, a month, a day, a measure, a percentage, a decimal, or a whole number or range.
_CHINESE = rf"""
    (?<![{_NUMERAL}\d.]|[{_NUMERAL}\d]点|星期|礼拜|周|七老|正经|[百千]儿|大年)
    (?: (?P<year>[一二][零〇一二三四五六七八九]{{3}})(?=年)
      | (?<![波第这每]|(?<![打至])(?=一折))(?P<paid>{_ONE}(?:点?{_ONE})?|[1-9](?:\.?[0-9])?)
        [ ]?折(?![扣叠磨腾射页伞返断算合两八])
      | (?P<tenths>(?<=[近约过了达占逾有到超])(?:{_ONE}|两)|(?<!第[ ]?)[1-9])[ ]?成(?![员功为本绩立长果就年品分不])
      | (?<![第这那差]|有(?=一))(?P<hour>{_TO_24}|[0-2]?[0-9])[ ]?点[ ]?
        (?:(?P<minute>半(?!点)|[一三]刻)
          | (?:零(?={_ONE}))?(?P<minute>(?<=零){_ONE}|[二三四五]?十{_ONE}?|[0-5][0-9])[ ]?分(?![钟之]))
      | (?<![这那每同前后上下])(?P<count>{_ONE}|十)(?=月(?![一两]次|花|天(?!气)|(?<=一月)[前后内]))
      | (?<=[一二三四五六七八九十\d]月)(?P<count>{_ONE}|十)(?=[日号])
      | (?<![这那每])(?P<count>{_ONE}|[两十])(?={"|".join(NAMES["zh"])})
      | (?P<percent>百分之)(?P<count>(?:{_TO_9999}|{_TO_99}|百|零)(?:{_FRACTION})?+)
      | (?<![这那哪有早晚差])(?P<count>(?:{_TO_9999}|{_TO_99}|零){_FRACTION})(?={_MEASURE})
      | (?:(?P<low>{_ONE}|两)(?P<to>[到至、]?)(?={_ONE}[百千]|(?<![到至]){_ONE}十))?
        (?<!双)(?=(?P<high>.))(?P<count>{_TO_9999}|{_ONE}十{_ONE}?+|十{_ONE})(?!{_NO_NUMBER}))
    (?:(?<=[折成半刻分])|(?=千[米克瓦卡])|(?<=[百千])(?=一\p{{Han}})|(?![{_NUMERAL}\d]|{_FRACTION}(?![十分刻])))
"""
_PATTERNS = {"en": regex.compile(_ENGLISH, regex.VERBOSE | regex.I), "zh": regex.compile(_CHINESE, regex.VERBOSE)}
_HINT = re.compile(
    "[十百千折成点月〇零九八斤亩毫厘微纳港]|teen|[nrfxh]ty|nety|eleven|twelve|hundred"
)  # Far quicker to look for.


def in_digits(text: str, language: str) -> str:
    """From 11 up to the scales that `find_numbers` reads, with Chinese years, times, percentages and discounts."""
    if language not in _PATTERNS or not _HINT.search(text.lower()) or not _PATTERNS[language].search(text):
        return text
    scaled = {place for n in find_numbers(text, language) if n.value is not None for place in range(n.start, n.end)}
    return _PATTERNS[language].sub(lambda match: match[0] if match.end() - 1 in scaled else _digits(match), text)


def _digits(match: regex.Match[str]) -> str:
    parts = match.groupdict("")
    if year := parts.get("year"):
        return "".join(str(CHINESE_DIGITS[digit]) for digit in year)
    if paid := parts.get("paid"):  # 八折 names what is paid, and English what is saved.
        digits = "".join(str(CHINESE_DIGITS.get(digit, digit)) for digit in paid if digit not in ".点")
        return f"{100 - int(digits.ljust(2, '0'))}%的折扣"
    if minute := parts.get("minute"):
        return f"{value_of(parts['hour'])}点{_MINUTES.get(minute) or value_of(minute):02}分"
    if tenths := parts.get("tenths"):
        return f"{value_of(tenths) * 10}%"
    value = value_of(parts["count"])
    if not parts["low"]:
        return f"{value}{'%' * bool(parts.get('percent'))}"
    low, high = value_of(parts["low"]), value_of(parts["high"])
    if low >= high and not parts["to"]:
        return match[0]
    # In "two or three hundred", the unit is that of both ends.
    return f"{low * Decimal(10) ** value.adjusted() if low < high else low}{parts['to'] or '到'}{value}"
