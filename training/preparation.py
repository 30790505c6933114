"""From a translator's recipe and pairs to its vocabulary, examples and shortlists. A resumed run has them ready."""

import io
import json
import random
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from tqdm import tqdm

from model.checkpoint import Checkpoint
from model.errors import InputError
from model.shortlist import Shortlist
from model.text.parallel import Pair
from model.vocabulary import VOCABULARIES, Vocabulary
from training.corpus import Source, Weights, setting_of
from training.examples import Examples, Tokeniser
from training.filtering import worst_pairs
from training.processes import in_processes
from training.recipe import Schedule
from training.run import Run
from training.shortlists import build_shortlist
from training.slots import SlotMaker
from training.swaps import swapped

VOCABULARY_SAMPLE = 400_000  # Pairs.
HELD_OUT = 500  # Pairs, or a tenth of a small corpus.
_CHUNK = 20_000  # Pairs.
Weighted = list[tuple[Pair, Weights]]


@dataclass(frozen=True)
class Recipe:
    """With `--init`, the network, its sizes and its vocabulary are those of that model."""

    schedule: Schedule
    network: str = "transformer"
    shape: dict[str, Any] = field(default_factory=dict)
    vocabulary: str = "pieces"
    vocabulary_size: int = 8000
    longest: int = 128  # Pairs with more pieces on a side are left out.
    slots: float = 0.1  # The share of pairs that are given terms, tags and placeholders.
    sampling: float = 0.0  # The share of a source's pieces that are cut in two.
    swaps: int = 0  # Made-up pairs for each kind of phrase in `training/swaps.py`.
    teacher_forcing: float = 1.0  # The share of the decoder's inputs that are right, and not its own guess.
    retain: float = 0.0  # The share of the `--init` weights that is mixed back in, against forgetting.
    rehearsal: int = 0  # Made-up pairs in each epoch, on which the old predictions are kept, for the same reason.
    keep_shortlists: bool = True  # Whether those of `--init` are added to, or replaced.
    teacher_beam: int = 4  # With which the model of `--teacher` translates.
    compile: bool = False  # On a GPU.
    weights: dict[str, float | list[float]] = field(default_factory=dict)
    drop: dict[str, float] = field(default_factory=dict)  # The share of a file that a trained model filters out.
    credits: str = ""  # For the card.

    def __post_init__(self) -> None:
        if self.vocabulary not in VOCABULARIES:
            raise ValueError(f"vocabulary must be one of {', '.join(VOCABULARIES)}")
        if not 2 <= self.longest <= 512:
            raise ValueError("longest must be from 2 to 512")
        if not 0 <= self.sampling <= 1 or (self.sampling and self.longest > 256):
            raise ValueError("sampling must be from 0 to 1, and needs longest to be at most 256")
        if self.teacher_beam < 1:
            raise ValueError("teacher_beam must be at least 1")
        if any(np.shape(weight) not in ((), (2,)) or np.min(weight) < 0 for weight in self.weights.values()):
            raise ValueError("a weight must be one number or two, none below zero")
        if not all(0 <= share < 1 for share in self.drop.values()):
            raise ValueError("a share to drop must be at least 0 and less than 1")

    def dropped(self, source: Source) -> float:
        return setting_of(source.paths[0], self.drop, 0.0)


def split(sources: list[Source], dev: list[Pair] | None, seed: int) -> tuple[Weighted, list[Pair]]:
    """The training pairs, and the dev pairs, which share no sentence with them."""
    if dev is None:
        every = list(dict.fromkeys(pair for source in sources for pair in source.pairs))
        dev = random.Random(seed).sample(every, min(HELD_OUT, -(-len(every) // 10)))
    held = {text for pair in dev for text in pair}
    kept = [(pair, source.weights) for source in sources for pair in source.pairs if held.isdisjoint(pair)]
    if not kept:
        raise InputError("No pairs are left to train on once the dev pairs are set aside.")
    return kept, dev


def filtered(run: Run, recipe: Recipe, sources: list[Source], judge: Checkpoint) -> list[Source]:
    """The sources without the pairs that the recipe drops."""

    def judged() -> bytes:
        shares = [(source.pairs, recipe.dropped(source)) for source in sources]
        return json.dumps([worst_pairs(judge, pairs, s, run.device) if s else [] for pairs, s in shares]).encode()

    worst = map(set, json.loads(run.once("dropped.json", judged)))
    return [
        replace(source, pairs=[pair for index, pair in enumerate(source.pairs) if index not in dropped])
        for source, dropped in zip(sources, worst, strict=True)
    ]


def learn_vocabulary(run: Run, recipe: Recipe, pairs: Weighted, languages: Pair) -> Vocabulary:
    kind = VOCABULARIES[recipe.vocabulary]

    def learn() -> bytes:
        print("Learning the vocabulary", file=sys.stderr)
        odds = np.array([sum(weights) for _, weights in pairs]) + 1e-9
        sample = np.random.default_rng(recipe.schedule.seed).choice(
            len(pairs), min(len(pairs), VOCABULARY_SAMPLE), False, odds / odds.sum()
        )
        texts = [text for index in sample for text in zip(pairs[index][0], languages, strict=True)]
        return kind.learn(texts, recipe.vocabulary_size).files()[kind.FILE]

    return kind(run.once(kind.FILE, learn))


def make_examples(recipe: Recipe, pairs: Weighted, vocabulary: Vocabulary, languages: Pair) -> Examples:
    slots = SlotMaker([pair for pair, _ in pairs], languages, recipe.slots)
    if recipe.swaps and set(languages) == {"en", "zh"}:
        en = languages.index("en")
        real = [(pair[en], pair[1 - en]) for pair, weights in pairs if all(weights)]
        made = swapped(real, recipe.swaps, recipe.schedule.seed)
        pairs = [*pairs, *(((pair[en], pair[1 - en]), (1.0, 1.0)) for pair in made)]
    jobs = [
        (f"{recipe.schedule.seed} {start}", pairs[start : start + _CHUNK]) for start in range(0, len(pairs), _CHUNK)
    ]
    parts = in_processes(Tokeniser(vocabulary, languages, recipe.longest, slots).varied, jobs)
    return Examples.of(list(tqdm(parts, "Tokenising", len(jobs), leave=False, mininterval=1)))


def kept_examples(run: Run, name: str, make: Callable[[], Examples]) -> Examples:
    return Examples(**_arrays(run, f"{name}.npz", make))


def kept_shortlist(run: Run, examples: Examples, into: int, size: int, earlier: Shortlist | None) -> Shortlist:
    return Shortlist(**_arrays(run, f"links{into}.npz", lambda: build_shortlist(examples, into, size, earlier)))


def _arrays(run: Run, name: str, make: Callable[[], object]) -> dict[str, Any]:
    def packed() -> bytes:
        content = io.BytesIO()
        np.savez(content, **vars(make()))
        return content.getvalue()

    return dict(np.load(io.BytesIO(run.once(name, packed))))
