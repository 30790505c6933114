"""Beam search over a batch, for every network and runtime. Greedy search is a beam of one.

The runtime does the arithmetic and returns each hypothesis's few best pieces. The choice among those is
plain Python, which at these sizes costs less than the calls of an array library would.
"""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from model.grammar import LoopGuard, SlotGrammar
from model.runtimes.runtime import POSITIONS, Choices, Integers, Runtime
from model.shortlist import Shortlist
from model.vocabulary import END, MARKS, PAD, SLOTS

OWED = -8.0  # The log-probability charged for each slot that the search has to add.
_SPARE = 1  # Choices asked for beyond the beam, in case the best are not allowed.


class Settings(NamedTuple):
    beam_size: int = 4
    results: int = 1  # The search goes on until it is sure of this many.
    attention: bool = False
    length_penalty: float = 1.0  # A finished score is divided by its length to this power.
    margin: float = 1.25  # A hypothesis this far below the best is dropped, unless several results are wanted.


class Query(NamedTuple):
    source: Sequence[int]  # With its END.
    ordered: Collection[int] = ()  # The slots that must keep their order.
    banned: Sequence[int] = ()  # Pieces that it may not write.
    limit: int | None = None  # The most pieces that the network may write, END included.


class Result(NamedTuple):
    score: float  # Log-probability, after the length penalty.
    ids: list[int]  # Without END.
    forced: int  # How many of the last ids are slots that the network left out.
    attention: list[list[float]]  # (piece that it chose, source), if asked for.


Candidate = tuple[float, int, int]  # Score, row within the beam, piece.
Hypothesis = tuple[float, str, tuple[list[float], ...]]  # Score, pieces, attention.


class _Beam:
    """One sentence's hypotheses. Each one that finishes narrows the beam by one."""

    def __init__(self, query: Query, settings: Settings, candidates: Integers) -> None:
        self.settings, self.candidates = settings, candidates
        self.margin = settings.margin if settings.results == 1 else math.inf
        self.length = len(query.source)
        self.limit = query.limit or min(5 * self.length // 2 + 8, POSITIONS)
        self.slots, self.loops = SlotGrammar(query.source, query.ordered), LoopGuard(query.source)
        self.live: list[Hypothesis] = [(0.0, "", ())]
        self.finished: list[Result] = []

    def advance(self, choices: Choices, first: int, sentence: int) -> list[Candidate]:
        """Extend the hypotheses, which are the rows from `first` on. Returns those that live on."""
        live = self.live
        if len(live) == 1 and not self.settings.attention:  # Most steps have one plain way on.
            (so_far, pieces, _), best, piece = live[0], choices.best[first], choices.pieces[first][0]
            clear = self.settings.beam_size == 1 or (best[1] < best[0] - self.margin and not self.finished)
            if clear and piece >= SLOTS.stop and chr(piece) not in pieces and len(pieces) + 1 < self.limit:
                self.live = [(so_far + best[0], pieces + chr(piece), ())]
                return [(so_far + best[0], 0, piece)]
        floor = live[0][0] + choices.best[first][0] - self.margin
        options = []
        for row, (so_far, _, _) in enumerate(self.live):
            for score, piece in zip(choices.best[first + row], choices.pieces[first + row], strict=True):
                if so_far + score < floor:
                    break
                options.append((so_far + score, row, piece))
        options.sort(reverse=True)
        finished, taken = len(self.finished), self._take(options)
        if not taken and len(self.finished) == finished:  # None of the best is allowed.
            taken = self._take(self._every_option(choices, first))
        looks = choices.attention[sentence, :, :, : self.length].mean(0).tolist() if self.settings.attention else None
        self.live = [
            (score, self.live[row][1] + chr(piece), (*self.live[row][2], looks[row]) if looks else ())
            for score, row, piece in taken
        ]
        if self.finished and self.live and self._decided():
            self.live, taken = [], []
        return taken

    def _take(self, options: Iterable[Candidate]) -> list[Candidate]:
        """If one result is wanted, only the best of those with the same last piece and the same slots goes on.

        The others would be continued much as it is, and stay behind it.
        """
        taken: dict[object, Candidate] = {}
        room, merges = self.settings.beam_size - len(self.finished), self.settings.results == 1
        for option in options:
            score, row, piece = option
            _, pieces, attention = self.live[row]
            if len(pieces) + 1 >= self.limit and piece != END:
                continue
            ending = option if not merges else (piece, *self.slots.written(pieces)) if self.slots.slots else piece
            if ending in taken:
                continue
            if piece >= SLOTS.stop:
                if chr(piece) in pieces and not self.loops.allows(pieces + chr(piece)):
                    continue
                taken[ending] = option
            elif piece == END and pieces:
                owed = list(self.slots.owed(pieces))
                score = (score + OWED * len(owed)) / (len(pieces) + 1) ** self.settings.length_penalty
                self.finished.append(Result(score, [*map(ord, pieces), *owed], len(owed), list(attention)))
            elif self.slots.allows(pieces, piece):
                taken[ending] = option
            else:
                continue
            if not (room := room - 1):
                break
        return list(taken.values())

    def _every_option(self, choices: Choices, first: int) -> Iterator[Candidate]:
        pieces = self.candidates
        scores = np.array(choices.scores[first : first + len(self.live), : len(pieces)].tolist())
        scores += [[so_far] for so_far, _, _ in self.live]
        for index in np.argsort(-scores, axis=None):
            row, column = divmod(int(index), len(pieces))
            yield float(scores[row, column]), row, int(pieces[column])

    def _decided(self) -> bool:
        """Whether the best live hypothesis would lose even if its next pieces were all certain."""
        score, pieces, _ = self.live[0]
        length = self.limit if self.margin == math.inf else len(pieces) + 2
        scores = sorted(result.score for result in self.finished)[-self.settings.results :]
        return len(scores) == self.settings.results and score / length**self.settings.length_penalty < scores[0]


def search(
    runtime: Runtime, shortlist: Shortlist, into: int, queries: Sequence[Query], settings: Settings
) -> list[list[Result]]:
    """Each query's results, best first, in the language of index `into`."""
    source = np.full((len(queries), max(len(query.source) for query in queries)), PAD)
    for row, query in zip(source, queries, strict=True):
        row[: len(query.source)] = query.source
    count = settings.beam_size + _SPARE
    candidates = shortlist.candidates(source, count)
    for row, query in zip(candidates, queries, strict=True):
        if query.banned:
            row[np.isin(row, query.banned)] = PAD
    beams = [_Beam(query, settings, own) for query, own in zip(queries, candidates, strict=True)]
    decoding = runtime.encode(source, candidates, count, max([beam.limit for beam in beams]))

    active, held = list(enumerate(beams)), len(beams)  # Each with its index in the runtime's memory.
    previous, unmoved = [MARKS[into]] * held, list(range(held))
    while True:
        choices, previous, parents, first = decoding.step(previous), [], [], 0
        for sentence, beam in active:
            before = len(beam.live)
            for _, parent, piece in beam.advance(choices, first, sentence):
                previous.append(piece)
                parents.append(first + parent)
            first += before
        if not previous:
            return [sorted(beam.finished, reverse=True) for beam in beams]
        if parents != unmoved:
            active = [entry for entry in active if entry[1].live]
            if len(active) <= 0.7 * held:  # Finished rows go at once, but dropping their memory copies the rest.
                decoding.keep(np.array([sentence for sentence, _ in active]))
                active, held = list(enumerate(beam for _, beam in active)), len(active)
            decoding.reorder(parents, [sentence for sentence, beam in active for _ in beam.live])
            unmoved = list(range(len(parents)))
