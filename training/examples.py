"""Pairs to token ids, once, and from there to batches of like length."""

import random
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from model.runtimes.runtime import Integers
from model.text.parallel import Pair
from model.vocabulary import END, MARKS, PAD, Parts, Vocabulary
from training.corpus import Weights
from training.slots import SlotMaker

_STOPS = ".。"


@dataclass(frozen=True)
class Examples:
    """Each example is one direction of one pair. Sentences lie end to end in `ids`, each with its END."""

    ids: NDArray[np.int32]
    starts: Integers  # (example, 2): source and target.
    lengths: Integers  # (example, 2)
    into: Integers  # The target's language: 0 or 1.
    weights: NDArray[np.float64]

    def __len__(self) -> int:
        return len(self.into)

    @classmethod
    def of(cls, parts: Sequence["Examples"]) -> "Examples":
        offsets = np.cumsum([0] + [len(part.ids) for part in parts])
        return cls(
            np.concatenate([part.ids for part in parts]),
            np.concatenate([part.starts + offset for part, offset in zip(parts, offsets, strict=False)]),
            np.concatenate([part.lengths for part in parts]),
            np.concatenate([part.into for part in parts]),
            np.concatenate([part.weights for part in parts]),
        )

    def only(self, batch: Integers) -> "Examples":
        lengths = self.lengths[batch]
        starts = (np.cumsum(lengths.T) - lengths.T.ravel()).reshape(2, -1).T
        ids = np.concatenate([self.joined(batch, side) for side in (0, 1)])
        return Examples(ids, starts, lengths, self.into[batch], self.weights[batch])

    def joined(self, batch: Integers, side: int) -> NDArray[np.int32]:
        """The sources for side 0, and the targets for side 1, end to end."""
        lengths = self.lengths[batch, side]
        places = np.repeat(self.starts[batch, side] - np.cumsum(lengths) + lengths, lengths)
        places += np.arange(len(places))
        return self.ids.take(places)

    def padded(self, batch: Integers, side: int) -> Integers:
        """(example, time): the sources for side 0, and the targets for side 1."""
        lengths = self.lengths[batch, side, None]
        steps = np.arange(lengths.max())
        places = self.starts[batch, side, None] + np.minimum(steps, lengths - 1)
        return np.where(steps < lengths, self.ids[places], PAD).astype(np.int64)

    def teacher_forced(self, batch: Integers) -> tuple[Integers, Integers, Integers]:
        """The sources, what the decoder reads, and what it should predict."""
        target = self.padded(batch, 1)
        return self.padded(batch, 0), np.column_stack([np.take(MARKS, self.into[batch]), target[:, :-1]]), target

    def epoch(self, generator: np.random.Generator) -> Integers:
        """Each example as often as its weight says, shuffled."""
        shown = np.repeat(np.arange(len(self)), (self.weights + generator.random(len(self))).astype(np.int64))
        return generator.permutation(shown)

    def batches(self, tokens: int, generator: np.random.Generator) -> list[Integers]:
        """One epoch. A batch has one direction and at most `tokens` positions a side."""
        shown = self.epoch(generator)
        source, target, into = (column.astype(np.int16)[shown] for column in (*self.lengths.T, self.into))
        longer = np.maximum(source, target)
        order = np.lexsort((source - target, longer, into))  # Sixteen bits sort in linear time.
        shown, longer, batches = shown[order], longer[order], []
        for end, start in zip(*_runs(into[order]), strict=True):
            while end > start:  # From the longest down, so that a batch's first row sets its width.
                first = max(start, end - max(1, tokens // int(longer[end - 1])))
                batches.append(shown[first:end])
                end = first
        return [batches[index] for index in generator.permutation(len(batches))]


def _runs(values: np.ndarray) -> tuple[Integers, Integers]:
    """The ends and the starts of the runs of equal values."""
    changes = np.flatnonzero(np.diff(values)) + 1
    return np.append(changes, len(values)), np.insert(changes, 0, 0)


@dataclass(frozen=True)
class Tokeniser:
    vocabulary: Vocabulary
    languages: Pair
    longest: int  # Pairs with more pieces on a side are left out.
    slots: SlotMaker | None = None

    def plain(self, pairs: Sequence[tuple[Pair, Weights]]) -> Examples:
        return self._examples(((([first], [second]), weights) for (first, second), weights in pairs), None)

    def varied(self, job: tuple[str, Sequence[tuple[Pair, Weights]]]) -> Examples:
        """A seed and some pairs, to examples with slots, and with their text varied as people vary it."""
        seed, pairs = job
        assert self.slots
        self.slots.random = vary = random.Random(seed)
        into_english = [language == "en" for language in self.languages]
        glossed = [
            (longer, (weights[0] * into_english[0], weights[1] * into_english[1]))
            for pair, weights in pairs
            if (longer := self.slots.glossed(pair))
        ]
        return self._examples(((self.slots(pair), weights) for pair, weights in (*pairs, *glossed)), vary)

    def _examples(self, pairs: Iterator[tuple[Sequence[Parts], Weights]], vary: random.Random | None) -> Examples:
        ids, rows, weights = array("i"), array("q"), array("d")

        def add(parts: Parts, side: int) -> tuple[int, int]:
            start = len(ids)
            ids.extend([*self.vocabulary.encode(parts, self.languages[side]), END])
            return start, len(ids) - start

        for pair, pair_weights in pairs:
            if vary and vary.random() < 0.08:
                pair = _without_stops(pair)
            places = [add(parts, side) for side, parts in enumerate(pair)]
            for into, weight in enumerate(pair_weights):
                source, target = places[1 - into], places[into]
                if vary and (recased := _recased(pair[1 - into], vary)) != pair[1 - into]:
                    source = add(recased, 1 - into)
                if weight > 0 and max(source[1], target[1]) <= self.longest:
                    rows.extend((source[0], target[0], source[1], target[1], into))
                    weights.append(weight)
        table = np.array(rows, np.int64).reshape(-1, 5)
        return Examples(np.array(ids, np.int32), table[:, :2], table[:, 2:4], table[:, 4], np.array(weights))


def _without_stops(pair: Sequence[Parts]) -> Sequence[Parts]:
    ends = [parts[-1] for parts in pair]
    if all(isinstance(end, str) and end[-1] in _STOPS for end in ends):
        return [[*parts[:-1], str(end).rstrip(_STOPS)] for parts, end in zip(pair, ends, strict=True)]
    return pair


def _recased(parts: Parts, vary: random.Random) -> Parts:
    draw, length = vary.random(), sum(len(part) for part in parts if isinstance(part, str))
    if length < 20 and draw > 0.6:  # Or else a lone word with a capital would always be taken for a name.
        return [parts[0][:1].upper() + parts[0][1:], *parts[1:]] if isinstance(parts[0], str) else parts
    if draw > 0.06:
        return parts
    recase = str.upper if length < 40 and draw < 0.01 else str.title if length < 40 and draw < 0.03 else str.lower
    return [recase(part) if isinstance(part, str) and part.isascii() else part for part in parts]
