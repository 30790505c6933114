import json
import subprocess
import sys

import pytest


def test_a_text_is_translated_without_pytorch(translator):
    script = (
        "import sys; from app.cli import main;"
        "main(['translate', 'I like music.', '--device', 'cpu']); print('torch' in sys.modules)"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "我喜欢音乐。\nFalse\n"
    )


def test_running_a_model_leaves_no_telemetry(xinda, translator, tmp_path):
    done = xinda(
        "translate", "Hello", env={"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path), "ORT_DISABLE_TELEMETRY": ""}
    )
    assert done.returncode == 0 and not list(tmp_path.iterdir())


def test_each_line_of_input_gives_a_line_of_output(xinda):
    done = xinda(
        "translate",
        "--encoding",
        "gbk",
        stdin="I like music.\r\n\n我喜欢音乐。".encode("gbk"),
        env={"PYTHONIOENCODING": "ascii"},
    )
    assert done.stdout == "我喜欢音乐。\r\n\nI like music.\n"
    assert xinda("classify", stdin=b"I love it.\n\nThis is awful.\n").stdout == "positive\n\nnegative\n"
    assert json.loads(xinda("classify", "I love it.", "--json").stdout)["evidence"][0]["text"] == "love"


def test_a_catalogue_of_another_language_is_refused_before_it_is_translated(xinda, tmp_path):
    entries = ['msgid ""\nmsgstr "Language: fr\\n"', 'msgid "Yes"\nmsgstr "Oui"', 'msgid "No"\nmsgstr ""']
    (tmp_path / "a.po").write_text("\n\n".join(entries))
    done = xinda("translate", "--file", tmp_path / "a.po", "--out", tmp_path / "b.po")
    assert "already holds translations into fr" in done.stderr and "Translating" not in done.stderr


def test_one_glossary_file_serves_both_directions(xinda, tmp_path):
    (tmp_path / "terms.csv").write_text("中文;English\n星图;StarChart\n")
    first, second = xinda(
        "translate", "--glossary", tmp_path / "terms.csv", stdin="I like starchart.\n我喜欢星图。".encode()
    ).stdout.splitlines()
    assert "星图" in first and "StarChart" in second


def test_a_file_is_translated_and_never_over_itself(xinda, tmp_path):
    (source := tmp_path / "a.md").write_text("# I like music.\n")
    (tmp_path / "link.md").symlink_to(source)
    assert "is the input itself" in xinda("translate", "--file", source, "--out", tmp_path / "link.md").stderr
    done = xinda("translate", "--file", source, "--out", tmp_path / "b.md", "--to", "zh-TW")
    assert (tmp_path / "b.md").read_text() == "# 我喜歡音樂。\n" and "100%" in done.stderr
    assert source.read_text() == "# I like music.\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("translate Hi --to klingon", "not a language code"),
        ("translate Hi --beam-size 0", "beam size"),
        ("translate --file missing.txt --out x.txt", "missing.txt: No such file"),
        ("translate --file missing.txt", "go together"),
        ("translate", "not in UTF-8"),
        ("serve --model docs", "docs is not a model folder"),
        ("serve --port x", "must be a port"),
        ("train translator missing.tsv --out x --minutes 0", "above zero"),
    ],
)
def test_bad_input_gives_one_line_and_fails(xinda, arguments, cause):
    done = xinda(*arguments.split(), stdin=b"\xff\n")
    assert done.returncode and not done.stdout
    assert cause in done.stderr and done.stderr.count("\n") == 1


def test_the_server_listens_on_loopback_and_says_its_device(start_server):
    server = start_server()
    assert server.url.startswith("http://127.0.0.1:") and "Translating en to zh on c" in server.log()
