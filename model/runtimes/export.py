"""Exports a Transformer as int8 ONNX graphs, by writing down each operation that the module runs.

PyTorch's own exporter takes many times as long, and leaves the quantising to be patched in afterwards.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from model.networks.seq2seq import HIDDEN, Output, Seq2Seq, State, Step
from model.runtimes.int8 import OUTPUT, Layer, Ranges, input_scale, quantise
from model.runtimes.runtime import Integers, Layout
from model.vocabulary import PAD

_SAME = {"add": "Add", "relu": "Relu", "gelu": "Gelu"}
_MICROSOFT = "com.microsoft"
_OUTPUT_LAYER = ("own_weights", "own_scales", "own_biases")
# In samples, only an axis that is always of size 1 has size 1.
_SOURCE, _POSITIONS = torch.full((2, 3), 2), torch.arange(3)


@torch.no_grad()
def export_encoder(network: Seq2Seq, ranges: Ranges) -> bytes:
    """It also gathers the output layer of a batch's `candidates`, of which the last are each sentence's `own`."""
    spare, candidates, own = _zeros([2], [2, 4], [2, 2])
    inputs = {"source": _SOURCE, "positions": _POSITIONS, "spare": spare, "candidates": candidates, "own": own}
    with _Graph(network.eval(), ranges, inputs) as graph:
        memory, cache = network.encode(_SOURCE, _POSITIONS)
    weight, scale, shift = _output_layer(network, ranges)
    rows = graph.node("Gather", weight, graph.node("Unsqueeze", own, [1]))
    output = [
        graph.node("Transpose", rows, perm=[0, 1, 3, 2]),
        graph.node("Gather", scale, own),
        graph.node("Gather", shift, candidates),
    ]
    padded = [graph.node("Pad", memory[0], spare, HIDDEN, [3])]
    padded += [graph.node("Pad", tensor, spare, 0.0, [2]) for tensor in memory[1:]]
    return graph.serialised(_named(padded, cache) | dict(zip(_OUTPUT_LAYER, output, strict=True)))


@torch.no_grad()
def export_step(network: Seq2Seq, ranges: Ranges, common: Integers, alone: bool) -> bytes:
    """Of a batch or of one sentence `alone`, whose candidates begin with the `common` pieces."""
    memory, cache = network.eval().encode(_SOURCE, _POSITIONS)
    candidates, previous, position, *places = _zeros([2, 4], [2, 1], [1], [2], [2, 2], [2])
    layout = None if alone else Layout(*places)
    layer = Output(
        *network.output_layer(candidates[0]), candidates, candidates[0] if alone else candidates, torch.tensor([2])
    )
    weight, scale, shift = _output_layer(network, ranges)
    samples = weight[:1] if alone else weight[:1, None, None], scale[None], shift[None]  # For their types and ranks.
    inputs = _named(memory, cache) | dict(zip(_OUTPUT_LAYER, map(torch.as_tensor, samples), strict=True))
    inputs |= {"previous": previous, "position": position, "candidates": layer.candidates, "count": layer.best}
    inputs |= layout._asdict() if layout else {}
    with _Graph(network, ranges, inputs, (weight[common].T, scale[common])) as graph:
        stepped = network.choose(memory, cache, Step(previous, position, layout), layer)
    return graph.serialised({f"result{n}": tensor for n, tensor in enumerate(stepped)})


def _output_layer(network: Seq2Seq, ranges: Ranges) -> Layer:
    bias = network.output_bias.index_fill(0, torch.tensor(PAD), HIDDEN)
    return quantise(network.embedding.weight, bias, ranges.get(OUTPUT), shared=False)


def _named(memory: Sequence[Any], cache: State) -> dict[str, Any]:
    return {
        f"{name}{n}": part for name, parts in (("memory", memory), ("cache", cache)) for n, part in enumerate(parts)
    }


def _zeros(*shapes: list[int]) -> list[Tensor]:
    return [torch.zeros(shape, dtype=torch.long) for shape in shapes]


class _Graph(TorchFunctionMode):
    """While it is entered, each torch function that depends on an input becomes nodes, by the method of its name."""

    def __init__(
        self, network: nn.Module, ranges: Ranges, inputs: dict[str, Tensor], common: tuple[np.ndarray, ...] = ()
    ) -> None:
        """`common` holds the output layer's weights and scales for the pieces that every sentence may use."""
        self.inputs = inputs | {"embeddings": torch.zeros(1, 1, dtype=torch.half)}  # Or each graph would hold a copy.
        self.ranges, self.common = ranges, common
        self.parameters: dict[Tensor, str] = {parameter: name for name, parameter in network.named_parameters()}
        self.names = {tensor: name for name, tensor in inputs.items()}
        self.nodes: list[Any] = []
        self.constants: list[TensorProto] = []
        self.integers: dict[Tensor, str] = {}
        self.linears: dict[str, tuple[Tensor, Tensor, Tensor]] = {}  # For a linear layer's result, its arguments.
        self.turned: dict[str, str] = {}  # For a transposed matrix, the original.
        self.views: dict[str, str] = {}  # For a result that only reshapes the rows of a tensor, that tensor.

    def __torch_function__(self, function: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = function(*args, **(kwargs or {}))
        results = result if isinstance(result, tuple) else (result,)
        if (
            results
            and isinstance(results[0], Tensor)
            and results[0] not in self.names
            and any(isinstance(x, Tensor) and x in self.names for x in args)
        ):
            name = (function.__self__ if function.__name__ == "__get__" else function).__name__.strip("_")
            made = (
                self.node(_SAME[name], *args) if name in _SAME else getattr(self, f"_{name}")(*args, **(kwargs or {}))
            )
            self.names.update(zip(results, [made] if isinstance(made, str) else made, strict=True))
        return result

    def node(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        """Inputs are names, tensors or constants. Returns the name of the result."""
        name = f"node{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, [self.name(value) for value in inputs], [name], **attributes))
        return name

    def serialised(self, outputs: dict[str, Any]) -> bytes:
        names = {self.name(value): name for name, value in outputs.items()}  # An Identity node would copy.
        for ends in (ends for node in self.nodes for ends in (node.input, node.output)):
            ends[:] = [names.get(name, name) for name in ends]
        needed = set(outputs)
        for node in reversed(self.nodes):
            needed.update(node.input if needed.intersection(node.output) else ())
        self.nodes = [node for node in self.nodes if needed.intersection(node.output)]
        constants = [constant for constant in self.constants if constant.name in needed]
        inputs = [
            helper.make_tensor_value_info(
                name, helper.np_dtype_to_tensor_dtype(sample.numpy().dtype), [None] * sample.ndim
            )
            for name, sample in self.inputs.items()
        ]
        graph = helper.make_graph(
            self.nodes, "xinda", inputs, list(map(helper.make_empty_tensor_value_info, outputs)), constants
        )
        operators = [helper.make_opsetid("", 23), helper.make_opsetid(_MICROSOFT, 1)]
        return helper.make_model(graph, opset_imports=operators, ir_version=11).SerializeToString()

    def name(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        if isinstance(value, Tensor) and value in self.names:
            return self.names[value]
        array = (
            value.detach().numpy()
            if isinstance(value, Tensor)
            else np.asarray(value, np.float32 if isinstance(value, float) else None)
        )
        self.constants.append(numpy_helper.from_array(array, f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def _linear(self, states: Tensor, weight: Tensor, bias: Tensor) -> str:
        self.linears[name := self._product(states, weight, bias, 1.0)] = states, weight, bias
        return name

    def _mul(self, tensor: Tensor, factor: float) -> str:
        """A linear layer takes the factor into its scales. In a matrix product, it would bar the quickest kernel."""
        linear = self.linears.get(self.name(tensor))
        return self._product(*linear, factor) if linear else self.node("Mul", tensor, factor)

    def _matmul(self, first: Tensor, second: Tensor) -> str:
        """The rows that meet a sentence's memory do so one by one, since a single row has a kernel of its own.

        That is quicker, but rounds in its own way, and how many rows there are depends on a sentence's neighbours.
        """
        memory = self.turned.get(self.name(second), self.name(second))
        if not memory.startswith("memory") or first.shape[-2] == 1:
            return self.node("MatMul", first, second)
        operands = self.node("Unsqueeze", first, [-2]), self.node("Unsqueeze", memory, [-3])
        product = self.node("FusedMatMul", *operands, transB=memory != self.name(second), domain=_MICROSOFT)
        return self.node("Squeeze", product, [-2])

    def _product(self, states: Tensor, weight: Tensor, bias: Tensor, factor: float) -> str:
        extremes = self.ranges.get(self.parameters[weight])
        rows, scale, shift = quantise(weight * factor, bias * factor, extremes, shared=extremes is not None)
        if extremes is None:
            return self.node("DynamicQuantizeMatMul", states, rows.T, scale, "", shift, domain=_MICROSOFT)
        if states not in self.integers:  # Queries, keys and values share it.
            self.integers[states] = self.node("QuantizeLinear", states, *input_scale(extremes))
        operands = self.integers[states], rows.T, 1.0, scale, "", "", shift
        return self.node("MatMulIntegerToFloat", *operands, domain=_MICROSOFT)

    def _own_logits(self, states: Tensor, _: Output, layout: Layout[Tensor] | None) -> str:
        """All rows meet the common columns together, and then each meets its sentence's own.

        Those are a tenth of the columns that a batch has in all, and a single row needs no packing of them.
        """
        (weight, scale), (own, own_scale, shift) = self.common, _OUTPUT_LAYER
        if OUTPUT in self.ranges:
            integers, step, zero = self.node("QuantizeLinear", states, *input_scale(self.ranges[OUTPUT])), "", ""
        else:
            integers, step, zero = self._with_results(self.node("DynamicQuantizeLinear", states), "step", "zero")
        common = self.node("MatMulIntegerToFloat", integers, weight, step or 1.0, scale, zero, domain=_MICROSOFT)
        if layout:
            grid = self.node("Unsqueeze", self.node("Gather", integers, layout.grid), [2])
            cells = self.node("Flatten", self.node("MatMulInteger", grid, own, zero), axis=3)
            sums = self.node("Gather", cells, layout.cells)
            own_scale, shift = (self.node("Gather", values, layout.sentences) for values in (own_scale, shift))
        else:
            sums = self.node("MatMulInteger", integers, own, zero)
        scaled = self.node("Mul", self.node("Cast", sums, to=TensorProto.FLOAT), own_scale)
        scaled = self.node("Mul", scaled, step) if step else scaled
        return self.node("Add", self.node("Concat", common, scaled, axis=1), shift)

    def _embedding(self, ids: Tensor, _: Tensor, **__: Any) -> str:
        return self.node("Cast", self.node("Gather", "embeddings", ids), to=TensorProto.FLOAT)

    def _layer_norm(self, states: Tensor, _: Any, weight: Tensor, bias: Tensor, eps: float) -> str:
        return self.node("LayerNormalization", states, weight, bias, epsilon=eps)

    def _silu(self, states: Tensor, **_: Any) -> str:
        return self.node("Mul", states, self.node("Sigmoid", states))

    def _softmax(self, scores: Tensor, axis: int) -> str:
        return self.node("Softmax", scores, axis=axis)

    def _log_softmax(self, scores: Tensor, axis: int) -> str:
        return self.node("LogSoftmax", scores, axis=axis)

    def _topk(self, scores: Tensor, count: Tensor) -> list[str]:
        return self._with_results(self.node("TopK", scores, count), "indices")

    def _self_attention(
        self, query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None, past: State, heads: int
    ) -> list[str]:
        # ONNX Runtime wants a row of the mask for each query.
        rows = "" if mask is None else self.node("Expand", mask, self.node("Shape", self._mT(mask)))
        name = self.node("Attention", query, key, value, rows, *past, q_num_heads=heads, kv_num_heads=heads, scale=1.0)
        return self._with_results(name, "keys", "values") if past else [name, "", ""]  # An encoder keeps neither.

    def _with_results(self, name: str, *more: str) -> list[str]:
        """All results of the latest node, which has `more` than the one of that name."""
        self.nodes[-1].output.extend(f"{name}.{result}" for result in more)
        return list(self.nodes[-1].output)

    def _getitem(self, table: Tensor, indices: Tensor) -> str:
        return self.node("Gather", table, indices)

    def _gather(self, table: Tensor, axis: int, indices: Tensor) -> str:
        return self.node("GatherElements", table, indices, axis=axis)

    def _narrow(self, tensor: Tensor, axis: int, start: int, length: int) -> str:
        return self.node("Slice", tensor, [start], [start + length], [axis])

    def _transpose(self, tensor: Tensor, first: int, second: int) -> str:
        order = list(range(tensor.ndim))
        order[first], order[second] = order[second], order[first]
        if (first, second) == (1, 2) and 1 in tensor.shape[1:3]:  # One position of time, or one head: nothing moves.
            return self._rows_as(tensor, [*(1 if tensor.shape[axis] == 1 else -1 for axis in (2, 1)), tensor.shape[3]])
        return self.node("Transpose", tensor, perm=order)

    def _mT(self, tensor: Tensor) -> str:
        self.turned[name := self._transpose(tensor, -2, -1)] = self.name(tensor)
        return name

    def _reshape(self, tensor: Tensor, *shape: int) -> str:
        return self.node("Reshape", tensor, shape)  # In ONNX, a size of 0 stays as it was.

    def _rows_as(self, tensor: Tensor, shape: Sequence[int]) -> str:
        """Of several such reshapes in a row, only the last runs."""
        origin = self.views.get(self.name(tensor), self.name(tensor))
        self.views[name := self.node("Reshape", origin, [0, *shape])] = origin
        return name

    def _flatten(self, tensor: Tensor, start: int) -> str:
        return self._from_axis(tensor, start, [tensor.shape[start:].numel()])

    def _unflatten(self, tensor: Tensor, last: int, sizes: tuple[int, ...]) -> str:
        return self._from_axis(tensor, last, sizes)

    def _from_axis(self, tensor: Tensor, axis: int, sizes: Sequence[int]) -> str:
        if axis == 2 and tensor.shape[1] == 1:
            return self._rows_as(tensor, [1, *sizes])
        return self._reshape(tensor, *[0] * axis, *sizes)

    def _squeeze(self, tensor: Tensor, axis: int) -> str:
        return self.node("Squeeze", tensor, [axis])

    def _unsqueeze(self, tensor: Tensor, axis: int) -> str:
        return self.node("Unsqueeze", tensor, [axis])
