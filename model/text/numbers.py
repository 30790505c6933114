"""Numbers: which of them are amounts, what they are worth, and how each language writes that."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Context, Decimal, localcontext

import regex

from model.text.currencies import CODE

_ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
ENGLISH_DIGITS = {word: n for n, word in enumerate(_ONES.split())} | {
    w: 20 + 10 * n for n, w in enumerate(_TENS.split())
}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
ORDINALS = _ORDINALS.split()
ENGLISH_NAMES = {value: word for word, value in ENGLISH_DIGITS.items()}
_MONTHS = "january february march april may june july august september october november december"
MONTHS = _MONTHS.split()
CHINESE_DIGITS = {digit: n for n, digit in enumerate("零一二三四五六七八九")} | {"两": 2, "〇": 0}
_FRACTIONS = {
    "half a": 0.5,
    "a half": 0.5,
    "a quarter of a": 0.25,
    "one quarter of a": 0.25,
    "three quarters of a": 0.75,
}
_DIGITS: dict[str, float] = {**ENGLISH_DIGITS, **CHINESE_DIGITS, **_FRACTIONS, "a": 1}
_UNITS = {"hundred": 10**2, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_UNITS |= {"k": 10**3, "m": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9, "tn": 10**12}
_UNITS |= {"十": 10, "百": 10**2, "千": 10**3, "万": 10**4, "亿": 10**8, "万亿": 10**12}
SCALE = r" ?(?:[十百千]?[万亿]|(?:hundred|thousand|[mb]illion|trillion)\b)"
_EXACT = Context(prec=80)

_DECIMAL = r"(?:(?:\d{1,3}(?:[,，\xa0\u202f]\d{3}|[ ]000){1,6}|\d{1,20})(?:[.．]\d{1,20}|[¼½¾])?|(?<![\w.])\.\d{1,20})"
_PLAINLY = str.maketrans({"¼": ".25", "½": ".5", "¾": ".75", "İ": "i", "ı": "i"})
# A sign or a currency is part of the amount.
LEADING = "-−+±<>＜＞"
CURRENCY = rf"(?:(?-i:{CODE})(?:[ \xa0]?\p{{Sc}}|[ \xa0]?(?=[-−]?\d))|(?-i:[A-Z]{{0,3}})\p{{Sc}})"
_NO_SIGN = r"(?!(?<=[=<>])[<>]|(?<=[年月日])-\d{1,4}[ ]?[年月日号)）])"  # An arrow's head, or a dash between dates.
_PREFIX = rf"(?P<prefix>(?<![A-Za-z0-9%)\-]){_NO_SIGN}[{LEADING}]?(?:{CURRENCY}[-−]?)?)?"
_SMALL = f"(?:{'|'.join(ENGLISH_DIGITS)})\\b"
_UNDER_100 = f"{_SMALL}(?:[ -]{_SMALL})?"
_UNDER_1000 = f"(?:(?:a|{_SMALL})[ ]hundred(?:(?:[ ]and)?[ ]{_UNDER_100})?|{_UNDER_100})"
_SCALE = r"(?:thousand|[mb]illion|trillion)\b"
# Before these, 5m is no length.
_COUNTED = "(?:people|(?:user|customer|visitor|viewer|follower|subscriber|view|download|unit|job|home|year)s|copies)"
_HAN = "[一二两三四五六七八九]"
_NO_WORD = r"(?![圣达科])(?!(?<=千万)[别不要])"  # 万 begins words too, such as 万圣节.
_DATE_GOES_ON = r"[ ]?(?:(?<=\d{4}|\d{4}[ ])年|月[ ]?\d)"
_SCALE_GOES_ON = rf"[ ]?[多余]?[十百千]?[万亿]{_NO_WORD}(?![能向兆岁物众]|人空巷|一[^千百])"
# A number that would lose its value if its first digits went with the word before them.
LONG_NUMBER = rf"\d[\d.~–-]{{0,30}}+(?:,\d{{3}}(?!\d)|{_DATE_GOES_ON}|{_SCALE_GOES_ON})"
_NO_TAIL = r"(?![\d.,]|[ ]?(?:[年月日天岁万亿]|小时|分钟))"  # Digits after 万 may be another number.
_SCALED = {
    "en": rf"""
        (?:(?P<low>{_DECIMAL})(?:[-–~]|[ ](?:to|or)[ ]|(?<=between[ ]\S{{1,30}})[ ]and[ ])(?P<again>{CURRENCY})?)?
        (?P<scaled>(?P<high>{_DECIMAL})
            (?:\+?[\s-]?(?:hundred[ ])?(?:{_SCALE}|[bmt]n\b)|(?<={CURRENCY}[\d.,]{{1,30}})[kmb]\b|m(?=[ ]{_COUNTED}\b)))
      | \b(?:(?P<low>{_UNDER_100})[ ](?:to|or|(?<=between[ ]\S+[ ])and)[ ](?={_UNDER_100}[ ]{_SCALE}))?
        (?P<scaled>(?:(?P<high>{_UNDER_1000})(?:[ ]point(?:[ ]{_SMALL}){{1,4}}|[ ]and[ ]a[ ]half)?
                |half[ ]a|(?:a[ ]quarter|one[ ]quarter|three[ ]quarters)[ ]of[ ]a|(?<!\b(?:of|in)[ ])a)[ -]{_SCALE}
            (?:(?:[ ]and)?[ ]{_UNDER_1000}[ ](?!(?<=and[ ]\w+[ ])[mb]illion){_SCALE}){{0,3}}
            (?:(?<=thousand)(?:[ ]and|,(?=[ ]\w+[ ]hundred))?[ ]{_UNDER_1000}(?![ ]{_SCALE}))?)
    """,
    "zh": rf"""
        (?:(?P<low>{_DECIMAL})[ ]?[-–—~～至到][ ]?)?
        (?P<scaled>(?P<high>{_DECIMAL})[ ]?[多余]?(?:[十百千]?(?:万亿|万|亿){_NO_WORD}|千(?![米克瓦卡焦帕伏赫兆字万]))
            (?:(?<=亿)[ ]?[\d,]{{1,5}}[ ]?[百千]?万)?
            (?:(?<=[万千])[ ]?(?:(?:\d[ ]?[千百十]){{1,3}}|(?:\d,?)?\d{{3}}{_NO_TAIL}))?
            (?:(?<=[万千百十])\d{_NO_TAIL})?)
      | (?<![几数第周期唯统零一二两三四五六七八九十百千万点])(?!十万火急|十万八千里|.万[物事分能岁])
        (?:(?P<low>{_HAN}?十{_HAN}?|{_HAN}[百千])[至到](?=(?P<high>(?:{_HAN}|[十百千]){{1,6}})[万亿])
          | (?:(?P<low>{_HAN})(?:[至到]|(?={_HAN})))?(?=(?P<high>{_HAN}|十)))
        (?P<scaled>(?:(?={_HAN}|十|零)(?:{_HAN}?十|{_HAN}[百千]|零){{0,4}}{_HAN}?(?:点(?:零|{_HAN}){{1,4}})?
            [多余]?(?:万亿|万|亿){_NO_WORD}){{1,3}}(?:{_HAN}[十百千]|零){{0,4}}(?:{_HAN}{_NO_TAIL})?)
    """,
}
_PLAIN = (
    r"(?P<plain>(?:(?<![\w.])\.)?(?:\d{1,3}(?:[ ]\d{3}){2,}(?!\d)|\d+)(?:[.,:/\-．]\d+|[\xa0\u202f]\d{3}|[ ]000\b)*+)"
)
# No number begins in these, and they are passed over in one stride.
_PROSE = {
    "en": rf"(?:\b(?!{_SMALL}|a\b|half\b|(?-i:[A-Z]{{3}}))[a-z]++,?[ ])++",
    "zh": r"(?:(?![一二两三四五六七八九十零])[\p{Han}，。、])++",
}
_NUMBER = {
    code: regex.compile(f"{_PROSE[code]}(*SKIP)(*FAIL)|{_PREFIX}(?:{scaled}|{_PLAIN})", regex.VERBOSE | regex.I)
    for code, scaled in _SCALED.items()
}
_ANY_NUMBER = regex.compile(_PREFIX + _PLAIN)
# Most text has no number, and this is far quicker to look for. Each way begins with one of a set of characters.
_HINT = re.compile(r"[\d万亿lLhH](?:(?<![lLhH])|(?i:lion|ousand))")
_FRACTION = "|".join(_FRACTIONS)
_TOKEN = regex.compile(rf"{_DECIMAL}|{_FRACTION}|point(?: {_SMALL})+|[a-z]+|点(?:零|{_HAN})+|[^\s多余,+-]")
_WORDED = regex.compile(r"[0-9]{1,2}")  # Small counts, days and months. A year is written alike everywhere.
_SUFFIX = regex.compile(r"(?:st|nd|rd|th|'?s)\b")


@dataclass(frozen=True)
class Number:
    start: int
    end: int
    text: str
    value: Decimal | None = None  # Set where it is written with a scale, such as million or 万.
    visible: bool = False  # Its wording changes with the language, so the network should read it.
    prefix: str = ""
    after: str = ""  # What the network should read next, for a word that the amount has swallowed or left unsaid.

    def written(self, language: str) -> str:
        if self.value is None:
            return self.text
        with localcontext(_EXACT):
            count, name = self.value.normalize(), ""
            for scale in {"zh": ("万", "亿", "万亿"), "en": ("million", "billion", "trillion")}.get(language, ()):
                if (scaled := self.value / _UNITS[scale]) >= 1 and scaled * 1000 % 1 == 0:
                    count, name = scaled.normalize(), scale
        more = "+" * ("+" in self.text[1:])  # As in "1+ million".
        return self.prefix + (f"{count:,f} {name}".strip() if language == "en" else f"{count:f}{name}") + more


def value_of(text: str) -> Decimal:
    """The worth of "3.5 million", "two hundred thousand", "1亿2000万" or "三万五"."""
    terms: list[Decimal] = []
    tokens = _TOKEN.findall(
        unicodedata.normalize("NFKC", re.sub("[\xa0\u202f](?=\\d)", ",", text).translate(_PLAINLY)).lower()
    )
    with localcontext(_EXACT):
        for token in tokens:
            if unit := _UNITS.get(token):
                count = (
                    terms.pop() if terms and not (token == "十" and terms[-1] >= 10 and len(tokens) > 3) else Decimal(1)
                )
                while terms and terms[-1] < unit:
                    count += terms.pop()
                terms.append(count * unit)
            elif token.startswith(("点", "point")):
                digits = token[1:] if token[0] == "点" else token.split()[1:]
                terms.append(Decimal("0." + "".join(str(_DIGITS[digit]) for digit in digits)))
            elif token not in ("and", "零"):
                terms.append(Decimal(_DIGITS.get(token, re.sub("[, ]", "", token))))
        if len(tokens) > 2 and tokens[-2] in "百千万亿" and len(tokens[-1]) == 1 and tokens[-1] not in _UNITS:
            terms[-1] *= _UNITS[tokens[-2]] // 10  # A last digit with no unit counts in the next unit down.
        return sum(terms, Decimal(0))


def count_of(text: str) -> int:
    """As `value_of`, for a whole number that may also be digits side by side, as in 二〇二四."""
    is_digits = all(digit in CHINESE_DIGITS for digit in text)
    return int("".join(str(CHINESE_DIGITS[digit]) for digit in text)) if is_digits else int(value_of(text))


def han(number: int) -> str:
    """From 1 to 99."""
    tens, ones = (" 一二三四五六七八九"[digit].strip() for digit in divmod(number, 10))
    return tens * (number >= 20) + "十" * (number >= 10) + ones


def counted(number: int) -> list[str]:
    """As Chinese writes it before a unit: in a word, and in digits."""
    return ["两" if number == 2 else han(number), str(number)]


def ends_in_number(text: str) -> bool:
    last = re.split("[ -]", text[-20:].lower())[-1]
    return last[-1:].isnumeric() or last in ENGLISH_DIGITS or last == "hundred"


def find_numbers(text: str, language: str) -> Iterator[Number]:
    for match in _NUMBER.get(language, _ANY_NUMBER).finditer(text) if _HINT.search(text) else ():
        (start, end), prefix = match.span(), match["prefix"] or ""
        if match["plain"]:
            visible = _WORDED.fullmatch(match[0]) or (match[0].isdecimal() and _SUFFIX.match(text, end))
            yield Number(start, end, match[0], visible=bool(visible))
            continue
        value = value_of(match["scaled"])
        if match["low"]:  # In "3 to 5 million", the scale is that of both ends.
            low, high, middle = value_of(match["low"]), value_of(match["high"] or "1"), match.end("low")
            shared = _EXACT.scaleb(low, value.adjusted() - high.adjusted()) if low < high else None
            is_word, joint = shared is None and match["low"].isalpha(), "到" * (middle == match.start("scaled"))
            yield Number(start, middle, text[start:middle], shared, is_word, prefix, joint)
            prefix = match.groupdict().get("again") or ""
            start = match.start("scaled") - len(prefix)
        more = "多" * bool(re.search("[多余]", match["scaled"]))
        yield Number(start, end, text[start:end], value, False, prefix, more)
