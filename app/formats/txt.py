"""Text files, whose prose may be wrapped by hand."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from app.formats.document import Bounds, Document
from app.formats.lines import LINE, WIDE, unwrap, width
from app.formats.splice import Copy, Passage, has_words, splice
from model.text.segments import Segment, text_of

_BULLET = re.compile(
    r"\s*(?:[-*+#>–—]+\s+|[•·◦▪●○■]\s*|\(?(?:\d{1,3}(?:\.\d+)*|[A-Za-z]|[ivx]{1,4})[.)]\s+|\[\d+\]\s+"
    r"|[（(]?[\d一二三四五六七八九十]{1,3}[、）．]\s*)"
)
_FIELD = re.compile(r"[A-Z][\w\-]{0,20}: |\w{1,6}：")
_COLUMNS = re.compile(r"\t|\S {3,}\S| \| ")
_STOP = re.compile(r"""[.!?:…。！？：]["'”’)）」]*$""")
_SENTENCE = re.compile(r"""[a-z\d)][.!?]["'”’)]*\s+[A-Z]|[。，]""")
_WRAPPED_COLUMNS = range(36, 161)  # Shorter lines are addresses or verse, and nobody wraps at a greater width.


def read(text: str, bounds: Bounds) -> Document[str]:
    if bounds.characters and len(text) > bounds.characters:  # Every letter is to be translated.
        bounds.check_characters(sum(map(str.isalpha, text[: 4 * bounds.characters])))
    passages = []
    for is_filled, block in groupby(LINE.finditer(text), key=lambda line: has_words(line[1]) or line[1][:1].isdigit()):
        for lines in _paragraphs(list(block)) if is_filled else ():
            start, end = lines[0].start(), lines[-1].end(1)
            prose = text[start:end]
            if len(lines) > 1:
                start, end = end - len(prose.lstrip()), start + len(prose.rstrip())
                prose = text_of(list(unwrap([prose.strip()])))
            passages.append(Passage(start, end, bounds.counted([prose]), _write))
    return splice(text, passages)


def _write(translation: Segment, _: Copy) -> str:
    return re.sub(r"[\r\n]+", " ", text_of(translation).strip("\r\n"))  # Page breaks and other controls stay.


def _paragraphs(block: list[re.Match[str]]) -> Iterator[list[re.Match[str]]]:
    """Group the lines of a block that belong together."""
    if len(block) == 1:
        yield block
        return
    lines = [line[1].rstrip() for line in block]
    margin = max((columns for line in lines if (columns := width(line)) in _WRAPPED_COLUMNS), default=0)
    is_prose = any(_STOP.search(line[-8:]) or _SENTENCE.search(line) for line in lines)
    wraps = [_wraps(line, following, margin, is_prose) for line, following in pairwise(lines)]
    start = 0
    for index, line in enumerate(lines):
        hang = bullet.end() if (bullet := _BULLET.match(lines[start])) else 0
        goes_on = index < len(wraps) and wraps[index] and _indent(lines[index + 1]) <= hang
        # A sentence may end at the margin by chance, but only in a paragraph that is wrapped elsewhere too.
        if goes_on and index == start and _STOP.search(line[-8:]):
            following = lines[index + 1].lstrip()
            goes_on = following[0].islower() or (any(wraps[index + 1 : index + 2]) and not _STOP.search(following[-8:]))
        if not goes_on:
            yield block[start : index + 1]
            start = index + 1


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _wraps(line: str, following: str, margin: int, is_prose: bool) -> bool:
    """Whether the line ends only because the next word did not fit."""
    if _BULLET.match(following) or _FIELD.match(following) or line.startswith("#"):
        return False
    if _COLUMNS.search(line.lstrip()) or _COLUMNS.search(following):
        return False
    word = following.split(maxsplit=1)[0]
    columns = width(line)
    is_full = columns in _WRAPPED_COLUMNS and columns + (2 if WIDE.match(word) else len(word) + 1) > 0.85 * margin
    if word[0].islower() and "@" not in word and "/" not in word and not word.startswith("www."):
        is_open = line.count(" ") >= 2 and not _STOP.search(line[-8:])
        return (is_prose and (is_open or is_full)) or (is_full and line[0].isupper())
    if WIDE.match(line[-1]) and is_prose and columns >= 20 and not margin:
        return not _STOP.search(line[-8:]) and columns >= width(following)
    return is_prose and is_full
