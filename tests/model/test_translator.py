"""The promises that hold whatever a network writes, tried on networks that have learnt nothing."""

import random
import re
import unicodedata

import pytest

from model.drafts import Draft
from model.errors import InputError
from model.plan import Plan
from model.text.fidelity import VISIBLE
from model.text.glossary import Glossary
from model.text.languages import Language
from model.text.segments import Kind, Markup
from model.text.spans import AMOUNT
from model.translator import Options, Translator, engines_of

EN, ZH = Language("en"), Language("zh")
WORDS = {
    "en": ["the cat", "is", "very old", "and", "We saw", "a door,", "home."],
    "zh": ["那只猫", "是", "很老", "和", "我们看见", "一扇门，", "家。"],
}
SPANS = [
    "https://example.org/a_(b)?x=1&y=2#z", "help.desk@example.org", "C:\\Users\\demo\\a.txt", "/usr/local/bin",
    "snake_case", "`make all`", "👨‍👩‍👧", "🇯🇵", "Привет", "こんにちは", "{0}", "{{x}}", "${y}", "%1$s",
    "%(name)s", "A7-30912-XK", "1,249.99", "13800138000", "1987", "\ue003", "<br/>", "getUserName()", "--dry-run",
]  # fmt: skip


@pytest.fixture(scope="module", params=[("transformer", 1), ("transformer", 2), ("lstm", 3)], ids=str)
def wild(request, untrained):
    return Translator(engines_of(untrained(*request.param), "cpu"), threads=1)


def prose(choose, language, extras):
    return " ".join(choose.sample([*choose.choices(WORDS[language], k=len(extras) + 2), *extras], 2 * len(extras) + 2))


@pytest.mark.parametrize(("source", "target"), [(EN, ZH), (ZH, EN)], ids=str)
def test_every_protected_span_comes_back_once(wild, source, target):
    choose = random.Random(0)
    spans = [choose.sample(SPANS, choose.choice([1, 3, 20])) for _ in range(12)]
    texts = [prose(choose, source.code, own) for own in spans]
    for own, result in zip(spans, wild.translate(texts, Options(source, target, 2)), strict=True):
        assert [result.count(span) for span in own] == [1] * len(own)
        rest = re.sub("|".join(map(re.escape, own)), " ", result)
        assert not re.search("[▁\ufffd⁇\ue000-\uf8ff\n]|<unk>|<0x", rest)
        assert not re.search(r"(\S.{0,15}?)\1{4}", rest)


def test_numbers_are_neither_lost_nor_invented(wild):
    texts = ["We saw 47 cats on the 23rd.", "We saw cats.", "It is 3.5 million years old, and 61 long."]
    results = wild.translate(texts, Options(EN, ZH, 2))
    assert [sorted(re.findall(r"\d+万?", result)) for result in results] == [["23", "47"], [], ["350万", "61"]]


@pytest.mark.parametrize(
    ("source", "text", "kept"),
    [
        (EN, "We saw forty\u2011three cats and five hundred and six dogs.", ["43", "506"]),
        (ZH, "我们看见四十三只猫和六千三百五十只狗。", ["43", "6350"]),
        (EN, "We saw cats on Monday and on Fridays.", ["星期一", "星期五"]),
        (ZH, "我们周三和礼拜天看见了猫。", ["Wednesday", "Sunday"]),
        (EN, "Two thirds left at half past eleven.", ["三分之二", "十一点半"]),
        (ZH, "猫在零下五度走了两年半。", ["inus", "wo and a half years"]),
        (EN, "Add 1½ cats, 3×10⁸ dogs and a 5'11\" door.", ["1½", "3×10⁸", "5'11\""]),
        (EN, "We saw {{ and Ⅳ ÷ ② cats [ here.", ["{{", "Ⅳ", "÷", "②", "["]),
        (
            EN,
            "We saw 5 mg on Nov. 3, 1905 and 2-3 ml on the 21st of May.",
            ["5毫克", "1905年11月3日", "2-3毫升", "5月21日"],
        ),
        (EN, "It is 60 mph at 11:30 pm.", ["60英里每小时", "晚上11点30分"]),
        (EN, "It cost <b>twenty</b> million, not **3** billion.", ["2000万", "**30亿**"]),
        (EN, "Run `print(**5** million)` now.", ["`print(**5** million)`"]),
        (EN, "SATURDAY <b>CAT</b> 11, 22, 33, 44, 55, 66, 77, 88 =\u0338 TODAY", ["星期六", "11", "88", "≠"]),
        (ZH, "我们看见三斤猫和10毫升狗。", ["3 jin", "10 ml"]),
        (ZH, "我们看见2克拉，300磅，50克，6升和五海里。", ["2 ct", "300 lb", "50 g", "6 L", "5 nautical miles"]),
        (
            EN,
            "We saw a 60-acre farm and 8 ounces in 604 B.C. and 3,500 BC.",
            ["60英亩", "8盎司", "公元前604年", "公元前3500年"],
        ),
        (ZH, "我们看见32亿美元，十欧元，5到8英镑和100元。", ["$3.2 billion", "€10", "£5", "£8", "100 yuan"]),
        (ZH, "我们看见一海里，三到五克和-5美元。", ["1 nautical mile", "5 g", "-$5"]),
        (ZH, "2018年7月2日看见3只猫，8月5-7日和民国113年看见狗。", ["July 2, 2018", "August 5 to 7", "2024"]),
        (ZH, "按Ctrl+C或者Q看见猫。", ["Ctrl+C", "Q"]),
    ],
)
def test_worded_numbers_dates_units_signs_and_letters_survive(wild, source, text, kept):
    (result,) = wild.translate([text], Options(source, beam_size=2))
    assert [part for part in kept if part not in result] == []


