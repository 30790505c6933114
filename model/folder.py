"""The model folder: `config.json`, the files that it lists with their digests, and a card."""

import hashlib
import json
import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from model.errors import InputError

FORMAT = 1
CONFIG, WEIGHTS, CARD = "config.json", "weights.safetensors", "README.md"
PRETRAINED = Path(__file__).with_name("pretrained")


@dataclass(frozen=True)
class Folder:
    config: dict[str, Any]
    files: dict[str, bytes]

    @classmethod
    def read(cls, path: Path, task: str) -> "Folder":
        """Read and check the folder of a "translator" or a "classifier"."""
        if not (path / CONFIG).is_file():
            raise InputError(f"{path} is not a model folder: it has no {CONFIG}. Make one with `xinda train {task}`.")
        try:
            config = json.loads((path / CONFIG).read_bytes())
            if config["format"] > FORMAT:
                raise InputError(f"{path} has format {config['format']}, from a newer Xinda. Upgrade to open it.")
            if config["task"] != task:
                raise InputError(f"{path} holds a {config['task']}, not a {task}.")
            digests = config.pop("digests")
            folder = cls(config, {name: (path / Path(name).name).read_bytes() for name in digests if name != CONFIG})
            changed = [name for name, digest in folder.digests.items() if digests[name] != digest]
        except OSError as error:
            raise InputError(f"The model folder {path} is damaged: {error.filename}: {error.strerror}.") from None
        except (ValueError, KeyError, TypeError):
            raise InputError(
                f"The model folder {path} is damaged, or not Xinda's: cannot understand {CONFIG}."
            ) from None
        if changed:
            raise InputError(f"The model folder {path} is damaged: {changed[0]} has changed since it was written.")
        return folder

    @cached_property
    def digests(self) -> dict[str, str]:
        contents = self.files | {CONFIG: json.dumps(self.config, sort_keys=True).encode()}
        return {name: hashlib.sha256(content).hexdigest() for name, content in contents.items()}

    def write(self, path: Path, documents: dict[str, bytes]) -> None:
        """Replace the model at `path` in one step. `documents`, such as the card, are for people, who may edit them.

        Any other files that are there stay.
        """
        path = path.resolve()
        new, old = (path.with_name(f".{path.name}.{age}") for age in ("new", "old"))
        if old.exists() and not path.exists():  # A write was killed between its two renames.
            old.rename(path)
        shutil.rmtree(new, ignore_errors=True)
        if path.exists():
            shutil.copytree(path, new, symlinks=True)
        new.mkdir(parents=True, exist_ok=True)
        with suppress(OSError, ValueError, KeyError):
            for name in json.loads((new / CONFIG).read_bytes())["digests"]:
                (new / Path(name).name).unlink(missing_ok=True)
        config = json.dumps(self.config | {"digests": self.digests}, indent=2) + "\n"
        for name, content in (self.files | documents | {CONFIG: config.encode()}).items():
            write_atomically(new / name, content)
        if path.exists():
            shutil.rmtree(old, ignore_errors=True)
            path.rename(old)
        new.rename(path)
        shutil.rmtree(old, ignore_errors=True)


def write_atomically(path: Path, content: bytes | memoryview) -> None:
    """Whenever the process or the machine stops, `path` holds either its old content or the new."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
