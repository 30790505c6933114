"""One text on its way through: cut into sentences for an engine, and then put together from their drafts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import regex

from model.drafts import Draft
from model.text.glossary import Glossary
from model.text.languages import Language, is_spaced
from model.text.literals import find_literals
from model.text.prices import without_second_currency
from model.text.script import HAN, in_script
from model.text.segments import Markup, Segment, merged, text_of
from model.text.sentences import find_sentences
from model.text.spans import AMOUNT, ATOMS, CLOSE, LETTER, MARKER, OPENS, TERM, Span, mask, shown, unmask
from model.text.typography import Prepared, polish, uncapitalised
from model.text.units import without_second_unit

Drafts = Mapping[str, Sequence[Draft]]
_JOINT = re.compile(f"({CLOSE}*)( {{0,2}})([{OPENS}]*)")
_STOPS = {".": "。", "!": "！", "?": "？"}
_ADDRESS = re.compile(r"[/\\@#]|^www\.|^[$%]\w+$")


@dataclass(frozen=True)
class SentenceDetail:
    source: str
    target: str
    confidence: float
    source_tokens: list[str]
    target_tokens: list[str]
    attention: list[list[float]]  # (target token, source token)


class Plan:
    """A segment to translate."""

    def __init__(self, segment: Segment, source: Language, target: Language, glossary: Glossary | None) -> None:
        self._target = target
        masked = mask(segment, source, target, glossary)
        text, spans, done = masked.text, iter(masked.spans), 0
        self._stretches: list[
            tuple[str, list[Span], bool]
        ] = []  # Masked text, its spans, and whether it is a sentence.
        self._later_clauses: set[int] = set()  # The stretches that go on with a sentence that was cut.

        def add(stretch: str, is_sentence: bool) -> None:
            if stretch:
                own = [next(spans) for _ in MARKER.findall(stretch)] if masked.spans else []
                self._stretches.append((stretch, own, is_sentence))

        for start, end in find_sentences(text, source.code):
            joint = done and _JOINT.fullmatch(text, done, start)
            goes_on = joint and text[done - 1] in "，；、,;"
            add(self._joined(joint, text[start]) if joint else text[done:start], False)
            sentence = text[start:end]
            if joint and target.code == "zh" and text[start - 1] == CLOSE and sentence in _STOPS:
                sentence = _STOPS[sentence]  # It ends the sentence inside the tag.
            if goes_on:
                self._later_clauses.add(len(self._stretches))
            add(sentence, True)
            done = end
        add(text[done:], False)

    @property
    def sentences(self) -> list[str]:
        return [text for text, _, is_sentence in self._stretches if is_sentence]

    def finish(self, drafts: Drafts, rank: int = 0) -> Segment:
        """From each sentence's draft of that rank, or from its best where it has fewer."""
        texts, spans = [], []
        for index, (text, own, is_sentence) in enumerate(self._stretches):
            if is_sentence:
                found = drafts[text]
                text, own = self._written(found[rank if rank < len(found) else 0], own, index)
            texts.append(text)
            spans += own
        text = "".join(texts)
        return unmask(text, spans) if spans or not text else [text]

    def details(self, drafts: Drafts) -> Iterator[SentenceDetail]:
        for index, (text, spans, is_sentence) in enumerate(self._stretches):
            if is_sentence:
                draft = drafts[text][0]
                written, order = self._written(draft, spans, index)
                source, target = (
                    shown(text, (span.source for span in spans)),
                    shown(written, (span.text for span in order)),
                )
                if not (words := draft.alignment):
                    yield SentenceDetail(source, target, draft.confidence, [source], [target], [[1.0]])
                    continue
                source_words = [word if isinstance(word, str) else spans[word].source for word in words.source]
                target_words = [
                    in_script(w, self._target) if isinstance(w, str) else spans[w].text for w in words.target
                ]
                yield SentenceDetail(source, target, draft.confidence, source_words, target_words, words.weights)

    def _joined(self, joint: re.Match[str], following: str) -> str:
        """What lies between two sentences, as the target language joins them."""
        last = self._stretches[-1][0]
        keeps_space = last[-1] in ATOMS or following in ATOMS or (not LETTER.search(last) and TERM not in last)
        space = (
            joint[2] or " "
            if is_spaced(self._target.code)
            else joint[2] * (keeps_space and not (last[-1] in ".!?" and LETTER.search(last)))
        )
        return joint[1] + space + joint[3]

    def _written(self, draft: Draft, spans: list[Span], index: int) -> tuple[str, list[Span]]:
        spans, text = [spans[place] for place in draft.order], draft.text
        if AMOUNT in text:
            text = _with_units_once(text, spans, self._target.code, self._stretches[index][0])
        if self._target.code == "en" and index in self._later_clauses:
            return uncapitalised(text), spans
        if self._target.code != "zh":
            return text, spans
        if _is_chinese_in_spans(text, spans):
            text = polish(text, Prepared(text), "zh")
        remaining = iter(spans)

        def apart(marker: regex.Match[str]) -> str:
            """Chinese that touched an address would be read as a part of it."""
            start, end = marker.span()
            if not _ADDRESS.search(next(remaining).text) or marker[0] not in ATOMS.replace(TERM, ""):
                return marker[0]
            return " " * text[start - 1 : start].isalpha() + marker[0] + " " * text[end : end + 1].isalpha()

        text = MARKER.sub(apart, text) if spans else text
        return in_script(text, self._target) if self._target.traditional else text, spans


def _is_chinese_in_spans(text: str, spans: list[Span]) -> bool:
    """Whether it has no words but its terms and amounts, and these are Chinese now."""
    is_bare = (TERM in text or AMOUNT in text) and not LETTER.search(text)
    return is_bare and any(HAN.search(span.text) for span in spans)


def _with_units_once(text: str, spans: list[Span], language: str, source: str) -> str:
    """A network takes any amount for a bare number, and so gives a date, a quantity or a price one more unit."""
    parts, markers = MARKER.split(text), MARKER.findall(text)
    for index, (marker, span) in enumerate(zip(markers, spans, strict=True)):
        if marker == AMOUNT and language == "en":
            parts[index : index + 2] = without_second_currency(parts[index], span.text, parts[index + 1])
        elif marker == AMOUNT and language == "zh":
            parts[index + 1] = without_second_unit(span.text, parts[index + 1], source)
    return "".join(part + marker for part, marker in zip(parts, [*markers, ""], strict=True))


class Conversion:
    """A segment that is in the target language already, and changes only its script."""

    sentences: Sequence[str] = ()

    def __init__(self, segment: Segment, target: Language) -> None:
        self._segment = [part if isinstance(part, Markup) else self._converted(part, target) for part in segment]

    def finish(self, drafts: Drafts, rank: int = 0) -> Segment:
        return self._segment

    def details(self, drafts: Drafts) -> Iterator[SentenceDetail]:
        return iter(())

    @staticmethod
    def _converted(text: str, target: Language) -> str:
        if (converted := in_script(text, target)) == text:
            return text
        pieces, done = [], 0
        for literal in find_literals(text, target.code):
            pieces += [converted[done : literal.start()], literal[0]]
            done = literal.end()
        return "".join(pieces) + converted[done:]


def joined(runs: list[Segment], target: Language) -> Segment:
    """One segment again, with a space between two sentences if the language needs one."""
    if len(runs) == 1:
        return runs[0]
    parts = list(runs[0])
    for before, after in pairwise(runs):
        touch = text_of(before)[-1:].strip() and text_of(after)[:1].strip()
        parts += [" " * bool(touch and is_spaced(target.code)), *after]
    return merged(parts)
