import pytest

from model.search import Result, Settings
from model.vocabulary import SLOTS


def scripted(monkeypatch, engine, *outputs, score=0.0):
    """Each search writes the next of these, with its source's slots for {}. Returns the queries that were made."""
    asked, vocabulary = [], engine.checkpoint.vocabulary

    def search(runtime, shortlist, into, queries, settings):
        (query,) = queries
        first, *runs = outputs[len(asked)].split("{}")
        asked.append(query)
        slots = filter(SLOTS.__contains__, query.source)
        parts = [first, *(part for pair in zip(slots, runs, strict=True) for part in pair)]
        return [[Result(score, vocabulary.encode(parts, engine.target), 0, [])]]

    monkeypatch.setattr("model.engine.search", search)
    return asked


def test_torn_words_are_copied_whole_in_the_end(translator, monkeypatch):
    engine = translator.engines["en", "zh"]
    scripted(monkeypatch, engine, "奥ttoline见到了科。", "{}见到了科rrigan。", "{}见到了{}。")
    assert engine.translate(["Ottoline met Korrigan."], Settings())[0][0].text == "Ottoline见到了Korrigan。"


def test_chinese_that_stuck_to_a_word_is_forbidden_in_the_next_search(translator, monkeypatch):
    engine = translator.engines["zh", "en"]
    asked = scripted(monkeypatch, engine, "A travel社.", "A travel agency.")
    assert engine.translate(["旅行社。"], Settings())[0][0].text == "A travel agency."
    assert [engine.checkpoint.vocabulary.pieces.index("社") in query.banned for query in asked] == [False, True]


def test_a_dropped_aside_is_translated_on_its_own_and_put_back(translator, monkeypatch):
    engine = translator.engines["zh", "en"]
    scripted(monkeypatch, engine, "The meeting is off.", "See below")
    assert engine.translate(["会议（见下文）取消了。"], Settings())[0][0].text == "The meeting is off (See below)."


@pytest.mark.parametrize(("aside", "score"), [("sic", -2.0), ("iv", 0.0)])
def test_an_aside_that_is_a_guess_or_a_label_is_put_back_as_it_was(translator, monkeypatch, aside, score):
    engine = translator.engines["en", "zh"]
    scripted(monkeypatch, engine, "他撒谎了。", "流感", score=score)
    assert engine.translate([f"He lied ({aside})."], Settings())[0][0].text == f"他撒谎了（{aside}）。"
