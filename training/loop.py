"""The training loop that every network shares."""

import copy
import math
import time
import zlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from model.errors import InputError
from model.runtimes.runtime import Integers
from training.optimiser import fast_type, optimisers
from training.recipe import Schedule
from training.run import LATEST, PLATEAU, Run

SAVE_EVERY = 120  # Seconds.
SCORINGS = 20  # In a whole run, and at least one in ten minutes.
_BAR = "Training {percentage:3.0f}%|{bar}| {remaining} left{postfix}"


class Task(Protocol):
    @property
    def unit(self) -> str:
        """What a prediction is called, in the plural."""

    def batches(self, generator: np.random.Generator) -> list[Integers]:
        """One epoch of training examples, by index."""

    def loss(self, network: Any, batch: Integers) -> tuple[Tensor, int]:
        """The batch's summed loss, and how many predictions that is the sum of."""

    def dev_loss(self, network: Any) -> float: ...


@dataclass
class Progress:
    updates: int = 0
    epoch: int = 0
    batch: int = 0  # Within the epoch.
    seen: int = 0  # Predictions trained on.
    seconds: float = 0
    start: tuple[float, float] = (0, 0)  # The seconds and epochs at which this schedule began.
    preparation: float = 0  # The seconds from then to its first update.
    done: float = 0  # The share of the schedule.
    curve: list[tuple[int, float, float]] = field(default_factory=list)  # Seen, training loss, dev loss.
    best: dict[str, Tensor] = field(default_factory=dict)


@dataclass
class _Clock:
    """What this process has done since it started."""

    zero: float  # When the run would have begun, had it never stopped.
    seen_before: int
    scored_at: float  # The share done.
    started: float = field(default_factory=time.monotonic)
    saved: float = field(default_factory=time.monotonic)
    scored: float = field(default_factory=time.monotonic)
    scoring: float = 0  # How long that took.
    losses: list[Tensor] = field(default_factory=list)  # Since then.


class _Objective(nn.Module):
    """The loss as a module's forward pass, which is what DistributedDataParallel watches."""

    def __init__(self, network: nn.Module, task: Task) -> None:
        super().__init__()
        self.network, self.task = network, task

    def forward(self, batch: Integers) -> tuple[Tensor, int]:
        return self.task.loss(self.network, batch)


