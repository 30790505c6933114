"""Turns a search's result into masked text, and judges whether that has kept its source."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from model.alignment import Alignment, align
from model.checkpoint import Checkpoint
from model.search import Query, Result
from model.source import Source
from model.text.chinese_dates import dates_agree
from model.text.copies import lost_labels, stuck_characters, torn_words
from model.text.currencies import NOUNS
from model.text.fidelity import DIGITS, numbers_agree, signs_agree
from model.text.periods import with_periods
from model.text.phrases import phrases_agree
from model.text.rewording import fitted, rejoined
from model.text.spans import AMOUNT, CLOSE, MARKER, MARKERS, OPENS
from model.text.typography import Prepared, polish

_DEBRIS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u2581\u2047\ue000-\uf8ff\ufffd]")  # What bytes can spell.
_WORD = re.compile(r"\w")
_EMPTY_TAG = re.compile(f"[{OPENS}][^\\w{MARKERS}]*{CLOSE}")


class Draft(NamedTuple):
    text: str
    order: list[int]  # For each marker of the text, its place among the source's.
    confidence: float = 1.0
    alignment: Alignment | None = None


@dataclass(frozen=True)
class Drafter:
    checkpoint: Checkpoint
    source: str
    target: str

    def draft(self, source: Source, query: Query, result: Result) -> Draft | None:
        """The result as masked text, unless it has damaged its source, left a tag empty or said nothing."""
        vocabulary, written = self.checkpoint.vocabulary, len(result.ids) - result.forced
        ids = result.ids
        if result.forced and written > 1 and vocabulary.pieces[ids[written - 1]] in (".", "。", "?", "？", "!", "！"):
            ids = [*ids[: written - 1], *ids[written:], ids[written - 1]]  # Forced slots go before the full stop.
        parts = vocabulary.decode(ids)
        slots = [part for part in parts if isinstance(part, int)]
        if not self.checkpoint.slots and not source.grammar().accepts(slots):  # The search cannot see stand-ins.
            return None
        text = "".join(
            _DEBRIS.sub("", part) if isinstance(part, str) else source.markers.get(part, AMOUNT)[0] for part in parts
        )
        text = polish(text, source.prepared, self.target)
        if source.written:
            remaining, opens = iter(slots), text.lstrip("".join(NOUNS)).startswith(AMOUNT) or text[:1].isupper()
            text = MARKER.sub(lambda marker: source.written.get(next(remaining), marker[0]), text)
            text = rejoined(text, source.prepared.text, source.written.values())
            if self.target == "en":
                text = fitted(text, source.written.values())
                text = text[:1].upper() + text[1:] if opens else text
        if self.knows_phrases and DIGITS.search(text):
            text = with_periods(text, source.prepared.text)
        if source.stand_in:
            text = source.stand_in.replaced(text)
        if not _WORD.search(text) or _EMPTY_TAG.search(text) or not self._is_faithful(source, text):
            return None
        order = [source.markers[id_][1] for id_ in slots if id_ in source.markers]
        alignment = None
        if result.attention:
            places = source.written | {id_: place for id_, (_, place) in source.markers.items()}
            alignment = align(vocabulary, query.source, result.ids, result.attention, places)
        return Draft(text, order, math.exp(min(result.score, 0)), alignment)

    def _is_faithful(self, source: Source, text: str) -> bool:
        read = source.prepared.text
        has_read_phrases = self.knows_phrases and not source.hides_phrases
        if has_read_phrases and not (phrases_agree(read, text) and dates_agree(read, text)):
            return False
        return numbers_agree(read, text) and signs_agree(read, text)

    def torn(self, source: Prepared, draft: Draft) -> list[str]:
        if self.target == "zh":
            return torn_words(source.text, draft.text, self.is_word) + lost_labels(source.text, draft.text)
        return stuck_characters(draft.text) if self.target == "en" else []

    @cached_property
    def knows_phrases(self) -> bool:
        return {self.source, self.target} == {"en", "zh"}

    @cached_property
    def is_word(self) -> Callable[[str], bool]:
        vocabulary = self.checkpoint.vocabulary
        is_piece = lru_cache(4096)(lambda word: len(vocabulary.encode([word], self.source)) == 1)
        return lambda word: len(word) < 40 and is_piece(word)
