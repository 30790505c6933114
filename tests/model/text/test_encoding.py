import pytest

from model.errors import InputError
from model.text.encoding import decode


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Taë Tôsö left the key.", "utf-8"),
        ("The sign says 欢迎光临 in red.", "utf-8-sig"),
        ("Plain words.\r\n", "utf-16"),
        ("Plain words, with no mark.\r\n", "utf-16-le"),
        ("图书馆下周关闭，请把书还到大门口。", "gbk"),
        ("圖書館下週關閉，請把書還到大門口。", "big5"),
        ("“It’s a café,” she said – twice.", "cp1252"),
        ("圖書館下週關閉，請把書還到裏面，罰款 €5。", "cp950"),
        ("图书馆下周关闭。", "utf-16-le"),
        ("The NESCAFÉ® brand is the owner’s pride.", "cp1252"),
        ("四分之一", "gbk"),
        ("", "utf-8"),
    ],
)
def test_text_reads_back(text, encoding):
    assert decode(text.encode(encoding), "a.txt") == text


@pytest.mark.parametrize(
    ("encoding", "message"), [("utf-8", "not in the encoding"), ("rot13", "no encoding"), ("a\0", "no encoding")]
)
def test_a_wrong_encoding_is_named(encoding, message):
    with pytest.raises(InputError, match=message):
        decode("图书馆".encode("gbk"), "a.txt", encoding)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (("图书馆下周关闭，请把书还到大门口。".encode() * 20)[:-1], "line 1 is not"),
        ("It’s late.\nWe met at the caf".encode() + b"\xe9 today.", "line 2 is not"),
        ("Café au lait.\n\n".encode() + b"\x93Yes", "line 3 is not"),
        (("图书馆下周关闭，请把书还到大门口。".encode("gbk") * 20)[:-1], "not text"),
        (b"1" + ("图书馆下周关闭，请把书还到大门口。".encode("gbk") * 20)[:-1], "not text"),
    ],
)
def test_a_damaged_file_is_refused_and_not_read_as_another_encoding(content, cause):
    with pytest.raises(InputError, match=cause):
        decode(content, "a.txt")


def test_half_a_surrogate_pair_is_not_text():
    with pytest.raises(InputError, match="not in the encoding"):
        decode(b"Hi +2AA-", "a.txt", "utf-7")
