import pytest

from model.text.spans import AMOUNT, CLOSE, OPAQUE, OPEN
from model.text.typography import polish, prepare

MARKED = str.maketrans("<>@#", OPEN + CLOSE + OPAQUE + AMOUNT)


def is_word(word):
    return word in ("not", "US", "us", "cancel", "door")


@pytest.mark.parametrize(
    ("sentence", "read"),
    [
        ("I THINK I CAN'T", "I think I can't"),
        ("Cancel", "cancel"),
        ("Doors open", "doors open"),
        ("Doors said so", "Doors said so"),
        ("Doris opens", "Doris opens"),
        ("Do NOT tell the US or NASA", "Do not tell the US or NASA"),
        ("It’s  a soft\xadware", "It's a software"),
        ("六周岁以下", "六岁以下"),
        ("过周岁", "过周岁"),
        ("“Come in.”", "Come in."),
        ('She said, "Come in.', 'She said, "Come in."'),
    ],
)
def test_what_the_network_reads(sentence, read):
    assert prepare(sentence, is_word).text == read


@pytest.mark.parametrize(
    ("source", "output", "language", "expected"),
    [
        ("apple", "苹果；苹果树。", "zh", "苹果"),
        ("取消", "to cancel.", "en", "cancel"),
        ("If so, why?", "如果 这样, 为什么.", "zh", "如果这样，为什么？"),
        ("数百万人来了。", "millions came.", "en", "Millions came."),
        ("苹果手机很贵。", "iPhones are dear.", "en", "iPhones are dear."),
        ("It is \ue002%.", "它是\ue002 %。", "zh", "它是\ue002%。"),
        ('他说：“走吧"。', 'He said: "Go.', "en", "He said: Go."),
        ("小(@)：@", "small ( @ ) : @", "en", "small (@): @"),
        ("叫“@的书”和@，是@。", 'Call " @ books " and @ , it is @ .', "en", 'Call "@ books" and @, it is @.'),
        ("试试( @ )", "Try ( @ )", "en", "Try ( @ )"),
        ("Wait...", "等等。", "zh", "等等……"),
        ("He came and went.", "他来了。又走了。", "zh", "他来了，又走了。"),
        ('"Go."', "走", "zh", "“走。”"),
        ('He said, "Go.', "他说：“走。”", "zh", "他说：“走。"),
        ("你好，世界！", "Hello，world。", "en", "Hello, world!"),
        ("点<这里>看@吧", "Click< here >to see@now", "en", "Click <here> to see @ now"),
        ("We have # and #.", "我们有#万#。", "zh", "我们有# #。"),
        ("It costs #.", "它值#美元。", "zh", "它值#。"),
        (", and he left.", "他走了。", "zh", "，他走了。"),
        ("He (Tom) left.", "他（汤姆走了。", "zh", "他汤姆走了。"),
        ("Very good.", "很好很好很好很好很好。", "zh", "很好。"),
    ],
)
def test_output_follows_its_source_and_its_language(source, output, language, expected):
    prepared = prepare(source.translate(MARKED), is_word)
    assert polish(output.translate(MARKED), prepared, language) == expected.translate(MARKED)