@pytest.mark.parametrize(
    ("stop", "later", "expected"),
    [
        ("，", "But we left.", "but we left."),
        ("；", "It's late.", "it's late."),
        ("，", "A man left.", "a man left."),
        ("。", "But we left.", "But we left."),
        *(
            ("，", name, name)
            for name in ("I left.", "Apple rose.", "He Jiong left.", "A. Smith left.", "Italy won.", "One Piece won.")
        ),
    ],
)
def test_a_sentence_in_clauses_has_capitals_only_for_names(stop, later, expected):
    plan = Plan(["猫" * 60 + stop + "狗" * 60 + "。"], ZH, EN, None)
    first, second = plan.sentences
    drafts = {first: [Draft("Cats", [])], second: [Draft(later, [])]}
    assert plan.finish(drafts) == [f"Cats {expected}"]
    assert [detail.target for detail in plan.details(drafts)] == ["Cats", expected]


@pytest.mark.parametrize("text", ["14:00 hrs", "$10 min spend", "24-hr shop", "3斤半", "从5升到八", "2克朗凯特"])
def test_what_only_looks_like_a_unit_is_left_to_the_network(text):
    (sentence,) = Plan([text], *((EN, ZH) if text.isascii() else (ZH, EN)), None).sentences
    assert sentence.endswith(text[-1]) and re.search("g|hr|min|[斤升克]", sentence)


@pytest.mark.parametrize(("source", "text"), [(EN, "We *saw* a [very old] cat."), (ZH, "我们*看见*那只[很老]的猫。")])
def test_stars_and_brackets_stay_around_words(wild, source, text):
    (result,) = wild.translate([text], Options(source, beam_size=2))
    assert len(re.findall(r"\*[^*]*\w[^*]*\*|\[[^*]*\w[^*]*\]", result)) == 2


def test_a_date_or_a_quantity_is_given_no_second_unit():
    plan = Plan(["On 5 May, 1987 and 200 ms, and in 1990."], EN, ZH, None)
    draft = Draft(f"在{AMOUNT}年和{AMOUNT}个，在{AMOUNT}年。", [0, 1, 2])
    assert plan.finish({plan.sentences[0]: [draft]}) == ["在1987年5月5日和200毫秒，在1990年。"]


@pytest.mark.parametrize(("written", "kept"), [("日，", "，"), ("分钟，", "，"), ("年薪，", "年薪，")])
def test_a_price_is_given_no_unit(written, kept):
    plan = Plan(["It is $1,200 now."], EN, ZH, None)
    assert plan.finish({plan.sentences[0]: [Draft(f"是{AMOUNT}{written}好。", [0])]})[0].endswith(f"$1,200{kept}好。")


@pytest.mark.parametrize(
    ("text", "kept"), [("Wait $1 minutes.", "分钟"), ("Open $2 files.", "个文件"), ("It is $0.10 a mile.", "英里")]
)
def test_a_placeholder_or_a_rate_keeps_its_unit(text, kept):
    plan = Plan([text], EN, ZH, None)
    assert kept in plan.finish({plan.sentences[0]: [Draft(f"是{AMOUNT}{kept}。", [0])]})[0]


