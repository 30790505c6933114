import random

import pytest

from model.text.asides import restored, to_translate
from model.text.spans import AMOUNT, CLOSE, OPEN

ENGLISH = {"见下文": "see below", "包括秘鲁": "including Peru", "免费": "free"}


@pytest.mark.parametrize(
    ("source", "target", "wanted"),
    [
        ("会议（见下文）取消了。", "The meeting is off.", "The meeting is off (see below)."),
        ("票（免费）没了，请明天再来。", "No tickets, so come tomorrow.", "No tickets (free), so come tomorrow."),
        ("票没了，请明天再来（免费）！", "No tickets, so come tomorrow!", "No tickets, so come tomorrow (free)!"),
        ("票（免费）（见下文）", "Tickets", "Tickets (free) (see below)"),
        ("票（免费）（见下文）", "Tickets (see below)", "Tickets (see below) (free)"),
        ("票（免费）没了（共5张）", "No tickets (5 in all)", "No tickets (5 in all) (free)"),
        ("（免费）票没了。", "No tickets.", "(free) No tickets."),
        ("票（免费）在华盛顿特区。", "Tickets are in D.C.", "Tickets are in D.C. (free)"),
        ("票（免费），快看。", f"{OPEN}Tickets, look{CLOSE}.", f"{OPEN}Tickets, look{CLOSE} (free)."),
    ],
)
def test_a_dropped_aside_comes_back_in_its_clause(source, target, wanted):
    assert restored(source, target, ENGLISH, "en") == wanted


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("会议（见下文）取消了。", "The meeting (details follow) is off."),
        ("各国（包括秘鲁）都来了。", "All countries came, Peru included."),
        (f"票（每张{AMOUNT}）没了。", f"The tickets at {AMOUNT} are gone."),
        ("票（每人2张）没了。", "The 2 tickets are gone."),
        ("Delete the box(es).", "删除盒子。"),
        ("Her brother (right) is a doctor.", "她的哥哥（对）是医生。"),
    ],
)
def test_what_is_there_already_or_is_no_aside_is_not_added(source, target):
    assert restored(source, target, ENGLISH | {"right": "右"}, "en") == target


def test_nothing_but_asides_is_ever_added_or_moved():
    choose = random.Random(0).choices
    for _ in range(500):
        source = "".join(choose(["(free)", " word", ",", ".", "(", ")", "!"], k=6))
        target = "".join(choose("字，。！（）”", k=5))
        assert (
            restored(source, target, dict.fromkeys(to_translate([source]), "免费"), "zh").replace("（免费）", "")
            == target
        )
