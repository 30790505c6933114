"""Runs a classifier's network: the BiLSTM in ONNX Runtime on a CPU, and everything else in PyTorch."""

import io
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from model.folder import WEIGHTS, Folder
from model.runtimes.runtime import Integers
from model.windows import Array
from model.words import PARTS

if TYPE_CHECKING:
    import torch

    from model.networks.classifier import AttentionClassifier

Runtime = Callable[[Array, Integers], tuple[Array, Array]]
"""A padded batch and its lengths -> logits, (batch, class), and attention energies, (batch, time)."""


def open_runtime(folder: Folder, device: str) -> Runtime:
    if device != "cpu" or folder.config["encoder"] != "bilstm":
        return torch_runtime(load_network(folder), device)
    from model.runtimes.cache import cached_graph
    from model.runtimes.session import Session

    session = Session(cached_graph(folder, "classifier", lambda: _export(load_network(folder))))

    def run(ids: Array, lengths: Integers) -> tuple[Array, Array]:
        logits, energies = session.run({"ids": ids, "lengths": lengths})
        return logits, energies

    return run


def load_network(folder: Folder, dropout: float = 0.0, word_dropout: float = 0.0) -> "AttentionClassifier":
    from model.networks.classifier import build_classifier
    from model.networks.weights import load_weights

    network = build_classifier(folder.config, folder.files, dropout, word_dropout)
    load_weights(network, folder.files[WEIGHTS])
    return network


def torch_runtime(network: "AttentionClassifier", device: str, dtype: "torch.dtype | None" = None) -> Runtime:
    import torch

    network.to(device, dtype).eval()

    @torch.inference_mode()
    def run(ids: Array, lengths: Integers) -> tuple[Array, Array]:
        logits, energies = network(torch.from_numpy(ids).to(device), torch.from_numpy(lengths).to(device))
        return logits.cpu().numpy(), energies.cpu().numpy()

    return run


def _export(network: "AttentionClassifier") -> bytes:
    import torch

    sample = torch.from_numpy(np.ones((2, 3, 1 + PARTS), np.int64)), torch.tensor([3, 2])
    axes = {"ids": [0, 1], "lengths": [0], "logits": [0], "energies": [0, 1]}
    graph = io.BytesIO()
    # The tracing exporter warns that it is the older one, but it needs a fraction of the other's time.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.eval(),
            sample,
            graph,  # type: ignore[arg-type]
            input_names=["ids", "lengths"],
            output_names=["logits", "energies"],
            dynamic_axes=axes,
            dynamo=False,
        )
    return graph.getvalue()
