"""Makes English-Chinese pairs for phrases that a corpus seldom has, by putting them in the place of like ones."""

import math
import random
import re
from collections import defaultdict
from collections.abc import Iterator

from model.text.numbers import ENGLISH_NAMES, counted, han
from model.text.parallel import Pair
from model.text.phrases import HALVES, PARTS, translations

_NAMES = {value: ENGLISH_NAMES[value] for value in range(1, 13)}
_LONGEST = 110  # Characters of English. In a longer sentence, the phrase would be little of what is learnt.
_NUMERAL = r"[\d零一二两三四五六七八九十百千万几第半多]"
_HINT = re.compile("[点年天月时期度]|分之")
_NO_WARMTH = re.compile("^(?!.*[温冷热氏])|[正负角]|零下|上升|下降|升高|降低")  # Such degrees cannot be frost.
Kind = tuple[list[Pair], list[Pair]]
"""The phrases to replace, and those to teach."""


def swapped(pairs: list[Pair], count: int, seed: int) -> list[Pair]:
    """`count` pairs for each kind of phrase that has a place in any of the given ones."""
    kinds, choose = list(_kinds()), random.Random(seed)
    known: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
    for index, (replaced, _) in enumerate(kinds):
        for english, chinese in replaced:
            known[english].append((index, chinese))
    phrase = re.compile(rf"(?<![\w'.-])(?<!half )(?<!and )(?:{'|'.join(known)})(?![\w'-]| and a| old| of an?\b)")
    places: list[list[tuple[list[str], list[str]]]] = [[] for _ in kinds]
    for english, chinese in pairs:
        if len(english) <= _LONGEST and _HINT.search(chinese) and (found := phrase.search(english)):
            if found[0].endswith("degrees") and _NO_WARMTH.search(chinese):
                continue
            for index, wording in known[found[0]]:
                if len(around := re.split(f"(?<!{_NUMERAL}){wording}(?!{_NUMERAL}|钟)", chinese)) == 2:
                    places[index].append(([english[: found.start()], english[found.end() :]], around))
    return [
        (new[0].join(old[0]), new[1].join(old[1]))
        for (_, taught), own in zip(kinds, places, strict=True)
        if own
        for old, new in zip(choose.choices(own, k=count), choose.choices(taught, k=count), strict=True)
    ]


def _kinds() -> Iterator[Kind]:
    counts = {name: counted(value)[0] for value, name in _NAMES.items()}

    fractions = ["a quarter", "one quarter", "three quarters", "three-quarters", "two thirds", "two-thirds"] * 2
    for part, whole in PARTS.items():
        fractions += [f"{one}{part}" for one in ("a " if whole != 8 else "an ", "one ", "one-")]
        fractions += [f"{_NAMES[count]} {part}s" for count in range(2, whole) if math.gcd(count, whole) == 1]
    yield _translated(fractions), _translated(fractions)

    minutes = ["half past"] * 3 + ["a quarter past", "a quarter to"] * 2 + ["five past", "ten past", "ten minutes to"]
    hours = [(f"{name} o'clock", f"{chinese}点") for name, chinese in counts.items()]
    yield hours, _translated([f"{part} {hour}" for part in minutes for hour in counts])

    units = {unit: half.replace("半", "") for unit, half in HALVES.items()}
    spans = [(f"{name} {unit}s", chinese + units[unit]) for name, chinese in counts.items() for unit in units]
    halves = [f"{name} and a half {unit}s" for name in list(counts)[:7] for unit in units]
    yield spans, _translated(halves + [f"{'an' if unit == 'hour' else 'a'} {unit} and a half" for unit in units] * 2)

    degrees = [(f"{value} degrees", f"{value}度") for value in range(2, 46)]
    degrees += [(f"{name} degrees", f"{han(value)}度") for value, name in _NAMES.items() if value > 1] * 2
    yield degrees, degrees + [(f"minus {english}", f"零下{chinese}") for english, chinese in degrees] * 2


def _translated(phrases: list[str]) -> list[Pair]:
    return [(phrase, translations(phrase)[0]) for phrase in phrases]
