"""The four workloads on which Xinda is timed beside another engine, text in and text out, in both directions."""

import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from model.text.languages import Language
from model.text.parallel import Pair
from model.translator import Options, Translator
from training.evaluate import bleu

Translate = Callable[[Sequence[str]], list[str]]
Peers = Callable[[int, Sequence[str], int, bool], list[Translate]]
"""From the target's index, the texts, the beam size and whether they come singly, to each peer at its best."""
TURN = 25  # Single sentences that an engine translates before the next has its turn.


def timed(translate: Translate, texts: Sequence[str], singly: bool) -> tuple[float, list[str]]:
    began = time.perf_counter()
    found = [translate([text])[0] for text in texts] if singly else translate(texts)
    return time.perf_counter() - began, found


def fastest(ways: Sequence[Translate], texts: Sequence[str], singly: bool) -> Translate:
    """The way that does best on a sample, in the better of two tries. A lone way is only warmed up."""
    sample = texts[:: len(texts) // (100 if singly else 500) + 1]
    seconds = [[timed(way, sample, singly)[0] for way in ways] for _ in range(min(2, len(ways)))]
    return min(zip(map(min, zip(*seconds, strict=True)), ways, strict=True), key=lambda entry: entry[0])[1]


def race(engines: list[Translate], texts: list[str], singly: bool, runs: int) -> list[tuple[float, list[str]]]:
    """Each engine's seconds and translations. They take turns, so that a busy spell of the machine slows all."""
    if singly:
        turns = [[timed(e, texts[n : n + TURN], True) for e in engines] for n in range(0, len(texts), TURN)]
        return [(sum(s for s, _ in own), [t for _, part in own for t in part]) for own in zip(*turns, strict=True)]
    turns = [[timed(engine, texts, False) for engine in engines] for _ in range(runs)]
    return [(statistics.median(s for s, _ in own), own[0][1]) for own in zip(*turns, strict=True)]


def measure(
    translator: Translator, peers: Peers, name: str, pairs: list[Pair], runs: int, singles: int | None = None
) -> list[list[dict[str, Any]]]:
    """For each peer, a row for each workload. With `singles`, only so many pairs are translated one at a time."""
    rows = []
    for singly, beam_size in ((True, 1), (True, 4), (False, 1), (False, 4)):
        used, scores = pairs[:: -(-len(pairs) // singles)] if singly and singles else pairs, []
        for into, target in enumerate(("en", "zh")):
            texts, references = [pair[1 - into] for pair in used], [pair[into] for pair in used]
            options = Options(Language(("zh", "en")[into]), Language(target), beam_size)
            ours = fastest([partial(translator.translate, options=options)], texts, singly)  # As warm as the peers.
            results = race([ours, *peers(into, texts, beam_size, singly)], texts, singly, runs)
            scores.append([(seconds, bleu(found, references, target)) for seconds, found in results])
        (seconds, score), *others = [
            (round(a[0] + b[0], 3), round((a[1] + b[1]) / 2, 3)) for a, b in zip(*scores, strict=True)
        ]
        workload = f"{'single' if singly else 'file'}-{'greedy' if beam_size == 1 else 'beam4'}"
        keys = "name", "xinda_seconds", f"{name}_seconds", "xinda_bleu", f"{name}_bleu"
        rows.append([dict(zip(keys, (workload, seconds, s, score, b), strict=True)) for s, b in others])
    return [list(own) for own in zip(*rows, strict=True)]


def show(title: str, rows: list[dict[str, Any]]) -> None:
    print(f"{title}\n{'':14}  Xinda s  Peer s  Ratio  Xinda BLEU  Peer BLEU")
    ratios = []
    for name, ours, theirs, our_bleu, their_bleu in map(dict.values, rows):
        ratios.append(theirs / ours)
        print(f"{name:14} {ours:8.2f} {theirs:7.2f} {ratios[-1]:6.2f} {our_bleu:11.2f} {their_bleu:10.2f}")
    print(f"Geometric mean: {statistics.geometric_mean(ratios):.2f}\n")
