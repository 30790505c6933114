"""The words that a second search needs around a slot, since the network cannot see what the slot holds."""

import re
from collections.abc import Iterable

from model.text.hours import HOUR_OF_DAY
from model.text.magnitudes import with_magnitudes
from model.text.phrases import CHINESE_DAY, ENGLISH_DAY, MORE
from model.text.spans import ATOMS

# A time is an adverb, unless it has a preposition or belongs to the words after it.
_ADVERB = rf"(?:{HOUR_OF_DAY}) ?点(?!\w{{0,3}}[到至]|\w{{0,4}}[前后了])|(?:{CHINESE_DAY})(?![是的到至]|[以之][前后])"
_IN_CHINESE = re.compile(f"(?<![在到从是于至了为的约近或和、])(?={_ADVERB})")
_IN_ENGLISH = re.compile(
    rf"\b(?P<word>(?:by|until|till|to|from|for|on|since|is|was|or|and|of) )?{ENGLISH_DAY}\b(?! is| was|')", re.I
)
_NEIGHBOUR = f"[A-Za-z0-9{ATOMS}]"
_PREPOSITION = re.compile(
    rf"\b(?:(?:at|in|on) (?:the )?(?=(?P<hour>[\d:]+ (?:[ap]m|noon|midnight)\b))"
    rf"|(?:(?:at|in|on|the) )+(?={ENGLISH_DAY}|three days (?:ago|from now)))",
    re.I,
)


def reworded(source: str) -> str:
    """A time gets a preposition, or it would be taken for a thing. "More than" goes before its number."""
    source = _IN_CHINESE.sub("在", MORE.sub(r"超过\1", source))
    return _IN_ENGLISH.sub(lambda day: day[0] if day["word"] else f"on {day[0]}", source)


def rejoined(text: str, source: str, hidden: Iterable[str]) -> str:
    """Without the space that a slot gets, where what it held touches its neighbour in the source, as in CO₂."""
    for part in hidden:
        for before, after in re.findall(f"({_NEIGHBOUR}?){re.escape(part)}(?=({_NEIGHBOUR}?))", source):
            text = text.replace(f"{before} {part}", before + part) if before else text
            text = text.replace(f"{part} {after}", part + after) if after else text
    return text


def fitted(english: str) -> str:
    """With the right words around its times and vague amounts, once those are written in."""
    return with_magnitudes(_PREPOSITION.sub(lambda found: "at " * bool(found["hour"]), english))
