"""A masked sentence as a network reads it: runs of text, and the ids of slots."""

import re
from collections.abc import Collection

from model.grammar import SlotGrammar
from model.text.chinese_dates import DATE, in_english, is_date
from model.text.fidelity import DIGITS
from model.text.near_times import StandIn
from model.text.phrases import PHRASE, is_amount, translations
from model.text.rewording import reworded
from model.text.segments import Kind
from model.text.sentences import SLOTTED
from model.text.spans import KINDS, MARKERS, ORDERED, ORDERED_OPEN
from model.text.typography import Prepared
from model.vocabulary import SLOTS_PER_KIND, slot

# What can be hidden.
SPANS = re.compile(f"([{MARKERS}])")
WITH_NUMBERS = re.compile(f"({SLOTTED})")
WITH_PHRASES = re.compile(f"({DATE}|{PHRASE}|{SLOTTED})")


def _kind_of(part: str) -> Kind:
    """Of a marker, a word or phrase, a number or some signs."""
    if part in KINDS:
        return KINDS[part]
    if is_date(part) or is_amount(part):
        return Kind.AMOUNT
    return Kind.TERM if any(map(str.isalpha, part)) else Kind.AMOUNT if DIGITS.search(part) else Kind.OPAQUE


def _translation(part: str) -> str:
    return in_english(part) if is_date(part) else translations(part)[0] if any(map(str.isalpha, part)) else part


class Source:
    """A sentence with a slot for each marker, and while slots last for each other part that is `hidden` or `copied`."""

    def __init__(
        self, prepared: Prepared, hidden: re.Pattern[str], copied: Collection[str] = (), stand_in: StandIn | None = None
    ) -> None:
        self.hides_phrases, self.stand_in = hidden is WITH_PHRASES, stand_in
        if copied:
            hidden = re.compile(rf"({hidden.pattern[1:-1]}|(?<![^\W\d_])(?:{'|'.join(copied)})(?![^\W\d_]))")
        self.prepared = prepared
        self.parts: list[str | int] = []
        self.markers: dict[int, tuple[str, int]] = {}  # For each slot, its marker and that marker's place.
        self.written: dict[int, str] = {}  # For each slot that is more than a marker, its translation.
        self.ordered: list[int] = []
        text = stand_in.source if stand_in else prepared.text
        parts = hidden.split(reworded(text) if self.hides_phrases else text)
        used, spare = [0] * len(Kind), [SLOTS_PER_KIND] * len(Kind)
        for marker in filter(KINDS.__contains__, text):
            spare[KINDS[marker]] -= 1
        tags: list[int] = []
        for index, part in enumerate(parts):
            marker = part[:1] if part[:1] in KINDS else ""  # A date may begin with its year's.
            if index % 2 == 0 or (not marker and not spare[_kind_of(part)]):
                self.parts += [part] if part else []
                continue
            kind = _kind_of(part)
            id_ = tags.pop() + SLOTS_PER_KIND if kind == Kind.CLOSE else slot(kind, used[kind])
            used[kind] += 1
            self.parts.append(id_)
            tags += [id_] if kind == Kind.OPEN else []
            self.ordered += [id_] if part in (ORDERED, ORDERED_OPEN) else []
            if marker:
                self.markers[id_] = marker, len(self.markers)
            if part != marker:
                self.written[id_] = part if part in copied else _translation(part)
                spare[kind] -= not marker

    def grammar(self) -> SlotGrammar:
        return SlotGrammar([part for part in self.parts if isinstance(part, int)], self.ordered)
