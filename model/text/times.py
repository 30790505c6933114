"""Dates, the days of the week and the halves of the day, which a network is apt to change or drop."""

import re
from collections.abc import Iterator

import regex

from model.text.numbers import MONTHS

_ENGLISH = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
_CHINESE = "一二三四五六日天"
# 每周三次 is three times a week, and 下周一定 is next week for sure.
_RUNS_ON = "[百千万次天个遍趟岁]|小时|公[斤里]|十(?!.?点)|(?<=一)[起直样般定些共切片旦致再边回节滴]|(?<=日)[本期程记子]"
WEEKDAY = (
    rf"\b(?<!Good )(?<!Ash )(?<!Palm )(?<!Easter )(?:{'|'.join(_ENGLISH)})s?\b"
    f"|(?<![一两几四])(?:星期|礼拜|周(?!天))[{_CHINESE}](?!{_RUNS_ON})"
)
_WEEKDAY = re.compile(WEEKDAY)
_MONTH = rf"(?P<month>{'|'.join(f'{month[:3].title()}(?:{month[3:]})?' for month in MONTHS)}|Sept)\b"
_DAY = r"(?P<day>(?:[0-2]?[1-9]|[1-3]0|31)(?:[-–][0-3]?[0-9])?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>[12][0-9]{3})"
_DATE = regex.compile(
    rf"""(?<![\w$€£.,:/-])
    (?: (?:the[ ])?{_DAY}[ ](?:of[ ])?{_MONTH}(?:\.?,?[ ]{_YEAR})?
      | (?<!\b[Ii]n[ ]){_MONTH}(?:(?<=\b\w{{3,4}})\.)?[ ]{_DAY}(?:,?[ ]{_YEAR})?  # But not "in May 20 people left".
      | {_MONTH}(?:(?<=\b\w{{3,4}})\.)?,?[ ](?:of[ ])?{_YEAR}
    )(?![\w%]|[.,:/-]\d|[ ](?:[ap]\.?m|thousand|[mb]illion)\b)""",
    regex.VERBOSE,
)
_DATE_HINT = re.compile("|".join(month[:3].title() for month in MONTHS))  # Far quicker to look for.
_HOUR = re.compile(r"(?i)(\d\d?|[\ue000-\uf8ff]) ?([ap])(?:m\b|\.m\b(?:\.(?=.))?)")


def find_dates(english: str) -> Iterator[tuple[int, int, str]]:
    """The start and the end of each, and its Chinese."""
    for date in _DATE.finditer(english) if _DATE_HINT.search(english) else ():
        month = [month[:3] for month in MONTHS].index(date["month"][:3].lower()) + 1
        year, day = (date[part] or "" for part in ("year", "day"))
        yield *date.span(), f"{year and f'{year}年'}{month}月{day and day.lstrip('0') + '日'}"


def other_name(weekday: str) -> str:
    """In Chinese if it is English, and in English if it is Chinese."""
    return f"星期{_CHINESE[_number(weekday)]}" if weekday.isascii() else _ENGLISH[_number(weekday)]


def weekdays_agree(source: str, target: str) -> bool:
    days = _WEEKDAY.findall(source) if "day" in source or not source.isascii() else []
    return not days or set(map(_number, days)) <= set(map(_number, _WEEKDAY.findall(target)))


def _number(weekday: str) -> int:
    return _ENGLISH.index(weekday.removesuffix("s")) if weekday.isascii() else min(_CHINESE.index(weekday[-1]), 6)


def with_hours_worded(english: str) -> str:
    """Chinese has no "pm", and a network leaves it out. The hour may be a marker."""

    def worded(match: re.Match[str]) -> str:
        late = "evening" if match[1].isdecimal() and 5 < int(match[1]) < 12 else "afternoon"
        return f"{match[1]} in the {'morning' if match[2] in 'aA' else late}"

    return _HOUR.sub(worded, english)
