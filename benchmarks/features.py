"""Times each feature beside plain translation, over HTTP and as a command: python -m benchmarks.features PAIRS.tsv"""

import argparse
import asyncio
import io
import itertools
import json
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import httpx

from benchmarks.server import XINDA, running
from model.text.parallel import Pair, read_pairs

LARGE = 500  # Sentences.
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


class Case(NamedTuple):
    path: str
    fields: dict[str, Any]
    command: list[str] | None = None
    stdin: str = ""
    file: Path | None = None


def documents(lines: list[str]) -> Iterator[tuple[str, bytes]]:
    """The same sentences in each format, with the last word in bold where a format has that."""

    def each(template: str) -> str:
        return "".join(template.format(*line.rpartition(" "), n=n) for n, line in enumerate(lines, 1))

    yield "txt", each("{}{}{}\n\n").encode()
    yield "html", each("<p>{}{}<b>{}</b></p>\n").encode()
    yield "md", each("{}{}**{}**\n\n").encode()
    yield "srt", each("{n}\n00:00:01,000 --> 00:00:02,000\n{}{}<b>{}</b>\n\n").encode()
    yield "vtt", ("WEBVTT\n\n" + each("00:01.000 --> 00:02.000\n{}{}<b>{}</b>\n\n")).encode()
    yield "po", "".join(f'msgid {json.dumps(line, ensure_ascii=False)}\nmsgstr ""\n\n' for line in lines).encode()
    body = each("<p><r><t>{}{}</t></r><r><rPr><b/></rPr><t>{}</t></r></p>").replace("&", "&amp;")
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        archive.writestr("word/document.xml", f'<document xmlns="{WORD}"><body>{body}</body></document>')
    yield "docx", packed.getvalue()


def cases(pairs: list[Pair], count: int, folder: Path) -> Iterator[tuple[str, Case]]:
    english, chinese = ([pair[side] for pair in pairs[:count]] for side in (0, 1))
    text = "\n".join(english)
    yield "Plain", Case("/translate", {"q": text}, ["translate"], text)
    yield "Plain, as a list", Case("/translate", {"q": english})
    yield "Plain, from Chinese", Case("/translate", {"q": "\n".join(chinese)}, ["translate"], "\n".join(chinese))
    for extension, content in documents(english):
        (file := folder / f"{count}.{extension}").write_bytes(content)
        command = ["translate", "--file", str(file), "--out", str(folder / "out")]
        yield f"Document: {extension}", Case("/documents", {}, command, file=file)
    words = sorted({word for line, _ in pairs for word in line.split() if word.isalpha() and len(word) > 4})
    for size in (10, 10_000):
        phrases = itertools.chain(words[:10], map(" ".join, itertools.permutations(words[::7], 2)))
        terms = {phrase: f"术语{n}" for n, phrase in zip(range(size), phrases, strict=False)}
        (file := folder / f"{size}.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in terms.items()), "utf-8")
        command = ["translate", "--glossary", str(file)]
        yield f"Glossary of {size:,}", Case("/translate", {"q": text, "glossary": terms}, command, text)
    yield "3 alternatives", Case("/translate", {"q": text, "alternatives": 3})
    yield "Details", Case("/translate", {"q": text, "details": True})
    yield "Traditional", Case("/translate", {"q": text, "target": "zt"}, ["translate", "--to", "zt"], text)
    yield "DeepL", Case("/v2/translate", {"text": english, "target_lang": "ZH"})
    yield "Detect", Case("/detect", {"q": "\n".join(chinese)})
    for side, language in enumerate(("English", "Chinese")):
        texts = [pair[side] for pair in pairs[: count if count == 1 else 4 * count]]
        yield f"Classify {language}", Case("/classify", {"q": texts}, ["classify"], "\n".join(texts))
        whole = " ".join(texts)[:200_000]
        yield f"Classify {language}, joined", Case("/classify", {"q": whole}, ["classify"], whole)


def over_http(client: httpx.Client, case: Case, runs: int) -> float:
    """The best of several, as for a client that sends the same glossary again and again."""
    body = {"files": {"file": (case.file.name, case.file.read_bytes())}} if case.file else {"json": case.fields}
    request, seconds = client.build_request("POST", case.path, **body), []
    for _ in range(runs):
        began = time.perf_counter()
        client.send(request).raise_for_status()
        seconds.append(time.perf_counter() - began)
    return min(seconds)


def as_command(case: Case, models: list[str]) -> float:
    if not case.command:
        return float("nan")
    command = [sys.executable, *XINDA[:2], *case.command, *(models if case.command[0] == "translate" else [])]
    began = time.perf_counter()
    subprocess.run(command, input=case.stdin.encode(), capture_output=True, check=True)
    return time.perf_counter() - began


async def table(pairs: list[Pair], models: list[str], only: str) -> None:
    print(f"Milliseconds for 1 sentence and for {LARGE} ({4 * LARGE:,} to classify). A command's include its start-up.")
    print(f"{'':26}{'HTTP, 1':>10}{'HTTP, many':>12}{'Command, 1':>12}{'Command, many':>15}")
    async with running(*XINDA[:-1], *models, "--port") as server:
        url = f"http://127.0.0.1:{server.port}"
        with tempfile.TemporaryDirectory() as folder, httpx.Client(base_url=url, timeout=600, trust_env=False) as http:
            for (name, small), (_, large) in zip(*(cases(pairs, n, Path(folder)) for n in (1, LARGE)), strict=True):
                if name.startswith(only):
                    seconds = [over_http(http, small, 10), over_http(http, large, 2)]
                    seconds += [as_command(small, models), as_command(large, models)]
                    row = "{:10.1f}{:12.0f}{:12.0f}{:15.0f}".format(*(1000 * own for own in seconds))
                    print(f"{name:26}{row.replace('nan', '  -')}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path)
    parser.add_argument("--model", help="a translator's folder, in place of the shipped one")
    parser.add_argument("--only", default="", help="the rows whose names begin with this")
    options = parser.parse_args()
    models = ["--model", options.model] if options.model else []
    asyncio.run(table(read_pairs(options.pairs, ("en", "zh")), models, options.only))


if __name__ == "__main__":
    main()
