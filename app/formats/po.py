"""gettext catalogues and templates."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from babel.core import UnknownLocaleError
from babel.messages.plurals import get_plural

from app.formats.document import Bounds, Document
from app.formats.lines import newline
from app.formats.po_entries import Entry, String, entries, quoted
from model.errors import InputError
from model.text.segments import Segment, text_of

_LOCALES = {"zh-Hans": "zh_CN", "zh-Hant": "zh_TW"}
_CREDITS = ("translator-credits", "translator_credits")  # Where GTK's programs look for their translators' names.
_PRINTF = re.compile(r"%%|%(?:\d+\$|\(\w+\))?[-+#0']*+[\d*]*+(?:\.[\d*]+)?[hlLzjt]*[A-Za-z@]|%")
# A flag, and the directives of the strings that have it. Each writes its special character twice to mean itself.
_DIRECTIVES = {
    **{f"{name}-format": _PRINTF for name in ("c", "objc", "python", "php", "perl", "javascript", "java-printf")},
    **{f"{name}-format": re.compile(r"\{\{|\}\}|\{[^{}]*\}|[{}]") for name in ("python-brace", "csharp")},
}


def declared_encoding(content: bytes) -> str | None:
    match = re.search(rb'(?im)^(?:msgstr )?".*?Content-Type:[^"]*?charset=([\w\-]+)', content[:16384])
    return match[1].decode() if match else None


def read(text: str, bounds: Bounds) -> Document[str]:
    header = None
    pending = []
    translated: set[int] = set()  # How many sources the translated entries have: 2 for plurals.
    for entry in entries(text):
        if entry.sources == [""] and "msgctxt" not in entry.strings:
            header = entry.forms[0]
            continue
        if any(form.text for form in entry.forms):
            translated.add(len(entry.sources))
        if not all(form.text for form in entry.forms) and entry.sources[0] not in _CREDITS:
            pending.append(entry)
            bounds.counted(entry.sources)
    line_end = newline(text)

    def header_for(target: str) -> tuple[str, int]:
        return _header(header.text if header else "", target, translated)

    def render(translations: Sequence[Segment], target: str) -> str:
        fields, count = header_for(target)
        edits = []
        if header is None:
            edits.append(String(f'msgid ""{line_end}{quoted("msgstr", fields, line_end)}{line_end * 2}', 0, 0))
        elif fields != header.text:
            edits.append(header._replace(text=quoted("msgstr", fields, line_end)))
        texts = map(text_of, translations)
        for entry in pending:
            edits += _filled(entry, [next(texts) for _ in entry.sources], count, line_end)
        parts: list[str] = []
        position = 0
        for edit in sorted(edits, key=lambda edit: edit.start):
            parts += text[position : edit.start], edit.text
            position = edit.end
        return "".join(parts) + text[position:]

    return Document([[source] for entry in pending for source in entry.sources], render, header_for)


def _header(old: str, target: str, translated: set[int]) -> tuple[str, int]:
    """The header for the target language, and how many plural forms it has."""
    lines = old.splitlines()
    fields = {key.strip().lower(): value.strip() for key, _, value in (line.partition(":") for line in lines)}
    locale = _LOCALES.get(target, target.replace("-", "_"))
    declared = re.split(r"[_\-@]", fields.get("language", ""))[0].lower()
    is_same = declared == locale.partition("_")[0]
    is_traditional = bool(re.search("(?i)TW|HK|MO|Hant", fields.get("language", "")))
    fits = is_same and (target not in _LOCALES or (target == "zh-Hant") == is_traditional)
    if translated and declared not in ("", "language") and not fits:
        raise InputError(
            f"The catalogue already holds translations into {fields['language']}, so it cannot take {target}."
        )
    changes = {"Content-Type": "text/plain; charset=UTF-8"}
    if not fits:
        changes["Language"] = locale
    # Plurals that are already translated fit the rule that the file has.
    rule = re.match(r"nplurals\s*=\s*([1-9])\s*;", fields.get("plural-forms", ""))
    if rule and (is_same or 2 in translated):
        count = int(rule[1])
    else:
        try:
            plural = get_plural(locale.partition("_")[0])
        except (UnknownLocaleError, ValueError):
            plural = get_plural("en")
        count, changes["Plural-Forms"] = plural.num_plurals, plural.plural_forms
    for key, value in changes.items():
        if fields.get(key.lower(), "").lower() != value.lower():
            index = next((i for i, line in enumerate(lines) if line.lower().startswith(f"{key.lower()}:")), len(lines))
            lines[index : index + 1] = [f"{key}: {value}"]
    return "".join(f"{line}\n" for line in lines), count


def _filled(entry: Entry, texts: list[str], count: int, line_end: str) -> Iterator[String]:
    flags = re.findall(r"[\w\-]+", entry.flags.text) if entry.flags else []
    is_changed = texts != entry.sources
    texts = [_escaped(text, old, flags) if is_changed else "" for text, old in zip(texts, entry.sources, strict=True)]
    old = entry.forms
    if len(texts) == 1:
        new = {"msgstr": texts[0]}
    else:
        # A language with one form needs the plural, which is the one that has the number in it.
        kept = [form.text for form in old] + [""] * count
        new = {f"msgstr[{n}]": kept[n] or texts[n > 0 or count == 1] for n in range(count)}
    if list(new.values()) == [form.text for form in old]:
        return
    if "fuzzy" not in flags and set(new.values()) - {"", *(form.text for form in old)}:
        if entry.flags:
            yield entry.flags._replace(text="#, fuzzy," + entry.flags.text[2:])
        else:
            yield String("#, fuzzy" + line_end, entry.start, entry.start)
    yield String(line_end.join(quoted(key, text, line_end) for key, text in new.items()), old[0].start, old[-1].end)


def _escaped(text: str, source: str, flags: list[str]) -> str:
    """In a format string, whatever the source does not have as a directive must be plain text."""
    pattern = next((_DIRECTIVES[flag] for flag in flags if flag in _DIRECTIVES), None)
    if pattern is None:
        return text
    owed = Counter(pattern.findall(source))

    def escape(match: re.Match[str]) -> str:
        owed[match[0]] -= 1
        if owed[match[0]] >= 0 or match[0] in ("%%", "{{", "}}"):
            return match[0]
        return re.sub(r"[%{}]", r"\g<0>\g<0>", match[0])

    return pattern.sub(escape, text)
