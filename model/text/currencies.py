"""The currency of a Chinese amount, which English writes as part of the amount, and a network may drop."""

import re

from model.text.numbers import Number
from model.text.units import is_quantity

CURRENCIES = {"美元": "${}", "美金": "${}", "欧元": "€{}", "英镑": "£{}", "日元": "{} yen", "块钱": "{} yuan"}
ANOTHER_YUAN = re.compile(
    r"[台臺港日美加澳新韩韓纽紐马馬亚亞大坡门門][币幣]|美金|[美欧歐日港澳加]元 ?\d|\$ \d|(?<![A-Z])(?:NT|HK)D?(?![A-Z])"
)
"""元 is also the unit of any currency that its text names."""
# 元 begins many words. An amount with cents goes on past its currency.
_NAME = re.compile(
    r"(?P<to>(?: ?[到至~～] ?|[–—-])\d[\d.,]{0,20}[十百千万亿]{0,3})? ?[多余]? ?"
    rf"(?:(?P<name>{'|'.join(CURRENCIES)})|元)(?<!月\d日元)(?<!月\d\d日元)"
    r"(?!(?<=[^美欧]元)(?:[素件旦月宵组年器音首老帅朝代凶论化气]|宇宙|一?次方)|区|指数|汇率|[贬升]值|\d\d?(?:[角毛]|美?分))"
)
_SIGNS = "-−+±"
# "The US" is the country.
_SIGN = re.compile(r"(?:(?<![Tt]he )\b(?:US|NT|HK)(?: ?\$ ?)?|\b(?:RMB|USD)(?: ?\$)? ?|[$€£¥] ?)$")
_WORD = re.compile(
    r"^(?:[ -]{1,2}(?:U\.?S\.? )?(?:dollars?|bucks?|euros?|pounds?|yen|[Yy]uan|money|USD|RMB|NTD?)\b(?:'(?= worth))?)+"
)


def with_currency(number: Number, text: str, is_yuan: bool) -> str:
    """The amount in English, or nothing if no currency follows it in the text. `is_yuan` says whether 元 is one."""
    if not (found := _NAME.match(text, number.end)) or not is_quantity(number, text):
        return ""
    form, written = CURRENCIES.get(found["name"], "{} yuan"), number.written("en")
    amount = written.lstrip(_SIGNS)
    if not amount[0].isalnum() or (form.endswith("yuan") and not is_yuan) or (found["to"] and form[0] == "{"):
        return ""
    return written.removesuffix(amount) + form.format(amount)


def end_with_currency(text: str, end: int) -> int:
    """Of the Chinese amount whose number ends there."""
    return found.end() if (found := _NAME.match(text, end)) and not found["to"] else end


def without_second_currency(before: str, amount: str, after: str) -> tuple[str, str]:
    """What a network wrote on the two sides of an amount, which may bring its own currency."""
    if amount.lstrip(_SIGNS).startswith(("$", "€", "£")) or amount.endswith((" yen", " yuan")):
        return _SIGN.sub("", before), _WORD.sub("", after)
    return before, after
