from collections import Counter

import pytest

from model.grammar import SlotGrammar
from model.text.segments import Kind
from model.vocabulary import SLOTS, kind_of
from training.slots import SlotMaker

DICTIONARY = [("teacher", "老师"), ("library", "图书馆"), ("book", "书籍")]
PAIR = (
    "The teacher took 3.5 million books to the library, as www.example.org says.",
    "据www.example.org说，老师把350万本书籍带到了图书馆。",
)


def test_both_sides_get_the_same_well_formed_slots_of_every_kind_and_number():
    filler = [
        (" ".join(f"{a}{b}" for a in "abcdefghij" for b in "abcdefghij"), "词")
    ] * 3  # The commonest words are no terms.
    make, seen = SlotMaker([*DICTIONARY, *filler], ("en", "zh"), share=1), Counter()
    for _ in range(400):
        sides = make(PAIR)
        english, chinese = ([part for part in side if isinstance(part, int)] for side in sides)
        assert SlotGrammar(english, ()).accepts(chinese)
        seen.update(english)
        texts = ["".join(part for part in side if isinstance(part, str)) for side in sides]
        for words in [*DICTIONARY, ("million", "万"), ("example", "example")]:
            assert (words[0] in texts[0]) == (words[1] in texts[1])
    assert set(seen) == set(SLOTS)
    assert {kind_of(id_) for id_ in seen} == set(Kind)


def test_a_name_is_followed_by_its_english_only_in_the_chinese():
    filler = [(" ".join(f"{a}{b}" for a in "abcdefghij" for b in "abcdefghij"), "词")] * 3
    make = SlotMaker([("London", "伦敦"), ("Smith", "史密斯"), *filler], ("en", "zh"), share=1)
    english = "We met John Smith in London."
    assert {make.glossed((english, "我们在伦敦见了约翰·史密斯。")) for _ in range(200)} >= {
        (english, "我们在伦敦（London）见了约翰·史密斯（John Smith）。"),
        (english, "我们在伦敦 (London) 见了约翰·史密斯 (John Smith)。"),
    }
    assert make.glossed((english, "我们在 London 见了他。")) is None


@pytest.mark.parametrize(
    ("pair", "slotted"),
    [
        (("It costs $500.", "它值500美元。"), {("It costs .", "它值。")}),
        (("It costs €3 million.", "它值300万欧元。"), {("It costs .", "它值。")}),
        (("It costs 500 dollars.", "它值500美元。"), {("It costs  dollars.", "它值美元。")}),
        (("It costs $500.", "它值$500。"), {("It costs .", "它值。")}),
        (("It costs NT$500.", "它值新台币500。"), set()),
        (("It costs NTD 500.", "它值新台币500元。"), {("It costs .", "它值。")}),
        (("It costs RMB 5 million.", "它值500万元人民币。"), {("It costs .", "它值。")}),
    ],
)
def test_a_currency_is_inside_the_slot_on_both_sides_or_on_neither(pair, slotted):
    for order in (1, -1):
        make = SlotMaker([pair[::order]], ("en", "zh")[::order], share=0)
        made = [make(pair[::order])[::order] for _ in range(30)]
        texts = {tuple("".join(part for part in side if isinstance(part, str)) for side in sides) for sides in made}
        assert texts - {pair} == slotted
