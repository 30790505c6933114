"""Small words that turn a sentence's meaning, and that a network now and then leaves out: negations, bounds, "next"."""

import re

from model.text.spans import AMOUNT

_NUMBER = rf"[\d{AMOUNT}]"
_TIME = "(?:minute|hour|day|week|month|year)"  # Here "over" may be "during".
_COUNT = rf"[\d{AMOUNT}一二两三四五六七八九十百千万]"
# For each language, what a sentence may say, and what its translation then holds. Questions can do without a negation.
_SAID = {
    "en": [
        (
            r"(?:(?:(?<!or )\bnot|n't)\b(?! only| just| wait| help| agree more|.* until)"
            rf"|\b(?:never|cannot|nobody|neither)\b|\bno\b(?![-.]| ?{_NUMBER}| matter| doubt| wonder))(?!.*\?)",
            "[不没无勿否莫禁缺难免拒]|非(?![常洲])|从未|未(?!来)|(?<![特分区类级性识告差])别(?![人的])",
        ),
        (rf"\b(?:less than|fewer than|under|below) {_NUMBER}", "不[到足满]|[少低小]于|以下|之下|未满|以内"),
        (rf"\b(?:more than|above|(?:of|for) over|over(?! {_NUMBER}+ {_TIME})) {_NUMBER}", "[超多余逾]|以上|[高大]于"),
    ],
    "zh": [
        (
            r"(?:(?<!有)没有(?=[^，。！])|(?<![是而])不是|(?<!能)不能|(?<!会)不会|(?<!要)不要|无法|不值得|不够|不存在)(?!.*[吗？?])",
            r"n't|\b(?:no|none?|nobody|not|nothing|never|neither|nor|cannot|without|hardly|barely|few|little|free|stop|avoid"
            r"|rather|instead|only|too|out|(?:un|in|im|ir|dis)[a-z]{4,}|fail\w*|lack\w*|prevent\w*|\w+less)\b",
        ),
        (
            rf"{_COUNT}\w{{0,2}}以下|(?:不足|少于|低于|未满|(?<![找拿看得达做想买收])不到) ?{_COUNT}",
            r"\b(?:under|below|less|fewer|lower|up to|younger|short|within|not)\b|n't",
        ),
        ("(?<![以一之天地楼私])下个?(?:周|星期|礼拜)", r"\b(?:next|following|coming)\b"),
        ("(?<![以加马早晚网])上个?(?:周|星期|礼拜)", r"\b(?:last|previous|past|ago)\b"),
        (rf"{_COUNT}\w{{0,2}}以上", r"\b(?:over|above|more|least|older|plus|exceed\w*|higher|up|upwards?)\b|\+"),
    ],
}
_PATTERNS = {
    language: [(re.compile(said, re.I), re.compile(held, re.I)) for said, held in pairs]
    for language, pairs in _SAID.items()
}
# Far quicker to look for.
_HINT = re.compile("[nN](?:[oO]|'t|e[vi])|than|nder|elow|ver|bove|[不没无少低未以周期拜]")


def omits(source: str, language: str, translation: str) -> bool:
    """Whether it seems to. A right translation may have other words, so this is no reason to reject one."""
    return bool(_HINT.search(source)) and any(
        not held.search(translation) and said.search(source) for said, held in _PATTERNS[language]
    )
