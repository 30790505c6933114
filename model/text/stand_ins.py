"""A day that a network gets wrong is shown as "yesterday" or "tomorrow", around which it writes better than a slot."""

import re
from typing import NamedTuple

from model.text.phrases import CHINESE_DAY, ENGLISH_DAY, translations

_DAY = re.compile(rf"\b(?i:{ENGLISH_DAY})\b|{CHINESE_DAY}")
_PAST, _FUTURE = ("yesterday", "昨天"), ("tomorrow", "明天")


class StandIn(NamedTuple):
    source: str  # The sentence with the stand-in.
    written: str  # What a network writes for that.
    meant: str

    def replaced(self, translation: str) -> str:
        """With the day that was meant, or empty if the stand-in is not there exactly once."""
        around = re.split(f"{self.written}(?!['’])", translation, flags=re.I)
        if len(around) != 2:
            return ""
        return (self.meant.capitalize() if self.written.title() in translation else self.meant).join(around)


def stand_in(sentence: str) -> StandIn | None:
    """There is none where the translation could hold it for another reason."""
    if len(days := _DAY.findall(sentence)) != 1:
        return None
    words = _PAST if re.search("前|(?i:before)", days[0]) else _FUTURE
    read, written = words if days[0].isascii() else words[::-1]
    if re.search(f"{words[0]}|{words[1][0]}[天日儿早晚]", _DAY.sub("", sentence), re.I):
        return None
    return StandIn(_DAY.sub(read, sentence), written, translations(days[0])[0])
