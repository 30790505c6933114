"""Times two or three steps from now, such as 后天 and "the year before last". A network takes them for one step."""

import re
from typing import NamedTuple

# A capital marks a title, and "the day before yesterday's meeting" can be read in two ways.
ENGLISH_NEAR = (
    "the (?-i:day) (?:before yesterday|after tomorrow)(?!')"
    r"|the (?-i:week|month|year) (?:before last|after next)(?=[.,;!?]|$| (?:and|but|or|in|at|to|i|we|he|she|they)\b)"
)
# 前 and 后 end many words, and 后天 is also "not inborn".
CHINESE_NEAR = (
    r"(?:(?<!\w)|(?<=[我你他她们在到从])|(?<=[是有家])(?<![拥持占享回到成离搬出在].)(?=大?.年)"
    r"|(?<=[昨今明去][天年][和或跟])|(?<=[昨今明去][天年]或者|[昨今明去][天年]还是))"
    r"(?:(?!(?<=从)前天[上下地真](?!午))大?"
    r"(?:前天|后天(?!下之|学习|逐渐|造成|[性获形养培环因努教失免疾又习练]|的(?!天气|会|票|考试)))"
    r"(?![天空然文主津使才井桥]|[晴黑亮][了，]|[色气]\w?[变转突])"
    r"|大?[前后]年(?!年(?![底初末])|[轻份度代龄纪少老幼迈糕薪费]|夜饭|同期|(?<=从前年)(?:[关景]|收入))"
    r"|(?:上上|下下)个?(?:周|星期|礼拜|月)(?![一二三四五六日天末]))"
)
_NEAR = re.compile(rf"\b(?i:{ENGLISH_NEAR})\b|{CHINESE_NEAR}")
_WEEK = "个?(?:周|星期|礼拜)"


class _Time(NamedTuple):
    chinese: list[str]  # The way to write it, and then what else a right translation may hold.
    english: list[str]
    nearer: str  # One step from now, in English.


def _steps(unit: str, before: list[str], after: list[str]) -> list[_Time]:
    return [
        _Time(before, [f"the {unit} before last", f"two {unit}s ago"], f"last {unit}"),
        _Time(after, [f"the {unit} after next", f"in two {unit}s"], f"next {unit}"),
    ]


_TIMES = [
    _Time(["大前天"], ["three days ago", "3 days ago", "nights ago"], "yesterday"),
    _Time(
        ["前天", "前日"],
        ["the day before yesterday", "day before yesterday", "two days ago", "2 days ago", "the other day"],
        "yesterday",
    ),
    _Time(["后天", "后日"], ["the day after tomorrow", "day after tomorrow", "in two days", "in 2 days"], "tomorrow"),
    _Time(["大后天"], ["three days from now", "in three days", "in 3 days"], "tomorrow"),
    *_steps("week", ["上上周", "上上个星期"], ["下下周", "下下个星期"]),
    *_steps("month", ["上上个月"], ["下下个月"]),
    *_steps("year", ["前年"], ["后年"]),
    _Time(["大前年"], ["three years ago"], "last year"),
    _Time(["大后年"], ["three years from now", "in three years"], "next year"),
]
_BY_NAME = {name.replace("个", ""): time for time in _TIMES for name in (time.chinese[0], time.english[0])}
# Their Chinese, and a pattern for all its spellings.
_NEARER = {
    "yesterday": ("昨天", "昨[天日]|昨(?=[晚夜])"),
    "tomorrow": ("明天", "明[天日]|明(?=[早晚])"),
    "last week": ("上周", f"上{_WEEK}"),
    "next week": ("下周", f"下{_WEEK}"),
    "last month": ("上个月", "上个?月"),
    "next month": ("下个月", "下个?月"),
    "last year": ("去年", "去年"),
    "next year": ("明年", "明年"),
}


def _time_of(phrase: str) -> _Time | None:
    return _BY_NAME.get(re.sub(_WEEK, "周", phrase.lower()).replace("个", ""))


def right_near_times(phrase: str) -> list[str]:
    """Any other phrase has none."""
    time = _time_of(phrase)
    return [] if not time else time.chinese if phrase.isascii() else time.english


class StandIn(NamedTuple):
    """A network writes better around "tomorrow" than around a slot, so it is shown that in the place of 后天."""

    source: str  # The sentence with the stand-in.
    written: str  # A pattern for its translation.
    meant: str

    def replaced(self, translation: str) -> str:
        """With the time that was meant, or empty if the stand-in is not there exactly once."""
        seasons = self.written.replace("year", "(year|spring|summer|autumn|fall|winter)")
        found = list(re.finditer(f"(?:the )?(?:{seasons})(?![a-z'’])", translation, re.I))
        if len(found) != 1:
            return ""
        meant = self.meant.replace("year", found[0][1].lower()) if found[0].lastindex else self.meant
        meant = meant.capitalize() if found[0][0][0].isupper() else meant
        return translation[: found[0].start()] + meant + translation[found[0].end() :]


def stand_in(sentence: str) -> StandIn | None:
    """There is none where the translation could hold it for another reason."""
    if len(found := _NEAR.findall(sentence)) != 1 or not (time := _time_of(found[0])):
        return None
    chinese, spellings = _NEARER[time.nearer]
    if re.search(f"{time.nearer}|{spellings}", _NEAR.sub("", sentence), re.I):
        return None
    if found[0].isascii():
        return StandIn(_NEAR.sub(time.nearer, sentence), spellings, time.chinese[0])
    return StandIn(_NEAR.sub(chinese, sentence), time.nearer, time.english[0])


def is_doubled(source: str, target: str) -> bool:
    """Whether "the day after tomorrow" has also left a 明天 somewhere in its translation."""
    day = stand_in(source) if "the day " in source.lower() else None
    return bool(day and re.search(day.written, target))
