"""Chinese dates and months in masked text, where a year is an amount. A network may scatter their numbers."""

import re
from collections.abc import Iterable

from model.text.languages import SMALL_WORDS
from model.text.notations import DAY, MONTH, RANGE
from model.text.numbers import MONTHS, ORDINALS
from model.text.spans import AMOUNT

# After 连续 or a sentence of 徒刑, they are so many months.
DATE = (
    rf"(?:{AMOUNT} ?年 ?|(?<![\d.第])(?<!连续|徒刑)){MONTH} ?月"
    rf"(?: ?{DAY} ?[日号](?:{RANGE}{DAY} ?[日号])?|(?! ?[\d{AMOUNT}]|[饼龄]))"
)
_DATE = re.compile(DATE)
_LIKE_A_YEAR = re.compile(rf"(?<![年\d])(?<!年 )(?>{DATE})(?![前后以之份])")  # Or the network would count years.
_TO = r"(?:\W{1,3}|\W(?:to|and|through|until|till)\W(?:the )?)"
_NAMES = tuple(map(str.title, MONTHS))


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def in_english(date: str) -> str:
    """With the marker of its year, if it has one."""
    month, *days = map(int, re.findall(r"\d+", date))
    written = f"{MONTHS[month - 1].title()} {' to '.join(map(str, days))}".strip()
    return f"{written}{',' * bool(days)} {AMOUNT}" if AMOUNT in date else written


def dates_agree(chinese: str, english: str) -> bool:
    """Whether each date's month, day and year stand together."""
    return "月" not in chinese or all(re.search(_spellings(date), english, re.I) for date in _DATE.findall(chinese))


def _spellings(date: str) -> str:
    number, *days = map(int, re.findall(r"\d+", date))
    name = MONTHS[number - 1]
    pattern = month = rf"\b(?:{name}\b|(?:{name[:3]}|{name[:4]})\b\.?)"
    if days:
        first, *last = (rf"\b(?:0?{day}(?:st|nd|rd|th)?|{ORDINALS[day - 1] if day < 13 else day})\b" for day in days)
        span = rf"{first}{_TO}(?:{month} )?{last[0]}" if last else first
        pattern = rf"(?:{month} (?:the )?{span}|{span}(?:{_TO}\d\w*)? (?:of )?{month})"
    return rf"{pattern}.{{0,25}}{AMOUNT}|{AMOUNT}.{{0,12}}{pattern}" if AMOUNT in date else pattern


def as_years(chinese: str) -> str:
    """A network has learnt what to write around a slot before 年."""
    return _LIKE_A_YEAR.sub(r"\g<0>年", chinese)


def as_dates(english: str, hidden: Iterable[str]) -> str:
    """Undoes `as_years` for the dates among what was `hidden`, once they are written in."""

    def mended(found: re.Match[str]) -> str:
        on, has_day = found["on"] or "", any(map(str.isdigit, found["date"]))
        following = re.match(r" (\w+)", english[found.end() :])
        if on.endswith("the ") and following and following[1] not in SMALL_WORDS:  # As in "in the March 5 report".
            return on + found["date"]
        return (("On " if on[0].isupper() else "on ") if on and has_day else on) + found["date"]

    dates = "|".join(sorted((re.escape(part) for part in hidden if part.startswith(_NAMES)), reverse=True))
    around = rf"(?P<on>\b(?:[Ii]n|[Aa]t|[Oo]n) (?:the )?)?\b(?P<date>{dates})(?!\d)(?:th\b)?(?:[ -]years?\b)?"
    return re.sub(around, mended, english) if dates else english
