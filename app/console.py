"""Translates and classifies arguments, standard input and files."""

import argparse
import codecs
import json
import sys
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from tqdm import tqdm

from app.formats.document import Bounds
from app.formats.registry import read_file
from model.devices import pick_device
from model.errors import InputError
from model.folder import write_atomically
from model.text.encoding import decode
from model.text.glossary import Glossary
from model.text.languages import Language
from model.translator import Options, Translator, sentences_of


def translate(given: argparse.Namespace) -> None:
    if bool(given.file) != bool(given.out):
        raise InputError("--file and --out go together.")
    glossary = cache(partial(Glossary.read, given.glossary)) if given.glossary else None
    target = Language.parse(given.target) if given.target else None
    options = Options(Language.parse_source(given.source), target, given.beam_size, glossary=glossary)
    translator = Translator.load(given.model, pick_device(given.device))
    if given.file:
        _translate_file(translator, options, given.file, given.out, given.encoding)
        return
    for texts in _inputs(given.text, given.encoding):
        print("\n".join(translator.translate(texts, options)), flush=True)


def classify(given: argparse.Namespace) -> None:
    from model.sentiment import Classifier

    classifier = Classifier.load(given.classifier, pick_device(given.device))
    for texts in _inputs(given.text, given.encoding):
        results = iter(classifier.classify([text for text in texts if text.strip() or given.text is not None]))
        for text in texts:
            found = next(results) if text.strip() else None
            print("" if not found else json.dumps(found.fields(), ensure_ascii=False) if given.json else found.label)
        sys.stdout.flush()


def _translate_file(translator: Translator, options: Options, path: Path, out: Path, encoding: str | None) -> None:
    content = path.read_bytes()
    if out.exists() and out.samefile(path):
        raise InputError(f"--out is the input itself. Choose another name, so that {path} is kept.")
    if out.is_dir() or not out.parent.is_dir():
        raise InputError(f"Cannot write {out}: --out must name a file, in a folder that exists.")
    document = read_file(path.name, content, encoding, Bounds())
    job = translator.plan(document.segments, options)
    document.check(str(job.target))
    total = sum(map(len, sentences_of([job]).values()))
    with tqdm(desc="Translating", total=total, unit=" sentences", mininterval=0.5) as bar:
        drafts = translator.run([job], bar.update)
        bar.update(total - bar.n)  # Some needed no model.
    translation = document.render(job.finish(drafts[job.task]), str(job.target))
    if out.exists() and not out.is_file():  # Such as /dev/stdout.
        out.write_bytes(translation)
    else:
        write_atomically(out.resolve(), translation)


def _inputs(text: str | None, encoding: str | None) -> Iterator[list[str]]:
    """The argument, or else lines of standard input: all that are ready at once, so that a pipe never waits."""
    if text is not None:
        yield [decode(text.encode(errors="surrogateescape"), "The text", "utf-8")]
        return
    decode(b"\0" * 4, "Standard input", encoding or "utf-8")  # Refuses a name that is no text encoding's.
    chunks = iter(partial(sys.stdin.buffer.read1, 2**22), b"")  # type: ignore[union-attr]
    unfinished: list[str] = []
    try:
        for chunk in codecs.iterdecode(chunks, encoding or "utf-8-sig"):
            whole, newline, rest = chunk.rpartition("\n")
            if newline:
                yield ("".join(unfinished) + whole).split("\n")
                unfinished.clear()
            unfinished.append(rest)
    except UnicodeError:
        raise InputError(
            f"Standard input is not in {encoding or 'UTF-8'}. Name its encoding with --encoding."
        ) from None
    if any(unfinished):
        yield ["".join(unfinished)]
