"""Words beside a number that a network misreads, often as their opposite, and words of the same sense that it knows."""

import re

from model.text.spans import AMOUNT, TERM

_COUNT = rf"[\d一二两三四五六七八九十{AMOUNT}{TERM}]"  # 4GB is a term.
_PLAINER = {
    "no less than": "at least", "not less than": "at least", "no fewer than": "at least", "not fewer than": "at least",
    "at most": "not more than", "不少于": "不小于", "至多": "不超过", "未满": "不到",
    "周岁": "岁",
}  # fmt: skip
# In 至多一点 and 甚至多一倍, 多 is "more".
_MISREAD = re.compile(
    rf"\b(?:[Nn]ot? (?:less|fewer) than|[Aa]t most)(?= {_COUNT})"
    rf"|(?:不少于|(?<![甚乃以截直])至多(?!一[点些])|(?<!尚)未满)(?= ?{_COUNT})|(?:(?<={_COUNT})|(?<={_COUNT} ))周岁"
)
# With no subject, a network runs the bound and the ban together into "not less than".
_TOO_YOUNG = re.compile(
    rf"(?<![^，。；：])(?:未满|不满|不到) ?({_COUNT}{{1,3}}) ?周?岁者?(?=不[得能可准许]|禁止|严禁|请勿)"
)
_HINT = re.compile("than|most|[于多满岁]")  # Far quicker to look for.


def plainer(sentence: str) -> str:
    def synonym(found: re.Match[str]) -> str:
        words = _PLAINER[found[0].lower()]
        return words.capitalize() if found[0][0].isupper() else words

    return _MISREAD.sub(synonym, _TOO_YOUNG.sub(r"\1岁以下的人", sentence)) if _HINT.search(sentence) else sentence
