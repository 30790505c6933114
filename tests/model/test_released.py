"""Each folder in `released` was written by a release, from a toy corpus. It must never be made again."""

from pathlib import Path

import pytest

from model.translator import Options, Translator


@pytest.mark.parametrize("folder", sorted(Path(__file__).with_name("released").iterdir()), ids=lambda path: path.name)
def test_a_folder_of_an_earlier_release_still_translates(folder):
    assert Translator.load([folder]).translate(["dog fish cat", "狗、鱼"], Options()) == ["狗、鱼、猫", "dog fish"]
