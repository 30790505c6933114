"""Phrases whose value a network is apt to change: months, days, fractions, halves, times, ages, frost and more.

The network reads them, since the words around them depend on them. Its result is then held to their translations.
"""

import re

from model.text.hours import HOUR_OF_DAY, right_times, wrong_times
from model.text.magnitudes import CHINESE_MAGNITUDE, ENGLISH_MAGNITUDE, right_magnitudes, wrong_magnitudes
from model.text.near_times import CHINESE_NEAR, ENGLISH_NEAR, is_doubled, right_near_times
from model.text.numbers import ENGLISH_DIGITS, ENGLISH_NAMES, MONTHS, ORDINALS, counted, han, value_of
from model.text.spans import AMOUNT, MARKERS

WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
PARTS = {name: whole for whole, name in enumerate(ORDINALS[2:10], 3)}
HALVES = {"hour": "个半小时", "month": "个半月", "week": "个半星期", "year": "年半", "day": "天半"}
_DECADES = {ENGLISH_NAMES[age][:-1] + "ies": age for age in range(20, 100, 10)}
_DAYS = "一二三四五六日天"
_VALUES = ENGLISH_DIGITS | PARTS | {"a": 1, "an": 1, "quarter": 4}

_NAMED = "|".join(ENGLISH_NAMES[n] for n in range(1, 13))
_SMALL = f"(?:{_NAMED}|[1-9][0-9]?)"
_TO_12 = f"(?:{_NAMED}|1[0-2]|[1-9])(?!-| and a half)"
_PART, _UNIT = (f"(?:{'|'.join(words)})" for words in (PARTS, HALVES))
# "The first three quarters of the year" and "a quarter of losses" are seasons.
_NO_SEASON = "".join(f"(?<!{word} )" for word in ("first", "last", "past", "next", "previous", "final", "all"))
_OF_A_WHOLE = (
    r"(?= of (?:the(?! (?:year|fiscal|last|past|game))|all|a|them|us|it|these|those|his|her|their|our|my|your)\b)"
)
_CLOCK_BEGINS = "(?:(?<=at )|(?<=is )|(?<='s )|(?<=was )|(?<=until ))"
_CLOCK_ENDS = r"(?=[.,;!?]|$| (?:in the|on|at night|every|this|to(?:day|morrow|night)|and|now|already|when)\b)"
_ALSO_NAMES = ["March", "April", "May", "June", "August"]
_BEFORE_MONTH = "|".join(f"(?<=\\b{word} )" for word in ("in", "since", "until", "early", "late", "last", "next"))
_BEFORE_MONTH += "|(?<=mid-|ary-|ber-|uly-)"
_ENGLISH = [
    ENGLISH_NEAR,
    ENGLISH_MAGNITUDE,
    f"(?-i:{'|'.join(month for month in map(str.title, MONTHS) if month not in _ALSO_NAMES)})(?! [{MARKERS}])",
    rf"(?:{_BEFORE_MONTH})(?-i:(?:{'|'.join(_ALSO_NAMES)})(?!['’]| [A-Z][a-z]))",
    f"in (?:my|your|his|her|our|their) (?:[2-9]0s|{'|'.join(_DECADES)})(?!(?:,| and| or| to) (?:[2-9]0s|[a-z]+ties))"
    r"(?=[.,;!?]|$| (?:and|or|but|when|who|i|you|he|she|we|they|is|are|was|were|has|have|had|with|now)\b)",
    "(?:(?:a|one) quarter|three[ -]quarters) of an hour",
    rf"(?<!Good )(?<!Ash )(?<!Palm )(?<!Easter )(?:{'|'.join(WEEKDAYS)})s?",
    rf"(?:a|one) {_PART}(?= of (?!its kind))",
    rf"(?:one|two|three|four|five|seven|nine)(?:-{_PART}s?| {_PART}s)(?<!(?:hree|four).thirds)(?!-)",
    rf"{_NO_SEASON}(?:a quarter|one quarter|three quarters){_OF_A_WHOLE}|(?:one-quarter|three-quarters)(?! of an hour)",
    rf"(?:half|(?:a )?quarter|(?:five|ten|20|25)(?: minutes)?)[ -]past {_TO_12}",
    rf"{_CLOCK_BEGINS}(?:(?:a )?quarter|(?:five|ten|20|25) minutes) to {_TO_12}{_CLOCK_ENDS}",
    rf"{_SMALL} and a half (?:years old|{_UNIT}s)|(?:an?|one) {_UNIT} and a half(?=[.,;!?]|$| (?!\w+s\b))",
    rf"(?<!or )(?<![/{MARKERS}])(?<![0-9{MARKERS}] )minus(?= (?:{_SMALL}|[{MARKERS}]) degrees?)",
]
# 每周三次 is three times a week, and 上周一名男子 is a man last week.
# Since 一 begins so many words, it needs a clear sign.
_RUNS_ON = (
    "[百千万次天个遍趟岁名家位条件场种批项笔只辆艘架座份部款起]|小时|公[斤里]|十(?!.?点)|[到至][一二两三四五六七八九十]"
    r"|(?<=日)[本期程记子均]|(?<=一)(?![上下早晚中凌的是到至和前之以见有开在我你他她就要会表报宣发周])\w"
)
_COUNT, _NUMERAL = "(?:[一二两三四五六七八九十]|[1-9][0-9]?)", r"[\d.零一二两三四五六七八九十百千万亿几第]"
_MINUTES, _HOUR = f"(?:一刻|{_COUNT}分钟?)", "(?:1[0-2]|[1-9一二两三四五六七八九十])点"
_SHARP = f"(?! ?(?!一[起定直样般])(?:{_NUMERAL}|[多差过半来{MARKERS}]))"
_CHINESE = [
    CHINESE_NEAR,
    CHINESE_MAGNITUDE,
    "个百分点",
    f"(?<!{_NUMERAL})(?<![上下前后这那个大小多年])半个月(?![亮饼球])",
    # 一点 is also "a little".
    rf"(?:{HOUR_OF_DAY}) ?点(?:[0-5][0-9]分钟?|[钟整]|(?<!一点){_SHARP})(?![多差过])",
    f"(?<={_NUMERAL}点[到至]){_HOUR}{_SHARP}",
    f"(?<![一两几四])(?:星期|礼拜|周(?!天))[{_DAYS}](?!{_RUNS_ON})",
    f"(?<!{_NUMERAL})(?<![一二三四五六七八九]又){_COUNT}分之{_COUNT}(?!{_NUMERAL}|决赛|点)",
    f"(?<![相时误偏])差{_MINUTES}{_HOUR}(?![也都儿点])|(?<!{_NUMERAL}){_HOUR}差{_MINUTES}",
    # 半 begins many words, and 一天半包 is half a pack a day.
    rf"(?<!{_NUMERAL})(?<![这那某]){_COUNT}(?:个半(?:小时|月|星期)|岁半(?![身夜])|[年天]半(?=\W|$|[的了就才后前内以之左时来多]))",
    f"(?<![清归从])零下(?=[ 一二两三四五六七八九十0-9{MARKERS}])",
]
PHRASE = rf"\b(?ai:{'|'.join(_ENGLISH)})\b|{'|'.join(_CHINESE)}"
"""One that can be nothing else."""
_PHRASE = re.compile(PHRASE)
MORE = re.compile(
    rf"((?<![\d.])\d*0|{AMOUNT}) ?[多余](?=[个年岁名人位种家次天米页本件条座只部场倍元度张项公英美]|小时|分钟)"
)
"""A round number, and that there are more than so many."""
_ROUGHLY = re.compile(
    r"\b(?:over|more|plus|odd|above|upwards?|exceed\w*|least|some|about|around|dozens|hundreds|thousands)\b|(?:0'?|tie)s\b|\+"
)
# Far quicker to look for.
_HINT = re.compile(
    "day|half|past|quarter|minu|third|fourth|fifth|sixth|[ei]nth|eighth|uary|[mo]ber|ma(?:y|rch)|april|ju(?:ne|ly)|august"
    "|before last|after next|ties|0s|lions|sands|星期|礼拜|[周半差点多余万亿]|分之|零下|[前后][天年]|上上|下下"
)
_NUMBER = re.compile(r"[a-z]+?(?=s?\b)|\d+|[一二两三四五六七八九十]")


