"""ONNX graphs, exported once for each set of weights and kept in the user's cache folder."""

import hashlib
import logging
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path

import platformdirs

from model.folder import Folder, write_atomically

KEPT = 40  # Graphs. The least lately used go.
log = logging.getLogger(__name__)


def cache_folder() -> Path:
    return Path(os.environ.get("XINDA_CACHE") or platformdirs.user_cache_dir("xinda"))


def cached_graph(folder: Folder, name: str, export: Callable[[], bytes]) -> bytes:
    key = hashlib.sha256(repr((name, folder.digests, _exporter())).encode()).hexdigest()[:32]
    for path in cache_folder().glob(f"{key}.*.onnx"):
        if hashlib.sha256(graph := path.read_bytes()).hexdigest() in path.name:
            if os.access(path, os.W_OK):
                path.touch()
            return graph
    graph = export()
    try:
        cache_folder().mkdir(parents=True, exist_ok=True, mode=0o700)
        write_atomically(cache_folder() / f"{key}.{hashlib.sha256(graph).hexdigest()}.onnx", graph)
        for path in sorted(cache_folder().glob(f"{'?' * 32}.{'?' * 64}.onnx"), key=os.path.getmtime)[:-KEPT]:
            path.unlink()
    except OSError as error:
        log.warning("Cannot write to %s (%s), so every start exports again.", cache_folder(), error.strerror)
    return graph


@cache
def _exporter() -> str:
    """Changes with the code that a graph comes from."""
    package = Path(__file__).parents[1]
    sources = sorted([*package.glob("networks/*.py"), *package.glob("runtimes/*.py")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
