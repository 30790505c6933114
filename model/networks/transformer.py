"""The Transformer of Vaswani et al. Its options cover Marian's layout too."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.overrides import wrap_torch_function

from model.networks.seq2seq import HIDDEN, Seq2Seq, State, Step, attend, by_row, by_sentence
from model.runtimes.runtime import POSITIONS, Layout
from model.vocabulary import END, MARKS, PAD

ACTIVATIONS: dict[str, Callable[[Tensor], Tensor]] = {"relu": F.relu, "silu": F.silu, "gelu": F.gelu}


@dataclass(frozen=True)
class Shape:
    vocabulary: int
    width: int = 256
    heads: int = 4
    feed_forward: int = 1024
    encoder_layers: int = 6
    decoder_layers: int = 2
    dropout: float = 0.0
    activation: str = "relu"
    pre_norm: bool = True
    scale_embeddings: bool = True

    def __post_init__(self) -> None:
        if min(self.width, self.heads, self.feed_forward, self.decoder_layers) < 1 or self.width % (2 * self.heads):
            raise ValueError("the sizes must be above zero, and width a multiple of twice the heads")
        if self.activation not in ACTIVATIONS:
            raise ValueError(f"activation must be one of {', '.join(ACTIVATIONS)}")


def sinusoids(width: int) -> Tensor:
    """(position, width), with all sines before all cosines."""
    angles = torch.arange(POSITIONS)[:, None] / 10_000 ** (torch.arange(0, width, 2) / width)
    return torch.cat([angles.sin(), angles.cos()], dim=-1)


def _sentences(begins: Tensor) -> tuple[Tensor, Tensor]:
    """From where sentences begin in (row, time): each place's sentence as (row, time, 1), and its position in that."""
    sentences = begins.cumsum(1).unsqueeze(2)
    return sentences, (sentences == sentences.mT).tril(-1).sum(2)