def phrases_agree(source: str, target: str) -> bool:
    """Whether the target has a translation of each phrase of the source."""
    if not _HINT.search(source.lower()):
        return True
    plain = re.sub(r"(?<=[a-z])-", " ", target.lower())
    if MORE.search(source) and not _ROUGHLY.search(plain):
        return False
    if is_doubled(source, target):
        return False
    return all(
        any(_holds(plain, form.lower()) for form in translations(phrase))
        and not any(_holds(plain, form) for form in _mistakes(phrase.lower()))
        for phrase in _PHRASE.findall(source)
    )


def _mistakes(phrase: str) -> list[str]:
    """Those that hold one of its translations."""
    return wrong_times(phrase) or wrong_magnitudes(phrase)


def is_amount(phrase: str) -> bool:
    """Whether it stands in a sentence as a number would, and not as a term."""
    return bool(right_times(phrase) or (phrase.endswith(" of") if phrase.isascii() else right_magnitudes(phrase)))


def _holds(text: str, form: str) -> bool:
    """Whether it is there, and not as a part of a longer word or number."""
    if form not in text:
        return False
    before, after = (f"(?<!{_NUMERAL})", f"(?!{_NUMERAL}|点)") if not form.isascii() else (r"(?<!\w)(?<!ty )", r"s?\b")
    first, last = (bool(re.match(f"[a-z]|{_NUMERAL}", end)) for end in (form[0], form[-1]))
    return bool(re.search(before * first + re.escape(form) + after * last, text))


