"""HTML pages and fragments."""

import re
from dataclasses import dataclass
from functools import partial
from html import unescape

from app.formats.document import Bounds, Document
from app.formats.inline import Role, Token, passages, written
from app.formats.lines import one_line
from app.formats.splice import Copy, Label, Passage, Write, has_words, splice
from app.formats.tags import RAW, Attribute, attributes, scan
from model.text.segments import Segment, text_of


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_VOID = _names("area base br col embed hr img input link meta param source track wbr")
_BLOCKS = _names(
    """address article aside base blockquote body caption center col colgroup dd details dialog dir div dl dt fieldset
    figcaption figure footer form frameset h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li link main menu meta
    nav noframes noscript ol optgroup option p pre search section summary table tbody td template tfoot th thead title
    tr ul xmp"""
)
_VERBATIM = _names("code kbd math pre samp svg tt var") | set(RAW) - {"title"}
_CONTROLS = _names("audio button canvas datalist object rp rt select video")  # Their text is not part of the sentence.
_PROSE = ("alt", "title", "placeholder", "aria-label")
# End tags may be left out. A start tag: the open elements that it ends, and those that it does not look beyond.
_ENDS = {
    tag: (_names(ended), _names(scope))
    for tags, ended, scope in [
        ("li", "li", "ul ol menu"),
        ("dt dd", "dt dd", "dl"),
        ("td th", "td th", "table"),
        ("tr", "tr td th caption colgroup", "table"),
        ("tbody thead tfoot", "tbody thead tfoot tr td th caption colgroup", "table"),
        ("option", "option", "select"),
        ("optgroup", "optgroup option", "select"),
        ("rt rp", "rt rp", "ruby"),
        ("a", "a", "table"),
        ("body", "head", "html"),
    ]
    for tag in tags.split()
}
# What may end a paragraph, or keep tags out of it.
_PARTING = re.compile(rf"(?i)<(?:[!?]|/?(?:{'|'.join(_BLOCKS | _VERBATIM | _CONTROLS)})\b)|translate")
_LONG_RUN = 1000  # Tokens.
_CHARSET = re.compile(r"""(?:charset|encoding)\s*=\s*+["']?\s*+([\w\-:.]+)""", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,32};")
_ESCAPES = {ord("&"): "&amp;", ord("<"): "&lt;", ord(">"): "&gt;"}


def read(text: str, bounds: Bounds) -> Document[str]:
    page = Page(text, bounds)
    page.feed(text, 0)
    return page.document()


def declared_encoding(content: bytes) -> str | None:
    head = content[:16384].decode("latin-1").replace("&#", "")  # No label has a reference, and one may be faulty.
    tokens: list[Token] = []
    scan(head, tokens.append)
    return next((match[1] for token in tokens if (match := _charset(head, token))), None)


def _charset(source: str, token: Token) -> re.Match[str] | None:
    if token.text == "meta" and token.role is not Role.TEXT:
        found = dict(attributes(source, token.start, token.end))
        if "charset" not in found and _value(found, "http-equiv") != "content-type":
            return None
    elif not source.startswith("<?xml", token.start):
        return None
    return _CHARSET.search(source, token.start, token.end)


def _value(found: dict[str, Attribute], name: str) -> str:
    return found[name].value.strip().lower() if name in found else ""


@dataclass(frozen=True, slots=True)
class _Element:
    name: str
    start: int
    translated: bool
    outer: list[Token] | None  # The sentence that goes on after it, if it is one opaque piece of that.


