import re
from collections import Counter

import lxml.html
import pytest
from markdown_it import MarkdownIt

from app.formats import markdown
from app.formats.document import Bounds
from model.errors import LimitError
from model.text.segments import text_of

# Another parser than the product's judges the output.
JUDGE = MarkdownIt("commonmark").enable(["table", "strikethrough"])
CROWDED = """\
Title *here*
===

***Both*** and **_mixed_** and *a*`b`**c** and `d` [e][] <http://f.g> ![h *i*][e] and <!-- j --> k.

1. > An *item* with  
   > a **break\\
   > inside** it

<div title="Tip">
Some <i>HTML</i> here
</div>

[e]: /e
"""  # noqa: W291


def read(text):
    return markdown.read(text, Bounds())


def test_prose_is_found_whole_and_nothing_else_is(sample, shown):
    assert shown(read(sample("guide.md").decode())) == [
        "Making tea",
        "Warm the pot, then pour {hot water} over the leaves and wait for {two minutes}.@ Read {the guide} or visit @.",
        "Run @ to buy more.",
        "It comes in a {paper} bag.",
        "Buy a @ for the kitchen",
        "{red teapot}",
        "Wash the {cups}",
        *["Tea", "Time", "Green", "Two minutes", "Black", "{Ten} four", "Black tea needs longer."],
    ]


@pytest.mark.parametrize(
    ("source", "translation", "output"),
    [
        ("Read **this** now", "读{这个}吧", "读**这个**吧"),
        ("Read _this_ now", "读{这个}吧", "读*这个*吧"),
        ("Read **this** now", "读{“这个”}吧", "读 **“这个”** 吧"),
        ("Read **this** now", "Lies{ das }jetzt", "Lies **das** jetzt"),
        ("*One* and *two*", "{一}{二}", "<em>一</em><em>二</em>"),
        ("See [it] and [it][]\n\n[it]: /a", "见{它}和{它}", "见[它][it]和[它][it]\n\n[it]: /a"),
        ("See https://a.org/_b_/c?d=1&amp;e.", "见@。", "见 https://a.org/_b_/c?d=1&amp;e 。"),
        ("\\*Hi* {{ a * b }} x", "嗨 @ user_name $5", "嗨 {{ a * b }} user_name $5"),
        ("Hi", "1. <b>*x*|", "1\\. \\<b>\\*x\\*\\|"),
        ("Type <kbd>Enter</kbd> now", "按@", "按<kbd>Enter</kbd>"),
        ("> [!NOTE]\n> Read\n> this", "读", "> [!NOTE]\n> 读"),
        ("# Title {#top}", "C #", "# C &#35; {#top}"),
        ('<div translate="no">\n\nNo\n\n</div>\n\nYes', "是", '<div translate="no">\n\nNo\n\n</div>\n\n是'),
        ("> <p>Good\n> day</p>", "*好*", "> <p>*好*</p>"),
    ],
)
def test_a_translation_is_written_with_the_least_change_that_parses(source, translation, output, rendered):
    assert rendered(read(source), translation) == output


def structure(text):
    page = lxml.html.fromstring(JUDGE.render(text).replace("del>", "s>"))
    return Counter((str(e.tag), e.get("href"), e.get("src"), e.tag == "code" and e.text) for e in page.iter())


@pytest.mark.parametrize("name", ["guide.md", None])
def test_no_translation_changes_the_structure_or_becomes_markup(name, sample, hostile):
    # The judge knows no footnotes, and would take one for the definition of a link.
    text = sample(name).decode().replace("[^time]:", "Note:") if name else CROWDED
    document = read(text)
    for seed in range(150):
        translations = hostile(document, seed)
        output = document.render(translations, "zh-Hans")
        assert structure(output) == structure(text), output
        words = [
            sorted(re.sub(r"[\s\u200b]", "", "".join(map(text_of, s)))) for s in (read(output).segments, translations)
        ]
        assert words[0] == words[1], output


@pytest.mark.parametrize("text", [">" * 300 + "a", "*" * 600 + "a" + "*" * 600, "a" + "<b>" * 300])
def test_deep_nesting_is_refused(text):
    with pytest.raises(LimitError, match="200"):
        read(text)


@pytest.mark.parametrize(
    "tag",
    [
        "[[Wiki page]]",
        "[[my_page|the *page*]]",
        '{{< ref "the page" >}}',
        '{{<figure src="a.png">}}',
        '{{< figure\n  title="The end" >}}',
        "{{ a[0] *b* `c` &amp; ![d](e) }}",
        "{% include note.html text=<b> %}",
    ],
)
def test_a_site_generator_s_tag_is_kept_whatever_marks_it_holds(tag, shown, rendered):
    document = read(f"See {tag} *now*.\n\n{tag}\n")
    assert shown(document) == ["See @ {now}."]
    assert rendered(document, "见 @，{现在}。") == f"见 {tag}，*现在*。\n\n{tag}\n"


def test_the_branches_of_a_template_are_translated_apart(rendered):
    document = markdown.read("{% if a %}Log out{% else %}Log in{% endif %}\n", Bounds())
    assert rendered(document, "退出", "登录") == "{% if a %}退出{% else %}登录{% endif %}\n"
