"""A translator's model folder, opened."""

from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import safetensors.numpy

from model.folder import FORMAT, PRETRAINED, WEIGHTS, Folder
from model.marian_vocabulary import Marian
from model.shortlist import Shortlist
from model.vocabulary import VOCABULARIES, Vocabulary

if TYPE_CHECKING:
    from model.networks.seq2seq import Seq2Seq

SHIPPED = PRETRAINED / "translator"
TABLES = "tables.safetensors"


def build_network(name: str, shape: dict[str, Any]) -> "Seq2Seq":
    from model.networks import lstm, transformer  # Serving from a cached graph does without PyTorch.

    if name == transformer.Transformer.NAME:
        return transformer.Transformer(transformer.Shape(**shape))
    if name == lstm.Lstm.NAME:
        return lstm.Lstm(lstm.Shape(**shape))
    raise ValueError("network must be transformer or lstm")


@dataclass(frozen=True)
class Checkpoint:
    folder: Folder

    @classmethod
    def read(cls, path: Path) -> "Checkpoint":
        return cls(Folder.read(path, "translator"))

    @classmethod
    def of(
        cls,
        network: "Seq2Seq",
        vocabulary: Vocabulary,
        languages: tuple[str, str],
        shortlists: dict[int, Shortlist],
        ranges: dict[str, np.ndarray],
        slots: bool = True,
    ) -> "Checkpoint":
        """`shortlists` has one for each language, by index, that the model translates into."""
        from model.networks.weights import dump_weights

        config = {
            "format": FORMAT,
            "task": "translator",
            "languages": list(languages),
            "targets": [languages[into] for into in shortlists],
            "slots": slots,
            "vocabulary": vocabulary.NAME,
            "network": network.NAME,
            "shape": asdict(network.shape),
        }
        tables = {f"range.{name}": extremes for name, extremes in ranges.items()} | {
            f"{name}.{languages[into]}": table
            for into, shortlist in shortlists.items()
            for name, table in shortlist.tables().items()
        }
        files = {WEIGHTS: dump_weights(network), TABLES: safetensors.numpy.save(tables)}
        return cls(Folder(config, files | vocabulary.files()))

    @property
    def languages(self) -> tuple[str, str]:
        return tuple(self.folder.config["languages"])

    @property
    def slots(self) -> bool:
        """Whether the network has learnt the slot pieces."""
        return self.folder.config["slots"]

    @cached_property
    def vocabulary(self) -> Vocabulary:
        kinds: dict[str, type[Vocabulary]] = {**VOCABULARIES, Marian.NAME: Marian}
        return kinds[self.folder.config["vocabulary"]].of(self.folder.files)

    @cached_property
    def shortlists(self) -> dict[int, Shortlist]:
        return {
            self.languages.index(target): Shortlist.of(
                {name.split(".")[0]: table for name, table in self._tables.items() if name.endswith(f".{target}")}
            )
            for target in self.folder.config["targets"]
        }

    @property
    def ranges(self) -> dict[str, np.ndarray]:
        """For fixed int8 scales. Without them, each batch sets its own."""
        return {name.removeprefix("range."): table for name, table in self._tables.items() if name.startswith("range.")}

    def network(self, **changes: Any) -> "Seq2Seq":
        from model.networks.weights import load_weights

        network = build_network(self.folder.config["network"], self.folder.config["shape"] | changes)
        load_weights(network, self.folder.files[WEIGHTS])
        return network

    @cached_property
    def _tables(self) -> dict[str, np.ndarray]:
        return safetensors.numpy.load(self.folder.files[TABLES])
