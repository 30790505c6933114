"""Hides each protected span behind one marker character, and later puts the span's target text there.

The markers are private-use characters. A user's own are literals, and so are hidden like any other.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import regex

from model.text.currencies import SIGNS
from model.text.glossary import Glossary
from model.text.languages import Language
from model.text.literals import find_literals
from model.text.notations import in_usual_notation
from model.text.numbers import CURRENCY, LONG_NUMBER, SCALE, ends_in_number, find_numbers
from model.text.numerals import in_digits
from model.text.prices import form_of_yuan, with_currency, with_currency_last
from model.text.script import in_script, simplified
from model.text.segments import Kind, Markup, Segment, merged, text_of
from model.text.times import find_eras, find_times
from model.text.units import end_of_code, unit_after

MARKERS = "".join(map(chr, range(0xE000, 0xE008)))
OPAQUE, TERM, AMOUNT, OPEN, CLOSE, EMOJI, ORDERED, ORDERED_OPEN = list(MARKERS)
KINDS = dict(zip(MARKERS, [*Kind, Kind.OPAQUE, Kind.OPAQUE, Kind.OPEN], strict=True))
ATOMS, OPENS = OPAQUE + TERM + AMOUNT + EMOJI + ORDERED, OPEN + ORDERED_OPEN
TAGS = OPENS + CLOSE
MARKER = regex.compile(f"[{MARKERS}]")
LETTER = regex.compile(r"\p{L}")

_DEEPEST = 50  # Tags in plain text that lie deeper than this are not paired.
_TAG_NAME = regex.compile(r"</?([^\s/>]+)")
# As in `_with_whole_amounts`, but in plain text.
_SPLIT_AMOUNT = re.compile(rf"([>*][\w .,{SIGNS}-]{{1,30}})(</\w{{1,60}}>|\*{{1,3}})({SCALE})")
_HYPHEN = re.compile("[\u2010\u2011](?=[A-Za-z])")  # Typesetters' own, which would part twenty from five.
# Words that are in the target's script already. A few single letters, as in T恤, belong to a Chinese word.
_BORROWED = {
    "zh": regex.compile(
        rf"""(?=[\p{{Latin}}\d])(?<![\p{{Latin}}\d]|\d[.,](?=\d))(?!{CURRENCY}[-−]?\d)
        (?!\p{{Latin}}[ ]?(?:[恤盘歌]|光(?![盘纤])|射线|超(?![过出越级])))
        (?: [A-Z]{{2,5}}(?={LONG_NUMBER})
          | (?:\d++(?:[.,]\d++)*+(?:\.(?=[xX](?!\p{{Latin}})))?)?\p{{Latin}}[\p{{Latin}}\d]*+
            (?:[ .:=&'’/+-](?!{LONG_NUMBER}|{CURRENCY}\d)[\p{{Latin}}\d]++|[,.;:!?][ ]\p{{Latin}}++)*+)""",
        regex.VERBOSE,
    ),
    "en": regex.compile(r"\p{Han}[\p{Han}，。、？！：；·]*"),
}


@dataclass(slots=True)
class Span:
    source: str
    target: list[str | Markup]

    @property
    def text(self) -> str:
        return text_of(self.target)


class Masked(NamedTuple):
    text: str
    spans: list[Span]  # One for each marker, in order.


def mask(segment: Segment, source: Language, target: Language, glossary: Glossary | None) -> Masked:
    masker = _Masker(source.code, target, form_of_yuan(text_of(segment)) if source.code == "zh" else "")
    for part in _with_whole_amounts(segment) if len(segment) > 2 else segment:
        if isinstance(part, Markup):
            marker = {Kind.OPAQUE: ORDERED, Kind.OPEN: ORDERED_OPEN}.get(part.kind) if part.ordered else None
            masker.add_span(marker or MARKERS[part.kind], Span("", [part]))
            continue
        if ("</" in part or "*" in part) and "`" not in part:
            part = _SPLIT_AMOUNT.sub(lambda m: m[1] + m[3] + m[2] if ends_in_number(m[1][1:]) else m[0], part)
        plain, done = simplified(part) if source.code == "zh" and source.converted else part, 0
        for start, end, marker, written in _protected(part, plain, source.code, glossary):
            masker.add_prose(plain[done:start])
            masker.add_span(marker, Span(part[start:end], [written]))
            done = end
        masker.add_prose(plain[done:])
    return Masked("".join(masker.pieces), masker.spans)


def _with_whole_amounts(segment: Segment) -> Segment:
    """In `<b>5</b> million`, the scale moves inside the tag, where its number is."""
    parts = list(segment)
    for index, (number, tag, rest) in enumerate(zip(segment, segment[1:], segment[2:], strict=False)):
        closes = isinstance(number, str) and isinstance(tag, Markup) and tag.kind == Kind.CLOSE
        if closes and isinstance(rest, str) and (scale := re.match(SCALE, rest)) and ends_in_number(str(number)):
            parts[index], parts[index + 2] = f"{parts[index]}{scale[0]}", rest[scale.end() :]
    return parts


def unmask(text: str, spans: Iterable[Span]) -> list[str | Markup]:
    first, *runs = MARKER.split(text)
    parts: list[str | Markup] = [first]
    for span, run in zip(spans, runs, strict=True):
        parts += [*span.target, run]
    return merged(parts)


def _protected(text: str, plain: str, language: str, glossary: Glossary | None) -> list[tuple[int, int, str, str]]:
    """Literals and terms, in order: start, end, marker and target text."""
    found = list(_literals(text, language))
    if not glossary or not (terms := glossary.find(plain)):
        return found
    inside, taken = bytearray(len(text) + 1), bytearray(len(text))
    for start, end, marker, _ in found:  # A term may cover a whole literal, such as a product's name, but never a part.
        inside[start + 1 : end] = b"\1" * (end - start - 1)
        if marker in TAGS:
            taken[start] = 1
    for number in regex.finditer(r"\d+(?:[.,]\d+)+", plain):
        inside[number.start() + 1 : number.end()] = b"\1" * (len(number[0]) - 1)
    chosen = []
    for start, end, target in terms:
        if not inside[start] and not inside[end] and taken.find(1, start, end) < 0:
            taken[start:end] = b"\1" * (end - start)
            chosen.append((start, end, TERM, target))
    return sorted(chosen + [literal for literal in found if literal[2] in TAGS or not taken[literal[0]]])


def _literals(text: str, language: str) -> Iterator[tuple[int, int, str, str]]:
    if not (matches := list(find_literals(text, language))):
        return iter(())
    markers = list(map(_marker, matches))
    unclosed: list[tuple[str, int]] = []
    for index, match in enumerate(matches):
        names = [name for name, _ in unclosed]
        if match["tag"] and not match[0].endswith("/>"):
            name, closes = _TAG_NAME.match(match[0])[1], match[0][1] == "/"  # type: ignore[index]
        elif match["link"] or match["stars"]:  # These close only what was opened last.
            name = "[" if match["link"] else match[0]
            closes = match[0] != "[" if match["link"] else names[-1:] == [name]
            names = names[-1:]
        else:
            continue
        if not closes:
            unclosed = [*unclosed[-_DEEPEST:], (name, index)]
        elif name in names:
            depth = len(unclosed) - 1 - names[::-1].index(name)
            markers[unclosed[depth][1]], markers[index] = OPEN, CLOSE
            del unclosed[depth:]
    return ((*match.span(), marker, match[0]) for match, marker in zip(matches, markers, strict=True))


def _marker(literal: regex.Match[str]) -> str:
    if literal["ordered"] or literal["tag"] or literal[0] == "{}":
        return ORDERED
    return EMOJI if literal["emoji"] else AMOUNT if literal["quantity"] else OPAQUE


class _Masker:
    def __init__(self, language: str, target: Language, yuan: str) -> None:
        self.language, self.target, self.yuan = language, target, yuan
        self.borrowed = _BORROWED.get(language) if {language, target.code} == {"en", "zh"} else None
        self.pieces: list[str] = []  # Runs of visible text, and single markers.
        self.spans: list[Span] = []
        self.wordless: list[tuple[int, int]] = []  # The open tags with no word in them yet: their piece and span.

    def add_prose(self, text: str) -> None:
        words = self.borrowed.finditer(text) if self.borrowed else ()
        self._add_found(text, TERM, ((*word.span(), word[0]) for word in words), self._add_times)

    def add_span(self, marker: str, span: Span) -> None:
        pieces = self.pieces
        if marker in OPENS:
            self.wordless.append((len(pieces), len(self.spans)))
        elif (
            marker == CLOSE and self.wordless
        ):  # With nothing to translate inside, the tags and all in them are one span.
            piece, first = self.wordless.pop()
            inner, spans = "".join(pieces[piece:]) + CLOSE, [*self.spans[first:], span]
            del pieces[piece:], self.spans[first:]
            marker = ORDERED if ORDERED in inner or ORDERED_OPEN in inner else TERM if TERM in inner else OPAQUE
            span = Span(shown(inner, (span.source for span in spans)), unmask(inner, spans))
        gap = " " if pieces[-1:] == [" "] else ""
        before = pieces[-1 - len(gap)] if len(pieces) > len(gap) else ""
        if {marker, before} <= {OPAQUE, ORDERED} or marker == before == EMOJI:  # Neighbours share a slot.
            del pieces[-1 - len(gap) :]
            pieces.append(max(marker, before))
            self.spans[-1].source = (self.spans[-1].source + gap + span.source)[:200]
            self.spans[-1].target += [gap, *span.target]
        else:
            pieces.append(marker)
            self.spans.append(span)

    def _add_found(
        self, text: str, marker: str, found: Iterable[tuple[int, int, str]], add: Callable[[str], None]
    ) -> None:
        """Hide what is found, by its start, end and translation, and `add` the rest."""
        done = 0
        for start, end, written in found:
            add(text[done:start])
            self.add_span(marker, Span(text[start:end], [in_script(written, self.target)]))
            done = end
        add(text[done:])

    def _add_times(self, text: str) -> None:
        if self.language == "zh":
            text = with_currency_last(in_usual_notation(text))
        text = in_digits(text if text.isascii() else _HYPHEN.sub("-", text), self.language)
        times = (find_times if self.language == "en" else find_eras)(text) if self.borrowed else ()
        self._add_found(text, AMOUNT, times, self._add_numbers)

    def _add_numbers(self, text: str) -> None:
        done = 0
        for number in find_numbers(text, self.language):
            end, unit = unit_after(number, text) if self.borrowed else (number.end, "")
            money = with_currency(number, text, self.yuan) if self.borrowed and self.language == "zh" else ""
            if self.borrowed and not unit and (code := end_of_code(number, text)):
                self._add_visible(text[done : number.start])
                self.add_span(TERM, Span(text[number.start : code], [text[number.start : code]]))
                done = code
            elif unit or money or not number.visible:
                written = money or in_script(number.written(self.target.code) + unit, self.target)
                self._add_visible(text[done : number.start])
                self.add_span(AMOUNT, Span(text[number.start : end], [written]))
                self._add_visible(number.after)
                done = end
        self._add_visible(text[done:])

    def _add_visible(self, text: str) -> None:
        if text:
            self.pieces.append(text)
        if self.wordless and LETTER.search(text):
            self.wordless.clear()


def shown(text: str, spans: Iterable[str]) -> str:
    """Masked text with the given strings for its markers."""
    remaining = iter(spans)
    return MARKER.sub(lambda _: next(remaining), text)
