"""One model at work: masked sentences in, masked drafts out."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice, starmap
from typing import NamedTuple

from model.alignment import Alignment, align
from model.batches import Workers, batches
from model.checkpoint import Checkpoint
from model.runtimes.runtime import POSITIONS, Runtime
from model.search import Query, Result, Settings, search
from model.source import SPANS, WITH_NUMBERS, WITH_PHRASES, Source
from model.text.asides import find_asides, lost_asides, restored
from model.text.copies import stuck_characters, torn_words
from model.text.fidelity import DIGITS, numbers_agree, signs_agree
from model.text.phrases import phrases_agree
from model.text.script import HAN
from model.text.sentences import SLOTTED
from model.text.spans import AMOUNT, CLOSE, LETTER, MARKER, MARKERS, OPENS, TAGS
from model.text.typography import Prepared, polish, prepare, wordless
from model.vocabulary import END

_RETRIES = 2  # The second is for a word that the first has torn.
_GUESS = 0.35  # An aside whose translation has no more confidence, such as "sic", stays as it is.
_LABEL = re.compile(r"([A-Za-z])\1|[ivx]+|[IVX]+")  # So does a list's.
_DEBRIS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u2581\u2047\ue000-\uf8ff\ufffd]")  # What bytes can spell.
_WORD = re.compile(r"\w")
_EMPTY_TAG = re.compile(f"[{OPENS}][^\\w{MARKERS}]*{CLOSE}")


class Draft(NamedTuple):
    text: str
    order: list[int]  # For each marker of the text, its place among the source's.
    confidence: float = 1.0
    alignment: Alignment | None = None


_CALLER = Workers()


@dataclass(frozen=True, eq=False)
class Engine:
    """One direction of a model. Any number of threads may call it at once."""

    checkpoint: Checkpoint
    runtime: Runtime
    into: int

    @cached_property
    def source(self) -> str:
        return self.checkpoint.languages[1 - self.into]

    @cached_property
    def target(self) -> str:
        return self.checkpoint.languages[self.into]

    def batch(self, settings: Settings) -> int:
        """The source pieces of a full batch."""
        return self.runtime.batch // math.isqrt(settings.beam_size)

    def translate(self, sentences: Sequence[str], settings: Settings, workers: Workers = _CALLER) -> list[list[Draft]]:
        """At least one draft of each sentence, the best first.

        Where no result of the search keeps the numbers, signs and phrases, or the best has torn a word, these are
        hidden in slots and it runs again. Where the tags still do not land, the text between them is translated piece
        by piece. So are words in brackets that a result has dropped.
        """
        prepared = {
            index: prepare(sentence, self._is_word)
            for index, sentence in enumerate(sentences)
            if LETTER.search(sentence)
        }
        drafts = self._attempt({index: Source(text, SPANS) for index, text in prepared.items()}, settings, [], workers)
        workers = replace(workers, progress=int)  # Each sentence has been counted once.
        self._mend(drafts, prepared, settings, workers)
        self._restore_asides(drafts, prepared, settings, workers)

        def finished(index: int, sentence: str) -> list[Draft]:
            if index not in prepared:
                return [Draft(wordless(sentence, self.target), list(range(len(MARKER.findall(sentence)))))]
            best, *others = drafts[index] or [self._piece_by_piece(sentence, settings)]
            return [best, *(other for other in others if not self._torn(prepared[index], other))]

        return list(starmap(finished, enumerate(sentences)))

    def _mend(
        self, drafts: dict[int, list[Draft]], prepared: dict[int, Prepared], settings: Settings, workers: Workers
    ) -> None:
        """Search again for the sentences that have no draft, or a torn one."""
        hidden, unsure = WITH_PHRASES if self._knows_phrases else WITH_NUMBERS, drafts
        copied: defaultdict[int, list[str]] = defaultdict(list)
        for attempt in range(_RETRIES):
            again = {}
            for index, found in unsure.items():
                if torn := self._torn(prepared[index], found[0]) if found else []:
                    copied[index] += torn if self.target == "zh" else []
                if torn or not (found or attempt):
                    again[index] = Source(prepared[index], hidden, copied[index])
            if not again:
                break
            unsure = self._attempt(again, settings, self._banned, workers)
            drafts |= {index: found for index, found in unsure.items() if found}

    def _restore_asides(
        self, drafts: dict[int, list[Draft]], prepared: dict[int, Prepared], settings: Settings, workers: Workers
    ) -> None:
        lacking = {
            index: prepared[index].text
            for index, found in drafts.items()
            if any(lost_asides(prepared[index].text, draft.text) for draft in found)
        }
        if not (asides := sorted({aside[1] for source in lacking.values() for aside in find_asides(source)})):
            return
        found = self.translate(asides, Settings(settings.beam_size), workers)
        translations = {
            aside: best.text if best.confidence > _GUESS and not _LABEL.fullmatch(aside) else aside
            for aside, (best, *_) in zip(asides, found, strict=True)
        }
        for index, source in lacking.items():
            drafts[index] = [
                draft._replace(text=restored(source, draft.text, translations, self.target)) for draft in drafts[index]
            ]

    def _attempt(
        self, sources: dict[int, Source], settings: Settings, banned: list[int], workers: Workers
    ) -> dict[int, list[Draft]]:
        vocabulary, shortlist = self.checkpoint.vocabulary, self.checkpoint.shortlists[self.into]
        queries = {
            index: Query([*vocabulary.encode(source.parts, self.source)[: POSITIONS - 1], END], source.ordered, banned)
            for index, source in sources.items()
        }

        def translated(batch: list[int]) -> dict[int, list[Draft]]:
            found = search(self.runtime, shortlist, self.into, [queries[index] for index in batch], settings)
            return {
                i: list(
                    islice(filter(None, (self._draft(sources[i], queries[i], r) for r in results)), settings.results)
                )
                for i, results in zip(batch, found, strict=True)
            }

        lengths = {index: len(query.source) for index, query in queries.items()}
        drafts: dict[int, list[Draft]] = {}
        for found in workers.map(translated, batches(lengths, self.batch(settings), workers.count)):
            drafts |= found
            workers.progress(len(found))
        return drafts

    def _draft(self, source: Source, query: Query, result: Result) -> Draft | None:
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
            remaining, opens = iter(slots), text.startswith(AMOUNT) and self.target == "en"
            text = MARKER.sub(lambda marker: source.written.get(next(remaining), marker[0]), text)
            text = text[:1].upper() + text[1:] if opens else text
        if not _WORD.search(text) or _EMPTY_TAG.search(text) or not self._is_faithful(source, text):
            return None
        order = [source.markers[id_][1] for id_ in slots if id_ in source.markers]
        alignment = None
        if result.attention:
            places = {id_: place for id_, (_, place) in source.markers.items()} | source.written
            alignment = align(vocabulary, query.source, result.ids, result.attention, places)
        return Draft(text, order, math.exp(min(result.score, 0)), alignment)

    def _is_faithful(self, source: Source, text: str) -> bool:
        read = source.prepared.text
        keeps_phrases = bool(source.written) or not self._knows_phrases or phrases_agree(read, text)
        return keeps_phrases and numbers_agree(read, text) and signs_agree(read, text)

    def _torn(self, source: Prepared, draft: Draft) -> list[str]:
        if self.target == "zh":
            return torn_words(source.text, draft.text, self._is_word)
        return stuck_characters(draft.text) if self.target == "en" else []

    def _piece_by_piece(self, sentence: str, settings: Settings) -> Draft:
        """The last resort: the words between the markers, or with no markers the sentence itself."""
        kept = f"[{TAGS}]" if re.search(f"[{TAGS}]", sentence) else SLOTTED
        pieces = re.split(rf"\s*({kept}+)\s*", sentence)
        if len(pieces) == 1:
            return Draft(sentence, [], 0.0)
        drafts = [found[0] for found in self.translate(pieces, settings._replace(attention=False))]
        order: list[int] = []
        for draft in drafts:
            order += [len(order) + place for place in draft.order]
        text = polish(" ".join(draft.text for draft in drafts), Prepared(sentence), self.target)
        return Draft(text, order, min(draft.confidence for draft in drafts))

    @cached_property
    def _knows_phrases(self) -> bool:
        return {self.source, self.target} == {"en", "zh"}

    @cached_property
    def _is_word(self) -> Callable[[str], bool]:
        vocabulary = self.checkpoint.vocabulary
        is_piece = lru_cache(4096)(lambda word: len(vocabulary.encode([word], self.source)) == 1)
        return lambda word: len(word) < 40 and is_piece(word)

    @cached_property
    def _banned(self) -> list[int]:
        """From a second search: digits, and in English the Chinese that it might copy."""
        vocabulary = self.checkpoint.vocabulary
        return [
            id_
            for id_, piece in enumerate(vocabulary.pieces)
            if (DIGITS.search(piece) and DIGITS.search(vocabulary.text(id_)))
            or (self.target == "en" and HAN.search(piece))
        ]
