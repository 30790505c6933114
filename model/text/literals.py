"""Finds what must never be translated: addresses, code, placeholders, units, emoji and other scripts.

Every repeat is bounded, or possessive and tried only at a boundary, so that the time is linear.
"""

from collections.abc import Iterator
from functools import cache

import regex

from model.text.currencies import CODE
from model.text.languages import SMALL_WORDS
from model.text.numbers import LONG_NUMBER, SCALE

_NOTHING = r"[^\s\S]"
# The pattern's parts, each written in it as «name».
_PARTS = {
    "start": r"(?<![«word»])",
    "plain word": r"""(?:["“(]?[A-Za-z][a-z]{0,30}+(?:['’\-][a-z]{1,20}+){0,2}+|«count»)""",
    "count": r"\d{1,4}+(?=[,.]?(?:[ ][A-Za-z]{4}|$))",
    "word": "A-Za-z0-9_",
    "url": r"(?:«url character»|\(«url character»{0,200}\)|\[«url character»{0,200}\]|«han»)+(?<![.,;:!?'*])",
    "url character": r"""[[!-~\p{L}\p{M}\p{N}]--[<>"`()\[\]\p{Han}]]""",
    "host": r"(?:(?:[A-Za-z0-9\-]++\.){1,8}[a-z]{2,12}|\d{1,3}(?:\.\d{1,3}){3}|localhost)(?::\d{1,5})?",
    "mailbox": r"[[\w.+%'\-]--\p{Han}]",
    "file": r"(?:[[\w.~@%+$\-]--\p{Han}]|«han»)",
    "printf": r"«flags»(?:\d{1,3}|\*)?(?:\.(?:\d{1,3}|\*))?(?:hh|ll|[hlLzjt])?[sdiufFeEgGxXocpr@]",
    "flags": r"(?:[\-+\#0']|,(?=[\d.]{0,5}[df])){0,3}",
    "relation": "(?:[<>!=]?=|[<>≤≥])",
    "formula": r"[^$\n\p{Han}]",
    "command": r"\\(?:[[A-Za-z]--[nrt]][a-z]{1,20}+|«like an escape»)(?![A-Za-z\\]|\.\w)",
    "like an escape": "times|text[a-z]{0,2}|theta|tau|tilde|nabla|neq|right|rho|ref",
    "braces": r"\{(?:[^{}\n]|" * 3 + r"\{[^{}\n]{0,200}+\}" + r"){0,200}+\}" * 3,
    "part": r"(?:[A-Za-z0-9]|_(?!__))++",
    "unit": r"(?:°[CFK]|«angle»|[℃℉]|[kMm]?[\u03a9\u2126]|[µμ][A-Za-z]{1,3}|«power»)",
    "angle": r"""°(?:\d{1,2}[′'](?:[\d.]{1,6}[″"])?)?[NSEW]?""",
    "power": "(?:[A-Za-z]{1,3}/)?(?:[cdkm]?m|ft|in|mi|yd|s)[²³]",
    "bracketed": r"[^\[\]\n]{1,150}",
    "starred": r"(?![\s./])[^*\n]{1,150}(?<![\s/])",
    "scale": SCALE.replace(" ", "[ ]"),
    "raised": "[⁺⁻]?[⁰¹²³⁴-⁹]++",
    "fraction": "[¼-¾⅐-⅞]",
    "currency": CODE,
    "long number": LONG_NUMBER,
}
_LITERAL = r"""
  # Plain prose is passed over in one stride, and not tried against all that follows.
    (?:(?<![^ ])(?:«plain word»["”)]?[,.;:?!]?["”]?(?:[ ](?![+=<>≤≥][ =])|$))++|«prose»)(*SKIP)(*FAIL)
  | (?P<ticks>(?<!`)`{1,3}+)[^`\n]{1,2000}+(?P=ticks)
  | (?P<tag></?[A-Za-z0-9][\w:.\-]{0,60}+(?:\s[^<>\n=]{0,200}+=(?:"[^"\n]{0,2000}+"|[^<>\n]){0,500}+|\s{0,9}/?)>)
  | (?P<link>\[(?=[^\[\]\n]{1,300}+\]\([^\s()]{1,2000}+\))|(?=\])(?<=\[[^\[\]\n]{1,300})\]\([^\s()]{1,2000}+\))
  | \[[A-Z]{2,12}\](?!\()  # As in a log's [INFO].
  | (?P<link>«start»\[(?![ xX]\])(?=«bracketed»\])|(?=\])(?<=«start»\[(?![ xX]\])«bracketed»)\])
  | (?P<stars>(?<![«word»*])\*{1,3}+(?=«starred»\*)|(?=\*)(?<=«start»\*«starred»)\*{1,3}+)

  # Addresses.
  | «start»(?:[A-Za-z][A-Za-z0-9+]{1,15}://|www\.|mailto:|(?<![.\-])«host»(?:/|\?(?=\w+=)))«url»
  | (?<!«mailbox»)«mailbox»{1,64}+@[A-Za-z0-9\-]++(?:\.[A-Za-z0-9\-]++)*+(?::«file»++(?:/«file»+)+(?<!\.))?
  | «start»[@\#][A-Za-z_][«word»]*+(?:-\d[«word»]*+)*+(?:\.[a-z]{2,12}+)*+

  # LaTeX. A price's sign has no partner straight after a formula.
  | (?<![«word»$])(?P<dollars>\$\$?)(?![\s$])
        (?:[A-Za-z][!-\#%-~]{0,20}+|(?=«formula»{0,300}?[\\^_=<>({+])«formula»{1,300}+)
        (?<!\s)(?P=dollars)(?![«word»{(])
  | \\\((?:(?!\\\))«formula»){1,300}+\\\) | «start»«command»(?:«braces»){0,3}

  # Placeholders.
  | \$?\{\{[^\n]{0,200}?\}\}\}? | (?P<ordered>\{%[^\n]{0,200}?%\}|<%(?!=)[^\n]{0,200}?%>) | <%=[^\n]{0,200}?%>
  | [$\#%]?«braces» | \[\[[^\]\n]{1,200}+\]\]
  | %(?:\d{1,3}\$|\([\w.]{1,60}\))«printf» | (?<!\d)%[A-Z_]{2,60}%(?![\\/]) | (?P<ordered>(?<!\d)%«printf») | %%
  | (?<!\d)%\d{1,2} | \$t?\([\w.:]{1,60}\) | \$[A-Za-z_][«word»]*+ | &(?:[A-Za-z]{2,30}|\#x?[0-9A-Fa-f]{1,7});
  | «start»:[a-z][a-z_]{1,40}+: | (?<![^\s\p{Han}]):[a-z][a-z_]{1,40}+ | _{3,}+(?![A-Za-z]++_)

  # Fractions, powers, heights and units with signs that a network seldom sees, and their numbers.
  | (?P<quantity>(?<![«word».,])[\-−+±]?(?:\p{Sc}?(?:\d{1,9}[ ]?)?«fraction»(?!(?<=\d.)«scale»)
        | \d['′][ ]?\d{1,2}(?:["″]|'')
        | (?:\d[\d.]{0,20}+[ ]?[×x*][ ]?)?\d{1,9}(?:«raised»|\^-?\d{1,9}+)))
  | (?P<quantity>(?<![«word».,])[\-−+±]?\d[\d.,~–\-]{0,30}+[ \xa0\u202f]?«unit»|(?<![A-Za-z])«unit»)
        (?:/(?:«power»|[A-Za-z]{1,3}))?(?![\p{L}--\p{Han}])

  # Keys that are pressed together, and short equations. Without the lookahead, all Chinese is read half as fast.
  | (?=[A-Za-z])«start»
    (?: (?i:ctrl|alt|shift|cmd|command|option|win|super|fn)(?:\+[A-Za-z0-9]++|[ ]\+[ ][A-Z0-9][A-Za-z0-9]*+)++
      | (?<![.'’/\-])(?:[A-Za-z][«word»]{0,30}+«relation»|[b-z][ ]«relation»[ ])
        -?(?:\d*+\.)?\d++(?![«word»%°]|[.,:]\d|«scale»))

  # Paths, options and escapes.
  | (?:«start»[A-Za-z]:|%[A-Z_]{2,60}%|(?<!\\)\\)
        (?:[\\/](?:«file»++(?:[ ][A-Z(][\w()]*+){1,3}(?=\\)|«file»+))+[\\/]?(?<!\.)
  | (?<![«word»/.~)])(?:~|\.\.?)?/(?=[A-Za-z._])«file»+(?:/«file»*)*(?<!\.)
  | (?<![^\s(\p{Han}])(?P<option>--[a-z][A-Za-z0-9\-]++(?:=[«word»]++)?|-(?:[a-z]{1,2}|(?<=.-)[A-Z])(?![«word»'’]))
  | \\[nrt] | «start»U\+[0-9A-F]{4,6}

  | (?P<emoji>[0-9\#*]\ufe0f?\u20e3|[\p{Extended_Pictographic}\p{Regional_Indicator}\p{So}--[°℃℉\u2581\ufffd]]
        [\p{Emoji_Modifier}\ufe0e\ufe0f\u200d\U000e0020-\U000e007f]*+)++
  | \x1b\[[0-9;?]{0,40}+[A-Za-z]  # A terminal's colours.
  | [\x00-\x08\x0e-\x1f\x7f\u2581\ufffd\u2047\p{Co}]++

  # Any word, of which `_is_identifier` keeps a few.
  | (?:(?<![A-Za-z0-9])|(?<=\\[nrt]))(?!«currency»\d|[A-Z]{2,5}«long number»)
    (?P<name>(?:(?<![.[\w--\p{Han}]])\.)?«part»
        (?:(?:[./]|(?<!(?<![.\-/])\b[a-z]*[a-z][A-Z][a-z]+)-|\\(?![nrt](?![\w.]{0,40}[\\.][a-z]))|::|:(?=v?\d))
            (?![a-z]{3,5}://)«part»)*+
        (?:\(\)|\+\+|(?<=\b[CF])\#)?)
  | «foreign»
"""
_IDENTIFIER = regex.compile(
    r"""
      [^_]_+[^_] | ^__.*__$ | ^_[a-z]+$ | \\ | :: | \(\)$ | [+\#]$ | ^\.[a-z]{2} | ^\.[A-Z]{2,4}$
    | [A-Za-z0-9]{2}\.[a-z][a-z0-9] | [a-z]{2}\.[A-Z][a-z]+[A-Z] | [a-z]{2}\.[chr]$ | [A-Z]{2}\.[A-Z]{2,3}$
    | ^(?!Ma?c|D[aeiu][A-Z]|L[ae][A-Z]|PhD).*[a-z][A-Z]
    | [A-Za-z]\d | ^[A-Z]+-\d | ^[A-Z]{3,}/\d | \d-?[A-Z]+-?\d | ^0x | [a-z]:\d | [A-Za-z]{40}
    | ^(?:apps?|src|lib|bin|usr|etc|docs|tests?|api|config)/
    """,
    regex.VERBOSE,
)
_RUN_ON = regex.compile(r"[A-Za-z]+\.([A-Za-z]+)")
_DOMAINS = {"in", "it", "is", "at", "be", "me", "to", "us"}
_SCRIPTS = {"en": r"\p{Latin}", "zh": r"\p{Latin}\p{Han}"}
_CHINESE_PROSE = r"(?:[\p{Han}，。、？！：；“”‘’（）《》「」·—]++|\d{1,4}+(?=\p{Han}))++"
# Chinese runs on from an address with no space, so there Han belongs to one only on clear signs.
_HAN_IN_CHINESE = (
    r"(?:(?<=/wiki/|/item/|[=\#])\p{Han}++|(?<=[/\\_\-])\p{Han}{1,30}+(?=[/\\_]|[«word»]{0,30}\.[A-Za-z]))"
)


