import gettext
import io
import shutil
import subprocess

import pytest

from app.formats import po
from app.formats.document import Bounds
from model.errors import InputError

needs_msgfmt = pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs gettext")
CHINESE = '#, c-format\nmsgid "%d 个文件"\nmsgid_plural "%d 个文件。"\nmsgstr[0] ""\n'


def compiled(text):
    command = ["msgfmt", "--check", "--use-fuzzy", "-o", "-", "-"]
    result = subprocess.run(command, input=text.encode(), capture_output=True)
    assert result.returncode == 0, result.stderr.decode()
    return gettext.GNUTranslations(io.BytesIO(result.stdout))


@needs_msgfmt
def test_only_what_is_untranslated_is_filled_and_it_is_marked_fuzzy(sample, rendered):
    document = po.read(sample("messages.po").decode(), Bounds())
    output = rendered(document, "打开", "删除了一个文件。", "删除了 %d 个文件。", '无法保存"%s"。\n磁盘 100% 满。\n')
    catalogue = compiled(output)
    assert catalogue.pgettext("menu", "Open") == "打开"
    assert catalogue.ngettext("One file was deleted.", "", 1) == "删除了 %d 个文件。"
    assert catalogue.gettext('Could not save "%s".\nThe disk is full.\n') == '无法保存"%s"。\n磁盘 100%% 满。\n'
    assert catalogue.info()["language"] == "zh_CN"
    assert output.count("#, fuzzy") == 3
    assert output.endswith('\n\nmsgid "Close"\nmsgstr "关闭"\n\n#~ msgid "Print"\n#~ msgstr "打印"\n')


@needs_msgfmt
def test_english_gets_two_plural_forms_and_a_header(rendered):
    catalogue = compiled(rendered(po.read(CHINESE, Bounds()), "%d file", "%d files", target="en"))
    assert [catalogue.ngettext("%d 个文件", "", n) for n in (1, 2)] == ["%d file", "%d files"]


@needs_msgfmt
def test_any_translation_compiles_to_itself(hostile):
    document = po.read("".join(f'#| msgid "Old"\nmsgid "Text {n}"\nmsgstr ""\n\n' for n in range(200)), Bounds())
    translations = hostile(document, 0)
    catalogue = compiled(document.render(translations, "zh-Hant"))
    assert [[catalogue.gettext(source)] for (source,) in document.segments] == translations


def test_an_identity_translation_changes_no_entry():
    text = '#: a.c:1\nmsgid "%s"\nmsgstr ""\n'
    document = po.read(text, Bounds())
    assert document.render(document.segments, "zh-Hans").endswith("\n\n" + text)


def test_a_catalogue_of_another_language_is_not_mixed_with_the_target():
    document = po.read('msgid ""\nmsgstr "Language: de\\n"\n\nmsgid "Yes"\nmsgstr "Ja"\n', Bounds())
    with pytest.raises(InputError, match="into de"):
        document.render([], "zh-Hans")


def test_the_declared_charset_is_found():
    assert po.declared_encoding(b'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=GBK\\n"\n') == "GBK"


@pytest.mark.parametrize(("locale", "own", "other"), [("zh_TW", "zh-Hant", "zh-Hans"), ("zh_CN", "zh-Hans", "zh-Hant")])
def test_a_catalogue_in_one_script_is_not_filled_in_the_other(locale, own, other):
    document = po.read(f'msgid ""\nmsgstr "Language: {locale}\\n"\n\nmsgid "Yes"\nmsgstr "是"\n', Bounds())
    assert f"Language: {locale}" in document.render([], own)
    with pytest.raises(InputError, match=f"into {locale}"):
        document.render([], other)


def test_the_place_for_the_translators_names_stays_empty():
    assert po.read('msgid "translator-credits"\nmsgstr ""\n\nmsgid "Open"\nmsgstr ""\n', Bounds()).segments == [
        ["Open"]
    ]
