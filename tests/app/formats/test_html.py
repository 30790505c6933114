import re

import lxml.html
import pytest

from app.formats import html
from app.formats.document import Bounds
from model.errors import LimitError
from model.text.segments import text_of


def read(text):
    return html.read(text, Bounds())


@pytest.mark.parametrize(
    ("page", "segments"),
    [
        ("<p>Please <a href=x>read <b>the</b>\n book</a> now.", ["Please {read {the} book} now."]),
        ("<p>请读\n<b>这本</b>\n书", ["请读{这本}书"]),
        ("<ul><li>One<li>Two</ul><p>Three<p>Four<div>Five", ["One", "Two", "Three", "Four", "Five"]),
        ("Say <b>one <i>two</b> three</i> now", ["Say {one @two} three@ now"]),
        ("Run <code>make <b>all</b></code> or <svg><text>Hi</text></svg> now", ["Run @ or @ now"]),
        ("<pre>Hi</pre><textarea placeholder='Type'>Hi <b></textarea><math><mi>sin</mi></math>", ["Type"]),
        ("<title>A <b> tag</title><style>a{}</style><script>'<p>Hi'</script>", ["A <b> tag"]),
        ("<script src=a />if (a<b) go();</SCRIPT><p>Hi", ["Hi"]),
        ("<script src=a /><p>Hi</p><script>go();</script>", ["Hi"]),
        ("Use <i class='a notranslate' title=No>Mist</i> now", ["Use @ now"]),
        ("<div translate=no><p>No <img alt=No><b translate=yes>Yes</b> no</div>Go", ["Yes", "Go"]),
        ("<p translate=no>No<p>Yes", ["Yes"]),
        ("<a href=a>Home</a> <a href=b>Shop</a>", ["Home", "Shop"]),
        ("One<br>A <b>two <br>\n three</b>", ["One", "A {two\n@\nthree}"]),
        ("<i class=icon></i> Home", ["Home"]),
        ("Fish &amp chips at AT&T", ["Fish & chips at AT&T"]),
        ("<![if !IE]><![odd]>So a < b", ["So a < b"]),
        ("Pick <select><option>One<option>Two</select> now", ["Pick @ now", "One", "Two"]),
    ],
)
def test_prose_is_found_whole_and_nothing_else_is(page, segments, shown):
    assert shown(read(page)) == segments


def test_all_but_the_words_comes_back_byte_for_byte(rendered):
    page = '<P class=a> See <a href="/x?a=1&amp;b=2" title=Map>it</a>&nbsp;&lt;3<BR/>\n Go<!-- keep --> </P>'
    assert rendered(read(page), "看{它}\xa0<3", 'a "b"', "走") == (
        '<P class=a> 看<a href="/x?a=1&amp;b=2" title="a &quot;b&quot;">它</a>&nbsp;&lt;3<BR/>\n 走<!-- keep --> </P>'
    )


def test_the_language_and_charset_match_the_output(rendered):
    page = '<html lang=en-GB><meta http-equiv=Content-Type content="text/html; charset=gbk"><q lang="fr"></q>Hi'
    assert rendered(read(page), "嗨") == page.replace("en-GB", "zh-Hans").replace("gbk", "utf-8").replace("Hi", "嗨")


def structure(page):
    root = lxml.html.fromstring(page)
    return sorted(
        (
            [str(parent.tag) for parent in (element, *element.iterancestors())],
            [(key, "" if key in ("alt", "title", "placeholder", "lang") else value) for key, value in element.items()],
            element.text if element.tag in ("script", "style", "code") else "",
        )
        for element in root.iter()
    )


def test_no_translation_changes_the_structure_or_becomes_markup(sample, hostile):
    page = sample("page.html").decode()
    document = read(page)
    for seed in range(100):
        translations = hostile(document, seed)
        output = document.render(translations, "zh-Hans")
        assert structure(output) == structure(page)
        words = [sorted(re.sub(r"\s", "", "".join(map(text_of, s)))) for s in (read(output).segments, translations)]
        assert words[0] == words[1]


