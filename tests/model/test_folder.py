import json

import pytest

from model.checkpoint import SHIPPED
from model.errors import InputError
from model.folder import Folder

FOLDER = Folder({"format": 1, "task": "translator", "width": 4}, {"weights": b"1234"})


def test_a_folder_reads_back_as_written_whatever_is_done_to_its_card(tmp_path):
    FOLDER.write(tmp_path / "model", {"README.md": b"A card"})
    (tmp_path / "model" / "README.md").unlink()
    assert Folder.read(tmp_path / "model", "translator") == FOLDER
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


def test_a_new_model_replaces_the_old_one_s_files_and_no_others(tmp_path):
    Folder(FOLDER.config, {"older": b""}).write(tmp_path, {})
    (tmp_path / "data.tsv").write_text("mine")
    FOLDER.write(tmp_path, {})
    assert sorted(path.name for path in tmp_path.iterdir()) == ["config.json", "data.tsv", "weights"]


def edited(path, **changes):
    (path / "config.json").write_text(json.dumps(json.loads((path / "config.json").read_text()) | changes))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: (path / "config.json").unlink(), "not a model folder"),
        (lambda path: (path / "config.json").write_text("[1"), "cannot understand config.json"),
        (lambda path: (path / "weights").unlink(), "weights: No such file"),
        (lambda path: (path / "weights").write_bytes(b"1235"), "weights has changed"),
        (lambda path: edited(path, width=5), "config.json has changed"),
        (lambda path: edited(path, format=2), "newer Xinda"),
        (lambda path: edited(path, task="classifier"), "holds a classifier"),
    ],
)
def test_damage_is_named(tmp_path, damage, message):
    FOLDER.write(tmp_path, {})
    damage(tmp_path)
    with pytest.raises(InputError, match=message):
        Folder.read(tmp_path, "translator")


def test_the_shipped_translator_fits_in_35_megabytes():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) <= 35_000_000
