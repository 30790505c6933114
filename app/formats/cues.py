"""The text of a subtitle, which SRT and WebVTT mark up alike."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from app.formats.document import Bounds
from app.formats.inline import Role, Token, passages, written
from app.formats.lines import newline
from app.formats.splice import Copy, Passage
from model.errors import InputError
from model.text.segments import Segment

_TIME = r"(?:\d+:)?\d{1,2}:\d{1,2}(?:[,.:]\d{1,3})?"
_TIMING = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}(?:\s|$)")
_TAG = r"<(?P<slash>/?)(?P<name>[A-Za-z]+|\d[\d:.]+(?=>))[^<>\r\n]{0,500}>|\{\\[^{}\r\n]{0,500}\}"
_TOKEN = re.compile(rf"{_TAG}|(?P<wrap>\r\n?|\n)")
_SPEAKER = re.compile(
    rf"(?:[ \t]|{_TAG})*+(?:(?P<dash>(?:[-–—－](?!\d)|>>|&gt;&gt;)[ \t]*)|[A-Z][A-Z ]{{1,20}}:)|<v[ .]"
)
_LINE_LENGTH = 42  # The usual most for a subtitle in Latin letters.


@dataclass(frozen=True)
class Dialect:
    unescape: Callable[[str], str]
    escape: Callable[[str], str]


def is_timing(line: re.Match[str]) -> bool:
    """Whether the line times a cue. One that only looks as though it does is an error."""
    if _TIMING.match(line[1]):
        return True
    # "10:30 -> lunch" is only a time of day.
    if re.match(r"(?!\d\d?:\d\d\s*->)\d[\d:,.]*:\S*\s*-+>|\d+:\d\d:\d\d[,.]\d*[\s\-]*$", line[1].lstrip()[:80]):
        number = len(line.string[: line.start()].splitlines()) + 1
        raise InputError(f"Line {number} is not a timing of the form 00:00:01,000 --> 00:00:02,000.")
    return False


def read_cue(source: str, start: int, end: int, dialect: Dialect, bounds: Bounds) -> Iterator[Passage]:
    tokens = list(_tokens(source, start, end, dialect))
    is_wrapped = any(token.text == "\n" for token in tokens) and all(token.role is not Role.BREAK for token in tokens)
    return passages(source, tokens, partial(_write, dialect, newline(source[start:end]) if is_wrapped else ""), bounds)


def _tokens(source: str, start: int, end: int, dialect: Dialect) -> Iterator[Token]:
    speaker = _SPEAKER.match(source, start, end)
    for match in (*_TOKEN.finditer(source, start, end), None):
        stop = match.start() if match else end
        if speaker and speaker["dash"] and start <= speaker.start("dash") < stop:
            yield Token(Role.BREAK, start, speaker.end())
            start = speaker.end()
        if start < stop:
            yield Token(Role.TEXT, start, stop, dialect.unescape(source[start:stop]))
        if match is None:
            return
        start = match.end()
        if match["wrap"]:
            speaker = _SPEAKER.match(source, start, end)
            yield Token(Role.BREAK if speaker else Role.TEXT, stop, start, "\n")
        elif match["name"] and match["name"].isalpha():
            yield Token(Role.CLOSE if match["slash"] else Role.OPEN, stop, start, match["name"].lower())
        else:
            yield Token(Role.LOOSE, stop, start)


def _write(dialect: Dialect, line_end: str, translation: Segment, copy: Copy) -> str:
    text = "".join(written(translation, copy, dialect.escape))
    if line_end and len(re.sub(_TAG, "", text)) > _LINE_LENGTH:
        # A cue that had two lines gets two again, if it would not fit on one.
        spaces = [match.start() for match in re.finditer(rf"{_TAG}|(?<=\S) (?=[^\W\d])", text) if match[0] == " "]
        if spaces:
            middle = min(spaces, key=lambda space: abs(space - len(text) / 2))
            return text[:middle] + line_end + text[middle + 1 :]
    return text
