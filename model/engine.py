"""One model at work: masked sentences in, masked drafts out."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, starmap

from model.batches import Workers, batches
from model.checkpoint import Checkpoint
from model.drafts import Draft, Drafter
from model.runtimes.runtime import POSITIONS, Runtime
from model.search import Query, Result, Settings, search
from model.source import SPANS, WITH_NUMBERS, WITH_PHRASES, Source
from model.text.asides import GUESS, lost_asides, restored, to_translate
from model.text.fidelity import DIGITS
from model.text.near_times import stand_in
from model.text.omissions import omits
from model.text.script import HAN
from model.text.sentences import SLOTTED
from model.text.spans import LETTER, MARKER, TAGS
from model.text.typography import Prepared, polish, prepare, wordless
from model.vocabulary import END

_RETRIES = 2  # The second is for a word that the first has torn, or a stand-in that it has lost.
_WIDER, _NEARLY = 8, 0.75  # A beam's size, and a share of the best draft's confidence.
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
        by piece. So are words in brackets that a result has dropped. A beam is widened to find a lost negation.
        """
        prepared = {
            index: prepare(sentence, self._drafter.is_word)
            for index, sentence in enumerate(sentences)
            if LETTER.search(sentence)
        }
        drafts = self._attempt({index: Source(text, SPANS) for index, text in prepared.items()}, settings, [], workers)
        workers = replace(workers, progress=int)  # Each sentence has been counted once.
        self._mend(drafts, prepared, settings, workers)
        if settings.beam_size > 1 and self._drafter.knows_phrases:
            self._prefer_whole(drafts, prepared, settings, workers)
        self._restore_asides(drafts, prepared, settings, workers)

        def finished(index: int, sentence: str) -> list[Draft]:
            if index not in prepared:
                return [Draft(wordless(sentence, self.target), list(range(len(MARKER.findall(sentence)))))]
            best, *others = drafts[index] or [self._piece_by_piece(sentence, settings)]
            return [best, *(other for other in others if not self._drafter.torn(prepared[index], other))]

        return list(starmap(finished, enumerate(sentences)))

    def _mend(
        self, drafts: dict[int, list[Draft]], prepared: dict[int, Prepared], settings: Settings, workers: Workers
    ) -> None:
        """Search again for the sentences that have no draft, or a torn one."""
        hidden, unsure = WITH_PHRASES if self._drafter.knows_phrases else WITH_NUMBERS, drafts
        copied: defaultdict[int, list[str]] = defaultdict(list)
        for attempt in range(_RETRIES):
            again = {}
            for index, found in unsure.items():
                if torn := self._drafter.torn(prepared[index], found[0]) if found else []:
                    copied[index] += torn if self.target == "zh" else []
                day = stand_in(prepared[index].text) if not found and hidden is WITH_PHRASES else None
                if torn or day or not (found or attempt):
                    again[index] = Source(prepared[index], hidden, copied[index], None if attempt else day)
            if not again:
                break
            unsure = self._attempt(again, settings, self._banned, workers)
            drafts |= {index: found for index, found in unsure.items() if found}

    def _prefer_whole(
        self, drafts: dict[int, list[Draft]], prepared: dict[int, Prepared], settings: Settings, workers: Workers
    ) -> None:
        """Where the best draft has no word for a negation or a bound, a wider search may find one nearly as likely."""
        lacking = {
            index: Source(prepared[index], SPANS)
            for index, found in drafts.items()
            if found and omits(prepared[index].text, self.source, found[0].text)
        }
        width = max(_WIDER, settings.beam_size)
        wider = self._attempt(lacking, settings._replace(beam_size=width, results=width), [], workers)
        for index, found in wider.items():
            source, least = prepared[index], _NEARLY * drafts[index][0].confidence
            whole = (draft for draft in found if not omits(source.text, self.source, draft.text))
            if best := next((d for d in whole if d.confidence > least and not self._drafter.torn(source, d)), None):
                drafts[index] = [best, *(draft for draft in drafts[index] if draft.text != best.text)]

    def _restore_asides(
        self, drafts: dict[int, list[Draft]], prepared: dict[int, Prepared], settings: Settings, workers: Workers
    ) -> None:
        lacking = {
            index: prepared[index].text
            for index, found in drafts.items()
            if any(lost_asides(prepared[index].text, draft.text) for draft in found)
        }
        asides = to_translate(lacking.values())
        found = self.translate(asides, Settings(settings.beam_size), workers) if asides else []
        translations = {
            aside: best.text for aside, (best, *_) in zip(asides, found, strict=True) if best.confidence > GUESS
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

        def drafted(index: int, results: list[Result]) -> list[Draft]:
            drafts = (self._drafter.draft(sources[index], queries[index], result) for result in results)
            return list(islice(filter(None, drafts), settings.results))

        def translated(batch: list[int]) -> dict[int, list[Draft]]:
            found = search(self.runtime, shortlist, self.into, [queries[index] for index in batch], settings)
            return dict(zip(batch, map(drafted, batch, found), strict=True))

        lengths = {index: len(query.source) for index, query in queries.items()}
        drafts: dict[int, list[Draft]] = {}
        for found in workers.map(translated, batches(lengths, self.batch(settings), workers.count)):
            drafts |= found
            workers.progress(len(found))
        return drafts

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
    def _drafter(self) -> Drafter:
        return Drafter(self.checkpoint, self.source, self.target)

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
