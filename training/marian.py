"""`xinda import`: a Marian checkpoint, as `transformers` saves it, in; a model folder out."""

import json
import pickle
import re
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.torch
import torch
from torch import Tensor

from model.checkpoint import Checkpoint
from model.errors import InputError
from model.folder import CARD
from model.marian_vocabulary import Marian
from model.networks.transformer import Shape, Transformer
from model.shortlist import Shortlist
from model.text.languages import parse_pair
from model.text.parallel import Pair
from model.vocabulary import END, RESERVED
from training.run import check_replaceable

_SUBLAYERS = {
    "self_attn_layer_norm": "attention.norm",
    "self_attn": "attention",
    "encoder_attn_layer_norm": "cross_attention.norm",
    "encoder_attn": "cross_attention",
    "final_layer_norm": "feed_forward.norm",
    "fc1": "feed_forward.inner",
    "fc2": "feed_forward.output",
}
_PROJECTIONS = {"q_proj": "query", "k_proj": "key", "v_proj": "value", "out_proj": "output"}
_EMBEDDINGS = (
    "model.shared.weight",
    "model.encoder.embed_tokens.weight",
    "model.decoder.embed_tokens.weight",
    "lm_head.weight",
)


def import_marian(name: str, out: Path, codes: str | None, prefix: str | None, overwrite: bool) -> Pair:
    """Returns the source and the target language."""
    check_replaceable(out, overwrite)
    folder = Path(name) if Path(name).is_dir() else _download(name)
    try:
        config, ids = (json.loads((folder / file).read_bytes()) for file in ("config.json", "vocab.json"))
        languages = parse_pair(codes or _codes(name, folder))
        pieces = RESERVED + [piece for piece in sorted(ids, key=ids.get) if piece not in RESERVED[: END + 1]]
        about = {"pieces": pieces, "source": languages[0], "prefix": _prefix(ids, languages[1], prefix)}
        files = {file: (folder / file).read_bytes() for file in Marian.MODELS}
        vocabulary = Marian(files | {Marian.FILE: json.dumps(about, ensure_ascii=False).encode()})
        # The decoder starts from the pad id, so that row serves as the target language's mark.
        rows = [ids.get(piece, config["decoder_start_token_id"]) for piece in pieces]
        network = _network(config, _weights(folder), rows)
    except FileNotFoundError as error:
        raise InputError(f"{name} is not a Marian checkpoint: it has no {Path(error.filename).name}.") from None
    except (
        KeyError,
        IndexError,
        ValueError,
        RuntimeError,
        pickle.UnpicklingError,
        safetensors.SafetensorError,
    ) as error:
        raise InputError(
            f"{name} is damaged, or not a Marian checkpoint: {str(error).splitlines()[0][:200]}."
        ) from None
    written = np.array([END, *vocabulary.target_ids()])
    shortlist = Shortlist.whole(written, len(pieces))
    origin = Path(name).resolve().name if Path(name).is_dir() else name
    card = (
        f"# Xinda translator: {languages[0]} to {languages[1]}\n\nImported from the Marian checkpoint "
        f"`{origin}`, whose own card gives its data, scores and licence.\n"
    )
    Checkpoint.of(network, vocabulary, languages, {1: shortlist}, {}, slots=False).folder.write(
        out, {CARD: card.encode()}
    )
    return languages


def _download(name: str) -> Path:
    from huggingface_hub import snapshot_download

    try:
        folder = Path(snapshot_download(name, allow_patterns=["*.json", "*.spm", "model.safetensors"]))
        if not (folder / "model.safetensors").exists():
            snapshot_download(name, allow_patterns=["pytorch_model.bin"])
    except (OSError, ValueError) as error:
        raise InputError(
            f"{name} is no folder, and cannot be had from the Hugging Face Hub ({type(error).__name__})."
        ) from None
    return folder


def _codes(name: str, folder: Path) -> str:
    if match := re.search(r"opus-mt-(?:tc-\w+-)?([a-z]{2})-([a-z]{2})/?$", name):
        return ",".join(match.groups())
    path = folder / "tokenizer_config.json"
    about = json.loads(path.read_bytes()) if path.exists() else {}
    if not (about.get("source_lang") and about.get("target_lang")):
        raise InputError(f"{name} does not say its languages. Give them, source first, as in --languages en,zh.")
    return f"{_shortest(about['source_lang'])},{_shortest(about['target_lang'])}"


def _shortest(code: str) -> str:
    """Such as en for eng."""
    from babel.core import get_global  # A GPU host may lack it.

    return get_global("language_aliases").get(code, code)


def _prefix(ids: dict[str, int], target: str, given: str | None) -> str | None:
    """A model with several target languages is told which by the source's first piece."""
    offered = [piece for piece in ids if re.fullmatch(">>.+<<", piece)]
    wanted = [given] if given else [">>cmn_Hans<<"] if target == "zh" else []
    wanted += [] if given else [piece for piece in offered if _shortest(piece[2:-2]) == target]
    prefix = next((piece for piece in wanted if piece in offered), None)
    if not prefix and (offered or given):
        raise InputError(f"Choose the target with --prefix, from: {' '.join(offered) or 'none, in this model'}.")
    return prefix


def _weights(folder: Path) -> dict[str, Tensor]:
    if (folder / "model.safetensors").exists():
        return safetensors.torch.load_file(folder / "model.safetensors")
    return torch.load(folder / "pytorch_model.bin", map_location="cpu", weights_only=True)


def _network(config: dict[str, Any], weights: dict[str, Tensor], rows: list[int]) -> Transformer:
    """`rows` has the checkpoint's id for each of ours."""
    embedding, *copies = [weights[name] for name in _EMBEDDINGS if name in weights]
    if config["model_type"] != "marian" or not all(torch.equal(embedding, copy) for copy in copies):
        raise ValueError("only Marian models with one shared embedding table can be imported")
    if any(config[f"encoder_{size}"] != config[f"decoder_{size}"] for size in ("attention_heads", "ffn_dim")):
        raise ValueError("its encoder and decoder layers differ in size")
    shape = Shape(
        vocabulary=len(rows),
        width=config["d_model"],
        heads=config["encoder_attention_heads"],
        feed_forward=config["encoder_ffn_dim"],
        encoder_layers=config["encoder_layers"],
        decoder_layers=config["decoder_layers"],
        activation=config["activation_function"].replace("swish", "silu"),
        pre_norm=False,
        scale_embeddings=config["scale_embedding"],
    )
    bias = weights.get("final_logits_bias", torch.zeros(len(embedding))).flatten()
    state = {"embedding.weight": embedding[rows], "output_bias": bias[rows]}
    state |= {own: tensor for name, tensor in weights.items() if (own := layer_name(name))}
    network = Transformer(shape)
    network.load_state_dict(state)
    return network


def layer_name(name: str) -> str | None:
    """Our name for a tensor of a layer, from its name in `transformers`."""
    if not (match := re.fullmatch(r"model\.(encoder|decoder)\.layers\.(\d+)\.(\w+)\.(?:(\w+)\.)?(weight|bias)", name)):
        return None
    side, layer, sublayer, projection, part = match.groups()
    return ".".join(filter(None, [side, layer, _SUBLAYERS[sublayer], _PROJECTIONS.get(projection), part]))
