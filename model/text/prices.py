"""The currency of a Chinese amount, which English writes as part of the amount, and a network may drop."""

import re

from model.text.currencies import ENGLISH_NAME, FAMILIAR, RARER, SIGNS, YUAN
from model.text.numbers import LEADING, Number
from model.text.script import simplified
from model.text.units import INTO_ENGLISH, PRICED, is_quantity

_ANOTHER_YUAN = re.compile(
    r"[台臺港日美加澳新韩韓纽紐马馬亚亞大坡门門][币幣]|美金|[美欧歐日港澳加]元 ?\d|\$ \d|(?<![A-Z])(?:NT|HK)D?(?![A-Z])"
)
# An amount with cents goes on past its currency.
_NAME = re.compile(
    r"(?P<to>(?: ?[到至~～] ?|[–—-])\d[\d.,]{0,20}[十百千万亿]{0,3})? ?[多余]? ?"
    rf"(?:(?P<name>{'|'.join(FAMILIAR)})|{YUAN})(?<!月\d日元)(?<!月\d\d日元)"
    r"(?!(?<=日元)[旦宵]|区|指数|汇率|[贬升]值|\d\d?(?:[角毛]|美?分))"
)
_COINS = "|".join(
    ["美金", *(name for names, _ in RARER for name in names.split() if name[-1] == "币" and name[0] != "元")]
)
_NUMERAL = r"\d一二两三四五六七八九十百千万亿"
# 平台币 is a platform's own coin, and in 1美金7元 each amount has its currency.
_NAMED_APART = re.compile(
    rf"(?<![平{_NUMERAL}])(?P<first>{_COINS}) ?(?P<amount>约?[{_NUMERAL}][{_NUMERAL}零点.,多余到至~～ -]{{0,30}}?)"
    rf"(?:{YUAN}(?!{_COINS}|[{_NUMERAL}])|(?<=[万亿])(?=[，。；）]|$))|(?<=[{_NUMERAL}多余]) ?[元块](?P<last>{_COINS})"
)
_OVER = re.compile(
    rf"(?:超过|[逾约] ?)?(?<![几数.,{_NUMERAL}])([{_NUMERAL}][{_NUMERAL}零点.,]{{0,30}}) ?[多余](?={_COINS})"
)
_FIRST, _COIN = re.compile(f"(?:{_COINS}) ?$"), re.compile(_COINS)
# "The US" is the country.
_SIGN = re.compile(rf"(?:(?<![Tt]he )\b(?:US|NT|HK)(?: ?\$ ?)?|\b(?:RMB|USD)(?: ?\$)? ?|[{SIGNS}] ?)$")
_WORD = re.compile(rf"^(?:[ -]{{1,2}}(?:U\.?S\.? )?(?:{ENGLISH_NAME}|money|USD|RMB|NTD?)\b(?:'(?= worth))?)+")


def form_of_yuan(chinese: str) -> str:
    """How English writes an amount in 元, which is also the unit of other currencies. It is empty if in doubt."""
    if not _ANOTHER_YUAN.search(chinese):
        return "{} yuan"
    chinese = simplified(chinese)
    named = {INTO_ENGLISH.get(coin, "") for coin in _COIN.findall(chinese)}
    is_its_unit = any(found["first"] and found[0][-1] == "元" for found in _NAMED_APART.finditer(chinese))
    return f"{{}}{name}" if len(named) == 1 and is_its_unit and (name := named.pop()) else ""


def with_currency_last(chinese: str) -> str:
    """港币300元 and 300元港币 as 300港币, which names the currency once, and where any other unit stands."""
    if "币" not in chinese and "美金" not in chinese:
        return chinese
    chinese = _NAMED_APART.sub(lambda found: found["last"] or found["amount"] + found["first"], chinese)
    chinese = _OVER.sub(r"超过\1", chinese)  # In 300多港币, 多 would part the two.
    return re.sub(f"([{_NUMERAL}] ?)美金", r"\1美元", chinese)  # A network reads 金 as gold.


def with_currency(number: Number, text: str, yuan: str) -> str:
    """The amount in English, or nothing if no currency follows it in the text. `yuan` is the form of one in 元."""
    if not (found := _NAME.match(text, number.end)) or not is_quantity(number, text):
        return ""
    form, written = yuan if found["name"] in (None, "块钱") else FAMILIAR[found["name"]], number.written("en")
    amount = written.lstrip(LEADING)
    if PRICED.search(amount) or not form or (found["to"] and form[0] == "{"):
        return ""
    return written.removesuffix(amount) + form.format(amount)


def extent_with_currency(text: str, start: int, end: int) -> tuple[int, int] | None:
    """Of the Chinese amount whose number lies there, as in 人民币500元 and 500元港币, if a currency follows it."""
    if not (found := _NAME.match(text, end)) or found["to"]:
        return None
    first, last = _FIRST.search(text, 0, start), _COIN.match(text, found.end())
    return first.start() if first else start, (last or found).end()


def without_second_currency(before: str, amount: str, after: str) -> tuple[str, str]:
    """What a network wrote on the two sides of an amount, which may bring its own currency."""
    if PRICED.search(amount):
        return _SIGN.sub("", before), _WORD.sub("", after)
    return before, after
