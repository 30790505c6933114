"""Simplified and traditional Chinese. Networks read and write the simplified script."""

import re
from functools import cache
from typing import Any

from model.text.languages import Language

HAN = re.compile("[\u3400-\u9fff\U00020000-\U0003ffff]")


@cache
def _converter(name: str) -> Any:
    import opencc  # Training does without it.

    return opencc.OpenCC(name)


def _convert(text: str, name: str) -> str:
    return "\0".join(_converter(name).convert(run) for run in text.split("\0"))  # OpenCC stops at a NUL.


@cache
def _leaning(character: str) -> int:
    """1 for a character of the traditional script alone, -1 for one of the simplified alone."""
    if character in _BOTH:
        return 0
    return (_convert(character, "t2s") != character) - (_convert(character, "s2t") != character)


# Each is a simplified form, and also a traditional character in its own right.
_BOTH = frozenset("台后里干面只准云系才余群峰床秘吃托范游占采征于志松谷斗丑划杰岳郁咸朴伙凶灶唇痴粽乾")


def _leanings(text: str) -> list[int]:
    return list(map(_leaning, set(HAN.findall(text))))


def is_traditional(text: str) -> bool:
    return sum(_leanings(text)) > 0


def simplified(text: str) -> str:
    """`t2s` misses 著→着, while `tw2s` damages simplified text (么→幺), so each gets the text that suits it."""
    leanings = _leanings(text)
    if 1 not in leanings:
        return text
    return _convert(text, "t2s" if -1 in leanings else "tw2s")


def in_script(text: str, language: Language) -> str:
    """Chinese of either script as the language writes it. `s2t` would give forms that few readers use (麪)."""
    if language.code != "zh" or not language.converted or text.isascii():
        return text
    if not language.traditional:
        return simplified(text)
    leanings = _leanings(text)
    return (
        text
        if leanings.count(1) > len(leanings) / 8 and -1 not in leanings
        else _convert(text, "s2hk" if language.hong_kong else "s2tw")
    )
