"""Small words that turn a sentence's meaning, and that a network now and then leaves out: negations, bounds, "left"."""

import re

from model.text.spans import AMOUNT

_NUMBER = rf"[\d{AMOUNT}]"
_TIME = "(?:minute|hour|day|week|month|year)"  # Here "over" may be "during".
_COUNT = rf"[\d{AMOUNT}一二两三四五六七八九十百千万]"
_MEASURED = rf"(?!万一){_COUNT}(?<!万一|统一)(?!下)\w{{0,2}}"  # In 看一下以上内容, 以上 is "the above".
_WEEK = "个?(?:周(?![围边长期年到朝])|星期(?!几)|礼拜(?!堂))"
# A negation in one of these is rightly translated without one, and a draft that has one may say the opposite.
_IDIOMS = {
    "en": r"\b(?:(?:or|than|often as|why) not|than never|(?:oh|well),? no(?=[,.!]|$)|why don't|never fail\w*"
    rf"|not? (?:less|fewer|more(?! than {_NUMBER})) than"
    r"|no (?:matter|doubt|wonder|sooner|(?:choice|option) but|other than))\b"
    r"|^(?:is|are|was|were)n't\b(?=.*!)|(?:not|n't|never)(?=.* (?:until|till)\b)"
    r"|(?:not|n't) (?:only|just|but|wait|help|forget to|hesitate|long before|bad|un(?:common|usual|like))\b"
    r"|(?:can't|couldn't|(?:can|could) ?not|never)(?= (?:be|been|feel|felt|agree|ask for|have been)"
    r" (?:any )?(?:more(?! than)|too|better|worse|\w+ier|prouder)\b| thank \w+ enough)"
    r"|\b(?:run|ran|fought|fight\w*|spread|\d+) over\b",
    "zh": r"(?:[好很许]久|差一?点儿?)都?没有|不[能会是]不|没有一?个?人不|不是(?=[^，。]+，?就是)|不是\W*$"
    r"|不要(?:[脸紧命]|忘[记了]|不要)|欲罢不能|目无法纪|不得?[少低]于",
}
# For each language, what a sentence may say, and what its translation then holds. Questions can do without a negation.
_SAID = {
    "en": [
        (
            rf"(?:n't\b|\b(?:not|never|cannot|nobody|neither)\b|\bno\b(?![-.]| ?{_NUMBER}))(?!.*\?)",
            "[不没无勿否莫禁缺难免拒]|[最至]多|以内|非(?![常洲])|从未|未(?!来)|(?<![特分区类级性识告差])别(?![人的])",
        ),
        (rf"\b(?:less than|fewer than|under|below) {_NUMBER}", "不[到足满]|[少低小]于|以下|之下|未满|以内"),
        (
            rf"(?<!\bno )(?<!not )\b(?:more than|above|(?:of|for) over|over(?! {_NUMBER}+ {_TIME})) {_NUMBER}",
            "[超多余逾]|以上|[高大]于",
        ),
        (r"\bturn\w* left\b", "左"),
        (r"\bturn\w* right\b(?! (?:around|back|into|away|now))", "右"),
    ],
    "zh": [
        (
            r"(?:(?<!有)没有(?=[^，。！])|(?<![是而])不是|(?<!能)不能|(?<!会)不会|(?<!要)不要|无法|不值得|不够|不存在)(?!.*[吗？?])",
            r"n['’]t|\b(?:no|none?|nobody|not|nothing|never|neither|nor|cannot|without|hardly|barely|few|little|free|stop"
            r"|avoid|rather|instead|only|too|out|rude\w*|(?:un|in|im|ir|dis)[a-z]{4,}|fail\w*|lack\w*|prevent\w*|\w+less)\b",
        ),
        (
            rf"{_MEASURED}以下|(?:不足|少于|低于|未满|(?<![找拿看得达做想买收])不到) ?{_COUNT}",
            r"\b(?:under|below|less|fewer|lower|up to|younger|short|within|not)\b|n['’]t",
        ),
        (
            rf"(?:下[降跌]|减少|降低)了? ?{_NUMBER}",
            r"\b(?:de[cf]|fall|fell|drop|reduc|down|low|less|los[est]|cut|shr[aiu]nk|plu[nm]|few|slid|save|halv|short)",
        ),
        (rf"(?<![以一之天地楼私下留剩记写])(?<!情况|条件)下{_WEEK}", r"\b(?:next|following|coming)\b"),
        (
            rf"(?<![以加马早晚网上爱])(?<!实际|事实|基本|原则|理论|世界|历史)上{_WEEK}",
            r"\b(?:last|previous|past|ago)\b",
        ),
        (rf"{_MEASURED}以上", r"\b(?:over|above|more|least|older|plus|exceed\w*|higher|up|upwards?)\b|\+"),
    ],
}
_IDIOM = {language: re.compile(idioms, re.I) for language, idioms in _IDIOMS.items()}
_PATTERNS = {
    language: [(re.compile(said, re.I), re.compile(held, re.I)) for said, held in pairs]
    for language, pairs in _SAID.items()
}
# Far quicker to look for.
_HINT = re.compile("[nN](?:[oO]|'t|e[vi])|than|nder|elow|ver|bove|urn|[不没无少低未以周期拜降跌]")


def omits(source: str, language: str, translation: str) -> bool:
    """Whether it seems to. A right translation may have other words, so this is no reason to reject one."""
    if not _HINT.search(source):
        return False
    plain = _IDIOM[language].sub("_", source)
    return any(not held.search(translation) and said.search(plain) for said, held in _PATTERNS[language])
