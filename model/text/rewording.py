"""The words that a second search needs around a slot, since the network cannot see what the slot holds."""

import re
from collections.abc import Iterable

from model.text.chinese_dates import as_dates, as_years
from model.text.hours import HOUR_OF_DAY
from model.text.magnitudes import with_magnitudes
from model.text.near_times import CHINESE_NEAR
from model.text.phrases import MORE
from model.text.spans import ATOMS

# A time is an adverb, unless it has a preposition or belongs to the words after it.
_ADVERB = rf"(?:{HOUR_OF_DAY}) ?点(?!\w{{0,3}}[到至]|\w{{0,4}}[前后了])|(?:{CHINESE_NEAR})(?![是的到至]|[以之][前后])"
_IN_CHINESE = re.compile(f"(?<![在到从是于至了为的约近或和、])(?={_ADVERB})")
_MORE = re.compile(f"(?P<roughly>(?:超过|不到|[近约逾]) ?)?{MORE.pattern}")
_ONE_POINT = re.compile(r"(?<![\w.,])((?:1|one|a) percentage point)s", re.I)
_PREPOSITION = re.compile(
    r"\b(?:(?:at|in|on) (?:the )?(?=(?P<hour>[\d:]+ (?:[ap]m|noon|midnight)\b))"
    r"|(?:(?:at|in|on|the) ){1,3}"
    r"(?=the \w+ (?:before (?:yesterday|last)|after (?:tomorrow|next))\b|three (?:days|years) (?:ago|from now)))",
    re.I,
)
_DECADE = re.compile(r"\b((?:1[1-9]|20)\d0)'?s\b")
_CENTURY = re.compile(r"\b(\d\d?)(?:st|nd|rd|th)(?= (?:(?:and|or|to) (?:[a-z]+ )?\w+ )?centur|-century)")
_ORDINAL = re.compile(r"(\d+)(?:st|nd|rd|th)\b")
_CLOCK = re.compile(r"(\d\d?) ?点 ?(\d\d) ?分")


def reworded(source: str) -> str:
    """A time gets a preposition, or it would be taken for a thing. "More than" goes before its number."""
    return _IN_CHINESE.sub("在", _MORE.sub(lambda more: (more["roughly"] or "超过") + more[2], as_years(source)))


def rejoined(text: str, source: str, hidden: Iterable[str]) -> str:
    """Without the space that a slot gets, where what it held touches its neighbour in the source, as in CO₂."""
    for part in hidden:
        # Chinese sets a count against any word, so only a sign is tied to a marker.
        word = "[A-Za-z]*" if part[0].isdecimal() else f"[A-Za-z0-9{ATOMS}]*"
        for before, after in re.findall(f"({word}){re.escape(part)}(?=({word}))", source):
            for pair in (before, part), (part, after):
                if all(pair) and " ".join(pair) not in source:
                    text = text.replace(" ".join(pair), "".join(pair))
    return text


def with_periods(text: str, source: str) -> str:
    """With the source's decades, centuries, times and ordinals, where a network has carried only their digits."""
    for pattern, unit in (_DECADE, "年代"), (_CENTURY, "世纪"):
        for number in pattern.findall(source):
            if len(re.findall(rf"(?<!\d){number}(?!\d)", source)) == 1 and not re.search(f"{number} ?{unit}", text):
                text = re.sub(
                    rf"第?(?<!\d){number}(?!\d)(?:'?s|个世纪|年代?|人(?![们类]))?", number + unit, text, count=1
                )
    for hour, minute in _CLOCK.findall(source):
        text = text.replace(f"{hour}: {minute}", f"{hour}:{minute}")
    return _ORDINAL.sub(_ordinal, text)


def _ordinal(found: re.Match[str]) -> str:
    """A network writes "2th" as readily as "2nd"."""
    return found[1] + ("th" if found[1][-2:-1] == "1" else {"1": "st", "2": "nd", "3": "rd"}.get(found[1][-1], "th"))


def fitted(english: str) -> str:
    """With the right words around its times and amounts, once those are written in."""
    text = _ONE_POINT.sub(r"\1", as_dates(english))
    return with_magnitudes(_PREPOSITION.sub(lambda found: "at " * bool(found["hour"]), text))
