"""Makes the examples that teach a network to carry slots, since corpora have almost none."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

import regex

from model.text.languages import is_spaced
from model.text.literals import find_literals
from model.text.numbers import CURRENCY, find_numbers, value_of
from model.text.parallel import Pair
from model.text.prices import extent_with_currency
from model.text.segments import Kind
from model.vocabulary import SLOTS_PER_KIND, Parts, slot

Extent = tuple[int, int]
_WORD = re.compile(r"[^\W\d_]+")
_LATIN = re.compile(r"(?<![A-Za-z0-9])[A-Za-z][A-Za-z0-9]*(?:[ .&'-][A-Za-z0-9]+)*")
_NAME = re.compile(r"(?:(?<=[a-z,] )|^(?=[A-Z][a-z]+ [A-Z]))[A-Z][a-z]++(?: [A-Z][a-z]++)*+(?! of |-)")
_CLAUSE = re.compile(r"[^\s,.;:!?，。；：！？][^,.;:!?，。；：！？]*")
_PLAIN_NUMBER = re.compile(r"[0-9]{1,3}(?:,[0-9]{3}){1,6}|[0-9]{1,20}")
_CURRENCY_SIGN = regex.compile(CURRENCY)
_LONGEST_TERM = 3  # Words.


@dataclass(frozen=True)
class Link:
    """The same thing on both sides of a pair. An empty extent is a place to insert at."""

    extents: tuple[Extent, Extent]
    kind: Kind

    def fits_beside(self, other: "Link") -> bool:
        """Whether the two are apart on both sides, or one is a tag around the other on both."""
        sides = list(zip(self.extents, other.extents, strict=True))
        return (
            all((a[1] <= b[0] or b[1] <= a[0]) and a != b for a, b in sides)
            or (self.kind == Kind.OPEN and all(a[0] <= b[0] < b[1] <= a[1] and a != b for a, b in sides))
            or (other.kind == Kind.OPEN and all(b[0] <= a[0] < a[1] <= b[1] for a, b in sides))
        )


class SlotMaker:
    def __init__(self, pairs: Sequence[Pair], languages: tuple[str, str], share: float) -> None:
        """The corpus's own short pairs serve as the dictionary. `share` of all pairs get terms or tags."""
        self._languages, self._share, self.random = languages, share, random.Random(0)
        self._spaced = 0 if is_spaced(languages[0]) else 1  # The side in which words can be looked up.
        self._dictionary: defaultdict[str, list[str]] = defaultdict(list)
        for pair in pairs:
            term, meaning = pair[self._spaced], pair[1 - self._spaced]
            if len(term) > 3 and len(meaning) > 1 and term.count(" ") < _LONGEST_TERM and term[-1].isalpha():
                self._dictionary[term.lower()].append(meaning)
        sample = pairs[:: len(pairs) // 20_000 + 1]
        for word, _ in Counter(w for pair in sample for w in _WORD.findall(pair[self._spaced].lower())).most_common(80):
            self._dictionary.pop(word, None)  # Nobody makes a term of "this" or "with".

    def __call__(self, pair: Pair) -> tuple[Parts, Parts]:
        links: list[Link] = []
        if self.random.random() < self._share:
            links += self._made_up(pair)
        if self.random.random() < 0.8:
            links += self._shared(pair)
        chosen: list[Link] = []
        for link in links:
            if sum(c.kind == link.kind for c in chosen) < SLOTS_PER_KIND and all(map(link.fits_beside, chosen)):
                chosen.append(link)
        if not chosen:
            return [pair[0]], [pair[1]]
        numbers = {kind: self.random.sample(range(SLOTS_PER_KIND), SLOTS_PER_KIND) for kind in Kind}
        numbered = [(link, numbers[link.kind].pop()) for link in chosen]
        return self._write(pair, 0, numbered), self._write(pair, 1, numbered)

    def glossed(self, pair: Pair) -> Pair | None:
        """Chinese often follows a name with its English, as in 伦敦（London）. A translation has it only once."""
        if sorted(self._languages) != ["en", "zh"] or self.random.random() >= self._share:
            return None
        text, other = pair[self._spaced], pair[1 - self._spaced]
        for name in _NAME.findall(text):
            known = self._dictionary.get(name.lower()) or [
                f"·{surname}" for surname in self._dictionary.get(name.rpartition(" ")[2].lower(), [])
            ]
            meaning = max((meaning for meaning in known if other.count(meaning) == 1), key=len, default="")
            if meaning and name.split()[-1] not in other:
                other = other.replace(meaning, meaning + self.random.choice(("（{}）", " ({}) ", "({})")).format(name))
        other = re.sub(r"\) (?=[，。、]|$)", ")", other)
        return None if len(other) <= len(pair[1 - self._spaced]) else (other, text) if self._spaced else (text, other)

    def _shared(self, pair: Pair) -> Iterator[Link]:
        """What a translator would protect in this pair, where both sides have it once."""
        plain = 1 - self._spaced
        if not re.search("[0-9A-Za-z万亿{]", pair[plain]):
            return
        for match in find_literals(pair[plain], self._languages[plain]):
            yield from self._link(pair, match[0], match[0], Kind.OPAQUE)
        if not is_spaced(self._languages[plain]):
            for word in _LATIN.findall(pair[plain]):
                yield from self._link(pair, word, word, Kind.TERM)
        hide_all = self.random.random() < 0.25
        found: list[dict[Decimal | str, list[Extent]]] = [defaultdict(list), defaultdict(list)]
        for text, language, extents in zip(pair, self._languages, found, strict=True):
            for number in find_numbers(text, language):
                if hide_all or not number.visible:
                    bare = _CURRENCY_SIGN.sub("", number.text)
                    worth = number.value or (value_of(bare) if _PLAIN_NUMBER.fullmatch(bare) else bare)
                    extents[worth].append((number.start, number.end))
        for worth, places in found[0].items():
            if len(places) == len(found[1][worth]) == 1:
                kind = Kind.OPAQUE if self.random.random() < 0.1 else Kind.AMOUNT  # As in "{count} files".
                if both := _with_currencies(pair, places[0], found[1][worth][0]):
                    yield Link(both, kind)

    def _made_up(self, pair: Pair) -> Iterator[Link]:
        """Terms, placeholders, tags and emoji, placed on words that the dictionary pairs."""
        choose = self.random
        terms = list(self._terms(pair))
        if terms and len(pair[self._spaced]) > 15:
            for term in choose.sample(terms, min(len(terms), choose.choice((1, 1, 1, 2, 2, 3, 6)))):
                kind = choose.choice((Kind.TERM, Kind.TERM, Kind.OPAQUE, Kind.OPEN, Kind.OPEN, Kind.OPEN))
                yield Link(term.extents, kind)
                if choose.random() < 0.05:
                    (_, first), (_, second) = term.extents
                    yield Link(((first, first), (second, second)), Kind.OPAQUE)
            if len(terms) > 1 and choose.random() < 0.4:
                start = choose.randrange(len(terms) - 1)
                yield from self._phrase(pair, terms[start : start + choose.choice((2, 2, 3))], terms)
        if choose.random() < 0.15:
            first_clauses, second_clauses = ([match.span() for match in _CLAUSE.finditer(text)] for text in pair)
            if first_clauses and len(first_clauses) == len(second_clauses):
                yield Link(choose.choice(list(zip(first_clauses, second_clauses, strict=True))), Kind.OPEN)
        if choose.random() < 0.05:
            first, second = (len(text.rstrip(".!?。！？")) for text in pair)
            yield Link(((first, first), (second, second)), Kind.OPAQUE)

    def _terms(self, pair: Pair) -> Iterator[Link]:
        text, other = pair[self._spaced], pair[1 - self._spaced]
        words = list(_WORD.finditer(text))
        covered = 0
        for index, word in enumerate(words):
            for last in reversed(words[index : index + _LONGEST_TERM] if word.start() >= covered else []):
                term = text[word.start() : last.end()]
                meanings = self._dictionary.get(term.lower()) or self._dictionary.get(
                    term.lower().removesuffix("s"), []
                )
                if meaning := max((meaning for meaning in meanings if meaning in other), key=len, default=""):
                    yield from self._link(pair, term, meaning, Kind.TERM)
                    covered = last.end()
                    break

    def _phrase(self, pair: Pair, run: list[Link], terms: list[Link]) -> Iterator[Link]:
        """A tag around neighbouring terms, if they are neighbours in the other language too."""
        first, second = ((min(t.extents[s][0] for t in run), max(t.extents[s][1] for t in run)) for s in (0, 1))
        phrase = Link((first, second), Kind.OPEN)
        shares = [(end - start) / len(text) for (start, end), text in zip(phrase.extents, pair, strict=True)]
        if all(map(phrase.fits_beside, terms)) and max(shares) < 1.6 * min(shares):
            yield phrase

    def _link(self, pair: Pair, term: str, meaning: str, kind: Kind) -> Iterator[Link]:
        texts = (term, meaning) if self._spaced == 0 else (meaning, term)
        if all(side.count(text) == 1 for side, text in zip(pair, texts, strict=True)):
            first, second = (
                (side.index(text), side.index(text) + len(text)) for side, text in zip(pair, texts, strict=True)
            )
            start, end = (first, second)[self._spaced]
            around = pair[self._spaced][max(start - 1, 0) : start] + pair[self._spaced][end : end + 1]
            if not any(map(str.isalnum, around)):
                yield Link((first, second), kind)

    def _write(self, pair: Pair, side: int, links: list[tuple[Link, int]]) -> Parts:
        # At one place, tags close (the inner first), then tags open (the outer first), then a span stands.
        cuts = []
        for link, number in links:
            start, end = link.extents[side]
            if link.kind == Kind.OPEN:
                cuts += [
                    (start, 2, -end, start, slot(Kind.OPEN, number)),
                    (end, 0, -start, end, slot(Kind.CLOSE, number)),
                ]
            else:
                cuts.append((start, 3 if end > start else 1, 0, end, slot(link.kind, number)))
        text, done = pair[side], 0
        parts: list[str | int] = []
        for start, rank, _, end, id_ in sorted(cuts):
            parts += [text[done:start] + " " * (rank == 1 and is_spaced(self._languages[side])), id_]
            done = end
        return [part for part in [*parts, text[done:]] if part != ""]


def _with_currencies(pair: Pair, first: Extent, second: Extent) -> tuple[Extent, Extent] | None:
    """An amount's extents, such that both hold its currency or neither does.

    From a slot for "$5" and one for the 5 of "5美元", a network would learn to drop currencies and to make them up.
    """
    sides = list(zip(pair, (first, second), strict=True))
    signed = [bool(_CURRENCY_SIGN.search(text, *extent)) for text, extent in sides]
    if signed[0] == signed[1]:
        return first, second
    text, extent = sides[signed[0]]
    whole = extent_with_currency(text, *extent)
    return None if not whole else (first, whole) if signed[0] else (whole, second)
