import os
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session", autouse=True)
def own_environment(tmp_path_factory):
    """The tests neither read nor fill the user's cache, and call no other host."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XINDA_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("HF_HUB_OFFLINE", "1")
        patch.setenv("NO_PROXY", "127.0.0.1")
        yield


@pytest.fixture(scope="session")
def command():
    return [sys.executable, "-c", "import sys; from app.cli import main; sys.exit(main())"]


@pytest.fixture(scope="session")
def xinda(command):
    def run(*arguments, stdin=b"", env=None):
        done = subprocess.run(
            [*command, *map(str, arguments)], input=stdin, capture_output=True, cwd=ROOT, env=os.environ | (env or {})
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        return done

    return run


@dataclass
class Server:
    process: subprocess.Popen
    log_path: Path
    url: str = ""

    def log(self):
        return self.log_path.read_text()


@pytest.fixture(scope="session")
def start_server(command, tmp_path_factory):
    servers = []

    def start(*arguments, env=None):
        log_path = tmp_path_factory.mktemp("server") / "log"
        with log_path.open("wb") as log:
            process = subprocess.Popen(
                [*command, "serve", "--port", "0", *map(str, arguments)],
                stdout=log,
                stderr=log,
                cwd=ROOT,
                env=os.environ | (env or {}),
            )
        servers.append(server := Server(process, log_path))
        deadline = time.monotonic() + 180
        while not (address := re.search(r"Xinda is at (\S+)\n", server.log())):
            assert process.poll() is None and time.monotonic() < deadline, server.log()
            time.sleep(0.05)
        server.url = address[1]
        return server

    yield start
    for server in servers:
        server.process.kill()
        server.process.wait()


@pytest.fixture(scope="session")
def server(start_server):
    return start_server().url


@pytest.fixture(scope="session")
def translator():
    from model.translator import Translator

    return Translator.load()


@pytest.fixture(scope="session")
def pairs():
    """A toy language pair, in which each word has one translation and the order is the same."""
    import random

    words = dict(
        zip(["cat", "dog", "bird", "fish", "horse", "sheep", "tree", "water"], "猫狗鸟鱼马羊树水", strict=True)
    )
    choose = random.Random(0)
    sentences = {tuple(choose.sample(sorted(words), choose.randint(2, 4))) for _ in range(1500)}
    return [
        (" ".join(sentence), "、".join(map(words.get, sentence)))
        for sentence in choose.sample(sorted(sentences), len(sentences))
    ]


@pytest.fixture(scope="session")
def untrained():
    """Makes a checkpoint of random weights, which may write any piece of the shipped vocabulary's first 600."""
    import numpy as np
    import torch

    from model.checkpoint import SHIPPED, Checkpoint, build_network
    from model.shortlist import Shortlist

    vocabulary = Checkpoint.read(SHIPPED).vocabulary

    def make(network="transformer", seed=0, pieces=range(2, 600), **shape):
        torch.manual_seed(seed)
        sizes = {"heads": 2, "feed_forward": 32, "encoder_layers": 1} if network == "transformer" else {}
        built = build_network(network, {"vocabulary": len(vocabulary), "width": 16} | sizes | shape)
        for parameter in built.parameters():
            parameter.data += 0.3 * torch.randn_like(parameter)
        shortlist = Shortlist.whole(np.array(pieces), len(vocabulary))
        return Checkpoint.of(built, vocabulary, ("en", "zh"), {0: shortlist, 1: shortlist}, {})

    return make
