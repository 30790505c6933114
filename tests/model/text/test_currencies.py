import pytest

from model.drafts import Draft
from model.plan import Plan
from model.text.languages import Language
from model.text.prices import with_currency_last
from model.text.spans import AMOUNT, mask


def translated(source, written):
    plan = Plan([source], Language("zh"), Language("en"), None)
    (sentence,) = plan.sentences
    draft = Draft(written.replace("#", AMOUNT), list(range(written.count("#"))))
    return plan.finish({sentence: [draft]})[0]


@pytest.mark.parametrize("written", ["#", "$#", "NT$#", "US $ #", "# dollars", "#-yuan", "# yuan- Yuan", "¥# money"])
@pytest.mark.parametrize(("amount", "right"), [("2亿美元", "$200 million"), ("30元", "30 yuan"), ("五日元", "5 yen")])
def test_an_amount_has_its_own_currency_once(amount, right, written):
    assert translated(f"花了{amount}。", f"It cost {written} in all.") == f"It cost {right} in all."


@pytest.mark.parametrize(
    ("source", "written", "right"),
    [
        ("100多美元", "Over #", "Over $100"),
        ("100到200元", "# to #", "100 to 200 yuan"),
        ("新台币500元", "NT$#", "500 New Taiwan dollars"),
        ("500元港币", "#", "500 Hong Kong dollars"),
        ("300多元港币", "Over #", "Over 300 Hong Kong dollars"),
        ("约新台币2300万多元", "Over #", "Over 23 million New Taiwan dollars"),
        ("人民币5000余元", "Over #", "Over 5000 yuan"),
        ("港币300至500元", "# to #", "300 to 500 Hong Kong dollars"),
        ("预算为人民币1.2亿。", "It is #.", "It is 120 million yuan."),
        ("100港币约合90元人民币", "# is #", "100 Hong Kong dollars is 90 yuan"),
        ("USD 500万和EUR1,500", "# and $#", "USD 5 million and EUR1,500"),
        ("RMB 1.2亿元", "# yuan", "RMB 120 million"),
        ("₽300元", "# yuan", "₽300"),
        ("2020元旦", "New Year #", "New Year 2020"),
        ("300元件", "# parts", "300 parts"),
        ("美元500元", "$#", "$500"),
        ("新台币3万元以上15万元以下", "# to # yuan", "30,000 New Taiwan dollars to 150,000 New Taiwan dollars"),
        ("新臺幣3萬元以上15萬元以下", "# to #", "30,000 New Taiwan dollars to 150,000 New Taiwan dollars"),
        ("人民币2015元以上", "Over #", "Over 2015 yuan"),
        ("房间101 - 500美元", "Room # - #", "Room 101 - $500"),
        ("给美国500美元", "Give the US #", "Give the US $500"),
        ("给美国500美元", "Give the US $#", "Give the US $500"),
        ("100美元的油", "# dollars' worth", "$100 worth"),
        ("-500美元", "# dollars", "-$500"),
        ("20加元和五韩币", "# and #", "20 Canadian dollars and 5 Korean won"),
        ("-500日元", "$#", "-500 yen"),
    ],
)
def test_a_currency_is_not_guessed(source, written, right):
    assert translated(source, written) == right


@pytest.mark.parametrize(
    "text",
    [
        *("3月5日元朗", "2023元宇宙", "2020美元指数", "3:30美元", "2020-05-01美元", "第3美元", "3美元50美分", "5元5角"),
        *("2019克利夫兰", "2020升任", "300加元素", "5英尺11英寸", "新台币*500元*", "2024人民币国际化报告"),
    ],
)
def test_a_number_that_is_no_amount_gets_no_currency_or_unit(text):
    spans = mask([text], Language("zh"), Language("en"), None).spans
    assert [span.text for span in spans if span.text != span.source] == []


def test_dollars_after_a_number_are_read_by_their_usual_name():
    assert with_currency_last("100元美金，美金五万元和赞美金色") == "100美元，五万美元和赞美金色"
