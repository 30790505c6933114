"""The days of the week and the halves of the day, which a network is apt to change or drop."""

import re

from model.text.spans import AMOUNT

_ENGLISH = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
_CHINESE = "一二三四五六日天"
# 每周三次 is three times a week, and 下周一定 is next week for sure.
_RUNS_ON = "[百千万次天个遍趟岁]|小时|公[斤里]|十(?!.?点)|(?<=一)[起直样般定些共切片旦致再边回节滴]|(?<=日)[本期程记子]"
WEEKDAY = (
    rf"\b(?<!Good )(?<!Ash )(?<!Palm )(?<!Easter )(?:{'|'.join(_ENGLISH)})s?\b"
    f"|(?<![一两几四])(?:星期|礼拜|周(?!天))[{_CHINESE}](?!{_RUNS_ON})"
)
_WEEKDAY = re.compile(WEEKDAY)
_HOUR = re.compile(rf"(?i)(\d\d?|{AMOUNT}) ?([ap])(?:m\b|\.m\b(?:\.(?=.))?)")


def other_name(weekday: str) -> str:
    """In Chinese if it is English, and in English if it is Chinese."""
    return f"星期{_CHINESE[_number(weekday)]}" if weekday.isascii() else _ENGLISH[_number(weekday)]


def weekdays_agree(source: str, target: str) -> bool:
    days = _WEEKDAY.findall(source) if "day" in source or not source.isascii() else []
    return not days or set(map(_number, days)) <= set(map(_number, _WEEKDAY.findall(target)))


def _number(weekday: str) -> int:
    return _ENGLISH.index(weekday.removesuffix("s")) if weekday.isascii() else min(_CHINESE.index(weekday[-1]), 6)


def with_hours_worded(english: str) -> str:
    """Chinese has no "pm", and a network leaves it out."""

    def worded(match: re.Match[str]) -> str:
        late = "evening" if match[1].isdecimal() and 5 < int(match[1]) < 12 else "afternoon"
        return f"{match[1]} in the {'morning' if match[2] in 'aA' else late}"

    return _HOUR.sub(worded, english)
