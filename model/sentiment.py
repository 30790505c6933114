"""Text in; a label, scores and the words that decided them out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import regex

from model.errors import InputError
from model.folder import PRETRAINED, Folder
from model.runtimes.classifier import Runtime, open_runtime
from model.windows import Array, batches, pad, windows
from model.words import Lexicon, Reader, Reading, Span

SHIPPED = PRETRAINED / "classifier"
EVIDENCE = 5  # The most words shown.
_BATCH = 2048  # Positions.
_HELD = 200_000  # Positions read before any are classified.
_MEANINGFUL = regex.compile(r"[\p{L}\p{N}\p{So}]|[:;]-?[()]")  # Words, emoji and smileys, but no punctuation.


@dataclass(frozen=True)
class Evidence:
    text: str
    start: int  # In code points of the text as it was given.
    end: int
    weight: float  # The word's share of the attention.


@dataclass(frozen=True)
class Sentiment:
    label: str
    scores: dict[str, float]
    evidence: list[Evidence]  # The heaviest first.

    def fields(self) -> dict[str, object]:
        """For JSON. `asdict` copies every value, which adds a quarter to the time of a list of short texts."""
        return vars(self) | {"evidence": list(map(vars, self.evidence))}


class Classifier:
    """Safe to share between threads."""

    def __init__(self, folder: Folder, runtime: Runtime) -> None:
        self.labels: list[str] = folder.config["labels"]
        self._window: int = folder.config["window"]
        self._temperature: float = folder.config["temperature"]
        self._reader, self._runtime = reader_of(folder), runtime

    @classmethod
    def load(cls, path: Path | None = None, device: str = "cpu") -> "Classifier":
        """The model in that folder, or the shipped one, on "cpu" or "cuda"."""
        folder = Folder.read(path or SHIPPED, "classifier")
        return cls(folder, open_runtime(folder, device))

    def classify(self, texts: Sequence[str]) -> list[Sentiment]:
        for number, text in enumerate(texts, 1):
            if not text.strip():
                raise InputError(
                    f"{'The text' if len(texts) == 1 else f'Text {number}'} is empty: nothing to classify."
                )
        return [result for group in self._groups(texts) for result in self._classify(group)]

    def _groups(self, texts: Sequence[str]) -> Iterator[list[tuple[str, Reading]]]:
        group, held = [], 0
        for text in texts:
            group.append((text, reading := self._reader.read(text)))
            held += len(reading.ids)
            if held >= _HELD:
                yield group
                group, held = [], 0
        yield group

    def _classify(self, group: list[tuple[str, Reading]]) -> Iterator[Sentiment]:
        parts = [windows(reading.ids, self._window) for _, reading in group]
        outputs = iter(self._run([window for own in parts for window in own]))
        for (text, reading), own in zip(group, parts, strict=True):
            logits, attention = _pool(list(islice(outputs, len(own))))
            scores = _softmax(logits / self._temperature)
            yield Sentiment(
                self.labels[scores.argmax()],
                dict(zip(self.labels, scores.round(6).tolist(), strict=True)),
                _evidence(text, reading.spans, attention),
            )

    def _run(self, rows: list[Array]) -> list[tuple[Array, Array]]:
        """Each row's logits and attention energies."""
        outputs = {}
        for batch in batches([len(row) for row in rows], _BATCH):
            logits, energies = (array.astype(np.float64) for array in self._runtime(*pad([rows[at] for at in batch])))
            for place, index in enumerate(batch):
                outputs[index] = logits[place], energies[place, : len(rows[index])]
        return [outputs[index] for index in range(len(rows))]


def reader_of(folder: Folder) -> Reader:
    if folder.config["encoder"] == "bert":
        from model.networks.bert import Pieces

        return Pieces.from_files(folder.files)
    return Lexicon.from_files(folder.files)


def _softmax(values: Array) -> Array:
    powers = np.exp(values - values.max())
    return powers / powers.sum()


def _pool(outputs: list[tuple[Array, Array]]) -> tuple[Array, Array]:
    """One attention over all of a text's windows. The head is linear, so each window counts by its share of it."""
    if len(outputs) == 1:
        return outputs[0][0], _softmax(outputs[0][1])
    logits, energies = zip(*outputs, strict=True)
    attention = _softmax(np.concatenate(energies))
    starts = np.cumsum([0, *map(len, energies[:-1])])
    return np.add.reduceat(attention, starts) @ np.stack(logits), attention


def _evidence(text: str, spans: list[Span], attention: Array) -> list[Evidence]:
    weights: defaultdict[Span, float] = defaultdict(float)
    for span, weight in zip(spans, attention.tolist(), strict=True):
        weights[span] += weight
    ranked = (span for span in sorted(weights, key=weights.__getitem__, reverse=True) if _MEANINGFUL.match(text, *span))
    return [
        Evidence(text[start:end], start, end, round(weights[start, end], 4)) for start, end in islice(ranked, EVIDENCE)
    ]
