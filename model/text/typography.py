"""The quotes, stops and spaces of a masked sentence, on its way into a network and out again."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

import regex

from model.text.currencies import CHINESE_NAME, CODE, ENGLISH_NAME, SIGNS
from model.text.languages import is_spaced
from model.text.numbers import SCALE
from model.text.script import HAN
from model.text.spans import AMOUNT, ATOMS, CLOSE, LETTER, MARKER, MARKERS, OPENS, TAGS, TERM
from model.text.synonyms import plainer

_HAN = HAN.pattern[1:-1]
_WIDE = dict(zip(",.;:?!()", "，。；：？！（）", strict=True))
_NARROW = {wide: narrow for narrow, wide in _WIDE.items()} | dict(
    zip("、．「」『』【】《》～％", ',.""\'\'[]""~%', strict=True)
)
_WIDE_MARK = re.compile(f"[{''.join(_NARROW)}]")
_NARROW_MARK = re.compile(r"(?<![A-Za-z0-9.])\.(?![A-Za-z0-9.])|(?<!\d)[,:]|[,:](?!\d)|[;?!()]")
_OPENERS, _CLOSERS = "“「『", "”」』"
_QUOTE = re.compile(f'["{_OPENERS}{_CLOSERS}]')
_STOPS = " ,.;:?!，。；：？！、…"
_INNER_STOP = re.compile(r"[;!?] |\w{4}\. ")
_PAIRED = re.compile('[()（）“”"《》「」]')
ABBREVIATION = re.compile(r"(?:\b[A-Za-z]\.[A-Za-z]|\b(?:etc|Inc|Ltd|Co|Jr))$")
_INVISIBLE = regex.compile(r"\p{Cf}")
_SHOUTED = re.compile(r"[A-Z](?<!\w.)[A-Z']*[A-Z]\b")
_FIRST_WORD = re.compile(r"[A-Z][a-z]+\b(?! [A-Z])")
_NAME = re.compile("[a-z]+[A-Z]")  # As in iPhone and pH.
_NO_NAME = re.compile(
    r"""(?: (?:An?|He|So|One)(?![ ][A-Z]) | The(?![ ]Hague) | Th(?:is|at|ese|ose|ey|eir|ere) | Its? | His | She | Her
          | We | Our | Your? | My | And | But | Or | Yet | If | As | Because | Although | Though | Unless | Since | Once
          | Wh(?:ile|en|ere|ether|ich|o|at|y) | How | In | On | At | To | For | From | By | With(?:out)? | Of | About
          | After | Before | During | Through | Under | Among | Between | According | Including | Due | Such | All
          | Some | Many | Most | More | Each | Every | Any | Both | Other | Another | Not? | Only | Also | Even
          | Then | Thus | Therefore | However | Instead | Especially | Finally | Is | Are | Was | Were | Has | Have
        )(?=[ ,]|'[a-z])""",
    re.VERBOSE,
)
_AFTER_NAME = re.compile(r"'| (?:is|was|has|says|said|told|won|who|\w+ed)\b")  # As in "Gates said".
_LEAD = re.compile(r"(?:[,;:] |[，；：、] ?)(?=.)")
_ONE_WORD = re.compile(rf"[A-Za-z'-]+|[{_HAN}]{{1,3}}")
_REPEAT = re.compile(rf"([^\s\d{MARKERS}][^{MARKERS}]{{0,15}}?)\1\1\1+")  # Far quicker than \1{3,}.
_ADDED_SCALE = re.compile(rf"(?<={AMOUNT})(?:{SCALE})+")
_ADDED_CURRENCY = re.compile(rf"(?<={AMOUNT}) ?(?:{CHINESE_NAME}|{ENGLISH_NAME}\b)|[{SIGNS}](?={AMOUNT})")
_MONEY = re.compile(f"[{SIGNS}元块镑币]|{CHINESE_NAME}|{CODE}|(?i:{ENGLISH_NAME})")
_CHINESE_SPACE = re.compile(
    rf"(?<=[{_HAN}，。；：？！（）、“”《》])([{TAGS}]*) | (?=[{TAGS}]*[{_HAN}，。；：？！（）、“”《》])"
)
# A network often sets a slot apart from the marks beside it.
_LOOSE = re.compile(rf"(?<=[(“]) (?=[\"{ATOMS}])|(?<=[{ATOMS}]) (?=[)”]|[,.;:?!](?: |$))| (?=: [{ATOMS}])")
_QUOTED = re.compile(r'(?<![\w"])"([^"]*)"(?!\w)')
_GLUED = re.compile(
    rf"([^\W_](?=[{TAGS}]*[{ATOMS}])|[{ATOMS}](?=[{TAGS}]*(?:[{ATOMS}]|(?!(?:st|nd|rd|th|s)\b)[^\W_])))({CLOSE}*)"
)
_GLUED_IN_CHINESE = re.compile(
    rf"([A-Za-z0-9](?=[{TAGS}]*[{ATOMS}])|[{ATOMS}](?=[{TAGS}]*[{ATOMS}A-Za-z0-9]))({CLOSE}*)"
)