class Trainer:
    def __init__(self, network: nn.Module, task: Task, schedule: Schedule, run: Run) -> None:
        # A run that goes on from another's weights must not be shown the same batches over again.
        self.origin = zlib.crc32(b"".join(weights.detach().numpy().tobytes() for weights in network.parameters()))
        self.network, self.task, self.schedule, self.run = network.to(run.device), task, schedule, run
        self.optimisers = optimisers(network, schedule.muon, schedule.weight_decay)
        # Small updates would vanish in bf16, so `network` gathers them in fp32 and a copy does the work.
        self.worker = copy.deepcopy(network).to(fast_type(run.device))
        self.progress = Progress()
        if state := run.load():
            network.load_state_dict(state["network"])
            for optimiser, saved in zip(self.optimisers, state["optimisers"], strict=True):
                optimiser.load_state_dict(saved)
            self.progress = Progress(**state["progress"])
        self.worker.load_state_dict(network.state_dict())
        self.pairs = list(zip(network.parameters(), self.worker.parameters(), strict=True))
        self.objective: Any = _Objective(self.worker, task)
        if run.replicas.count > 1:
            self.objective = nn.parallel.DistributedDataParallel(self.objective)

    def train(self, reserve: float) -> Progress:
        """Leave the best weights in the network, `reserve` seconds before the run's time is up."""
        progress, replicas = self.progress, self.run.replicas
        budget = self.run.minutes and self.run.minutes * 60 - min(reserve, self.run.minutes * 15)
        if budget and not progress.done:
            progress.preparation = replicas.from_first(lambda: time.monotonic() - self.run.began)
            if progress.preparation > 0.9 * budget:
                raise InputError(
                    f"Preparation took {progress.preparation:.0f} s, which leaves no time to train. "
                    "It is kept, so run the command again, or give more --minutes."
                )
        bar = tqdm(
            total=1.0,
            initial=progress.done,
            mininterval=1,
            smoothing=0.15,
            bar_format=_BAR,
            disable=not replicas.is_first,
        )
        clock = _Clock(self.run.began - progress.seconds, progress.seen, progress.done)
        with self.run.stopping_gently(), bar:
            for batches, epochs in self._updates():
                clock.losses.append(self.update(batches, self.schedule.rate_at(progress.updates, progress.done)))
                progress.done, interrupted = replicas.from_first(partial(self._take_stock, epochs, budget, clock, bar))
                if interrupted:
                    raise KeyboardInterrupt
        replicas.leave()
        self.run.accept(min(point[2] for point in progress.curve))
        self.network.load_state_dict(progress.best)
        return progress

    def update(self, batches: list[Integers], rate: float) -> Tensor:
        """One step of the optimisers. Returns this process's mean loss, without waiting for the device."""
        replicas = self.run.replicas
        # A resumed run draws the same.
        torch.manual_seed(hash((self.schedule.seed, self.progress.updates, replicas.rank)))
        self.worker.train()
        total, count = torch.zeros((), device=self.run.device), 0
        own = batches[replicas.rank :: replicas.count]
        # A process with no batch still joins the sum.
        for left, batch in reversed(list(enumerate(own or batches[:1]))):
            with self.objective.no_sync() if left and replicas.count > 1 else nullcontext():
                loss, predictions = self.objective(batch)
                (loss * bool(own)).backward()
            total, count = total + loss.detach(), count + predictions
        in_all = replicas.total(count * bool(own))
        parameters, working = zip(*(pair for pair in self.pairs if pair[1].grad is not None), strict=True)
        for parameter in parameters:
            parameter.grad = torch.empty_like(parameter) if parameter.grad is None else parameter.grad
        gradients = [parameter.grad for parameter in parameters]
        torch._foreach_copy_(gradients, [parameter.grad for parameter in working])
        torch._foreach_mul_(gradients, replicas.count / in_all)  # DistributedDataParallel has averaged them.
        nn.utils.clip_grad_norm_(parameters, 1.0)
        for optimiser in self.optimisers:
            for group in optimiser.param_groups:
                group["lr"] = rate
            optimiser.step()
        with torch.no_grad():
            torch._foreach_copy_(working, parameters)
        for parameter in working:
            parameter.grad = None
        self.progress.updates += 1
        self.progress.seen += in_all
        return total / count

    def _take_stock(self, epochs: float, budget: float | None, clock: _Clock, bar: Any) -> tuple[float, bool]:
        """Score, show and save as each is due. Returns the share that is done, and whether to stop."""
        progress, now, interrupted = self.progress, time.monotonic(), self.run.interrupted
        was_decaying = self.schedule.decays_at(progress.done)
        progress.seconds = now - clock.zero
        seconds_before, epochs_before = progress.start
        if budget:
            if not progress.done:  # The first update is slow where it compiles, and counts as preparation.
                progress.preparation = now - self.run.began
            spent = max(progress.seconds - seconds_before - progress.preparation, 1e-6)
            done = spent / max(budget - progress.preparation, 1)
        else:
            done = (epochs - epochs_before) / self.schedule.epochs
        progress.done = done = min(done, 1.0)
        due = done - clock.scored_at >= 1 / SCORINGS or now - clock.scored > 600
        if done == 1 or (due and now - clock.scored > 10 * clock.scoring):  # Scoring takes at most a tenth of the time.
            self._score(float(torch.stack(clock.losses).mean()))
            clock.losses, clock.scored, clock.scored_at = [], time.monotonic(), done
            clock.scoring = clock.scored - now
        dev = f", dev loss {progress.curve[-1][2]:.3f}" if progress.curve else ""
        speed = (progress.seen - clock.seen_before) / (now - clock.started)
        bar.set_postfix_str(f"{speed:,.0f} {self.task.unit}/s, epoch {epochs:.2f}{dev}", refresh=False)
        bar.update(done - bar.n)
        if self.schedule.decays_at(done) and not was_decaying:
            self._save(PLATEAU, start=(progress.seconds, epochs), done=0.0)
        if done == 1 or now - clock.saved > SAVE_EVERY or interrupted:
            self._save(LATEST)
            clock.saved = now
        return done, interrupted

    def _updates(self) -> Iterator[tuple[list[Integers], float]]:
        """Each update's batches, and the epochs done after it."""
        progress = self.progress
        size = max(self.schedule.batches_per_update, self.run.replicas.count)
        with ThreadPoolExecutor(1) as pool:  # An epoch is drawn during the one before, or a GPU would wait for it.
            coming = pool.submit(self._epoch, progress.epoch)
            while progress.done < 1:
                batches, coming = coming.result(), pool.submit(self._epoch, progress.epoch + 1)
                while progress.done < 1 and (taken := batches[progress.batch : progress.batch + size]):
                    progress.batch += len(taken)
                    yield taken, progress.epoch + progress.batch / len(batches)
                progress.epoch, progress.batch = progress.epoch + 1, 0

    def _epoch(self, number: int) -> list[Integers]:
        return self.task.batches(np.random.default_rng([self.schedule.seed, self.origin, number]))

    def _score(self, training_loss: float) -> None:
        with torch.no_grad():
            loss = self.task.dev_loss(self.worker.eval())
        self._check(loss)
        if loss < min((point[2] for point in self.progress.curve), default=math.inf):
            self.progress.best = {
                name: weights.to("cpu", copy=True) for name, weights in self.network.state_dict().items()
            }
        self.progress.curve.append((self.progress.seen, training_loss, loss))

    def _check(self, value: float) -> None:
        if not math.isfinite(value):
            raise InputError("Training has diverged: its numbers are no longer finite. Lower the recipe's rate.")

    def _save(self, name: str, **changes: Any) -> None:
        self._check(float(sum(parameter.detach().sum() for parameter in self.network.parameters())))
        states = [optimiser.state_dict() for optimiser in self.optimisers]
        self.run.save(
            name,
            {"network": self.network.state_dict(), "optimisers": states, "progress": vars(self.progress) | changes},
        )
