"""Parallel text from the files that a user names: tables, translation memories, and pairs of aligned files."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from typing import TypeVar
from xml.etree import ElementTree

from model.errors import InputError
from model.text.parallel import Pair, oriented, read_pairs
from model.text.script import simplified
from model.text.tables import read_text
from training.processes import in_processes

T = TypeVar("T")
Weights = tuple[float, float]
"""How often an epoch shows a pair: translated into the first language, and into the second."""
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_TRADITIONAL = re.compile("[們這個來說為會時國過對學麼沒還開關見門問間點樣現發經動電車長東書話請歡樂體實數]")
_NATIVE_CODE = ("bpt", "ept", "it", "ph", "ut")  # These TMX elements hold a document's markup, not its text.


@dataclass(frozen=True)
class Source:
    paths: list[Path]
    pairs: list[Pair]
    weights: Weights

    @property
    def name(self) -> str:
        return ", ".join(path.name for path in self.paths)


def read_sources(arguments: Sequence[str], languages: Pair, weights: dict[str, float | list[float]]) -> list[Source]:
    """An argument is FILE or FILE=WEIGHT. Without one, the recipe's `weights` count, by the file's name."""
    named: list[tuple[list[Path], Weights]] = []
    half, first_weights = None, (1.0, 1.0)
    for argument in arguments:
        given = None if Path(argument).exists() else re.fullmatch(r"(.+)=(\d+(?:\.\d+)?)", argument)
        path = Path(given[1] if given else argument)
        weight = float(given[2]) if given else setting_of(path, weights, 1.0)
        both = (weight[0], weight[1]) if isinstance(weight, list) else (weight, weight)
        if _kind(path) in (".tsv", ".csv", ".tmx") or len(arguments) == 1 or _has_columns(path):
            named.append(([path], both))
        elif half:
            named.append(([half, path], both if given else first_weights))
            half = None
        else:
            half, first_weights = path, both
    if half:
        raise InputError(f"{half} has one column, and no second file follows it with the other language.")
    read = in_processes(partial(_read, languages), [paths for paths, _ in named])
    return [Source(paths, pairs, both) for (paths, both), pairs in zip(named, read, strict=True)]


def setting_of(path: Path, settings: Mapping[str, T], otherwise: T) -> T:
    """That of the first pattern which matches the file's name."""
    return next((value for pattern, value in settings.items() if fnmatch(path.name.split(".")[0], pattern)), otherwise)


def _read(languages: Pair, paths: list[Path]) -> list[Pair]:
    return read_corpus(paths[0], languages) if len(paths) == 1 else _aligned(paths[0], paths[1], languages)


def read_corpus(path: Path, languages: Pair) -> list[Pair]:
    pairs = (
        oriented(list(_memory(path, languages)), languages, path)
        if _kind(path) == ".tmx"
        else read_pairs(path, languages)
    )
    return _in_model_script(pairs, languages, path)


def _has_columns(path: Path) -> bool:
    lines = [line for line in read_text(path)[:100_000].split("\n") if line.strip()]
    return sum("\t" in line for line in lines) > len(lines) / 2


def _named(path: Path, languages: Pair) -> str | None:
    """The last of the languages that a file's name mentions, as in `news.en-fr.fr`."""
    return next((word for word in reversed(re.split(r"[\W_]", path.name.lower())) if word in languages), None)


def _kind(path: Path) -> str:
    return Path(re.sub(r"\.(gz|xz)$", "", path.name.lower())).suffix


def _aligned(first: Path, second: Path, languages: Pair) -> list[Pair]:
    if (_named(second, languages), _named(first, languages)) == languages:
        first, second = second, first
    sides = [
        [" ".join(line.split()) for line in re.split(r"\r\n?|\n", read_text(path).rstrip())] for path in (first, second)
    ]
    if len(sides[0]) != len(sides[1]):
        raise InputError(
            f"{first} has {len(sides[0])} lines and {second} has {len(sides[1])}, so they are not aligned."
        )
    pairs = [(a, b) for a, b in zip(*sides, strict=True) if a and b]
    return _in_model_script(oriented(pairs, languages, first), languages, first)


def _memory(path: Path, languages: Pair) -> Iterator[Pair]:
    try:
        root = ElementTree.fromstring(read_text(path).lstrip())
    except ElementTree.ParseError as error:
        raise InputError(f"{path} is not well-formed TMX: {error}.") from None
    for unit in root.iterfind(".//{*}tu"):
        texts = {}
        for variant in unit.iterfind("{*}tuv"):
            code = re.split("[-_]", (variant.get(_XML_LANG) or variant.get("lang", "")).lower())[0]
            texts[code] = " ".join("".join(text for seg in variant.iterfind("{*}seg") for text in _texts(seg)).split())
        if all(texts.get(language) for language in languages):
            yield texts[languages[0]], texts[languages[1]]


def _texts(element: ElementTree.Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag.rpartition("}")[2] not in _NATIVE_CODE:
            yield from _texts(child)
        yield child.tail or ""


def _in_model_script(pairs: list[Pair], languages: Pair, path: Path) -> list[Pair]:
    """Chinese is simplified inside a model. A corpus that is so already needs no OpenCC."""
    if "zh" not in languages:
        return pairs
    side = languages.index("zh")
    sample = [pair[side] for pair in pairs[:: len(pairs) // 20_000 + 1]]
    if sum(bool(re.search("[\u4e00-\u9fff]", text)) for text in sample) < len(sample) / 4:
        raise InputError(f"{path} holds hardly any Chinese. For another pair of languages, give --languages.")
    if sum(bool(_TRADITIONAL.search(text)) for text in sample) <= len(sample) / 500:
        return pairs
    return [(a, simplified(b)) if side else (simplified(a), b) for a, b in pairs]
