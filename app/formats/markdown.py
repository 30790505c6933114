"""CommonMark, with GitHub's tables, task lists, footnotes and mathematics."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import pyromark

from app.formats.document import Bounds, Document
from app.formats.html import Page
from app.formats.inline import Role, Token
from app.formats.markdown_writer import EMPHASIS, OPTIONS, write
from app.formats.splice import Offsets
from app.formats.tags import TEMPLATE, role_of
from model.errors import LimitError
from model.text.literals import find_literals

_FRONT_MATTER = re.compile(
    r"\ufeff?(?:(---|\+\+\+)[ \t]*\r?\n(?![ \t]*\r?\n).*?^(?:\1|\.\.\.)[ \t]*\r?$)?", re.S | re.M
)
# Escaping would break these, though to the parser they are only text: addresses, and site generators' tags.
_BARE = re.compile(rf"(?P<url>(?<![A-Za-z0-9])(?:https?://|www\.))|{TEMPLATE}|\[\[[^\[\]]{{1,200}}\]\]")
_BARE_START = re.compile(r"https?://|www\.|\{(?![^{%])|\[(?![^\[])")
_MARKS = "*_~^`[]<>|&$!\\\r\n"
_URL_ROOM = re.compile(r"(?:[^\s*|<`\[\]]|\[\w*\]){0,8000}")


def read(text: str, bounds: Bounds) -> Document[str]:
    # The parser builds its whole tree before it yields anything, with a node or two for each mark.
    if bounds.characters and sum(map(text.count, _MARKS)) > 2 * bounds.characters:
        raise LimitError(f"The document has more than the limit of {2 * bounds.characters:,} marks and line breaks.")
    return _Reader(text, bounds).read()


class _Reader:
    def __init__(self, source: str, bounds: Bounds) -> None:
        self._source, self._bounds = source, bounds
        self._page = Page(source, bounds)
        self._open: list[tuple[str, Any, int]] = []  # Each element's name, details and end.
        self._html: list[tuple[int, int]] = []
        self._is_heading = False
        self._done = 0  # The end of the last token.
        self._bare = 0, 0  # The range of the last address or generator's tag.

    def read(self) -> Document[str]:
        for name, detail, start, end in self._events():
            if self._bare[0] < start and end < self._bare[1]:
                continue
            if name in ("HardBreak", "InlineHtml") or (name == "Start" and "Image" in detail):
                # These may cut the block into several passages.
                self._page.write = partial(write, is_heading=self._is_heading, is_alone=False)
            if name == "Start":
                self._open.append((*_split(detail), end))
                self._bounds.check_nesting(len(self._open))
                self._start(self._open[-1][0], start, end)
            elif name == "End":
                self._end(*self._open.pop()[:2], start, end)
            elif name == "Html":
                self._html.append((start, end))
            elif self._open and self._open[-1][0] not in ("CodeBlock", "HtmlBlock"):
                self._inline(name, detail, start, end)
        return self._page.document()

    def _events(self) -> Iterator[tuple[str, Any, int, int]]:
        # The parser misses some lines that end in a lone carriage return.
        body = re.sub(r"\r(?!\n)", "\n", self._source)
        skipped = front.end() if (front := _FRONT_MATTER.match(body)) else 0
        # The fence of a container, as in "::: tip", is shown to the parser as a rule, which parts blocks likewise.
        body = re.sub(r"(?m)^ {0,3}:::.*[^\r\n]|^:::(?=\r?$)", lambda fence: "*" * len(fence[0]), body[skipped:])
        offsets = Offsets(body.encode())
        for event, place in pyromark.events_with_range(body, options=OPTIONS):
            yield *_split(event), skipped + offsets(place["start"]), skipped + offsets(place["end"])

    def _add(self, token: Token) -> None:
        # A bare address may already have covered what the parser took for emphasis.
        if token.end > self._done:
            self._page.add(token if token.start >= self._done else token._replace(start=self._done))
            self._done = token.end

    def _start(self, name: str, start: int, end: int) -> None:
        if name in EMPHASIS:
            self._add(Token(Role.OPEN, start, start + self._delimiter(name, start), name))
        elif name in ("Link", "Image"):
            if self._source[start] == "<":
                self._add(Token(Role.OPAQUE, start, end))
                return
            if name == "Image":
                self._page.enclose(name, start)
            self._add(Token(Role.OPEN, start, self._source.index("[", start) + 1, name))
        else:
            self._next_block()

    def _end(self, name: str, detail: Any, start: int, end: int) -> None:
        if name in EMPHASIS:
            self._add(Token(Role.CLOSE, end - self._delimiter(name, start), end, name))
        elif name in ("Link", "Image"):
            if self._source[start] != "<":
                self._end_link(name, detail, end)
        else:
            if self._html:
                self._page.write = None
                self._feed_html()
            self._next_block()

    def _end_link(self, name: str, link: Any, end: int) -> None:
        if link["link_type"] == "Collapsed" and not self._source.endswith("[]", 0, end):
            end += 2
        # Where the words are also the label, their translation must name the label.
        spelling = f"][{link['id']}]" if link["link_type"] in ("Collapsed", "Shortcut") else ""
        self._add(Token(Role.CLOSE, self._source.find("]", min(self._done, end - 1)), end, name, spelling))
        if name == "Image":
            self._page.close(Token(Role.LOOSE, end, end, name))

    def _next_block(self) -> None:
        self._page.end_block()
        self._is_heading = any(name == "Heading" for name, *_ in self._open[-1:])
        self._page.write = partial(write, is_heading=True) if self._is_heading else write

    def _feed_html(self) -> None:
        """Blank out the marks of any quotation around the lines, which keeps every offset right."""
        first = position = self._html[0][0]
        lines = []
        for start, end in self._html:
            lines.append(" " * (start - position) + self._source[start:end])
            position = end
        self._page.feed("".join(lines), first)
        self._html.clear()

    def _delimiter(self, name: str, start: int) -> int:
        return 2 if name == "Strong" or self._source.startswith("~~", start) else 1

    def _inline(self, name: str, detail: Any, start: int, end: int) -> None:
        if name == "Text":
            self._text(detail, start, end)
        elif name == "InlineHtml" and start >= self._done:
            self._page.feed(re.sub(r"(?<=\n)[ \t>]+(?=.)", lambda m: " " * len(m[0]), self._source[start:end]), start)
            self._done = end
        elif name == "SoftBreak":
            self._add(Token(Role.TEXT, start, end, "\n"))
        elif name == "HardBreak":
            self._add(Token(Role.BREAK, start, end))
        elif name == "Rule":
            self._next_block()
        elif name != "TaskListMarker":
            self._add(Token(Role.OPAQUE, start, end))

    def _text(self, text: str, start: int, end: int) -> None:
        if text != self._source[start:end]:
            self._add(Token(Role.TEXT, start, end, text))
            return
        # The parser's range leaves out the backslash of an escape.
        is_escaped = start > self._done and self._source[start - 1] == "\\"
        if is_escaped:
            self._add(Token(Role.TEXT, start - 1, start + 1, text[0]))
        start = max(start, self._done)
        for place in _BARE_START.finditer(self._source, start, end):
            # The parser cuts text at each bracket and mark, so what begins here may end in a later event.
            if place.start() < start or not (bare := _BARE.match(self._source, place.start(), self._open[-1][2])):
                continue
            self._plain(start, bare.start())
            stop = max(bare.end(), self._url_end(bare.start())) if bare["url"] else bare.end()
            self._add(Token(role_of(bare[0]), bare.start(), stop, "url" if bare["url"] else ""))
            self._bare, start = (bare.start(), stop), stop
        self._plain(start, end)

    def _plain(self, start: int, end: int) -> None:
        if start < end:
            self._add(Token(Role.TEXT, start, end, self._source[start:end]))

    def _url_end(self, start: int) -> int:
        room = _URL_ROOM.match(self._source, start)
        url = next(find_literals(room[0], "zh"), None) if room else None
        return start + (len(url[0].rstrip("_~\\")) if url and url.start() == 0 else 0)


def _split(event: Any) -> tuple[str, Any]:
    """The parser gives a bare name, or a dictionary from one name to its details."""
    return (event, None) if isinstance(event, str) else next(iter(event.items()))
