"""Bytes to text."""

import re
from contextlib import suppress

from model.errors import InputError

_LIKELY = [
    "utf_8",
    "utf_16",
    "utf_16_le",
    "utf_16_be",
    "gb18030",
    "cp950",
    "cp1252",
]  # cp950 is Big5 as Windows writes it.
_STRAY = re.compile("[\uac00-\ud7ff\ue000-\uf8ff]")  # Hangul and private use, where other bytes land as UTF-16.
_ACCENTS = re.compile("[\xa1-\xff]{8}")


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
    with suppress(UnicodeError):  # Other encodings are hardly ever valid UTF-8 by chance, however natural they look.
        if b"\0" not in content:
            return content.decode("utf-8-sig")
    return _guessed(content, name)


def _guessed(content: bytes, name: str) -> str:
    import charset_normalizer

    patched = content.decode(errors="replace")
    faults, beyond_ascii = patched.count("\ufffd"), len(patched) - len(patched.encode("ascii", "ignore"))
    if 0 < 8 * faults < beyond_ascii:
        line = patched.count("\n", 0, patched.index("\ufffd")) + 1
        raise InputError(f"{name} is in UTF-8, but line {line} has bytes that are not. Mend it, or name the encoding.")
    matches = charset_normalizer.from_bytes(content, threshold=1e9, cp_isolation=_LIKELY, preemptive_behaviour=False)
    for match in matches:
        text = str(match)
        # Nearly any bytes can be read as UTF-16 or Windows-1252, so those must also look like it. No text holds a NUL.
        if match.encoding.startswith("utf_16") and not match.bom:
            is_garbled = 20 * len(_STRAY.findall(text)) > len(text)
        else:
            is_garbled = match.encoding == "cp1252" and any(len(set(run)) > 5 for run in _ACCENTS.findall(text))
        if "\0" not in text and not is_garbled:
            return text
    raise InputError(f"{name} is not text in UTF-8, UTF-16, GBK, Big5 or Windows-1252. Save it as UTF-8.")
