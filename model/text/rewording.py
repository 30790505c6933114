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


def fitted(english: str, hidden: Iterable[str] = ()) -> str:
    """With the right words around its times and amounts, once those are written in."""
    text = _ONE_POINT.sub(r"\1", as_dates(english, hidden))
    return with_magnitudes(_PREPOSITION.sub(lambda found: "at " * bool(found["hour"]), text))