@pytest.mark.parametrize(("text", "right"), [("Ten pints.", "10品脱。"), ("5 ℃.", "5 ℃."), ("1987.", "1987.")])
def test_an_amount_alone_ends_as_its_script_does(wild, text, right):
    assert wild.translate([text], Options(EN)) == [right]


def test_more_signs_than_there_are_slots_survive(wild):
    signs = [chr(code) for code in range(0x2500) if re.fullmatch(VISIBLE, chr(code)) and not chr(code).isdecimal()]
    chosen = [sign for sign in random.Random(0).sample(signs, 40) if sign != "`"]
    (result,) = wild.translate(["See " + " and ".join(chosen)], Options(EN, ZH, 1))
    assert [sign for sign in chosen if sign not in result] == []
    assert not any(map(str.isalpha, signs))  # The engine tells a phrase by its letters.


def test_unnumbered_placeholders_keep_their_order(wild):
    (result,) = wild.translate(["%s saw %d cats and <b>the %f dog</b> with %x or {}."], Options(EN, ZH, 2))
    assert re.findall(r"%[sdfx]|</?b>|\{\}", result) == ["%s", "%d", "<b>", "%f", "</b>", "%x", "{}"]
    (result,) = wild.translate(["Go {% if a %}up{% elif b %}down{% else %}on{% endif %} now."], Options(EN, ZH, 2))
    assert re.findall(r"\{% (\w+)", result) == ["if", "elif", "else", "endif"]


def test_terms_always_appear_as_given(wild):
    glossary = Glossary({"cat": "<喵>", "old cat": "老喵", "C++": "西加加"})
    (result,) = wild.translate(
        ["The Old CAT and a cat like c++, a category."], Options(EN, ZH, glossary=lambda *_: glossary)
    )
    assert [result.count(term) for term in ("<喵>", "老喵", "西加加")] == [1, 1, 1]


def test_lines_indents_and_bullets_stay(wild):
    text = " A cat.\r\n\n\t- The door\n  12. Go home  \tThe end.\u2028x"
    (result,) = wild.translate([text], Options(EN, ZH, 1))
    assert re.fullmatch(r" \S.*\r\n\n\t- \S.*\n  12\. \S.*\S  \t\S.*\u2028\S.*", result)


def tree(choose, language, depth=0):
    for _ in range(choose.randint(1, 4)):
        draw = choose.random()
        if draw < 0.35 and depth < 3:
            yield from (Markup(Kind.OPEN, None), *tree(choose, language, depth + 1), Markup(Kind.CLOSE, None))
        else:
            yield (
                Markup(Kind.OPAQUE, None) if draw < 0.5 else choose.choice([*WORDS[language], "\n", "12", "{0}"]) + " "
            )


def structure(segment):
    """For each piece of markup, the tag that it is in or closes, and whether a tag holds anything."""
    found, tags = {}, [None]
    for part in segment:
        if re.search(r"\w", part) if isinstance(part, str) else part.kind == Kind.OPAQUE:
            found |= {(tag, "filled"): True for tag in tags}
        if isinstance(part, Markup):
            assert part not in found
            found[part] = tags.pop() if part.kind == Kind.CLOSE else tags[-1]
            tags += [part] * (part.kind == Kind.OPEN)
    return found


@pytest.mark.parametrize(("source", "target"), [(EN, ZH), (ZH, EN)], ids=str)
def test_markup_keeps_its_structure(wild, source, target):
    segments = [list(tree(random.Random(seed), source.code)) for seed in range(25)]
    job = wild.plan(segments, Options(source, target, 2))
    for segment, result in zip(segments, job.finish(wild.run([job])[job.task]), strict=True):
        assert structure(result) == structure(segment)


