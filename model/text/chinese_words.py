"""Cuts Chinese into words."""

import io
import warnings
from bisect import bisect_left
from functools import cache

with warnings.catch_warnings(action="ignore"):  # jieba's source trips warnings of newer Pythons.
    import jieba


class _Cutter:
    """jieba takes most of a second to index its dictionary. This indexes the words of a character when it comes.

    jieba's own start-up would also load a cache from the shared temporary folder, where anyone could plant one.
    """

    def __init__(self) -> None:
        self._tokenizer = jieba.Tokenizer()
        with self._tokenizer.get_dict_file() as file:
            self._lines = sorted(file)
        self._tokenizer.total = sum(int(line.split()[1]) for line in self._lines)
        self._tokenizer.initialized = True
        self._indexed: set[str] = set()

    def __call__(self, text: str) -> list[str]:
        for character in set(text) - self._indexed:
            first = character.encode(errors="surrogatepass")
            start, end = (bisect_left(self._lines, bound) for bound in (first, first + b"\xff"))
            if words := b"".join(self._lines[start:end]):
                self._tokenizer.FREQ.update(self._tokenizer.gen_pfdict(io.BytesIO(words))[0])
                self._indexed.add(character)
        return self._tokenizer.lcut(text, HMM=False)


_cutter = cache(_Cutter)


def cut(text: str) -> list[str]:
    """The words join to give `text` again."""
    return _cutter()(text)