def test_deep_nesting_is_refused_but_unclosed_items_are_not_deep():
    with pytest.raises(LimitError, match="200"):
        read("<div>" * 201)
    assert len(read("<table>" + "<tr><td><p><b>Hi" * 300).segments) == 300


@pytest.mark.parametrize("code", ["{% set c = a < b %}", "{{ a && b > 1 }}", "{{ a &amp; b }}", "<?php echo $a->b; ?>"])
def test_a_template_s_code_is_not_escaped(code, rendered):
    assert rendered(read(f"<p>Hello {code} there</p>"), "你@好") == f"<p>你{code}好</p>"


@pytest.mark.parametrize(
    "code", ["{{ name|upper }}", '{% trans "Hi" %}', "{% set c = a > b %}", "{{ a && 'b' }}", '<?= $a->b("c") ?>']
)
@pytest.mark.parametrize("quote", "\"'")
def test_a_template_s_code_survives_inside_a_tag(code, quote, rendered):
    page = f"<img {code} alt={quote}Hello {code} there{quote} title={quote}{code}{quote}>"
    assert rendered(read(page), "你@好") == page.replace(f"Hello {code} there", f"你{code}好")


@pytest.mark.parametrize(
    ("start", "prose"),
    [
        ("<select name=c>", ["Blue"]),
        ('<select {% if a %}name="c"{% endif %}>', ["Blue"]),
        ("<datalist id=c><select>", ["Blue"]),
        ("<select name=c></select><select>", ["Red", "Blue"]),
    ],
)
def test_an_option_whose_text_is_sent_with_its_form_is_left_alone(start, prose):
    assert [text_of(segment) for segment in read(f"{start}<option>Red<option value=b>Blue").segments] == prose


@pytest.mark.parametrize(
    ("page", "prose"),
    [
        ('<code>{{</code><p><a title="File>Save">Menu</a></p><code>}}</code>', ["File>Save", "Menu"]),
        ('<img alt="Type {{"><p>Close with }}</p><p>More</p>', ["Type {{", "Close with }}", "More"]),
        ('<p title="Add {{">Open</p><p title="Add }}">', ["Add {{", "Open", "Add }}"]),
        ("<title>Home <?php echo $a->b; ?></title>", ["Home "]),
        (f'<img alt="<?php {"echo $a->b; " * 99}?>">', []),
        ("<p>{% if a %}Log out{% else %}Log in{% endif %}</p>", ["Log out", "Log in"]),
        ("<p><?php if ($a): ?>Log out<?php else: ?>Log in<?php endif ?></p>", ["Log out", "Log in"]),
        ('<img alt="{{#if a}}Log out{{else}}Log in{{/if}}">', ["\n\nLog out\n\nLog in\n\n"]),
    ],
)
def test_code_is_told_from_prose_and_its_branches_are_kept_apart(page, prose):
    assert [text_of(segment) for segment in read(page).segments] == prose


def test_a_template_s_values_may_move_but_not_its_statements(rendered):
    (segment,) = read('<img alt="Send {{ a }} {% b %}now{% c %}">').segments
    assert [part.ordered for part in segment if not isinstance(part, str)] == [False, True, True]
    assert rendered(read(page := '<html lang="{{ page.lang }}">')) == page


def test_an_endless_paragraph_of_tags_is_refused_before_it_is_read():
    page = html.Page(text := "<b>1</b>" * 5000, Bounds(characters=5000))
    with pytest.raises(LimitError, match="5,000"):
        page.feed(text, 0)
    assert len(page._run) < 2000
    for rest in ("<p><b>1</b>" * 5000, f"<code>{text}</code>", f"<!--{text}-->", f"<i translate=no>{text}</i>"):
        assert not html.read("<b>1</b>" * 500 + rest, Bounds(characters=5000)).segments
