"""The recurrent seq2seq network, with Luong's dot-product attention."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from model.networks.seq2seq import HIDDEN, Seq2Seq, State, Step, attend, by_row, by_sentence
from model.runtimes.runtime import Layout
from model.vocabulary import PAD


@dataclass(frozen=True)
class Shape:
    vocabulary: int
    width: int = 256
    layers: int = 2
    dropout: float = 0.0

    def __post_init__(self) -> None:
        if min(self.width, self.layers) < 1 or self.width % 2:
            raise ValueError("the sizes must be above zero, and width even")


def summary(states: Tensor, lengths: Tensor) -> Tensor:
    """Each direction's last state, which for the backward one lies at the start: (batch, time, 2H) -> (batch, 2H)."""
    half = states.shape[-1] // 2
    rows = torch.arange(len(states), device=states.device)
    return torch.cat([states[rows, lengths - 1, :half], states[:, 0, half:]], dim=-1)


class Bidirectional(nn.Module):
    """Stacked bidirectional LSTMs. Each row is reversed within its own length, so padding reaches neither direction.

    Packed sequences would do the same, but they miss the fused CPU kernel.
    """

    def __init__(self, features: int, hidden: int, layers: int, dropout: float) -> None:
        super().__init__()
        sizes = [features] + [2 * hidden] * (layers - 1)
        self.forwards = nn.ModuleList(nn.LSTM(size, hidden, batch_first=True) for size in sizes)
        self.backwards = nn.ModuleList(nn.LSTM(size, hidden, batch_first=True) for size in sizes)
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: Tensor, lengths: Tensor) -> Tensor:
        """(batch, time, features) -> (batch, time, 2 * hidden)"""
        time = torch.arange(states.shape[1], device=states.device)
        mirror = torch.arange(len(states), device=states.device)[:, None], (lengths[:, None] - 1 - time) % len(time)
        for forward, backward in zip(self.forwards, self.backwards, strict=True):
            states = self.dropout(states)
            states = torch.cat([forward(states)[0], backward(states[mirror])[0][mirror]], dim=-1)
        return states


class Lstm(Seq2Seq):
    """The memory is the source's mask and states. The cache is the decoder's hidden and cell states."""

    NAME = "lstm"

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape, width = shape, shape.width
        self.embedding = nn.Embedding(shape.vocabulary, width)
        self.output_bias = nn.Parameter(torch.zeros(shape.vocabulary))
        self.encoder = Bidirectional(width, width // 2, shape.layers, shape.dropout)
        self.bridge = nn.Linear(width, shape.layers * width)
        self.decoder = nn.LSTM(width, width, shape.layers, batch_first=True)
        self.query, self.combine = nn.Linear(width, width), nn.Linear(2 * width, width)
        self.encoder_norm, self.decoder_norm, self.output_norm = (nn.LayerNorm(width) for _ in range(3))
        self.dropout = nn.Dropout(shape.dropout)
        nn.init.normal_(self.embedding.weight, std=width**-0.5)

    def forward(self, source: Tensor, previous: Tensor) -> Tensor:
        return self._decode(previous, *self.encode(source, source), None)[0]

    def encode(self, source: Tensor, positions: Tensor) -> tuple[State, State]:
        lengths, embedded = (source != PAD).sum(1), self._embed(source)
        states = self.encoder(embedded, lengths)
        hidden = self.bridge(summary(states, lengths)).tanh().unflatten(1, (self.shape.layers, -1))
        mask = (source == PAD)[:, None].to(states.dtype) * HIDDEN
        return [mask, self.encoder_norm(states) + embedded], [hidden, torch.zeros_like(hidden)]

    def step(self, memory: State, cache: State, step: Step) -> tuple[Tensor, Tensor, State]:
        states, attention, cache = self._decode(step.previous, memory, cache, step.layout)
        return states.squeeze(1), attention.unsqueeze(1), cache

    def _embed(self, ids: Tensor) -> Tensor:
        return self.embedding(ids) * self.shape.width**0.5

    def _decode(
        self, previous: Tensor, memory: State, cache: State, layout: Layout[Tensor] | None
    ) -> tuple[Tensor, Tensor, State]:
        mask, source = memory
        layers_first = tuple(state.transpose(0, 1).contiguous() for state in cache)
        states, layers_first = self.decoder(self.dropout(self._embed(previous)), layers_first)
        states = self.decoder_norm(states)
        query = self.query(states) * self.shape.width**-0.5
        context, attention = attend(by_sentence(query, layout), source, source, mask)
        joined = torch.cat([states, by_row(context, layout)], dim=-1)
        states = self.output_norm(self.combine(self.dropout(joined)).tanh())
        return states, attention, [state.transpose(0, 1) for state in layers_first]