def translations(phrase: str) -> list[str]:
    """In the other language: the way to write it, and then what else a right translation may hold in its place."""
    phrase = phrase.lower().replace("-", " ")
    if known := right_times(phrase) or right_magnitudes(phrase) or right_near_times(phrase):
        return known
    words = [word for word in _NUMBER.findall(phrase) if word in _VALUES or not word.isascii() or word.isdecimal()]
    values = [_VALUES.get(word) or int(value_of(word)) for word in words]
    return _in_chinese(phrase, values) if phrase.isascii() else _in_english(phrase, values)


def _in_chinese(phrase: str, values: list[int]) -> list[str]:
    if phrase == "minus":
        return ["零下", "-"]
    if (name := phrase.removesuffix("s")) in WEEKDAYS:
        days = _DAYS[6:] if name == "sunday" else _DAYS[WEEKDAYS.index(name)]
        return [week + day for day in days for week in ("星期", "周", "礼拜")]
    if phrase in MONTHS:
        month = MONTHS.index(phrase) + 1
        return [f"{month}月", f"{han(month)}月"]
    if phrase.startswith("in "):
        age = _DECADES.get(phrase.split()[-1]) or values[-1]
        return [count + end for end in ("多岁", "几岁", "来岁", "出头") for count in counted(age)]
    if phrase.endswith("of an hour"):
        return [f"{han(values[0])}刻钟", f"{han(15 * values[0])}分钟"]
    if "and a half" in phrase:
        unit = "岁半" if phrase.endswith("old") else next(HALVES[word] for word in HALVES if word in phrase)
        endings = [unit, *{"个半小时": ["个半钟", "小时半"], "个半星期": ["周半", "个半礼拜"]}.get(unit, [])]
        return [count + ending for count in counted(values[0]) for ending in endings]
    if " past " in phrase or " to " in phrase:
        minutes = 30 if "half" in phrase else 15 if "quarter" in phrase else values[0]
        spoken = [
            {15: "一刻", 30: "半"}.get(minutes, f"{han(minutes)}分"),
            han(minutes),
            f"零{han(minutes)}",
            str(minutes),
        ]
        forms = ["{0}点{1}"] if " past " in phrase else ["{0}点差{1}", "差{1}{0}点"]
        return [form.format(hour, part) for form in forms for hour in counted(values[-1]) for part in spoken]
    return [f"{han(values[1])}分之{han(values[0])}"]


def _in_english(phrase: str, values: list[int]) -> list[str]:
    if phrase == "个百分点":
        return ["percentage points", "point"]
    if phrase == "半个月":
        return ["half a month", "two weeks", "fortnight", "15 days"]
    if phrase == "零下":
        return ["minus", "below zero", "below freezing", "degrees below", "negative", " -"]
    if phrase[0] in "星礼周":
        return [WEEKDAYS[min(_DAYS.index(phrase[-1]), 6)].title()]
    if phrase.endswith("点") and "差" not in phrase:
        return [f"{values[0]} o'clock", *_spelt(values[0])]
    if "分之" in phrase:
        whole, count = values
        names = ["quarter"] * (whole == 4) + [name for name, value in PARTS.items() if value == whole]
        counts = [_spelt(count)[0], *["a", "an"] * (count == 1)]
        worded = [f"{word} {name}{'s' * (count > 1)}" for word in counts for name in names]
        odds = [f"{counts[0]} {word} {_spelt(whole)[0]}" for word in ("in", "out of")]
        return [*["one half", "half"] * (values == [2, 1]), *worded, f"{count}/{whole}", *odds]
    if "差" in phrase:
        minutes, hour = values if phrase[0] == "差" else values[::-1]
        parts = (
            ["a quarter"]
            if "刻" in phrase
            else [f"{n}{unit}" for n in _spelt(minutes) for unit in (" minute" + "s" * (minutes > 1), "")]
        )
        return [f"{part} to {name}" for part in parts for name in _spelt(hour)]
    unit = next((f"{word}s" for word, chinese in HALVES.items() if phrase.endswith(chinese)), "years old")
    counts = [f"{count} and a half" for count in _spelt(values[0])]
    if unit == "years old":
        return [f"{counts[0]} {unit}", *counts]
    return [*(f"{count} {unit}" for count in counts), *[f"{unit[:-1]} and a half"] * (values[0] == 1)]


def _spelt(number: int) -> list[str]:
    return [ENGLISH_NAMES.get(number, str(number)), str(number)]
