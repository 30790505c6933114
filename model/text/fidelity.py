"""Checks the numbers and signs that a network was allowed to read."""

import re

from model.text.numbers import ENGLISH_DIGITS, MONTHS, ORDINALS, count_of

DIGITS = re.compile(r"\d+")
# Signs that have no wording: brackets, raised and lowered digits, Roman and circled numbers, arrows and mathematics.
_SIGNS = r"\[\]{}\\|^_*`¢£¥₠-₿¬±÷¶†‡※′″‰²³¹⁰⁴-⁾₀-₎Ⅰ-ⅿ←-∵∷-⋮①-⓿"
_SIGN = re.compile(f"[{_SIGNS}]")
VISIBLE = rf"[\d{_SIGNS}]+%?|%"  # What a slot must hide, if the network cannot be trusted with it.
_PERCENT = re.compile("[%％]|per ?cent|百分|[一二三四五六七八九]成")
_SCALED = re.compile(r"\d ?(?:[十百千]?[万亿]|thousand|[mb]illion|trillion)|\d[.,]\d")
_WORDS = ENGLISH_DIGITS | {"once": 1, "twice": 2, "both": 2, "dozen": 12, "hundred": 100, "sept": 9, "noon": 12}
for _names in (MONTHS, [month[:3] for month in MONTHS], ORDINALS):
    _WORDS |= {name: n for n, name in enumerate(_names, 1)}
_WORDS |= {f"{name}s": _WORDS[name] for name in ORDINALS[2:]} | {"half": 2, "quarter": 4, "quarters": 4}
_WORDED = re.compile(r"([a-z]+)(?:-([a-z]+))?|[零〇一二两三四五六七八九十百千]{1,8}")
_DECADE = re.compile(r"(\d\d) ?世纪 ?(\d0) ?年代")


def signs_agree(source: str, target: str) -> bool:
    """Whether the target has each sign at least as often as the source."""
    return all(target.count(sign) >= source.count(sign) for sign in _SIGN.findall(source))


def numbers_agree(source: str, target: str) -> bool:
    """Whether each number in digits on either side is on the other too, in digits or in words."""
    if "%" in source and not _PERCENT.search(target):
        return False
    if not DIGITS.search(source + target):
        return True
    if _SCALED.search(target) and not _SCALED.search(source):
        return False
    texts = [_DECADE.sub(lambda match: f"{int(match[1]) - 1}{match[2]}", text) for text in (source, target)]
    ours, theirs = ([int(digits) for digits in DIGITS.findall(text)] for text in texts)
    return _covered(ours, theirs, texts[1]) and _covered(theirs, ours, texts[0])


def _covered(numbers: list[int], others: list[int], other_text: str) -> bool:
    missing = list(numbers)
    for number in others:
        if number in missing:
            missing.remove(number)
    return not missing or set(missing) <= _worded(other_text)


def _worded(text: str) -> set[int]:
    values = set()
    for match in _WORDED.finditer(text.lower()):
        if match[1]:
            parts = [_WORDS[word] for word in match.groups() if word in _WORDS]
            values |= {sum(parts)} if parts and parts[0] >= 20 else set(parts)  # Not January-June.
        else:
            values.add(count_of(match[0]))
    return values
