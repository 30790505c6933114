"""Muon for a network's hidden matrices, and AdamW for the rest."""

from collections import defaultdict
from typing import Any

import torch
from torch import Tensor, nn


def fast_type(device: torch.device) -> torch.dtype:
    """bf16 where the hardware multiplies it natively. Elsewhere it is emulated, and far slower than fp32."""
    native = torch.cuda.is_bf16_supported(False) if device.type == "cuda" else torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


def orthogonalise(matrices: Tensor) -> Tensor:
    """Move every singular value of (count, rows, columns) near 1, by Keller Jordan's Newton-Schulz steps."""
    if matrices.shape[1] > matrices.shape[2]:
        return orthogonalise(matrices.mT).mT
    x = (matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)).to(fast_type(matrices.device)).contiguous()
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=-4.7750, alpha=2.0315), x, beta=3.4445)
    return x


class Muon(torch.optim.Optimizer):
    """Unlike PyTorch's own, it takes matrices of one shape together, and in a type that the processor is fast at."""

    MOMENTUM = 0.95

    @torch.no_grad()
    def step(self, closure: Any = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            by_shape = defaultdict(list)
            for matrix in group["params"]:
                by_shape[matrix.shape].append(matrix)
            for shape, matrices in by_shape.items():
                gradients = torch.stack([matrix.grad for matrix in matrices])
                if not (state := self.state[matrices[0]]):
                    state["velocity"] = torch.zeros_like(gradients)
                velocity = state["velocity"].lerp_(gradients, 1 - self.MOMENTUM)
                updates = orthogonalise(gradients.lerp_(velocity, self.MOMENTUM))
                size = 0.2 * max(shape) ** 0.5  # An update as large as AdamW's, so that both take one rate.
                torch._foreach_mul_(matrices, 1 - group["lr"] * group["weight_decay"])
                torch._foreach_add_(matrices, gradients.copy_(updates).unbind(), alpha=-group["lr"] * size)


def optimisers(network: nn.Module, muon: bool, weight_decay: float) -> list[torch.optim.Optimizer]:
    """The training loop sets their rate at each step."""
    tables = {module.weight for module in network.modules() if isinstance(module, nn.Embedding)}
    trained = [parameter for parameter in network.parameters() if parameter.requires_grad]
    hidden = [p for p in trained if muon and p.ndim == 2 and min(p.shape) >= 16 and p not in tables]
    rest = [p for p in trained if p not in set(hidden)]
    groups: list[dict[str, Any]] = [
        {"params": [p for p in rest if p.ndim > 1], "weight_decay": weight_decay},
        {"params": [p for p in rest if p.ndim <= 1], "weight_decay": 0.0},
    ]
    adam = torch.optim.AdamW(groups, betas=(0.9, 0.98), eps=1e-9, fused=True)
    return [adam, Muon(hidden, {"lr": 0.0, "weight_decay": weight_decay})] if hidden else [adam]
