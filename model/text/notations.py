"""Chinese ways to write a number or a time that a network misreads, put into ways that it knows."""

import re
import unicodedata
from collections.abc import Callable

from model.text.numbers import count_of, value_of

_HAN = "零〇一二两三四五六七八九十百"
_COUNT = rf"(?:\d{{1,3}}|[{_HAN}]{{1,5}})"
MONTH, DAY, RANGE = "(?:1[0-2]|0?[1-9])", "(?:3[01]|[12][0-9]|0?[1-9])", " ?[-–—~～至到] ?"
_FOR_A_MOMENT = "一时(?:[没不无难之心]|兴起|冲动|糊涂|大意|疏忽|高兴|半[会刻]|.不)"
_FIRST_YEAR = 1912  # Of the Republic of China.


def _percentage(share: re.Match[str]) -> str:
    count = value_of(share[2].replace("〇", "零").replace("．", "点"))
    return f"{count.scaleb(-1 if share[1] == '千' else -2).normalize():f}%"


_REWRITES: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"[０-９]+(?:，[０-９]{3}(?![０-９]))*(?:[．：][０-９]+)*": lambda number: unicodedata.normalize("NFKC", number[0]),
    rf"(?<!韩)(?:中华)?民国 ?({_COUNT}) ?年(?![间来代]|的?历[史程])": lambda year: (
        f"{count_of(year[1]) - 1 + _FIRST_YEAR}年"
    ),
    "(?<!上)上个?世纪(?=的? ?(?:[1-9]0|[一二三四五六七八九]{1,2}十))": "20世纪",
    rf"公元(?= ?{_COUNT}(?:{RANGE}{_COUNT})? ?世纪)": "",
    # 万分之一 is a figure of speech, 千分之三秒 a time, and 千分之三四 three or four.
    rf"(?<![\d{_HAN}千万])([千万])分之(?!一(?![点．十百])|[{_HAN}]{{0,3}}[{_HAN[2:12]}][{_HAN[:12]}])"
    rf"(\d{{1,3}}(?:\.\d{{1,3}})?+|[{_HAN}]{{1,5}}+(?:[点．][{_HAN[:12]}]{{1,3}}+)?+)"
    rf"(?![\d{_HAN}秒米毫克千万到至]|公[分里斤尺克])": _percentage,
    rf"(?<![\d.:/-])({MONTH}){RANGE}(?={MONTH} ?月(?![龄]))": r"\1月至",
    rf"(月 ?{DAY}){RANGE}(?={DAY} ?[日号])": r"\1日至",
    rf"((?:[上中下]午|凌晨|早上|[傍夜]晚|晚上) ?(?!{_FOR_A_MOMENT}){_COUNT}) ?时(?![间代候期刻])": r"\1点",
    rf"(?<=[\d{_HAN}]) ?时(?= ?{_COUNT} ?分(?![钟之]))": "点",
}
_PATTERNS = [(re.compile(pattern), rewrite) for pattern, rewrite in _REWRITES.items()]
_HINT = re.compile(rf"[０-９]|民国|世纪|分之|[\d{_HAN}] ?[时月]")  # Far quicker to look for.


def in_usual_notation(chinese: str) -> str:
    for pattern, rewrite in _PATTERNS if _HINT.search(chinese) else ():
        chinese = pattern.sub(rewrite, chinese)
    return chinese
