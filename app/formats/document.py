"""What every format gives: prose to translate, and a way to write it back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from model.errors import LimitError
from model.text.segments import Segment, text_of

T = TypeVar("T")


@dataclass(frozen=True)
class Document(Generic[T]):
    """`render(translations, target)` takes one translation per segment, and may be called any number of times."""

    segments: list[Segment]
    render: Callable[[Sequence[Segment], str], T]
    check: Callable[[str], object] = str  # Refuses at once a target that `render` would.


@dataclass
class Bounds:
    """How much one document may make its reader do."""

    unpacked_bytes: int | None = None
    nesting: int = 200
    characters: int | None = None  # To translate.
    _found: int = field(default=0, init=False)

    def counted(self, segment: Segment) -> Segment:
        """Readers pass each segment through here as they find it, so that an overlong document is refused early."""
        self._found += len(text_of(segment))
        self.check_characters(0)
        return segment

    def check_characters(self, pending: int) -> None:
        """`pending` are sure to come, in a segment or more that the reader has yet to finish."""
        if self.characters is not None and self._found + pending > self.characters:
            raise LimitError(f"The document has more than the limit of {self.characters:,} characters to translate.")

    def check_nesting(self, depth: int) -> None:
        if depth > self.nesting:
            raise LimitError(f"The markup is nested deeper than the limit of {self.nesting} levels.")

    def check_unpacked(self, size: int) -> None:
        if self.unpacked_bytes is not None and size > self.unpacked_bytes:
            raise LimitError(f"The document unpacks to more than the limit of {self.unpacked_bytes:,} bytes.")