class Sublayer(nn.Module):
    """A residual branch, normalised before it or after the sum."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape, self.norm, self.dropout = shape, nn.LayerNorm(shape.width), nn.Dropout(shape.dropout)

    def branch(self, states: Tensor) -> Tensor:
        return self.norm(states) if self.shape.pre_norm else states

    def join(self, states: Tensor, branch: Tensor) -> Tensor:
        states = states + self.dropout(branch)
        return states if self.shape.pre_norm else self.norm(states)


def split(states: Tensor, heads: int) -> Tensor:
    """(batch, time, width) -> (batch, head, time, width / heads)"""
    return states.unflatten(2, (heads, -1)).transpose(1, 2)


def multi_head(query: Tensor, keys: Tensor, values: Tensor, mask: Tensor | None) -> tuple[Tensor, Tensor]:
    """Attention of (batch, time, width) over keys and values that are split already."""
    context, weights = attend(split(query, keys.shape[1]), keys, values, mask)
    return context.transpose(1, 2).flatten(2), weights


@wrap_torch_function(lambda query, *_: (query,))  # An exporter sees it whole, and can use a fused kernel.
def self_attention(
    query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None, past: State, heads: int
) -> tuple[Tensor, Tensor, Tensor]:
    """The context, and the keys and values of the past with the new ones."""
    keys, values = split(key, heads), split(value, heads)
    if past:
        keys, values = torch.cat([past[0], keys], dim=2), torch.cat([past[1], values], dim=2)
    return multi_head(query, keys, values, mask)[0], keys, values


class Attention(Sublayer):
    def __init__(self, shape: Shape) -> None:
        super().__init__(shape)
        self.query, self.key, self.value, self.output = (nn.Linear(shape.width, shape.width) for _ in range(4))

    def scaled_query(self, states: Tensor) -> Tensor:
        return self.query(states) * (self.shape.width // self.shape.heads) ** -0.5


class SelfAttention(Attention):
    def forward(self, states: Tensor, mask: Tensor | None, past: State) -> tuple[Tensor, State]:
        branch = self.branch(states)
        context, *present = self_attention(
            self.scaled_query(branch), self.key(branch), self.value(branch), mask, past, self.shape.heads
        )
        return self.join(states, self.output(context)), present


class CrossAttention(Attention):
    def keys_values(self, source: Tensor) -> State:
        return [split(layer(source), self.shape.heads) for layer in (self.key, self.value)]

    def forward(
        self, states: Tensor, memory: State, mask: Tensor, layout: Layout[Tensor] | None
    ) -> tuple[Tensor, Tensor]:
        query = self.scaled_query(self.branch(states))
        context, weights = multi_head(by_sentence(query, layout), memory[0], memory[1], mask)
        return self.join(states, self.output(by_row(context, layout))), weights


class FeedForward(Sublayer):
    def __init__(self, shape: Shape) -> None:
        super().__init__(shape)
        self.inner = nn.Linear(shape.width, shape.feed_forward)
        self.output = nn.Linear(shape.feed_forward, shape.width)

    def forward(self, states: Tensor) -> Tensor:
        return self.join(states, self.output(ACTIVATIONS[self.shape.activation](self.inner(self.branch(states)))))


class EncoderLayer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.attention, self.feed_forward = SelfAttention(shape), FeedForward(shape)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        return self.feed_forward(self.attention(states, mask, [])[0])


class DecoderLayer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.attention, self.cross_attention = SelfAttention(shape), CrossAttention(shape)
        self.feed_forward = FeedForward(shape)

    def forward(
        self, states: Tensor, mask: Tensor | None, past: State, memory: State, layout: Layout[Tensor] | None
    ) -> tuple[Tensor, Tensor, State]:
        states, present = self.attention(states, mask, past)
        states, attention = self.cross_attention(states, memory[1:], memory[0], layout)
        return self.feed_forward(states), attention, present


class Transformer(Seq2Seq):
    """The memory is the source's mask, then each layer's keys and values. The cache is each layer's own."""

    NAME = "transformer"
    positions: Tensor
    padding: Tensor

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.embedding = nn.Embedding(shape.vocabulary, shape.width)
        self.output_bias = nn.Parameter(torch.zeros(shape.vocabulary))
        self.dropout = nn.Dropout(shape.dropout)
        self.encoder = nn.ModuleList(EncoderLayer(shape) for _ in range(shape.encoder_layers))
        self.decoder = nn.ModuleList(DecoderLayer(shape) for _ in range(shape.decoder_layers))
        norm = nn.LayerNorm if shape.pre_norm else nn.Identity
        self.encoder_norm, self.decoder_norm = norm(shape.width), norm(shape.width)
        self.register_buffer("positions", sinusoids(shape.width), persistent=False)
        self.register_buffer("padding", (torch.arange(shape.vocabulary) == PAD) * HIDDEN, persistent=False)
        nn.init.normal_(self.embedding.weight, std=shape.width**-0.5)

    def forward(self, source: Tensor, previous: Tensor) -> Tensor:
        positions = torch.arange(max(source.shape[1], length := previous.shape[1]), device=source.device)
        memory, _ = self.encode(source, positions[: source.shape[1]])
        future = self.padding.new_full((length, length), HIDDEN).triu(1)
        return self._decode(self._embed(previous, positions[:length]), future, memory, [], None)[0]

    def packed(self, source: Tensor, previous: Tensor) -> Tensor:
        """`forward` for rows that hold several sentences end to end, none of which sees another."""
        sources, source_positions = _sentences(F.pad(source[:, :-1] == END, (1, 0), value=True))
        targets, positions = _sentences((previous == MARKS[0]) | (previous == MARKS[1]))

        def mask(hidden: Tensor) -> Tensor:
            return (hidden * HIDDEN).to(self.padding.dtype).unsqueeze(1)

        memory = self._memory(self._embed(source, source_positions), mask(sources != sources.mT))
        unseen = (targets != targets.mT) | (positions.unsqueeze(2) < positions.unsqueeze(1))
        states = self._embed(previous, positions)
        return self._decode(states, mask(unseen), [mask(targets != sources.mT), *memory], [], None)[0]

    def encode(self, source: Tensor, positions: Tensor) -> tuple[State, State]:
        mask = self.padding[source].unsqueeze(1).unsqueeze(1)
        memory = self._memory(self._embed(source, positions), mask)
        return [mask, *memory], [tensor.narrow(2, 0, 0) for tensor in memory]

    def step(self, memory: State, cache: State, step: Step) -> tuple[Tensor, Tensor, State]:
        states = self._embed(step.previous, step.position)
        states, attention, cache = self._decode(states, step.unwritten, memory, cache, step.layout)
        return states.squeeze(1), attention, cache

    def _layers(self) -> list[DecoderLayer]:
        return list(self.decoder)  # type: ignore[arg-type]

    def _embed(self, ids: Tensor, positions: Tensor) -> Tensor:
        scale = self.shape.width**0.5 if self.shape.scale_embeddings else 1.0
        return self.dropout(self.embedding(ids) * scale + self.positions[positions])

    def _memory(self, states: Tensor, mask: Tensor) -> State:
        for layer in self.encoder:
            states = layer(states, mask)
        states = self.encoder_norm(states)
        return [tensor for layer in self._layers() for tensor in layer.cross_attention.keys_values(states)]

    def _decode(
        self, states: Tensor, mask: Tensor | None, memory: State, past: State, layout: Layout[Tensor] | None
    ) -> tuple[Tensor, Tensor, State]:
        cache: State = []
        for index, layer in enumerate(self._layers()):
            own = slice(2 * index, 2 * index + 2)
            states, attention, present = layer(states, mask, past[own], [memory[0], *memory[1:][own]], layout)
            cache += present
        return self.decoder_norm(states), attention, cache
