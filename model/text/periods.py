"""Mends the decades, centuries, times and ordinals of which a network has carried only the digits."""

import re

_DECADE = re.compile(r"\b((?:1[1-9]|20)\d0)'?s\b")
_CENTURY = re.compile(r"\b(\d\d?)(?:st|nd|rd|th)(?= (?:(?:and|or|to) (?:[a-z]+ )?\w+ )?centur|-century)")
_ORDINAL = re.compile(r"(\d+)(?:st|nd|rd|th)\b")
_CLOCK = re.compile(r"(\d\d?) ?点 ?(\d\d) ?分")


def with_periods(text: str, source: str) -> str:
    for pattern, unit in (_DECADE, "年代"), (_CENTURY, "世纪"):
        for number in pattern.findall(source):
            if len(re.findall(rf"(?<!\d){number}(?!\d)", source)) == 1 and not re.search(f"{number} ?{unit}", text):
                bare = rf"第?(?<!\d){number}(?!\d)(?:'?s|个世纪|年代?|人(?![们类]))?"
                text = re.sub(bare, number + unit, text, count=1)
    for hour, minute in _CLOCK.findall(source):
        text = text.replace(f"{hour}: {minute}", f"{hour}:{minute}")
    return _ORDINAL.sub(_ordinal, text)


def _ordinal(found: re.Match[str]) -> str:
    """A network writes "2th" as readily as "2nd"."""
    return found[1] + ("th" if found[1][-2:-1] == "1" else {"1": "st", "2": "nd", "3": "rd"}.get(found[1][-1], "th"))
