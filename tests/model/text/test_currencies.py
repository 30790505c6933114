import pytest

from model.drafts import Draft
from model.plan import Plan
from model.text.languages import Language
from model.text.spans import AMOUNT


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
        ("新台币500元", "NT$#", "NT$500"),
        ("500元港币", "HK$#", "HK$500"),
        ("2020元旦", "New Year #", "New Year 2020"),
        ("300元件", "# parts", "300 parts"),
    ],
)
def test_a_currency_is_not_guessed(source, written, right):
    assert translated(source, written) == right
