"""The words that a second search needs around a slot, since the network cannot see what the slot holds."""

import re

from model.text.hours import HOUR_OF_DAY
from model.text.phrases import CHINESE_DAY, ENGLISH_DAY, MORE

# A time is an adverb, unless it has a preposition or belongs to the words after it.
_ADVERB = rf"(?:{HOUR_OF_DAY}) ?点(?!\w{{0,3}}[到至]|\w{{0,4}}[前后了])|(?:{CHINESE_DAY})(?![是的到至]|[以之][前后])"
_IN_CHINESE = re.compile(f"(?<![在到从是于至了为的约近或和、])(?={_ADVERB})")
_IN_ENGLISH = re.compile(
    rf"\b(?P<word>(?:by|until|till|to|from|for|on|since|is|was|or|and|of) )?{ENGLISH_DAY}\b(?! is| was|')", re.I
)
_PREPOSITION = re.compile(
    rf"\b(?:(?:at|in|on) (?:the )?(?=(?P<hour>[\d:]+ (?:[ap]m|noon|midnight)\b))"
    rf"|(?:(?:at|in|on|the) )+(?={ENGLISH_DAY}|three days (?:ago|from now)))",
    re.I,
)


def reworded(source: str) -> str:
    """A time gets a preposition, or it would be taken for a thing. "More than" goes before its number."""
    source = _IN_CHINESE.sub("在", MORE.sub(r"超过\1", source))
    return _IN_ENGLISH.sub(lambda day: day[0] if day["word"] else f"on {day[0]}", source)


def with_prepositions(english: str) -> str:
    """The right ones for its times, once those are written in."""
    mended = _PREPOSITION.sub(lambda found: "at " * bool(found["hour"]), english)
    return mended[:1].upper() + mended[1:] if _PREPOSITION.match(english) else mended