class Prepared(NamedTuple):
    """A sentence as the network should read it, and the quotation marks that it is not shown."""

    text: str
    opens: bool = False
    closes: bool = False
    lead: str = ""  # The comma that a fragment begins with.
    runs_on: bool = False  # Its quotation ends in a later sentence, and is closed here for the network alone.


def prepare(sentence: str, is_word: Callable[[str], bool]) -> Prepared:
    text = " ".join(sentence.split())
    if not text.isascii():
        text = unicodedata.normalize("NFC", text if text.isprintable() else _INVISIBLE.sub("", text))
        text = re.sub(r"(?<=[A-Za-z])’(?=[A-Za-z])", "'", text) if "’" in text else text
    text = plainer(text)
    if text.isupper() and (" " in text or len(text) > 5):
        text = re.sub(r"\bi\b", "I", text.capitalize())
    else:  # A shouted word is one that the vocabulary knows only in small letters.
        text = _SHOUTED.sub(lambda m: m[0].lower() if is_word(m[0].lower()) and not is_word(m[0]) else m[0], text)
    if (first := _FIRST_WORD.match(text)) and _is_known_only_small(first, is_word):
        text = text[0].lower() + text[1:]  # Spelt out in small pieces, it would look like a name.
    if lead := _LEAD.match(text):
        return prepare(text[lead.end() :], is_word)._replace(lead=text[0])
    if not (quotes := len(_QUOTE.findall(text))):
        return Prepared(text)
    opens, closes = text[0] in '"' + _OPENERS, text[-1] in '"' + _CLOSERS
    if quotes == opens + closes:
        return Prepared(text[opens : len(text) - closes].strip(), opens, closes)
    if quotes % 2 and not closes and re.search(rf'[{_OPENERS}]|\s"\w', text):
        return Prepared(text + ("”" if "“" in text else "」" if "「" in text else '"'), runs_on=True)
    return Prepared(text)


def _is_known_only_small(word: re.Match[str], is_word: Callable[[str], bool]) -> bool:
    forms = [word[0]]
    if not _AFTER_NAME.match(word.string, word.end()):
        forms += [word[0].removesuffix(end) for end in ("s", "es", "ly") if word[0][4:].endswith(end)]
    return not any(map(is_word, forms)) and any(is_word(form.lower()) for form in forms)


def polish(text: str, source: Prepared, language: str) -> str:
    """Hold a network's output to its source's ending, and to the language's punctuation."""
    if AMOUNT in text:  # An amount brings its own scale and currency sign.
        text = _ADDED_SCALE.sub("", text)
        if _ADDED_CURRENCY.search(text) and not _MONEY.search(source.text):
            text = _ADDED_CURRENCY.sub("", text)
    text = " ".join(text.split())
    if f"{AMOUNT}%" in source.text and language in ("en", "zh"):
        text = text.replace(f"{AMOUNT} %", f"{AMOUNT}%")
    if _ONE_WORD.fullmatch(source.text):  # Not a dictionary's list of meanings.
        text = re.split("[,;，；、(（]", text)[0].removeprefix("to " * (language == "en")) or text
    if source.runs_on:
        text = re.sub(f'["{_CLOSERS}](?=[{_STOPS}]*$)', "", text)
    if language == "zh" and "。" in text[:-1] and not _INNER_STOP.search(source.text):
        text = re.sub(rf"。(?=[\w{ATOMS}{OPENS}])", "，", text)
    text = _with_ending_of(source.text, text, language)
    text = _chinese(text) if language == "zh" else _spaced(text) if is_spaced(language) else text
    text = text if source.runs_on else _with_pairs_closed(text, source.text)
    if language == "en" and MARKER.search(text) and not _LOOSE.search(source.text):
        text = _LOOSE.sub("", _QUOTED.sub(lambda quoted: f'"{quoted[1].strip()}"', text))
    if language == "en" and source.text.endswith(("。", "？", "！")) and not source.lead and not _NAME.match(text):
        text = text[:1].upper() + text[1:]
    opener, closer = "“”" if language == "zh" else '""'
    while _REPEAT.search(text) and not _REPEAT.search(source.text):  # Pieces can spell a loop in several ways.
        text = _REPEAT.sub(r"\1", text)
    lead = _WIDE.get(source.lead, source.lead) if language == "zh" else source.lead and _narrowed(source.lead) + " "
    return lead + opener * source.opens + text + closer * source.closes


