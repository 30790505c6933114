"""English dates and hours, and years of an era in either language, which a network is apt to change or drop."""

import re
from collections.abc import Iterator

import regex

from model.text.currencies import SIGNS
from model.text.notations import RANGE
from model.text.numbers import MONTHS

_SHORT = [month[:3].title() for month in MONTHS]
# In another letter case, a name that is also a word needs its day and its year.
_NAMES = (
    rf"(?:(?i:(?!ma[ry])(?a:{'|'.join([*MONTHS, *_SHORT, 'Sept'])}))|Ma(?:y|r|rch)"
    r"|(?i:may|march)(?=[ ]\d\d?(?i:st|nd|rd|th)?,?[ ][12]\d{3}\b))\b"
)
_MONTH = f"(?P<month>{_NAMES})"
_DOT = r"(?:(?<=\b(?!May)\w{3}|Sept)\.)?"  # An abbreviation's, and not a sentence's.
_TH = "(?:st|nd|rd|th)?"
_DAY = rf"(?P<day>(?:[0-2]?[1-9]|[1-3]0|31)(?:[-–][0-3]?[0-9])?){_TH}"
_DATE = rf"(?:{_NAMES}\.?[ ]\d|\d\d?{_TH}[ ]{_NAMES})"  # How one begins.
_BC = r"[ ]?(?:BCE?\b(?![ ][A-Z][a-z\d])|B\.C(?:\.E)?\b(?:\.(?=\S|[ ][a-z(]))?)"
_AD = r"(?:(?:AD|CE)\b(?![ ][A-Z])|A\.D\b(?:\.(?=\S|[ ][a-z(]))?)"
_YEAR = rf"(?:(?P<year>[0-9]{{1,4}})(?P<bc>{_BC})|(?P<year>[12][0-9]{{3}}))"
_WHEN = r"\b(?i:in|by|after|before|around|since|until|from|to|and)"
_ERA = "[0-9][0-9,]{0,6}(?<!,)"
_NAME = r"\b(?!(?:On|In|By|At|Of|To|From|Since|Until|Before|After|Due|Dated|The|\w+day)[ ])[A-Z][a-z]+[ ]"
_ZONE = r"[ ]?(?:(?:UTC|GMT)(?:[-+−]\d\d?(?::?[03]0)?)?|[ECMP][SD]?T|CES?T|[BIJK]ST|AE[SD]T|HKT|SGT)\b"
_LEADS = r"\b(?i:from|early|mid|late|(?:start|beginning|middle|end)[ ]of)"  # These belong to the first month alone.
_TIME = regex.compile(
    rf"""(?:(?<![\w{SIGNS}.,:/–-])
      | (?<=[-–])(?:(?={_DATE})(?<={_NAMES}[^A-Za-z]{{0,12}}{_TH}[-–])|(?<=\d[ ]?(?i:[ap]\.?m)\.?[-–])))  # A range.
    (?: (?:(?<!{_NAME})|(?!(?:May|March),?[ ]{_YEAR})(?={_NAMES}))  # Not "Theresa May 2019" or "Apollo 11 July".
        (?: (?:the[ ])?{_DAY}[ ](?:of[ ])?{_MONTH}(?:{_DOT},?[ ]{_YEAR})?
          | (?<!\d[ ]|{_LEADS}[ ])(?P<first>{_NAMES}){_DOT}[ ]?(?:[-–]|to|through)[ ]?{_MONTH}{_DOT},?[ ]{_YEAR}
          | (?<!\d[ ]){_MONTH}{_DOT}(?:(?:[ ]|(?<=\.)){_DAY}(?:,?[ ]{_YEAR})?|,?[ ](?:of[ ])?{_YEAR}))
        (?![\w%]|[.,:/]\d|[-–](?!{_DATE})\w|[ ](?:[ap]\.?m|thousand|[mb]illion)\b|{_BC})
        (?!(?<=\d)[ ](?:people|(?:wo)?men|children|[a-z]{{3,}}s)\b)  # Not "in March 20 people left".
      | (?P<hour>0?[1-9]|1[0-2])(?:[:.](?P<minute>[0-5][0-9]))?[ \xa0\u202f]?(?P<half>[AaPp])
        (?:[Mm]\b(?![ ]I\b)|\.[Mm]\b(?:\.(?=\S|[ ](?:[a-z(]|[A-Z]{{2}}|\w+day\b)))?)(?P<zone>{_ZONE})?
      | (?P<zone>(?:[01]?[0-9]|2[0-4])(?::[0-5][0-9]){{1,2}}{_ZONE})
      | (?<!(?:Highway|Route|Suite|Unit|Box)[ ])(?P<era>{_ERA}(?:[-–]{_ERA})?)(?:{_BC}|[ ]?(?P<ad>{_AD}))
        (?:(?<={_WHEN}[ ]\S{{1,20}}[ ]?\S{{1,6}})|(?![ ][a-z]{{3,}}s\b))  # Not the province's "12 BC hospitals".
      | (?<=\b(?i:from|between)[ ])(?P<era>{_ERA})(?=[ ](?:to|and)[ ]{_ERA}{_BC})
      | (?<={_WHEN}[ ])(?P<ad>AD|A\.D\.)[ ](?P<era>{_ERA})(?![\w%-]|[.,]\d))
    """,
    regex.VERBOSE,
)
_CHINESE_ERA = re.compile(rf"[公西]元(前)? ?({_ERA})(?:{RANGE}({_ERA}))?(?= ?年(?!代))")
_HINT = re.compile("[0-9]")  # Far quicker to look for.
_PARTS_OF_DAY = ["凌晨"] * 5 + ["上午"] * 7 + ["中午"] + ["下午"] * 5 + ["晚上"] * 6


def find_times(english: str) -> Iterator[tuple[int, int, str]]:
    """The start and the end of each date, year of an era and hour with "am", "pm" or a zone, and its Chinese."""
    for match in _TIME.finditer(english) if _HINT.search(english) else ():
        parts = match.groupdict("")
        year = f"{'公元前' * bool(parts['bc'])}{parts['year']}"
        if parts["era"]:
            yield *match.span(), f"公元{'前' * (not parts['ad'])}{parts['era'].replace(',', '')}年"
        elif parts["first"]:
            first, last = (_SHORT.index(parts[end][:3].title()) + 1 for end in ("first", "month"))
            year += "年"  # From November to February, it is only the last month's.
            yield *match.span(), f"{year}{first}月至{last}月" if first < last else f"{first}月至{year}{last}月"
        elif parts["month"]:
            counts = year, str(_SHORT.index(parts["month"][:3].title()) + 1), parts["day"].lstrip("0")
            yield *match.span(), "".join(count + unit for count, unit in zip(counts, "年月日", strict=True) if count)
        elif not parts["hour"]:
            yield *match.span(), parts["zone"]
        else:
            hour, minutes = int(parts["hour"]), f"{parts['minute']}分" * bool(parts["minute"].strip("0"))
            part = _PARTS_OF_DAY[hour % 12 + 12 * (parts["half"] in "Pp")]
            yield *match.span(), f"{part}{hour}点{minutes}{parts['zone'].strip()}"


def find_eras(chinese: str) -> Iterator[tuple[int, int, str]]:
    """As `find_times`, for a year of an era up to its 年. A network takes every 公元 for BC."""
    for match in _CHINESE_ERA.finditer(chinese):
        years = "–".join(filter(None, match.group(2, 3)))
        yield *match.span(), f"{years} {'BC' if match[1] else 'AD'}"