class Page:
    """Follows the open elements, and gathers the prose between blocks. Markdown adds tokens of its own."""

    def __init__(self, source: str, bounds: Bounds) -> None:
        self._source, self._bounds = source, bounds
        self._passages: list[Passage] = []
        self._labels: list[Label] = []
        self._stack = [_Element("", 0, True, None)]
        self._run: list[Token] = []
        self._languages = {"en", "zh"}
        self._escapes = dict(_ESCAPES)
        self._select_is_named = False
        self.write: Write | None = None  # Set while the prose is not HTML.

    def feed(self, html: str, offset: int) -> None:
        scan(html, partial(self._take, html, offset), offset)

    def add(self, token: Token) -> None:
        if self._stack[-1].translated:
            self._run.append(token)
            self._bounds.check_characters(len(self._run))  # In one endless paragraph, a tag counts as a character.

    def enclose(self, name: str, start: int) -> None:
        """Begin a piece of the sentence that has prose of its own."""
        self._push(name, start, self._stack[-1].translated, is_piece=True)

    def close(self, token: Token) -> None:
        is_block = token.text in _BLOCKS
        ends_blocks = is_block or token.text in _CONTROLS or token.text in _VERBATIM
        depth = self._find(frozenset([token.text]), frozenset() if ends_blocks else _BLOCKS)
        if depth:
            self._pop(depth + 1)
            element = self._stack.pop()
            if element.outer is not None:
                self._flush()
                self._run = element.outer
                token = Token(Role.OPAQUE, element.start, token.end)
        if is_block:
            self._flush()
        else:
            self.add(token)

    def end_block(self) -> None:
        depth = len(self._stack)
        while depth > 1 and self._stack[depth - 1].name not in _BLOCKS:
            depth -= 1
        self._pop(depth)
        self._flush()

    def document(self) -> Document[str]:
        self._pop(1)
        self._flush()
        return splice(self._source, self._passages, self._labels)

    def _take(self, html: str, offset: int, token: Token) -> None:
        if self._bounds.characters and len(self._run) == _LONG_RUN:  # Counting the rest is far quicker than reading it.
            self._bounds.check_characters(_tags_ahead(html, token.start - offset, self._bounds.characters))
        if token.role is Role.TEXT:
            self._learn_entities(token)
            self.add(token)
            return
        if charset := _charset(self._source, token):
            self._labels.append(Label(*charset.span(1), partial(_utf8, charset[1])))
        if not token.text:  # Not an element.
            self.add(token)
        elif token.role is Role.CLOSE:
            self.close(token)
        else:
            self._open(token, dict(attributes(html, token.start - offset, token.end - offset, offset)))

    def _learn_entities(self, token: Token) -> None:
        """A character that the page writes as an entity is written so in the translation too."""
        for entity in _ENTITY.findall(self._source, token.start, token.end):
            if len(character := unescape(entity)) == 1 and not character.isascii() and not character.isalpha():
                self._escapes.setdefault(ord(character), entity)

    def _open(self, token: Token, found: dict[str, Attribute]) -> None:
        name = token.text
        if name in _ENDS:
            while depth := self._find(*_ENDS[name]):
                self._pop(depth)
        if name in _BLOCKS:
            self._pop(self._find(frozenset("p"), _BLOCKS | _CONTROLS) or len(self._stack))
            self._flush()
        inherited = self._stack[-1].translated
        choice = "no" if "notranslate" in _value(found, "class").split() else _value(found, "translate")
        translated = {"yes": True, "no": False}.get(choice, inherited)
        if translated and found:
            self._read_attributes(name, found)
        if name == "select":
            self._select_is_named = "name" in found
        is_data = name == "option" and "value" not in found and self._sends_options()
        translated = translated and name not in _VERBATIM and not is_data
        if name in _VOID or token.role is Role.OPAQUE:
            if name not in _BLOCKS:
                self.add(token._replace(role={"br": Role.BREAK, "wbr": Role.LOOSE}.get(name, Role.OPAQUE)))
            return
        is_piece = name not in _BLOCKS and (translated != inherited or name in _CONTROLS)
        if name not in _BLOCKS and not is_piece:
            self.add(token)
        self._push(name, token.start, translated, is_piece)

    def _sends_options(self) -> bool:
        """Whether a form would send the text of an option here, for want of a value."""
        names = {element.name for element in self._stack}
        return "datalist" in names or ("select" in names and self._select_is_named)

    def _read_attributes(self, name: str, found: dict[str, Attribute]) -> None:
        # A named button's value is sent with its form, and so is data.
        is_button = name == "input" and _value(found, "type") in ("submit", "button", "reset") and "name" not in found
        for key, attribute in found.items():
            if (key in _PROSE or (key == "value" and is_button)) and has_words(text_of(words := attribute.segment())):
                write = partial(_write_attribute, attribute.quote or '"')
                segment = self._bounds.counted(words)
                self._passages.append(Passage(attribute.start, attribute.end, segment, write))
            elif key in ("lang", "xml:lang") and not attribute.has_code:
                language = attribute.value.lower().partition("-")[0]
                if name in ("html", "body"):
                    self._languages.add(language)
                # A quotation in some third language keeps its label.
                if language in self._languages and name not in _VERBATIM:
                    self._labels.append(Label(attribute.start, attribute.end, partial(_write_language, attribute)))

    def _find(self, names: frozenset[str], scope: frozenset[str]) -> int:
        for depth in reversed(range(len(self._stack))):
            if self._stack[depth].name in names:
                return depth
            if self._stack[depth].name in scope:
                break
        return 0

    def _push(self, name: str, start: int, translated: bool, is_piece: bool) -> None:
        self._bounds.check_nesting(len(self._stack))
        self._stack.append(_Element(name, start, translated, self._run if is_piece else None))
        if is_piece:
            self._run = []

    def _pop(self, depth: int) -> None:
        """End elements that have no end tag. Such a piece cannot move, or it would swallow the words after it."""
        while len(self._stack) > depth:
            if (outer := self._stack.pop().outer) is not None:
                self._flush()
                self._run = outer
                self._flush()

    def _flush(self) -> None:
        if self._run:
            write = self.write or partial(_write, self._escapes)
            self._passages += passages(self._source, self._run, write, self._bounds, peel=self.write is None)
            self._run = []


def _tags_ahead(html: str, start: int, most: int) -> int:
    """Those sure to be in the same paragraph, counted no further than just past `most`."""
    count = 0
    while start < len(html) and count <= most:
        stop = html.find("<", start + 4096) % (len(html) + 1)
        tags = html[start:stop].split("<")
        if _PARTING.search("<".join(["", *set(tags)])):
            break
        count, start = count + len(tags) - 1, stop
    return count


def _write(escapes: dict[int, str], translation: Segment, copy: Copy) -> str:
    return "".join(written(translation, copy, lambda text: text.translate(escapes)))


def _write_attribute(quote: str, translation: Segment, _: Copy) -> str:
    # A bar would end the cell of a Markdown table.
    escapes = _ESCAPES | {ord(quote): "&quot;" if quote == '"' else "&#39;", ord("|"): "&#124;"}
    pieces = (piece.translate(escapes) if isinstance(piece, str) else piece.data for piece in one_line(translation))
    return quote + "".join(pieces) + quote


def _write_language(old: Attribute, target: str) -> str:
    return (
        old.quote + (old.value if re.fullmatch(rf"(?i){re.escape(target)}(-\w+)*", old.value) else target) + old.quote
    )


def _utf8(old: str, _: str) -> str:
    return old if old.lower() == "utf-8" else "utf-8"
