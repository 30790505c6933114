"""Times Xinda beside `generate` of transformers, on the same weights in fp16: python -m benchmarks.gpu PAIRS.tsv"""

import argparse
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import sentencepiece
import torch
from transformers import GenerationConfig, PegasusConfig, PegasusForConditionalGeneration

from benchmarks.workloads import Translate, fastest, measure, show
from model.checkpoint import SHIPPED, Checkpoint
from model.devices import DEVICES, pick_device
from model.text.parallel import read_pairs
from model.translator import Translator, engines_of
from model.vocabulary import END, MARKS, PAD, Pieces, parted, rejoined
from training.marian import layer_name

BATCHES = (128, 512)  # Sentences.


class Peer:
    """Pegasus has our layout: normalisation first, and all sines before all cosines."""

    def __init__(self, checkpoint: Checkpoint, device: str) -> None:
        shape, ours = checkpoint.folder.config["shape"], checkpoint.network().state_dict()
        sizes = {"vocab_size": shape["vocabulary"], "d_model": shape["width"]}
        for side in ("encoder", "decoder"):
            sizes |= {f"{side}_layers": shape[f"{side}_layers"], f"{side}_ffn_dim": shape["feed_forward"]}
            sizes |= {f"{side}_attention_heads": shape["heads"]}
        config = PegasusConfig(**sizes, activation_function=shape["activation"], scale_embedding=True)
        model = PegasusForConditionalGeneration(config)
        model.generation_config = GenerationConfig(eos_token_id=END, pad_token_id=PAD)
        for name, tensor in model.state_dict().items():
            if own := layer_name(name):
                tensor.copy_(ours[own])
            elif "layer_norm" in name:
                _, side, _, part = name.split(".")
                tensor.copy_(ours[f"{side}_norm.{part}"])
            elif "positions" not in name:
                tensor.copy_(ours["output_bias" if name == "final_logits_bias" else "embedding.weight"])
        self.model = model.to(device, torch.half if device == "cuda" else torch.float).eval()
        self.pieces = sentencepiece.SentencePieceProcessor(model_proto=checkpoint.folder.files[Pieces.FILE])

    def translate(self, texts: Sequence[str], into: int, beam_size: int, batch: int) -> list[str]:
        sources = [[*self.pieces.encode(parted(" " * into + text)), END] for text in texts]
        order, found = sorted(range(len(texts)), key=lambda index: -len(sources[index])), {}
        for chosen in (order[start : start + batch] for start in range(0, len(order), batch)):
            ids = np.full((len(chosen), len(sources[chosen[0]])), PAD)
            for row, index in zip(ids, chosen, strict=True):
                row[: len(sources[index])] = sources[index]
            source = torch.from_numpy(ids).to(self.model.device)
            written = self.model.generate(
                source,
                attention_mask=source != PAD,
                decoder_start_token_id=MARKS[into],
                num_beams=beam_size,
                max_new_tokens=5 * ids.shape[1] // 2 + 8,  # As ours, so that a loop costs it no more.
            )
            found.update(zip(chosen, map(rejoined, self.pieces.decode(written.tolist())), strict=True))
        return [found[index].strip() for index in range(len(texts))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path)
    parser.add_argument("--model", type=Path, default=SHIPPED)
    parser.add_argument("--device", choices=DEVICES, default="cuda")
    parser.add_argument("--runs", type=int, default=3, help="of the whole file at once")
    parser.add_argument("--singles", type=int, default=100, help="pairs that are translated one at a time")
    options = parser.parse_args()
    checkpoint, device = Checkpoint.read(options.model), pick_device(options.device)
    peer, translator = Peer(checkpoint, device), Translator(engines_of(checkpoint, device, int8=False))

    def peers(into: int, texts: Sequence[str], beam_size: int, singly: bool) -> list[Translate]:
        ways = [partial(peer.translate, into=into, beam_size=beam_size, batch=batch) for batch in BATCHES]
        return [fastest(ways[:1] if singly else ways, texts, singly)]

    pairs = read_pairs(options.pairs, ("en", "zh"))
    show("transformers", measure(translator, peers, "transformers", pairs, options.runs, options.singles)[0])


if __name__ == "__main__":
    main()
