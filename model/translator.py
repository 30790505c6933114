"""Text in, translation out: picks the languages and the model, and joins plans to engines."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from model.batches import Workers
from model.checkpoint import SHIPPED, Checkpoint
from model.devices import cpu_count
from model.drafts import Draft
from model.engine import Engine
from model.errors import InputError
from model.plan import Conversion, Drafts, Plan, SentenceDetail, joined
from model.runtimes.runtime import Runtime
from model.search import Settings
from model.text.detection import Detection, by_language, detect
from model.text.glossary import Glossary
from model.text.languages import Language
from model.text.segments import Segment, text_of

WIDEST_BEAM = 16
_OTHER = {"en": "zh", "zh": "en"}
_BYTES_A_PIECE = 4  # Roughly, in English and Chinese alike.


@dataclass(frozen=True)
class Options:
    source: Language | None = None  # Detected, if not given.
    target: Language | None = None  # The other language, if not given.
    beam_size: int = 4
    alternatives: int = 0
    details: bool = False
    glossary: Callable[[str, str], Glossary] | None = None  # From the codes of the source and the target.

    def __post_init__(self) -> None:
        if not 1 <= self.beam_size <= WIDEST_BEAM:
            raise InputError(f"The beam size must be from 1 to {WIDEST_BEAM}.")

    @cached_property
    def settings(self) -> Settings:
        # Drafts may differ in their pieces alone, so a few more are sought than are wanted.
        results = self.alternatives and min(self.alternatives + 3, WIDEST_BEAM)
        return Settings(max(self.beam_size, results), results or 1, self.details)


class Task(NamedTuple):
    """What may share a batch."""

    engine: Engine
    settings: Settings

    def __call__(self, sentences: Sequence[str]) -> list[list[Draft]]:
        return self.engine.translate(sentences, self.settings)

    @property
    def budget(self) -> int:
        """The bytes of text that make one batch."""
        return self.engine.batch(self.settings) * _BYTES_A_PIECE


class Job(NamedTuple):
    """One document, or one text."""

    plans: list[list[Plan | Conversion]]  # For each segment, its runs of one language.
    task: Task | None  # Nothing needs a model where there is none.
    source: Language
    target: Language
    detection: Detection | None

    def finish(self, drafts: Drafts, rank: int = 0) -> list[Segment]:
        return [joined([plan.finish(drafts, rank) for plan in runs], self.target) for runs in self.plans]

    def details(self, drafts: Drafts) -> list[SentenceDetail]:
        return [detail for runs in self.plans for plan in runs for detail in plan.details(drafts)]


class Translator:
    def __init__(self, engines: Sequence[Engine], threads: int | None = None) -> None:
        """Of two engines for one direction, the later counts."""
        self.engines = {(engine.source, engine.target): engine for engine in engines}
        on_gpu = any(engine.runtime.name.startswith("cuda") for engine in engines)
        self.threads = threads or (2 if on_gpu else cpu_count())
        self._pool = ThreadPoolExecutor(self.threads)  # It starts no thread until it is used.

    @classmethod
    def load(cls, folders: Sequence[Path] = (), device: str = "cpu", threads: int | None = None) -> "Translator":
        """The given models, and the shipped one for its directions that they do not cover."""

        def engines_in(folder: Path) -> list[Engine]:
            return engines_of(Checkpoint.read(folder), device, threads=threads or cpu_count())

        engines = [engine for folder in folders for engine in engines_in(folder)]
        if not {("en", "zh"), ("zh", "en")} <= {(engine.source, engine.target) for engine in engines}:
            engines[:0] = engines_in(SHIPPED)
        return cls(engines, threads)

    def targets(self) -> dict[str, list[str]]:
        """For each language that can be read, by its reported code, those that it can be turned into."""
        scripts = {code: ["zh-Hans", "zh-Hant"] if code == "zh" else [code] for pair in self.engines for code in pair}
        targets: defaultdict[str, set[str]] = defaultdict(set)
        for source, target in sorted(self.engines):
            for script in scripts[source]:
                targets[script].update(scripts[target], set(scripts[source]) - {script})
        return {code: sorted(others) for code, others in targets.items()}

    def plan(self, segments: Sequence[Segment], options: Options) -> Job:
        detection = None if options.source else detect("\n".join(map(text_of, segments)))
        source = options.source or detection.language  # type: ignore[union-attr]
        target = options.target or self._other(source)
        pair = source.code, target.code
        if pair[0] == pair[1] and detection and pair[0] in _OTHER:  # Some sentences may still need translating.
            pair = _OTHER[target.code], target.code
        if pair not in self.engines and not (pair[0] == pair[1] and any(pair[0] in known for known in self.engines)):
            known = ", ".join(f"{a} to {b}" for a, b in sorted(self.engines))
            raise InputError(f"No model translates {pair[0]} to {pair[1]}. There are: {known}.")
        glossary = options.glossary(*pair) if options.glossary and pair in self.engines else None

        def planned(code: str, segment: Segment) -> Plan | Conversion:
            if code == target.code:
                return Conversion(segment, target)
            return Plan(
                segment, source if code == source.code else Language(code, converted=source.converted), target, glossary
            )

        mixable = _OTHER.get(pair[0]) == pair[1]
        plans = [
            [planned(*run) for run in (by_language(segment, source.code) if mixable else [(source.code, segment)])]
            for segment in segments
        ]
        task = Task(self.engines[pair], options.settings) if pair in self.engines else None
        return Job(plans, task, source, target, detection)

    def run(self, jobs: Sequence[Job], progress: Callable[[int], object] = int) -> dict[Task | None, Drafts]:
        """Translate the jobs' sentences here and now, on all threads. `progress` hears how many each batch has done."""
        drafts: dict[Task | None, Drafts] = {job.task: {} for job in jobs}
        for task, sentences in sentences_of(jobs).items():
            if len(sentences) > 1 and self.threads > 1:
                workers = Workers(self.threads, self._pool.map, progress)
            else:
                workers = Workers(progress=progress)
            drafts[task] = dict(zip(sentences, task.engine.translate(sentences, task.settings, workers), strict=True))
        return drafts

    def translate(self, texts: Sequence[str], options: Options) -> list[str]:
        jobs = [self.plan([[text]], options) for text in texts]
        drafts = self.run(jobs)
        return [text_of(job.finish(drafts[job.task])[0]) for job in jobs]

    def _other(self, source: Language) -> Language:
        targets = [target for known, target in self.engines if known == source.code]
        if not targets:
            raise InputError(f"No model translates from {source.code}.")
        return Language(targets[0])


