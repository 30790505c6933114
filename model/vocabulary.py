"""Text to ids and back. Every vocabulary begins with the same reserved ids.

A source is its pieces and then END. A target is the mark of its language, its pieces, and then END:
the decoder reads all but the last of these, and predicts all but the first.
"""

import io
import json
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import ClassVar

import sentencepiece

from model.text.languages import is_spaced
from model.text.segments import Kind

PAD, UNKNOWN, END = 0, 1, 2
MARKS = (3, 4)  # "Translate into the model's first language", and "into its second".
SLOTS_PER_KIND = 8
SLOTS = range(5, 5 + len(Kind) * SLOTS_PER_KIND)
RESERVED = ["<pad>", "<unk>", "</s>", "<to0>", "<to1>"]
# Every model folder depends on these ids, so they can never change.
RESERVED += [f"<{kind.name.lower()}{number}>" for kind in Kind for number in range(SLOTS_PER_KIND)]

# A word's pieces begin with its space. After a quotation mark, a bracket or a hyphen it would fall to bits, so it is
# given one. The hyphen of "pre- and post-war" has its own.
_MARK = r"""[-/—"'“‘(\[](?:(?<= ["'“‘(\[]){0}(?=[A-Za-z])|(?<=[A-Za-z]{{2}}[-/—]){0}(?!{1})(?=[A-Za-z]{{3}}))"""
_JOINS = r"(?:and|but|nor|through|versus)\b"
_TOUCHING, _PARTED = re.compile(_MARK.format("", _JOINS)), re.compile(_MARK.format(" ", _JOINS))

Parts = Sequence[str | int]
"""A sentence as runs of text and the ids of slots. No text encodes to a slot's id."""


def slot(kind: Kind, number: int) -> int:
    return SLOTS.start + kind * SLOTS_PER_KIND + number


def kind_of(slot_id: int) -> Kind:
    return Kind((slot_id - SLOTS.start) // SLOTS_PER_KIND)


def parted(text: str) -> str:
    """The text as SentencePiece is given it."""
    return _TOUCHING.sub(lambda mark: mark[0] + " ", text)


def rejoined(text: str) -> str:
    """The inverse of `parted`."""
    return _PARTED.sub(lambda mark: mark[0][0], text)


class Vocabulary(ABC):
    NAME: ClassVar[str]  # In a model folder.
    pieces: list[str]

    def __len__(self) -> int:
        return len(self.pieces)

    def encode(self, parts: Parts, language: str) -> list[int]:
        """A word takes the space before it, even at the start of a sentence or past an opening tag."""
        ids: list[int] = []
        spaced = is_spaced(language)
        space = " " * spaced
        for part in parts:
            if isinstance(part, str):
                text = space + part
                space = " " * text.endswith(" ")
                ids += self._encode(text.rstrip(" "), language)
                continue
            if space and kind_of(part) < Kind.OPEN:
                ids += self._encode(space, language) if spaced else []
                space = ""
            ids.append(part)
        return ids

    def decode(self, ids: list[int]) -> list[str | int]:
        """Spaces stay where `encode` put them."""
        if ids and min(ids) >= SLOTS.stop:
            return [self._decode(ids)]
        parts: list[str | int] = []
        for is_slot, group in groupby(ids, SLOTS.__contains__):
            run = list(group)
            parts += run if is_slot else [self._decode(run)]
        return parts

    def text(self, id_: int) -> str:
        """One piece as text. A reserved one has none."""
        return self._decode([id_]) if id_ >= len(RESERVED) else ""

    @classmethod
    @abstractmethod
    def of(cls, files: dict[str, bytes]) -> "Vocabulary":
        """The inverse of `files`."""

    @abstractmethod
    def _encode(self, text: str, language: str) -> list[int]: ...

    @abstractmethod
    def _decode(self, ids: list[int]) -> str: ...

    @abstractmethod
    def files(self) -> dict[str, bytes]:
        """What a model folder keeps of this vocabulary."""


class Pieces(Vocabulary):
    """SentencePiece pieces, which fall back to bytes and so can spell any text."""

    NAME, FILE = "pieces", "pieces.model"

    def __init__(self, content: bytes) -> None:
        self._processor = sentencepiece.SentencePieceProcessor(model_proto=content)
        self.pieces = self._processor.id_to_piece(list(range(len(self._processor))))

    @classmethod
    def of(cls, files: dict[str, bytes]) -> "Pieces":
        return cls(files[cls.FILE])

    @classmethod
    def learn(cls, texts: Sequence[tuple[str, str]], size: int) -> "Pieces":
        """Learn at most `size` pieces from (text, language) pairs."""
        characters = len(set().union(*(text for text, _ in texts)))
        content = io.BytesIO()
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=(parted(" " * is_spaced(language) + text[:1000]) for text, language in texts),
            model_writer=content,
            vocab_size=max(size, len(RESERVED) + 256 + characters + 1),
            hard_vocab_limit=False,
            character_coverage=0.9998,
            normalization_rule_name="identity",  # NFKC would turn ，？！ into ASCII.
            add_dummy_prefix=False,
            remove_extra_whitespaces=False,
            byte_fallback=True,
            split_digits=True,
            pad_id=PAD,
            unk_id=UNKNOWN,
            eos_id=END,
            bos_id=-1,
            control_symbols=RESERVED[END + 1 :],
            num_threads=2,  # The result depends on this number, so it is not the machine's.
            minloglevel=2,
        )
        return cls(content.getvalue())

    def _encode(self, text: str, language: str) -> list[int]:
        ids: list[int] = self._processor.encode(parted(text))
        return ids

    def _decode(self, ids: list[int]) -> str:
        return rejoined(self._processor.decode(ids))

    def files(self) -> dict[str, bytes]:
        return {self.FILE: self._processor.serialized_model_proto()}


