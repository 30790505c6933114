"""Puts back the words in round brackets that a network has dropped, from their own translation.

A slot would keep them too, but a network takes it for the name of the word before it, and drops that word.
"""

import re
from collections.abc import Iterable, Mapping

from model.text.languages import SMALL_WORDS, is_spaced
from model.text.sentences import SLOTTED, depth
from model.text.spans import LETTER
from model.text.typography import ABBREVIATION

_BRACKETED = re.compile(r"[(（](?<![A-Za-z].)([^()（）]+)[)）]")  # Not the ending of "box(es)".
_WORDED = re.compile(r"[^\W\d_]{2}")
_HELD = re.compile(SLOTTED)  # An aside with a number or a span cannot go missing.
_CLAUSE_END = re.compile(r"[,;:](?= )|[，；：]|[.!?。！？…]+$")
_STEM = 4  # Letters.
_LABEL = re.compile(r"([A-Za-z])\1|[ivx]+|[IVX]+")  # Of a list.
GUESS = 0.35  # An aside whose translation has no more confidence, such as "sic", stays as it is.


def find_asides(source: str) -> list[re.Match[str]]:
    return [aside for aside in _BRACKETED.finditer(source) if _WORDED.search(aside[1]) and not _HELD.search(aside[1])]


def to_translate(sources: Iterable[str]) -> list[str]:
    """The words of their asides, each once."""
    return sorted({aside[1] for source in sources for aside in find_asides(source) if not _LABEL.fullmatch(aside[1])})


def lost_asides(source: str, target: str) -> int:
    """How many fewer the target has. It may still have their words, as in "any country, including Peru"."""
    wanted = sum(bool(LETTER.search(inside)) for inside in _BRACKETED.findall(source))
    return wanted and max(wanted - len(re.findall(r"[(（](?=[^()（）]*[^\W\d_])", target)), 0)


def restored(source: str, target: str, translations: Mapping[str, str], language: str) -> str:
    """Each aside with less than half of its words in the target goes at the end of the matching clause, outside tags.

    One that opens the source opens the target. One that has no translation is put back as it is.
    """
    present, space = _stems(target, language), " " * is_spaced(language)

    def share(aside: re.Match[str]) -> float:
        stems = _stems(translations.get(aside[1], aside[1]), language)
        return len(stems & present) / max(len(stems), 1)

    lost = [aside for aside in sorted(find_asides(source), key=share) if share(aside) < 0.5]
    ends = [end for end in _clause_ends(target) if not depth(target[:end])]
    additions = dict.fromkeys([0, *ends], "")
    for aside in sorted(lost[: lost_asides(source, target)], key=re.Match.start):
        written = ("({})" if space else "（{}）").format(translations.get(aside[1], aside[1]))
        before = source[: next(end for end in _clause_ends(source) if end >= aside.end())]
        aim = len(target) * len(_BRACKETED.sub("", before)) / max(len(_BRACKETED.sub("", source)), 1)
        end = min((abs(end - aim), end) for end in ends)[1] if aside.start() else 0
        additions[end] += space + written if end else written + space
    for end, addition in reversed(additions.items()):
        target = target[:end] + addition + target[end:]
    return target


def _clause_ends(text: str) -> list[int]:
    ends = [end.start() for end in _CLAUSE_END.finditer(text) if not ABBREVIATION.search(text, 0, end.start())]
    return ends if ends and not text[ends[-1] :].strip(".!?。！？…") else [*ends, len(text)]


def _stems(text: str, language: str) -> set[str]:
    words = re.findall(r"\w+" if is_spaced(language) else r"\w", text.lower())
    return {word[:_STEM] for word in words if word not in SMALL_WORDS}
