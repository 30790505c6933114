"""ONNX graphs, exported once for each set of weights and kept in the user's cache folder."""

import hashlib
import logging
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path

import onnxruntime
import platformdirs

from model.folder import Folder, write_atomically

KEPT = 20  # Graphs. The least lately used go.
log = logging.getLogger(__name__)


def cache_folder() -> Path:
    return Path(os.environ.get("XINDA_CACHE") or platformdirs.user_cache_dir("xinda"))


def cached_session(
    folder: Folder, name: str, export: Callable[[], bytes], planned: bool = False, threads: int = 1
) -> onnxruntime.InferenceSession:
    """A session of the graph `name`, which any number of threads may run at once.

    If `planned`, it keeps a plan of its memory for each XOR of its inputs' sizes, of which there must be few.
    """
    key = hashlib.sha256(repr((name, folder.digests(), _exporter())).encode()).hexdigest()[:32]
    for path in cache_folder().glob(f"{key}.*.onnx"):
        with path.open("rb") as file:
            whole = hashlib.file_digest(file, "sha256").hexdigest() in path.name
        if whole:
            if os.access(path, os.W_OK):
                path.touch()
            return _session(str(path), planned, threads)
    graph = export()
    try:
        cache_folder().mkdir(parents=True, exist_ok=True, mode=0o700)
        write_atomically(cache_folder() / f"{key}.{hashlib.sha256(graph).hexdigest()}.onnx", graph)
        for path in sorted(cache_folder().glob(f"{'?' * 32}.{'?' * 64}.onnx"), key=os.path.getmtime)[:-KEPT]:
            path.unlink()
    except OSError as error:
        log.warning("Cannot write to %s (%s), so every start exports again.", cache_folder(), error.strerror)
    return _session(graph, planned, threads)


@cache
def _exporter() -> str:
    """Changes with the code that a graph comes from."""
    package = Path(__file__).parents[1]
    sources = sorted([*package.glob("networks/*.py"), *package.glob("runtimes/*.py")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def _session(graph: str | bytes, planned: bool, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.force_spinning_stop", "1")  # Or its threads stay busy after a run.
    options.enable_mem_pattern = planned
    options.log_severity_level = 3
    # The fused kernel is ten times slower than the addition and normalisation that it replaces.
    return onnxruntime.InferenceSession(
        graph, options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
    )