@cache
def _pattern(language: str) -> regex.Pattern[str]:
    letter = rf"[\p{{L}}--[{_SCRIPTS[language]}]]" if language in _SCRIPTS else _NOTHING
    letter = rf"[{letter}--\p{{Han}}]" if language == "en" else letter  # Those are terms, which change their script.
    kanji = r"\p{Han}{1,4}+(?=\p{Hiragana})" if language == "en" else _NOTHING  # Japanese mixes Han with kana.
    parts = _PARTS | {
        "foreign": rf"(?:{kanji})?{letter}(?:{letter}|\p{{M}}|[ \u200c\u200d](?={letter})|{kanji})*+",
        "prose": _CHINESE_PROSE if language == "zh" else _NOTHING,
        "han": _HAN_IN_CHINESE if language == "zh" else r"\p{Han}",
    }
    pattern = _LITERAL
    while "«" in pattern:
        pattern = regex.sub("«(.*?)»", lambda name: parts[name[1]], pattern)
    return regex.compile(pattern, regex.VERBOSE | regex.V1)


def find_literals(text: str, language: str) -> Iterator[regex.Match[str]]:
    """The groups `tag`, `link` and `stars` may pair up, `ordered` keeps its place, and `quantity` is an amount."""
    for match in _pattern(language).finditer(text):
        if _is_identifier(match[0]) if match["name"] else not match["option"] or match[0][2:] not in SMALL_WORDS:
            yield match


def _is_identifier(name: str) -> bool:
    if name.isalpha() and len(name) < 40 and name[1:].islower():
        return False
    if (run_on := _RUN_ON.fullmatch(name)) and run_on[1].lower() in SMALL_WORDS - _DOMAINS:  # A space is missing.
        return False
    return len(name) > 200 or bool(_IDENTIFIER.search(name))  # The pattern is not linear.
