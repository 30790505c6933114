"""Puts back the words in round brackets that a network has dropped, from their own translation.

A slot would keep them too, but a network takes it for the name of the word before it, and drops that word.
"""

import re
from collections.abc import Mapping

from model.text.languages import SMALL_WORDS, is_spaced
from model.text.sentences import SLOTTED

_ASIDE = re.compile(r"[(（](?<![A-Za-z].)([^()（）]+)[)）]")  # Not the ending of "box(es)".
_BRACKETED = re.compile("[(（]([^()（）]+)[)）]")
_WORDED = re.compile(r"[^\W\d_]{2}")
_HELD = re.compile(SLOTTED)  # An aside with a number or a span cannot go missing.
_CLAUSE_END = re.compile(r"[,;:](?= )|[，；：]|[.!?。！？…]*$")
_STEM = 4  # Letters.


def lost_asides(source: str, target: str) -> int:
    """How many fewer the target has. It may still have their words, as in "any country, including Peru"."""
    wanted = len(find_asides(source))
    return wanted and max(wanted - len(list(filter(_WORDED.search, _BRACKETED.findall(target)))), 0)


def find_asides(source: str) -> list[re.Match[str]]:
    return [aside for aside in _ASIDE.finditer(source) if _WORDED.search(aside[1]) and not _HELD.search(aside[1])]


def restored(source: str, target: str, translations: Mapping[str, str], language: str) -> str:
    """Each aside with less than half of its words in the target goes at the end of the matching clause."""
    present = _stems(target, language)

    def share(aside: re.Match[str]) -> float:
        stems = _stems(translations[aside[1]], language)
        return len(stems & present) / max(len(stems), 1)

    lost = [aside for aside in sorted(find_asides(source), key=share) if share(aside) < 0.5]
    ends = [end.start() for end in _CLAUSE_END.finditer(target) if end[0] or target[-1:] not in ".!?。！？…"]
    additions = dict.fromkeys(ends, "")
    for aside in sorted(lost[: lost_asides(source, target)], key=re.Match.start):
        before = source[: _CLAUSE_END.search(source, aside.end()).start()]  # type: ignore[union-attr]
        aim = len(target) * len(_ASIDE.sub("", before)) / max(len(_ASIDE.sub("", source)), 1)
        _, end = min((abs(end - aim), end) for end in ends)
        additions[end] += (" ({})" if is_spaced(language) else "（{}）").format(translations[aside[1]])
    for end in reversed(ends):
        target = target[:end] + additions[end] + target[end:]
    return target


def _stems(text: str, language: str) -> set[str]:
    words = re.findall(r"\w+" if is_spaced(language) else r"\w", text.lower())
    return {word[:_STEM] for word in words if word not in SMALL_WORDS}
