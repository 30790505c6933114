"""What every route calls: translation and classification within the server's limits, off the event loop."""

import asyncio
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

from app import metrics
from app.batcher import Batcher
from app.formats.document import Bounds
from app.formats.registry import read_file, read_string
from app.settings import Settings
from model.devices import pick_device
from model.errors import InputError, LimitError
from model.plan import Drafts, SentenceDetail
from model.sentiment import Classifier, Sentiment
from model.text.detection import Detection
from model.text.glossary import Glossary
from model.translator import Job, Options, Task, Translator, sentences_of

T = TypeVar("T")
SMALL = 2_000  # Characters. Preparing fewer takes less time than handing them to a thread.
_OVERHEAD = 200  # What a request weighs in the queue besides its text.


class BusyError(Exception):
    """The queue is full."""


@dataclass(frozen=True)
class Translation:
    text: str
    alternatives: list[str]
    sentences: list[SentenceDetail]
    source: str  # The code of its language, with no script.
    detection: Detection | None


@dataclass(frozen=True)
class _Classifying:
    classifier: Classifier
    budget: int = 16_000

    def __call__(self, texts: Sequence[str]) -> list[Sentiment]:
        return self.classifier.classify(texts)


class Service:
    def __init__(self, translator: Translator, classifier: Classifier, settings: Settings) -> None:
        self.translator, self.classifier, self.settings = translator, classifier, settings
        self.batcher = Batcher(translator.threads)
        self._in_hand = 0
        metrics.QUEUE.set_function(self.batcher.depth)

    @classmethod
    def load(cls, settings: Settings) -> "Service":
        device = pick_device(settings.device)
        translator = Translator.load(settings.model, device, settings.threads)
        return cls(translator, Classifier.load(settings.classifier, device), settings)

    async def translate(
        self, texts: Sequence[str], format: str, options: Options, glossary: Mapping[str, str] | None = None
    ) -> list[Translation]:
        size = self.measure(texts) + self._measure_glossary(glossary)
        bounds = Bounds(nesting=self.settings.max_nesting)
        with self._admitted(size):
            documents = await _aside(size, lambda: [read_string(format, text, bounds) for text in texts])
            options = await _aside(size, lambda: _with(glossary, options))
            jobs = await _aside(
                size, lambda: [self.translator.plan(document.segments, options) for document in documents]
            )
            drafts = await self._drafts(jobs)

            def finish(render: Callable[..., str], job: Job) -> Translation:
                found, ranks = drafts.get(job.task, {}), options.settings.results
                best, *others = dict.fromkeys(render(job.finish(found, rank), str(job.target)) for rank in range(ranks))
                details = job.details(found) if options.details else []
                return Translation(best, others[: options.alternatives], details, job.source.code, job.detection)

            return await _aside(size, lambda: [finish(d.render, job) for d, job in zip(documents, jobs, strict=True)])

    async def translate_file(
        self, name: str, content: bytes, encoding: str | None, options: Options, glossary: Mapping[str, str] | None
    ) -> bytes:
        limits = self.settings
        _check(len(content), limits.max_document_bytes, "bytes in a document")
        bounds = Bounds(limits.max_unpacked_bytes, limits.max_nesting, limits.max_document_characters)
        with self._admitted(min(len(content), limits.max_document_characters) + self._measure_glossary(glossary)):
            document = await asyncio.to_thread(read_file, name, content, encoding, bounds)
            job = await asyncio.to_thread(lambda: self.translator.plan(document.segments, _with(glossary, options)))
            document.check(str(job.target))
            drafts = await self._drafts([job])
            return await asyncio.to_thread(
                lambda: document.render(job.finish(drafts.get(job.task, {})), str(job.target))
            )

    async def classify(self, texts: Sequence[str]) -> list[Sentiment]:
        with self._admitted(self.measure(texts)):
            if not all(map(str.strip, texts)):
                raise InputError("A text is empty: there is nothing to classify.")
            results = await self.batcher.run(_Classifying(self.classifier), sorted(set(texts), key=len))
        return [results[text] for text in texts]

    def measure(self, texts: Sequence[str]) -> int:
        _check(len(texts), self.settings.max_texts, "texts in a request")
        _check(size := sum(map(len, texts)), self.settings.max_characters, "characters in a request")
        return size + 10 * len(texts)

    def _measure_glossary(self, glossary: Mapping[str, str] | None) -> int:
        terms = glossary or {}
        _check(len(terms), self.settings.max_glossary_entries, "entries in a glossary")
        _check(max(map(len, [*terms, *terms.values()]), default=0), Glossary.LONGEST, "characters in a glossary's term")
        return sum(map(len, terms))

    async def _drafts(self, jobs: Sequence[Job]) -> dict[Task | None, Drafts]:
        return {task: await self.batcher.run(task, sentences) for task, sentences in sentences_of(jobs).items()}

    @contextmanager
    def _admitted(self, size: int) -> Iterator[None]:
        """An idle server takes any request, and a tenth of the queue is kept for small ones."""
        weight = size + _OVERHEAD
        if self._in_hand and self._in_hand + weight > self.settings.max_queue * (1 if size < SMALL else 0.9):
            raise BusyError
        self._in_hand += weight
        try:
            yield
        finally:
            self._in_hand -= weight


def _with(terms: Mapping[str, str] | None, options: Options) -> Options:
    if not terms:
        return options
    glossary = Glossary(terms)
    return replace(options, glossary=lambda source, target: glossary)


def _check(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise LimitError(f"The limit is {limit:,} {what}, and this has {count:,}.")


async def _aside(size: int, work: Callable[[], T]) -> T:
    return work() if size < SMALL else await asyncio.to_thread(work)
