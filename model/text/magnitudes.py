"""Vague amounts, such as "tens of thousands". The two languages group their zeros differently, and a network slips."""

import re

from model.text.currencies import NOUNS

_ENGLISH = ["thousand", "ten thousand", "hundred thousand", "million", "ten million", "hundred million"]
_ENGLISH += ["billion", "ten billion", "hundred billion", "trillion"]
_CHINESE = ["千", "万", "十万", "百万", "千万", "亿", "十亿", "百亿", "千亿", "万亿"]
_PLURALS = [name.replace(" ", "s of ") + "s" for name in _ENGLISH]
_MANY = "|".join(reversed(_PLURALS[1:]))
ENGLISH_MAGNITUDE = rf"(?<!s of )(?:{_MANY})(?: of(?! (?:thousands|[mb]illions)\b)|(?<=of .illions|f thousands)(?! of))"
# 数 and 上 end many words, and 万 begins some. In a question, 几 is "how many".
CHINESE_MAGNITUDE = (
    "(?:(?<![多少总人参次位点函变系基指岁半无十百千])(?:数|(?<=好)几|几(?![^，。吗]{0,9}[？?]))"
    r"|(?:(?<!\w)|(?<=[有了达值]))上|(?<![一二三四五六七八九几])十几(?=[万亿]))"
    rf"(?:{'|'.join(reversed(_CHINESE[1:]))})(?=[人名个位元块美欧英日次件吨年条家种只张的]|\W|$)"
)
_NO_NOUN = r" ?(?:[.,;:!?)]|$)| (?:in|to|on|for|from|per|an?|and|or|are|were|have)\b"
_WRITTEN = re.compile(rf"(?P<sign>[{''.join(NOUNS)}]?)\b(?P<name>{_MANY}) of(?: of\b)?(?P<last>(?={_NO_NOUN}))?")


def right_magnitudes(phrase: str) -> list[str]:
    """The way to write it, and then what else a right translation may hold. Any other phrase has none."""
    if (name := phrase.removesuffix(" of")) in _PLURALS:
        scale = _CHINESE[_PLURALS.index(name)]
        forms = [f"{word}{scale}" for word in ("数", "几", "上", "数以", "成", "")]
        return forms + {"万": ["成千上万"], "百万": ["千百万", "成千上万"], "亿": ["亿万"]}.get(scale, [])
    if phrase in ("十几万", "十几亿"):
        name = _ENGLISH[_CHINESE.index(f"十{phrase[-1]}")]
        return [f"over a {name}", name, _PLURALS[_ENGLISH.index(name)]]
    if phrase[0] in "数几上" and phrase[1:] in _CHINESE:
        place = _CHINESE.index(phrase[1:])
        counted = [f"{word} {_ENGLISH[place]}" for word in ("several", "few", "many", "a", "over", "than")]
        return [f"{_PLURALS[place]} of", _PLURALS[place], *counted]
    return []


def wrong_magnitudes(phrase: str) -> list[str]:
    """The larger ones whose English holds the right one's."""
    right = right_magnitudes(phrase)
    return [name for name in _PLURALS if right and any(name.endswith(f" of {form}") for form in right)]


def with_magnitudes(english: str) -> str:
    """A network took each for a number: it put a currency's sign before it, and could not know of its "of"."""

    def mended(found: re.Match[str]) -> str:
        if found["sign"]:
            return f"{found['name']} of {NOUNS[found['sign']]}"
        return found["name"] + " of" * (found["last"] is None)

    return _WRITTEN.sub(mended, english)
