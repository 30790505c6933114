"""HTML's tags and attributes, with their places in the source."""

import re
from collections.abc import Callable, Iterator
from html import unescape
from html.parser import HTMLParser
from typing import NamedTuple

from app.formats.inline import Role, Token
from app.formats.lines import fenced, unwrap
from model.text.segments import Kind, Markup, Segment, merged

RAW = ("script", "style", "textarea", "title", "xmp", "iframe", "noembed", "noframes")
TEMPLATE = r"\{[{%](?:(?!\{[{%])[\s\S]){0,500}?[%}]\}"  # A tag of Jinja, Liquid, Hugo or Vue.
_PHP = r"<\?(?:php|=)(?:(?!<\?)[\s\S])*?\?>"
_IN_TEXT = re.compile(f"{TEMPLATE}|{_PHP}")
# Braces that only prose has left open hold a tag, or half of a pair of quotation marks.
_NO_TAG = r"(?!\{[{%]|</?[A-Za-z])"
_STRING = rf"""(?:"(?:{_NO_TAG}[^"])*+"|'(?:{_NO_TAG}[^'])*+')"""
_CODE = re.compile(rf"""(\{{[{{%](?:{_NO_TAG}[^"']|{_STRING}){{0,500}}?[%}}]\}}|{_PHP})""")
_FLOW = re.compile(
    r"(?:\{[{%]|<\?php)[\s\-~]*"
    r"(?:[#/^}]|(?:if|unless|else|el(?:se)?if|elsif|for(?:each)?|range|empty|plural|when|end\w*)\b)"
)
_STATEMENT = re.compile(r"\{%|<\?php(?!\s+echo\b)")
_OPERATORS = re.compile(r"""<(?=[ =])|(?<=[ \-=?])(?<!--)>|["']""")
_NAME = re.compile(r"<[^\s/>]*")
_ATTRIBUTE = re.compile(r"""([^\s/>=]+)(?:\s*=\s*("[^"]*"|'[^']*'|[^\s>]*))?""", re.ASCII)


class Attribute(NamedTuple):
    """A value as it is written, and its range with any quotation marks."""

    written: str
    start: int
    end: int
    quote: str

    @property
    def value(self) -> str:
        return unescape(self.written)

    @property
    def has_code(self) -> bool:
        return bool(_CODE.search(self.written))

    def segment(self) -> Segment:
        """Its text, and any template code as markup."""
        pieces: list[str | Markup] = []
        for index, part in enumerate(_CODE.split(self.written)):
            if index % 2 == 0:
                pieces += unwrap([unescape(part)])
            elif (role := role_of(part)) is Role.BREAK:
                pieces += fenced(part)
            else:
                pieces.append(Markup(Kind.OPAQUE, part, ordered=role is Role.LOOSE))
        return merged(pieces)


def role_of(code: str) -> Role:
    """A value moves with its sentence, a statement keeps its order, and no word may cross a condition or a loop."""
    return Role.BREAK if _FLOW.match(code) else Role.LOOSE if _STATEMENT.match(code) else Role.OPAQUE


def attributes(html: str, start: int, end: int, offset: int = 0) -> Iterator[tuple[str, Attribute]]:
    tag, offset = html[start:end], offset + start
    name = _NAME.match(tag)
    for match in _ATTRIBUTE.finditer(
        _CODE.sub(lambda code: "\0" * len(code[0]), tag), name.end() if name else len(tag)
    ):
        if value := tag[match.start(2) : match.end(2)]:
            quote = value[0] if value[0] in "\"'" else ""
            key, value = match[1].strip("\0").lower(), value[1:-1] if quote else value
            yield key, Attribute(value, match.start(2) + offset, match.end(2) + offset, quote)


def scan(html: str, take: Callable[[Token], None], offset: int = 0) -> None:
    """Hand each token to `take`. A tag that closes itself is OPAQUE, and a comment or declaration LOOSE."""
    # The space makes the parser give up its last text without `close`, whose time on unfinished tags is quadratic.
    # A browser shows nothing of an unfinished tag either.
    # The parser would take a template's own operators and quotation marks for those of HTML.
    _Scanner(html, take, offset).feed(_CODE.sub(lambda code: _OPERATORS.sub("_", code[0]), html) + " ")


class _Scanner(HTMLParser):
    CDATA_CONTENT_ELEMENTS = RAW  # type: ignore[misc, assignment, unused-ignore]

    def __init__(self, html: str, take: Callable[[Token], None], offset: int) -> None:
        super().__init__()
        self._html, self._take, self._shift = html, take, offset
        self._found = Role.LOOSE, ""

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._found = Role.OPEN, tag

    def handle_startendtag(self, tag: str, attrs: object) -> None:
        self._found = Role.OPAQUE, tag

    def handle_endtag(self, tag: str) -> None:
        self._found = Role.CLOSE, tag

    def handle_data(self, data: str) -> None:
        self._found = Role.TEXT, ""

    def parse_starttag(self, i: int) -> int:
        end, (role, name) = super().parse_starttag(i), self._found
        # A browser ignores the slash of <script/>, and in XHTML no end tag follows.
        if role is Role.OPAQUE and name in ("script", "style"):
            following = re.compile(rf"(?i)<(/?){name}\b").search(self.rawdata, end)
            if following and following[1]:
                self._found = Role.OPEN, name
                self.set_cdata_mode(name)
        return end

    def parse_marked_section(self, i: int, report: object = True) -> int:
        # As in a browser. Older versions of Python raise an error at a section that they do not know.
        return self.rawdata.find(">", i) + 1 or -1

    def parse_pi(self, i: int) -> int:
        if self.rawdata.startswith(("<?php", "<?="), i):  # Its code may hold a greater-than sign.
            if _FLOW.match(self._html, i):
                self._found = Role.BREAK, ""
            return end + 2 if (end := self._html.find("?>", i)) > 0 else -1
        return super().parse_pi(i)

    def updatepos(self, i: int, j: int) -> int:
        """The parser calls this with the range of what it has just handled."""
        (role, text), self._found = self._found, (Role.LOOSE, "")
        end = min(j, len(self._html))
        for tag in _IN_TEXT.finditer(self._html, i, end) if role is Role.TEXT else ():
            if role_of(tag[0]) is not Role.OPAQUE or re.search("[&<>]", tag[0]):  # As text, these would be escaped.
                self._give(role, i, tag.start(), text)
                self._give(role_of(tag[0]), *tag.span(), text)
                i = tag.end()
        self._give(role, i, end, text)
        return j

    def _give(self, role: Role, start: int, end: int, name: str) -> None:
        if start < end:
            text = unescape(self._html[start:end]) if role is Role.TEXT else name
            self._take(Token(role, start + self._shift, end + self._shift, text))
