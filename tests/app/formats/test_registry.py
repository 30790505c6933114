import subprocess
import sys

import pytest

from app.formats.document import Bounds
from app.formats.registry import media_type, read_file, read_string
from model.errors import InputError, LimitError

NAMES = ["notice.txt", "notice.zh.txt", "page.html", "guide.md", "film.srt", "film.vtt"]


def read(name, content, encoding=None):
    return read_file(name, content, encoding, Bounds())


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
def test_an_identity_translation_gives_the_file_back(name, line_end, sample):
    content = sample(name).replace(b"\n", line_end)
    document = read(name, content)
    assert len(document.segments) == len(read(name, sample(name)).segments) > 0
    assert document.render([list(segment) for segment in document.segments], "en") == content


@pytest.mark.parametrize("name", [*NAMES, "messages.po"])
def test_crlf_changes_only_the_line_ends_and_rendering_is_repeatable(name, sample, hostile):
    unix, windows = read(name, sample(name)), read(name, sample(name).replace(b"\n", b"\r\n"))
    expected = unix.render(hostile(unix, 1), "zh-Hans").replace(b"\n", b"\r\n")
    windows.render(hostile(windows, 2), "zh-Hant")
    assert windows.render(hostile(windows, 1), "zh-Hans") == expected


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("下周我们将修理屋顶，阅览室暂停开放。", "gbk"),
        ("下週我們將修理屋頂，閱覽室暫停開放。", "big5"),
        ("The café’s “new” menu – it costs £5 a day.", "cp1252"),
        ("阅览室 is closed.", "utf-16"),
        ("阅览室 is closed.", "utf-8-sig"),
    ],
)
def test_the_usual_encodings_are_read_and_written_as_utf8(text, encoding):
    document = read("A.TXT", text.encode(encoding))
    assert document.segments == [[text]]
    assert document.render(document.segments, "en") == text.encode()


def test_a_given_encoding_beats_a_declared_one_and_that_beats_a_guess(shown):
    page = '<meta charset="koi8-r"><p>чай'
    assert shown(read("a.html", page.encode("koi8-r"))) == ["чай"]
    assert shown(read("a.html", page.encode("cp1251"), "cp1251")) == ["чай"]
    assert shown(read("a.html", page.encode("utf-8-sig"))) == ["чай"]
    assert shown(read("a.html", page.encode("utf-16"))) == ["чай"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", b"%PDF", "not a known kind"),
        ("a.txt", b"PK\3\4" + bytes(range(256)), "not text|not a text"),
        ("a.docx", b"Good morning", "not a Word document"),
        ("a.srt", b"Good morning", "does not begin"),
        ("a.srt", b"1\n00:00:01,000 --> 00:00:02,000\nHi\n\n2\n00:00:03,000 --> 00:\n", "Line 6"),
        ("a.vtt", b"00:01.000 --> 00:02.000\nHi", "WEBVTT"),
        ("a.po", b'msgid "Hi"\nmsgstr "\n', "Line 2"),
        ("a.po", b'msgid "Hi"\n', "msgstr"),
        pytest.param("a.html", b"&#" + b"9" * 5000, "reference", id="long reference"),
    ],
)
def test_a_damaged_file_is_refused_by_name_and_cause(name, content, cause):
    with pytest.raises(InputError, match=f"{name}.*(?:{cause})"):
        read(name, content)


def test_plain_text_is_one_segment():
    document = read_string("text", " a\n<b> ", Bounds())
    assert document.segments == [[" a\n<b> "]]
    assert document.render([[" 甲\n<b> "]], "zh-Hans") == " 甲\n<b> "


def test_the_media_type_follows_the_extension():
    assert media_type("Page.HTM") == "text/html; charset=utf-8"


def test_no_parser_is_imported_until_it_is_needed(request):
    code = "import sys, app.formats.registry; assert not {'pyromark', 'babel', 'html.parser'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=request.config.rootpath)


@pytest.mark.parametrize(
    ("format", "text", "prose"),
    [
        ("markdown", "::: tip Note\r\nBe good.\r\n:::\r\n", "Be good."),
        ("html", '<input type=submit value="Send"><input type=submit name=a value="b"><input value="c">', "Send"),
    ],
)
def test_only_the_prose_of_containers_and_buttons_is_offered(format, text, prose):
    assert read_string(format, text, Bounds()).segments == [[prose]]


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.po"])
def test_a_document_with_too_much_to_translate_is_refused(name):
    content = b'msgid "Some words here."\nmsgstr ""\n\n'
    assert read_file(name, content, None, Bounds(characters=50)).segments
    with pytest.raises(LimitError, match="10 characters"):
        read_file(name, content, None, Bounds(characters=10))


def test_markdown_that_is_nearly_all_marks_is_refused_before_it_is_parsed():
    with pytest.raises(LimitError, match="20 marks"):
        read_file("a.md", b"*1* " * 11, None, Bounds(characters=10))


@pytest.mark.parametrize(("text", "encoding"), [("裏面 €5", "cp950"), ("佢哋嘅書", "big5hkscs")])
def test_big5_is_read_with_the_additions_of_windows_or_hong_kong(text, encoding):
    assert read("a.html", f"<meta charset=big5>{text}".encode(encoding)).segments == [[text]]
