"""Bytes to text."""

import re

import charset_normalizer

from model.errors import InputError

_LIKELY = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb18030", "cp950", "cp1252"]  # cp950 is Windows's Big5.
_USUAL = re.compile("[\xc0-\xff\u2010-\u2026\u3000-\u301f\u4e00-\u9fff\uff01-\uff5e\U0001f300-\U0001faff]+")


def decode(content: bytes, name: str, encoding: str | None = None) -> str:
    """Read the file called `name`, in the given encoding or else the likeliest one."""
    try:
        if encoding:
            (text := content.decode(encoding)).encode()  # UTF-7 and its like can spell half of a surrogate pair.
            return text.removeprefix("\ufeff")
    except UnicodeError:
        raise InputError(
            f"{name} is not in the encoding {encoding}. Name the right one, or save it as UTF-8."
        ) from None
    except (LookupError, ValueError):
        raise InputError(f"There is no encoding called {encoding!r}.") from None
    # Other encodings are hardly ever valid UTF-8 by chance, however natural they look. No text holds a NUL.
    if b"\0" not in content:
        text = content.decode(errors="ignore")
        if not (stray := len(content) - len(text.encode())):
            return text.removeprefix("\ufeff")
        if len("".join(_USUAL.findall(text)).encode()) >= 3 * stray - 1:
            line = content.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
            raise InputError(f"{name} looks like UTF-8, but line {line} is not. Mend it, or name the file's encoding.")
    match = charset_normalizer.from_bytes(
        content, threshold=0.5, cp_isolation=_LIKELY, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        raise InputError(f"{name} is not text in UTF-8, UTF-16, GBK, Big5 or Windows-1252. Save it as UTF-8.")
    return str(match)