def uncapitalised(english: str) -> str:
    """For the middle of a sentence. A first word that might be a name keeps its capital."""
    return english[0].lower() + english[1:] if _NO_NAME.match(english) else english


def wordless(sentence: str, language: str) -> str:
    """A sentence with nothing to translate changes only the marks that its new language lacks."""
    if not is_spaced(language):
        return sentence
    return re.sub(rf"(?<={TERM})(?=[{ATOMS}\d])|(?<=[{ATOMS}\d])(?={TERM})", " ", _narrowed(sentence))


def _with_ending_of(source: str, text: str, language: str) -> str:
    (body, stop, closers), (_, wanted, quoted) = _ending(text), _ending(source)
    if quoted.strip(CLOSE) or closers.strip(CLOSE):  # Languages differ on which side of a quote its stop goes.
        return text if wanted or stop.strip() not in (".", "。") else body + closers
    if not wanted and ABBREVIATION.search(body):
        return text
    if wanted == "。" and "?" in stop:  # Chinese often asks without a question mark.
        return text
    wanted = "".join(_NARROW.get(mark, mark) for mark in wanted.replace(" ", ""))
    wanted = re.sub(r"\.{2,}|…+", "……" if language == "zh" else "...", wanted)
    if not is_spaced(language):
        wanted = "".join(_WIDE.get(mark, mark) for mark in wanted)
    return body + wanted + closers if quoted or not closers else body + closers + wanted


def _with_pairs_closed(text: str, source: str) -> str:
    """Drop a bracket or quotation mark that has no partner, unless the source has such a one."""
    if not _PAIRED.search(text) or _unpaired(source):
        return text
    stray = _unpaired(text)
    return "".join(character for place, character in enumerate(text) if place not in stray)


def _unpaired(text: str) -> list[int]:
    opened: list[int] = []
    stray: list[int] = []
    for mark in _PAIRED.finditer(text):
        if opened and text[opened[-1]] + mark[0] in ("()", "（）", "“”", '""', '“"', '"”', "《》", "「」"):
            opened.pop()
        else:
            (stray if mark[0] in ")）”》」" else opened).append(mark.start())
    return stray + opened


def _ending(text: str) -> tuple[str, str, str]:
    """The body, its last stops, and the quotes and tags that close after them."""
    closed = text.rstrip("\"'”’」』)）" + CLOSE)
    body = closed.rstrip(_STOPS)
    return body, closed[len(body) :], text[len(closed) :]


def _chinese(text: str) -> str:
    text = re.sub(r'"([^"]*)"', r"“\1”", text).replace('"', "“") if '"' in text else text
    text = _NARROW_MARK.sub(lambda mark: _WIDE[mark[0]], text)
    return (
        _GLUED_IN_CHINESE.sub(r"\1\2 ", _CHINESE_SPACE.sub(r"\1", text)) if " " in text or MARKER.search(text) else text
    )


def _spaced(text: str) -> str:
    if text.isascii():
        return text
    text = re.sub(f"([{OPENS}]+) ", r" \1", _narrowed(text))
    text = re.sub(f" ({CLOSE}+)", r"\1 ", text)
    return " ".join(_GLUED.sub(r"\1\2 ", text).split())


def _narrowed(text: str) -> str:
    def narrow(match: re.Match[str]) -> str:
        mark, after = _NARROW[match[0]], text[match.end() : match.end() + 1]
        return mark + " " * (
            mark in ",.;:?!"
            and bool(after)
            and (after in ATOMS + OPENS or bool(LETTER.match(after)) or after.isdecimal())
        )

    return _WIDE_MARK.sub(narrow, text)