def engines_of(checkpoint: Checkpoint, device: str, int8: bool = True, threads: int = 1) -> list[Engine]:
    runtime: Runtime
    is_transformer = checkpoint.folder.config["network"] == "transformer"
    if device == "cuda" and is_transformer:
        from model.runtimes.cuda import GraphRuntime

        runtime = GraphRuntime(checkpoint.network(), device)
    elif int8 and is_transformer:
        from model.runtimes.onnx import Encoder, OnnxRuntime

        encoder = Encoder(checkpoint, threads)
        return [Engine(checkpoint, OnnxRuntime(encoder, into), into) for into in checkpoint.shortlists]
    else:
        from model.runtimes.pytorch import TorchRuntime

        runtime = TorchRuntime(checkpoint.network(), device)
    return [Engine(checkpoint, runtime, into) for into in checkpoint.shortlists]


def sentences_of(jobs: Sequence[Job]) -> dict[Task, list[str]]:
    """Each distinct sentence once, the longest first."""
    found: defaultdict[Task, dict[str, None]] = defaultdict(dict)
    for job in jobs:
        if job.task:
            found[job.task].update(
                (sentence, None) for runs in job.plans for plan in runs for sentence in plan.sentences
            )
    return {task: sorted(sentences, key=len, reverse=True) for task, sentences in found.items()}