def test_any_characters_at_all_are_translated_without_a_fault(wild):
    choose = random.Random(0)
    alphabet = [
        *"aB 1.,!?\"'“”（）。，\n\t\0\u200b\xa0\xad<>/{}%$`猫万亿著é٣",
        "😀",
        "<b>",
        "</b>",
        "million",
        "\ue001",
    ]
    texts = ["".join(choose.choices(alphabet, k=choose.randint(1, 14))) for _ in range(150)]
    for source, target in ((EN, Language.parse("zh-TW")), (ZH, EN)):
        jobs = [wild.plan([[text]], Options(source, target, 1, details=True)) for text in texts]
        drafts = wild.run(jobs)
        for text, job in zip(texts, jobs, strict=True):
            result = "".join(job.finish(drafts[job.task])[0])
            assert [result.count(kept) for kept in "\n\t\0😀\ue001"] == [text.count(kept) for kept in "\n\t\0😀\ue001"]
            assert bool(result.strip()) == bool(text.strip())
            assert all(len(d.attention) == len(d.target_tokens) for d in job.details(drafts[job.task]))


@pytest.mark.parametrize(
    ("text", "target", "expected"),
    [
        ("", "zh", ""),
        ("12:45 — 3/4 → 100%", "zh", "12:45 — 3/4 → 100%"),
        ("It is English.", "en-GB", "It is English."),
        ("头发和发展", "zh-Hant", "頭髮和發展"),
        ("他看著我，問我為什麼。", "zh", "他看着我，问我为什么。"),
        ("什么是显著的？", "zh", "什么是显著的？"),
        ("面条见 https://example.org/wiki/头发", "zh-TW", "麵條見 https://example.org/wiki/头发"),
    ],
)
def test_text_in_the_target_language_changes_only_its_script(translator, text, target, expected):
    assert translator.translate([text], Options(target=Language.parse(target))) == [expected]


@pytest.mark.parametrize(
    ("text", "target", "pattern"),
    [
        (
            "This line is in English, as is most of it. 我喜欢音乐。",
            EN,
            r"This line is in English, as is most of it\. I.*music\.",
        ),
        ("我喜欢音乐。Please come in, A.", EN, r"I.*music\. Please come in, A\."),
        (
            "價格是3万元，訪問 A 网站吧。 I like the music\niPhone 15",
            ZH,
            "价格是3万元，访问 A 网站吧。 我.*音乐\niPhone 15",
        ),
    ],
)
def test_in_a_mixed_text_only_the_other_language_is_translated(translator, text, target, pattern):
    assert re.fullmatch(pattern, translator.translate([text], Options(target=target))[0])


def test_a_scale_joins_its_number_across_a_tag(wild):
    opening, closing = Markup(Kind.OPEN, None), Markup(Kind.CLOSE, None)
    job = wild.plan([["It costs ", opening, "5", closing, " million."]], Options(EN, ZH))
    (result,) = job.finish(wild.run([job])[job.task])
    assert result[result.index(opening) + 1] == "500万"


def test_terms_side_by_side_are_separate_words(wild):
    glossary = Glossary({"星图": "StarChart", "工单": "ticket", "3": "three"})
    assert wild.translate(["星图工单3.5"], Options(ZH, EN, glossary=lambda *_: glossary)) == ["StarChart ticket 3.5"]


@pytest.mark.parametrize(
    ("text", "pattern"),
    [
        ("Who did you speak with?", "你.*谁.*？"),
        ("apple", "苹果"),
        ("PLEASE CLOSE THE DOOR", "请.*门.*"),
        ("I like cats. You like dogs.", "我[^ ]*猫。你[^ ]*狗。"),
        ("我喜欢咖啡。他喜欢茶！", r"I .*coffee\. He .*tea!"),
        ("我喜歡音樂。", r"I .*music\."),
        ("I like <b>music</b>.", "我.*<b>音乐</b>。"),
    ],
)
def test_the_shipped_model_translates(translator, text, pattern):
    assert re.fullmatch(pattern, translator.translate([text], Options())[0])


def test_a_direction_with_no_model_is_named(translator):
    with pytest.raises(InputError, match="No model translates en to fr"):
        translator.translate(["Hello"], Options(target=Language("fr")))


def test_a_given_model_takes_over_only_its_directions(untrained, tmp_path):
    folder = untrained("lstm").folder
    folder.config["targets"] = ["zh"]
    folder.write(tmp_path, {})
    engines = Translator.load([tmp_path]).engines
    assert [engines[pair].checkpoint.folder.config["network"] for pair in (("en", "zh"), ("zh", "en"))] == [
        "lstm",
        "transformer",
    ]


def test_accents_translate_alike_however_they_are_composed(translator):
    texts = [unicodedata.normalize(form, "Zoë met José at the café.") for form in ("NFC", "NFD")]
    composed, decomposed = translator.translate(texts, Options())
    assert composed == decomposed
