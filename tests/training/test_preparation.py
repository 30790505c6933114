import os

import numpy as np
import pytest

from model.errors import InputError
from training.corpus import read_sources
from training.preparation import Recipe, make_examples
from training.processes import in_processes
from training.recipe import Schedule


def test_several_processes_make_the_same_examples_as_one(pairs, untrained, monkeypatch):
    monkeypatch.setattr("training.preparation._CHUNK", 100)
    made = []
    for cores in (1, 2):
        monkeypatch.setattr("training.processes.cpu_count", lambda cores=cores: cores)
        weighted = [(pair, (1, 2)) for pair in pairs]
        made.append(vars(make_examples(Recipe(Schedule(1, 1, 1)), weighted, untrained().vocabulary, ("en", "zh"))))
    assert len(made[0]["into"]) == 2 * len(pairs)
    np.testing.assert_equal(*made)


def test_a_fault_in_another_process_is_still_one_message(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr("training.processes.cpu_count", lambda: 2)
    with pytest.raises(InputError, match=r"Cannot read .*missing\.tsv"):
        read_sources([str(corpus)] * 3 + [str(tmp_path / "missing.tsv")], ("en", "zh"), {})


def test_a_worker_that_dies_is_one_message(monkeypatch):
    monkeypatch.setattr("training.processes.cpu_count", lambda: 2)
    with pytest.raises(InputError, match="was killed"):
        list(in_processes(os._exit, [1] * 4))
