"""Times Xinda beside CTranslate2 int8 on the shipped weights: python -m benchmarks.engine PAIRS.tsv [--json]"""

import argparse
import json
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from benchmarks.ctranslate2_model import Peer, convert
from benchmarks.workloads import Translate, fastest, measure, show
from model.checkpoint import SHIPPED, Checkpoint
from model.devices import cpu_count
from model.text.parallel import read_pairs
from model.translator import Translator, engines_of

BATCHES = (512, 1024, 2048, 4096)  # Tokens.


def at_its_best(peers: list[Peer], texts: Sequence[str], beam_size: int, singly: bool, vmap: bool) -> Translate:
    """The peer's best way to spend the threads, and then its best batch size."""
    ways = [partial(peer.translate, beam_size=beam_size, vmap=vmap, batch=0 if singly else 1024) for peer in peers]
    best = fastest(ways, texts, singly)
    return best if singly else fastest([partial(best, batch=batch) for batch in BATCHES], texts, singly)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--threads", type=int, default=cpu_count())
    parser.add_argument("--runs", type=int, default=3, help="of the whole file at once")
    parser.add_argument("--model", type=Path, default=SHIPPED)
    options = parser.parse_args()
    checkpoint, threads, splits = Checkpoint.read(options.model), options.threads, {}
    with tempfile.TemporaryDirectory() as scratch:
        for into in (0, 1):
            convert(checkpoint, into, folder := Path(scratch, str(into)))
            splits[into] = [Peer(checkpoint, into, folder, *split) for split in sorted({(1, threads), (threads, 1)})]

        def peers(into: int, texts: Sequence[str], beam_size: int, singly: bool) -> list[Translate]:
            return [at_its_best(splits[into], texts, beam_size, singly, vmap) for vmap in (False, True)]

        translator = Translator(engines_of(checkpoint, "cpu", threads=threads), threads)
        pairs = read_pairs(options.pairs, ("en", "zh"))
        plain, with_vmap = measure(translator, peers, "ctranslate2", pairs, options.runs)
    if options.json:
        print(json.dumps({"workloads": plain, "with_vmap": with_vmap, "threads": threads}, indent=2))
    else:
        show("CTranslate2", plain)
        show("CTranslate2 with our shortlist as its vmap", with_vmap)


if __name__ == "__main__":
    main()