class Words(Vocabulary):
    """Whole words, cut by jieba in Chinese. An unlisted word is spelt by its characters."""

    NAME, FILE = "words", "words.json"
    _WORD = re.compile(r" ?(?:[^\W\d]+|\S)| ")

    def __init__(self, content: bytes) -> None:
        self.pieces = json.loads(content)
        self._ids = {word: id_ for id_, word in enumerate(self.pieces) if id_ >= len(RESERVED)}

    @classmethod
    def of(cls, files: dict[str, bytes]) -> "Words":
        return cls(files[cls.FILE])

    @classmethod
    def learn(cls, texts: Sequence[tuple[str, str]], size: int) -> "Words":
        """List every character, then the commonest words up to `size`."""
        counts = Counter(
            word for text, language in texts for word in cls._cut(" " * is_spaced(language) + text, language)
        )
        listed = RESERVED + sorted(set().union(" ", *counts))
        words = [word for word, count in counts.most_common() if count > 1 and len(word) > 1]
        return cls(json.dumps(listed + words[: max(0, size - len(listed))]).encode())

    @classmethod
    def _cut(cls, text: str, language: str) -> list[str]:
        if language != "zh":
            return cls._WORD.findall(text)
        from model.text.chinese_words import cut  # Only this vocabulary needs jieba.

        return cut(text)

    def _encode(self, text: str, language: str) -> list[int]:
        return [
            self._ids.get(piece, UNKNOWN)
            for word in self._cut(text, language)
            for piece in ([word] if word in self._ids else word)
        ]

    def _decode(self, ids: list[int]) -> str:
        return "".join(self.pieces[id_] for id_ in ids)

    def files(self) -> dict[str, bytes]:
        return {self.FILE: json.dumps(self.pieces, ensure_ascii=False).encode()}


VOCABULARIES: dict[str, type[Pieces] | type[Words]] = {Pieces.NAME: Pieces, Words.NAME: Words}
