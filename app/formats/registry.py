"""Which reader a format's name or a file's extension calls for."""

import codecs
import re
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import PurePath
from types import ModuleType

from app.formats.document import Bounds, Document, T
from model.errors import InputError
from model.text.encoding import decode

_FILES = {
    ".txt": ("txt", "text/plain; charset=utf-8"),
    ".html": ("html", "text/html; charset=utf-8"),
    ".htm": ("html", "text/html; charset=utf-8"),
    ".md": ("markdown", "text/markdown; charset=utf-8"),
    ".markdown": ("markdown", "text/markdown; charset=utf-8"),
    ".srt": ("srt", "application/x-subrip; charset=utf-8"),
    ".vtt": ("vtt", "text/vtt; charset=utf-8"),
    ".po": ("po", "text/x-gettext-translation; charset=utf-8"),
    ".pot": ("po", "text/x-gettext-translation; charset=utf-8"),
    ".docx": ("docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"),
}
EXTENSIONS = tuple(_FILES)


def read_string(format: str, text: str, bounds: Bounds) -> Document[str]:
    """Read a request's text as `text`, `html` or `markdown`."""
    if format == "text":
        return Document([[text]], lambda translations, _: "".join(map(str, translations[0])))
    if format not in ("html", "markdown"):
        raise InputError(f"There is no format called {format!r}. Use text, html or markdown.")
    return _parsed(format, text, bounds)


def read_file(name: str, content: bytes, encoding: str | None, bounds: Bounds) -> Document[bytes]:
    """Read a file by its extension. Text is written back in UTF-8."""
    format, _ = _entry(name)
    module = _module(format)
    if format == "docx":
        return _read(name, lambda: module.read(content, bounds))
    if not encoding and format in ("html", "po"):
        encoding = _codec(module.declared_encoding(content), content)
    text = decode(content, name, encoding)
    if "\0" in text:
        raise InputError(f"{name} is not a text file, or is in another encoding: it holds NUL characters.")
    document = _read(name, lambda: _parsed(format, text, bounds))
    return Document(document.segments, lambda *given: document.render(*given).encode(), document.check)


def media_type(name: str) -> str:
    return _entry(name)[1]


def _entry(name: str) -> tuple[str, str]:
    entry = _FILES.get(PurePath(name).suffix.lower())
    if entry is None:
        raise InputError(f"{name} is not a known kind of document. Its name must end in one of {' '.join(EXTENSIONS)}.")
    return entry


def _codec(label: str | None, content: bytes) -> str | None:
    """The codec that a file's own label stands for. As in a browser, a byte order mark overrules the label."""
    import webencodings

    known = webencodings.lookup(label or "")
    # A label that could be read as ASCII is not in UTF-16, whatever it says.
    if known is None or known.name.startswith("utf-16") or content.startswith(codecs.BOM_UTF8):
        return None
    if known.name == "big5":  # The label covers Windows's additions, such as the euro sign, and Hong Kong's.
        with suppress(UnicodeError):
            content.decode("cp950")
            return "cp950"
    return "gb18030" if known.name == "gbk" else known.codec_info.name


def _parsed(format: str, text: str, bounds: Bounds) -> Document[str]:
    if format in ("html", "markdown", "vtt") and re.search("&#[0-9]{4000}", text):  # `unescape` would raise an error.
        raise InputError("A character reference has thousands of digits.")
    return _module(format).read(text, bounds)


def _module(format: str) -> ModuleType:
    # Imported on first use, so that start-up and plain text pay for no parser.
    return import_module(f"app.formats.{format}")


def _read(name: str, reader: Callable[[], Document[T]]) -> Document[T]:
    try:
        return reader()
    except InputError as error:
        raise type(error)(f"{name}: {error}") from None
