"""Work in plain Python, shared among the cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

from model.devices import cpu_count
from model.errors import InputError

Job = TypeVar("Job")
Result = TypeVar("Result")
_work: Callable[[Any], Any]


def in_processes(work: Callable[[Job], Result], jobs: Sequence[Job], most: int = 16) -> Iterator[Result]:
    """Like `map`. Each of the `most` processes gets its own copy of `work`, pickled."""
    if (count := min(cpu_count(), most, len(jobs) // 2)) < 2:
        yield from map(work, jobs)
        return
    context = multiprocessing.get_context("spawn")  # A forked process could not use CUDA.
    with ProcessPoolExecutor(count, context, _begin, (work,)) as pool:
        try:
            yield from pool.map(_do, jobs)
        except BrokenExecutor:
            raise InputError("A worker process was killed, most likely for lack of memory.") from None
        except KeyboardInterrupt:
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # The jobs in hand may finish, unless a second one comes.
            raise


def _begin(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to report.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    multiprocessing.parent_process().join()  # type: ignore[union-attr]
    os._exit(1)


def _do(job: Any) -> Any:
    return _work(job)
