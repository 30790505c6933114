import pytest

from model.checkpoint import SHIPPED, Checkpoint
from model.text.segments import Kind
from model.vocabulary import RESERVED, Pieces, Words, slot


@pytest.fixture(scope="module")
def texts(pairs):
    return [text for pair in pairs for text in zip(pair, ("en", "zh"), strict=True)] + [("我喜欢音乐。", "zh")] * 2


def test_pieces_shrink_to_a_small_corpus_and_still_spell_anything(texts):
    vocabulary = Pieces.learn(texts, 16_000)
    assert len(vocabulary) < 1000
    for text in ("你好，世界！？", "𠮷 é 12", "<opaque0></s><unk><to1>"):
        ids = vocabulary.encode([text], "zh")
        assert min(ids) >= len(RESERVED)
        assert vocabulary.decode(ids) == [text]


def test_words_are_jieba_s_and_unlisted_ones_are_spelt(texts):
    vocabulary = Words.of(Words.learn(texts, 1000).files())
    assert [vocabulary.pieces[id_] for id_ in vocabulary.encode(["我喜欢音乐。"], "zh")] == ["我", "喜欢", "音乐", "。"]
    assert [vocabulary.pieces[id_] for id_ in vocabulary.encode(["cat cog"], "en")] == [" cat", " ", "c", "o", "g"]


@pytest.mark.parametrize("kind", [Pieces, Words])
def test_a_word_is_encoded_alike_inside_a_tag_and_outside(texts, kind):
    vocabulary, (opening, closing) = kind.learn(texts, 1000), (slot(Kind.OPEN, 0), slot(Kind.CLOSE, 0))
    tagged = vocabulary.encode(["cat ", opening, "dog", closing, " fish"], "en")
    assert [id_ for id_ in tagged if id_ not in (opening, closing)] == vocabulary.encode(["cat dog fish"], "en")


def test_a_word_has_its_usual_pieces_after_a_quotation_mark_a_bracket_or_a_hyphen():
    vocabulary = Checkpoint.read(SHIPPED).vocabulary
    (green,) = vocabulary.encode(["green"], "en")
    for text in ('"green"', "a (green) one", "sea-green", "red/green", "pre- and post-green - or 'green'"):
        ids = vocabulary.encode([text], "en")
        assert ids.count(green) == text.count("green")
        assert vocabulary.decode(ids) == [f" {text}"]


def test_the_reserved_ids_are_those_of_released_models():
    assert " ".join(RESERVED[:5]) == "<pad> <unk> </s> <to0> <to1>"
    assert " ".join(RESERVED[5::8]) == "<opaque0> <term0> <amount0> <open0> <close0>"
    assert Checkpoint.read(SHIPPED).vocabulary.pieces[: len(RESERVED)] == RESERVED
