import pytest

from model.text.literals import find_literals


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "Read «https://example.org/a_b?x=1&y=2#top», then (see «www.example.org/a»)."),
        ("en", "See «https://example.org/wiki/Cat_(animal)» or «https://example.org/中国»."),
        ("en", "Write to «o'neil+x@mail.example.org», or visit «example.org/docs»."),
        ("en", "Open «C:\\Program Files\\App\\a.txt», «~/.config/x.toml», «./run.sh» or «/etc/hosts»."),
        ("en", "Edit «notes.txt», «.gitignore», «src/main.py» and «MAX_SIZE»."),
        ("en", "Call «getUser()» with «--dry-run» or «-v» in «C++», «v1.2.3»."),
        ("en", "«{0}» «{{ user.name }}» «${x}» «%1$s» «%(n)d» «%.2f» «%s» «$HOME» «%APPDATA%» «{a, {b}}» «{% if x %}»"),
        ("en", 'Click «<b0>»here«</b0>» or «<a href="x">»this«</a>» «&amp;» run «`ls -l`».'),
        ("en", "Ask «@sam» about «#A-10023» «#python» «👍🏽🇯🇵» «1️⃣» in «Привет мир» or «日本語を話す»."),
        ("en", "Dr. McDonald, e.g. of the U.S., said 50% off, and/or a well-known 5 km at 3 p.m. if a < b or c > d."),
        ("en", "«\x1b[1;31m»Stop«\x1b[0m» now."),
        ("en", "It ends.«https://example.org/a» begins."),
        ("en", "Go to «bit.ly/abc?ref=home», «example.org/a%20b?x=1&y=2#z», «192.168.1.1:8080/admin» or «app/models»."),
        ("en", "Mail «josé@example.com» or clone «git@example.org:user/repo.git»."),
        ("en", "It was good...but short. I was late.so THANK YOU.PLEASE come. -No. Wait --what? USD5 _This is_ it."),
        ("en", "One«\\n»Two is«____»and «iPhone»-based «__init__» «:name» «$t(key.name)» «%'d» «x-api-key2»"),
        ("en", 'See «[»the guide«](https://example.org/a)» and «<a title="a>b">»this«</a>».'),
        (
            "en",
            "Keep «34 µm» or «5 μg/m³» at «-5 ℃» to «2.5°C», «10 kΩ», «5-10 m²», 3 million «km²», a note² or «Ωμέγα».",
        ),
        (
            "en",
            "It is «**»so«**» «[»sic«]», but 2*3*4, a * b * c, *«.py» or *«.md», a[0] and [x] are not, nor «[INFO]».",
        ),
        ("en", "Use «ETH2.0», «HTTP/2», «.NET», «U+240B», «image:v1», «%,d» and «%2$,d», but 5%,done."),
        ("en", r"Let «$n$», «$(n-2) \times 180$», «$$a = b$$», «\(a + b\)», «\theta» and «\frac{1}{2}» be."),
        ("en", "It is $5 (or $6), $5+$6 or 5$, from «$SRC» to «$DEST», «%1$s»=«%2$s» and «${a}»«${b}»."),
        ("en", "Press «Ctrl+Alt+T» or «Shift + F5» if «k=1», «n>=20» or «$a-bi$», but not a win + a loss."),
        ("zh", "按«Ctrl+S»保存，当«x=0»时«p<0.05»。"),
        ("zh", "打开«.zip»文件和«.NET»，其中«$x^2$»是GDP500亿。"),
        ("zh", "温度在«-5℃»到«10°C»之间，面积«71m²»，在«40°26′N»。"),
        ("zh", "请访问«https://example.org/docs»了解，或«https://example.org/wiki/中国»。"),
        ("zh", "发邮件给«a@example.org»或打开«D:\\文档\\报告.docx»文件，增长5%的«{count}»个。"),
    ],
)
def test_literals_are_found_whole_and_prose_is_left(language, marked):
    text = marked.replace("«", "").replace("»", "")
    expected = [part.partition("»")[0] for part in marked.split("«")[1:]]
    assert [match[0] for match in find_literals(text, language)] == expected
