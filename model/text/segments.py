"""What a document hands to the translator, and gets back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby
from typing import Any


class Kind(IntEnum):
    """The part that a protected span plays in its sentence."""

    OPAQUE = 0
    TERM = 1
    AMOUNT = 2
    OPEN = 3
    CLOSE = 4


@dataclass(frozen=True, eq=False)
class Markup:
    """A piece of a document inside its prose: OPAQUE (an image, code), or the OPEN or CLOSE of a tag."""

    kind: Kind
    data: Any  # Whatever the format needs to write it again.
    ordered: bool = False  # Ordered markup keeps its order among itself.


Segment = Sequence[str | Markup]
"""A paragraph, heading or cell: plain text, and properly nested markup.

Its translation holds each of the same `Markup` objects once, inside the same tags, though perhaps in
another order. The strings are plain text, which the format must escape. Line breaks and tabs in them end
a sentence and come back in place, as does the space at either end.
"""


def text_of(segment: Segment) -> str:
    return "".join([part for part in segment if isinstance(part, str)])


def merged(pieces: Iterable[str | Markup]) -> list[str | Markup]:
    """The same segment with no empty strings, and no two strings in a row."""
    result: list[str | Markup] = []
    for is_text, group in groupby(filter(None, pieces), lambda piece: isinstance(piece, str)):
        run = list(group)
        result += [text_of(run)] if is_text else run
    return result
