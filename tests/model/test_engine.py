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


@pytest.mark.parametrize(
    ("source", "first", "read", "second", "translation"),
    [
        ("我们早上9点上课。", "We meet at 9 pm.", "我们在{}上课。", "We meet in the {}.", "We meet at 9 am."),
        ("我们从早上9点上课。", "We meet.", "我们从{}上课。", "We meet from {}.", "We meet from 9 am."),
        ("前天下雨。", "It rained.", "昨天下雨。", "Yesterday it rained.", "The day before yesterday it rained."),
        ("我下下个星期走。", "I go next week.", "我下周走。", "I go the next week.", "I go the week after next."),
        ("前年下雪。", "It snowed.", "去年下雪。", "Last year it snowed.", "The year before last it snowed."),
        ("前年夏天热。", "It was hot.", "去年夏天热。", "Last summer was hot.", "The summer before last was hot."),
        ("We go the week after next.", "我们下周走。", "We go next week.", "我们下个星期走。", "我们下下周走。"),
        ("我们大后天走。", "We go.", "我们明天走。", "We go tomorrow.", "We go three days from now."),
        ("昨天和前天。", "Yesterday.", "昨天和{}。", "Yesterday and {}.", "Yesterday and the day before yesterday."),
        ("他20多岁。", "He is 20.", "他超过{}岁。", "He is over {}.", "He is over 20."),
        (
            "损失数亿美元。",
            "It lost billions.",
            "损失{}美元。",
            "It lost ${}.",
            "It lost hundreds of millions of dollars.",
        ),
        (
            "损失达数十万。",
            "It lost tens.",
            "损失达{}。",
            "{} were lost, in all.",
            "Hundreds of thousands were lost, in all.",
        ),
        ("Cut CO₂ now.", "现在减少CO。", "Cut CO{} now.", "现在减少CO {}。", "现在减少CO₂。"),
        ("We go the day after tomorrow.", "我们明天走。", "We go tomorrow.", "我们明天走。", "我们后天走。"),
    ],
)
def test_a_second_search_is_told_what_its_slots_do(translator, monkeypatch, source, first, read, second, translation):
    engine = translator.engines[("en", "zh") if source[0].isascii() else ("zh", "en")]
    asked = scripted(monkeypatch, engine, first, second)
    assert engine.translate([source], Settings())[0][0].text == translation
    parts = engine.checkpoint.vocabulary.decode(asked[1].source[:-1])
    assert "".join(part if isinstance(part, str) else "{}" for part in parts).replace(" ", "") == read.replace(" ", "")


def test_a_day_whose_stand_in_is_lost_gets_a_slot(translator, monkeypatch):
    engine = translator.engines["zh", "en"]
    scripted(monkeypatch, engine, "It rained.", "It rained last night.", "On the {} it rained.")
    assert engine.translate(["前天晚上下雨。"], Settings())[0][0].text == "The day before yesterday it rained."


@pytest.mark.parametrize(
    ("beam_size", "wider", "right"),
    [
        (4, {"我爱喝酒。": -0.1, "我不喝酒。": -0.2}, "我不喝酒。"),
        (4, {"我不喝酒。": -1.0}, "我喝酒。"),
        (4, {"我爱喝酒。": 0.0}, "我喝酒。"),
        (1, {"我不喝酒。": -0.2}, "我喝酒。"),
    ],
)
def test_a_wider_beam_may_bring_back_a_negation(translator, monkeypatch, beam_size, wider, right):
    engine = translator.engines["en", "zh"]

    def search(runtime, shortlist, into, queries, settings):
        found = wider if settings.beam_size > beam_size else {"我喝酒。": -0.1}
        return [
            [Result(score, engine.checkpoint.vocabulary.encode([text], "zh"), 0, []) for text, score in found.items()]
        ]

    monkeypatch.setattr("model.engine.search", search)
    assert engine.translate(["I don't drink."], Settings(beam_size))[0][0].text == right


def test_a_dropped_aside_is_translated_on_its_own_and_put_back(translator, monkeypatch):
    engine = translator.engines["zh", "en"]
    scripted(monkeypatch, engine, "The meeting is off.", "See below")
    assert engine.translate(["会议（见下文）取消了。"], Settings())[0][0].text == "The meeting is off (See below)."


@pytest.mark.parametrize(("aside", "score"), [("sic", -2.0), ("iv", 0.0)])
def test_an_aside_that_is_a_guess_or_a_label_is_put_back_as_it_was(translator, monkeypatch, aside, score):
    engine = translator.engines["en", "zh"]
    scripted(monkeypatch, engine, "他撒谎了。", "流感", score=score)
    assert engine.translate([f"He lied ({aside})."], Settings())[0][0].text == f"他撒谎了（{aside}）。"
