"""The currency of a Chinese amount. A network drops it, since its English examples have the sign inside the slot."""

import re

from model.text.numbers import Number

CURRENCIES = {"美元": "${}", "美金": "${}", "欧元": "€{}", "英镑": "£{}", "日元": "{} yen", "块钱": "{} yuan"}
# 元 begins many words, and is also the unit of any currency that is named beside it.
_NAME = re.compile(
    rf"(?P<to> ?[到至~～–—-] ?\d[\d.,]{{0,20}}[十百千万亿]{{0,3}})? ?[多余]? ?"
    rf"(?:(?P<name>{'|'.join(CURRENCIES)})|元(?![素件旦月宵组年器音首老帅朝代凶论化]|一?次方))"
)
_ANOTHER = re.compile("[台港日美加澳新韩]币|美金|NT")
_NEAR = 12  # Characters.
_SIGN = re.compile(r"(?:\b(?:US|NT|HK|RMB|USD)(?: ?\$)? ?|[$€£¥] ?)$")
_WORD = re.compile(r"^(?:[ -]{1,2}(?:U\.?S\.? )?(?:dollars?|bucks?|euros?|pounds?|yen|[Yy]uan|money|USD|RMB|NTD?)\b)+")


def with_currency(number: Number, text: str) -> str:
    """The amount in English, or nothing if no currency follows it in the text."""
    if not (found := _NAME.match(text, number.end)) or not number.text[0].isalnum():
        return ""
    form = CURRENCIES.get(found["name"], "{} yuan")
    if form.endswith("yuan") and _ANOTHER.search(text, max(0, number.start - _NEAR), found.end() + 4):
        return ""
    return "" if found["to"] and form[0] == "{" else form.format(number.written("en"))


def without_second_currency(before: str, amount: str, after: str) -> tuple[str, str]:
    """What a network wrote on the two sides of an amount, which may bring its own currency."""
    if amount[0] in "$€£" or amount.endswith((" yen", " yuan")):
        return _SIGN.sub("", before), _WORD.sub("", after)
    return before, after
