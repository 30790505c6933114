"""The peer: a Xinda Transformer converted to CTranslate2, and called as its own documentation advises."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
import safetensors.numpy
import sentencepiece
from ctranslate2.specs import TransformerSpec

from model.checkpoint import Checkpoint
from model.folder import WEIGHTS
from model.vocabulary import END, MARKS, PAD, SLOTS, UNKNOWN, Pieces, parted, rejoined

VMAP = 0.002  # The least odds. A `vmap` cannot rank its pieces, and this leaves a sentence about as many as ours.


def convert(checkpoint: Checkpoint, into: int, folder: Path, quantisation: str | None = "int8") -> None:
    """One direction, with its output cut to the target language's pieces, and our shortlist as its `vmap`."""
    from model.networks.transformer import sinusoids

    shape, shortlist = checkpoint.folder.config["shape"], checkpoint.shortlists[into]
    weights = {
        name: array.astype(np.float32)
        for name, array in safetensors.numpy.load(checkpoint.folder.files[WEIGHTS]).items()
    }
    spec = TransformerSpec.from_config((shape["encoder_layers"], shape["decoder_layers"]), shape["heads"])

    def linear(layer: Any, *names: str) -> None:
        layer.weight, layer.bias = (
            np.concatenate([weights[f"{name}.{part}"] for name in names]) for part in ("weight", "bias")
        )

    def norm(layer: Any, name: str) -> None:
        layer.gamma, layer.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]

    def attention(layer: Any, name: str, *groups: Sequence[str]) -> None:
        norm(layer.layer_norm, f"{name}.norm")
        for fused, group in zip(layer.linear, [*groups, ["output"]], strict=True):
            linear(fused, *(f"{name}.{part}" for part in group))

    for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.position_encodings.encodings = sinusoids(shape["width"]).numpy()
        norm(stack.layer_norm, f"{side}_norm")
        for index, layer in enumerate(stack.layer):
            attention(layer.self_attention, f"{side}.{index}.attention", ["query", "key", "value"])
            if side == "decoder":
                attention(layer.attention, f"{side}.{index}.cross_attention", ["query"], ["key", "value"])
            norm(layer.ffn.layer_norm, f"{side}.{index}.feed_forward.norm")
            linear(layer.ffn.linear_0, f"{side}.{index}.feed_forward.inner")
            linear(layer.ffn.linear_1, f"{side}.{index}.feed_forward.output")

    pieces, written = checkpoint.vocabulary.pieces, np.setdiff1d(shortlist.pieces, SLOTS)
    kept = np.concatenate([[UNKNOWN, MARKS[into]], written])
    spec.encoder.embeddings[0].weight = weights["embedding.weight"]
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = weights["embedding.weight"][kept]
    spec.decoder.projection.bias = np.where(np.arange(len(kept)) < 2, np.float32(-1e4), weights["output_bias"][kept])
    spec.register_source_vocabulary(pieces)
    spec.register_target_vocabulary([pieces[id_] for id_ in kept])
    spec.config.bos_token = spec.config.decoder_start_token = pieces[MARKS[into]]
    spec.validate()
    spec.optimize(quantisation)
    folder.mkdir(parents=True)
    spec.save(str(folder))

    lines = ["\t" + " ".join(pieces[id_] for id_ in np.intersect1d(shortlist.common, written))]
    is_written = np.isin(np.arange(len(pieces)), written)
    for source, related in enumerate(np.where(shortlist.odds >= VMAP, shortlist.related, PAD).tolist()):
        if targets := [pieces[id_] for id_ in [source, *related] if id_ != PAD and is_written[id_]]:
            lines.append(f"{pieces[source]}\t{' '.join(targets)}")
    (folder / "vmap.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


class Peer:
    def __init__(self, checkpoint: Checkpoint, into: int, folder: Path, inter: int, intra: int) -> None:
        self.translator = ctranslate2.Translator(str(folder), inter_threads=inter, intra_threads=intra)
        self.pieces = sentencepiece.SentencePieceProcessor(model_proto=checkpoint.folder.files[Pieces.FILE])
        self.space, self.end = " " * (checkpoint.languages[1 - into] == "en"), checkpoint.vocabulary.pieces[END]

    def translate(self, texts: Sequence[str], beam_size: int, batch: int = 0, vmap: bool = False) -> list[str]:
        """With a `batch` of so many tokens, CTranslate2 sorts the sentences by length."""
        sources = [[*self.pieces.encode(parted(self.space + text), out_type=str), self.end] for text in texts]
        results = self.translator.translate_batch(
            sources,
            beam_size=beam_size,
            max_batch_size=batch,
            batch_type="tokens",
            use_vmap=vmap,
            max_decoding_length=5 * max(map(len, sources)) // 2 + 8,  # As ours, so that a loop costs it no more.
        )
        return [rejoined(self.pieces.decode(result.hypotheses[0])).strip() for result in results]
