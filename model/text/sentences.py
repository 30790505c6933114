"""Finds the stretches of masked text that a network translates: whole sentences, where they are short enough."""

import re
from collections import Counter
from collections.abc import Iterator

import sentencex

from model.text.fidelity import VISIBLE
from model.text.segments import Kind
from model.text.spans import AMOUNT, ATOMS, CLOSE, EMOJI, KINDS, MARKERS, OPENS, TAGS
from model.vocabulary import SLOTS_PER_KIND

LONGEST = 250  # Bytes of UTF-8, which measure English and Chinese about alike.
_WINDOW = 2000  # sentencex can take quadratic time.
Extent = tuple[int, int]

_BREAKS = r"\n\r\t\v\f\x1c-\x1e\x85\u2028\u2029"
_LINE = re.compile(rf"\S+(?:[^\S{_BREAKS}]{{1,2}}\S+)*")  # Tabs and wide gaps part columns.
_BULLET = re.compile(
    r"""(?: (?:[-*+–—→⇒] | \#{1,6} | \[[ xX]\] | \d{1,3}(?:\.\d{1,3})*[.)] | \(?(?:[A-Za-z\d]|[ivx]{1,4})\)
              | (?:[A-Ha-h]|[IVX]{1,4})\.) [ ]+
          | (?:[>•·‣◦▪①-⒛] | \d{1,3}、(?!\d) | \d{1,3}\.(?=[一-鿿\ue001]|[A-Z][a-z])) [ ]*
        ){1,9}""",
    re.VERBOSE,
)
_STOP = re.compile(r"[.!?。！？…]")
# sentencex never splits inside quotation marks, so it is shown none.
_VIEW = str.maketrans(dict.fromkeys(ATOMS, "X") | {AMOUNT: "1"} | dict.fromkeys(TAGS + EMOJI + '"“”「」『』', " "))
_QUOTING = re.compile(r"(?<!\w)['‘’]|['‘’](?!\w)|(?<=[.!?])\)(?= +[A-Z])|\((?=[^()]{1,300}[.!?]\) +[A-Z])")
_TAIL = re.compile(rf"""["']*(?:[”’」』)）{CLOSE}]| *{EMOJI})*""")
_GOES_ON = re.compile(r"""["'”’)] [a-z]""")  # As in "Where?" he asked.
_EDGES = re.compile(rf"(?s)\s*(?:{EMOJI}\s*(?![a-z\s]))?(.*?)(?:\s*{EMOJI})?\s*")
_TAG = re.compile(f"[{TAGS}]")
_UNTIDY = re.compile(f"[{TAGS}{EMOJI}]")
SLOTTED = f"(?:[{MARKERS}]|{VISIBLE})"  # What may need a slot.
_SLOT = re.compile(SLOTTED)
_BOUNDARIES = [
    re.compile(pattern)
    for pattern in (
        rf"(?:[.!?;:]{CLOSE}* |[。！？；：]{CLOSE}*| [–—] )",
        r", (?=(?:and|but|or|so|which|while|because|although|when|where) )|，(?=但|而|因此|所以|然后|并|同时)",
        r", |，",
        r" (?=(?:and then|and (?:i|we|he|she|they|it)|but|because|while|when) )",
        r" (?=(?:and|or|which|that|who|where|if) )|、",
        rf"\s|{CLOSE}|[了的{ATOMS}]",
        r"(?s)\D(?!\d)",
        r"(?s).",
    )
]


def find_sentences(text: str, language: str) -> Iterator[Extent]:
    """Each has its tags in pairs, and fits the network. Between them lie only space, bullets, tags and emoji."""
    for line in _LINE.finditer(text):
        bullet = _BULLET.match(text, *line.span())
        for sentence in _split(text, bullet.end() if bullet else line.start(), line.end(), language):
            for clause in _shortened(text, *sentence):
                yield from _balanced(text, *clause)


def _split(text: str, start: int, end: int, language: str) -> Iterator[Extent]:
    if not _STOP.search(text, start, end - 1):
        yield start, end
        return
    seen = start
    while seen < end:
        view = _QUOTING.sub(" ", text[seen : min(seen + _WINDOW, end)].translate(_VIEW))
        found = sentencex.get_sentence_boundaries(language, view)[:-1]
        for boundary in found:
            stop = seen + boundary["start_index"] + len(boundary["text"].rstrip())
            tail = _TAIL.match(text, stop, end).end()  # type: ignore[union-attr]
            if stop > start and not _GOES_ON.match(text, tail - 1):
                yield start, tail
                start = tail
        seen = end if seen + _WINDOW >= end else max(start, seen + _WINDOW // 2)
    yield start, end


def _shortened(text: str, start: int, end: int) -> Iterator[Extent]:
    while (room := _room(text[start : min(end, start + LONGEST)])) < end - start:
        aim = start + min(room, (end - start + 1) // 2)
        for boundary in _BOUNDARIES:
            cuts = [match.end() for match in boundary.finditer(text, start + room // 4, start + room + 20)]
            if cuts := [cut for cut in cuts if cut <= start + room]:
                break
        cut = min(cuts, key=lambda cut: abs(cut - aim) + LONGEST * depth(text[start:cut]))
        yield start, cut
        start = cut
    yield start, end


def _room(text: str) -> int:
    """How many of these characters fit a network's length and slots. Any number or sign may need a slot."""
    text = text.encode()[:LONGEST].decode(errors="ignore")
    if len(_SLOT.findall(text)) <= SLOTS_PER_KIND:
        return len(text)
    counts: Counter[Kind] = Counter()
    for match in _SLOT.finditer(text):
        counts[kind := KINDS.get(match[0], Kind.AMOUNT)] += 1
        if counts[kind] > SLOTS_PER_KIND:
            return match.start()
    return len(text)


def depth(text: str) -> int:
    return abs(sum(map(text.count, OPENS)) - text.count(CLOSE))


def _balanced(text: str, start: int, end: int) -> Iterator[Extent]:
    """Cut at each tag whose partner is in another sentence, and leave out tags that go around the whole."""
    if start < end and not _UNTIDY.search(text, start, end) and not (text[start].isspace() or text[end - 1].isspace()):
        yield start, end
        return
    start, end = _EDGES.fullmatch(text, start, end).span(1)  # type: ignore[union-attr]
    opened, cuts = [], []
    for tag in _TAG.finditer(text, start, end):
        if tag[0] != CLOSE:
            opened.append(tag.start())
        elif not opened:
            cuts.append(tag.start())
        elif opened.pop() == start and tag.end() == end:
            cuts += [start, tag.start()]
    if cuts := sorted(cuts + opened):
        for after, before in zip([start - 1, *cuts], [*cuts, end], strict=True):
            yield from _balanced(text, after + 1, before)
    elif start < end:
        yield start, end
