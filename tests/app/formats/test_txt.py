import pytest

from app.formats import txt
from app.formats.document import Bounds


def test_wrapped_prose_is_joined_and_other_lines_are_not(sample, shown):
    assert shown(txt.read(sample("notice.txt").decode(), Bounds())) == [
        "Library opening hours",
        "The reading room will be closed next week while we repair the roof. Books that are due in that time may be "
        "returned to the box beside the main door, and no fine will be charged.",
        "Please remember:",
        "- Bring your card.",
        "- Keep food and drink away from the shelves, the computers and the tables in the children's room.",
        "Town Library",
        "12 Station Road",
    ]


@pytest.mark.parametrize(
    ("text", "joined"),
    [
        ("The door was\nlocked from the inside.", "The door was locked from the inside."),
        ("下周我们将修理屋顶，阅览\n室暂停开放。", "下周我们将修理屋顶，阅览室暂停开放。"),
        (
            "    The last train of the evening goes only to\nLondon, and does not stop.",
            "The last train of the evening goes only to London, and does not stop.",
        ),
        (
            "The reading room will be closed until the end of\n2031.",
            "The reading room will be closed until the end of 2031.",
        ),
    ],
)
def test_a_wrapped_sentence_is_one_segment(text, joined, shown):
    assert shown(txt.read(text, Bounds())) == [joined]


@pytest.mark.parametrize(
    "text",
    [
        "buy some milk\ncall the bank\nfeed the cat",
        "Town Library Ltd.\n12 Station Road\nNorth Hill",
        "Introduction\nThe reading room will be closed next week.",
        "The reading room will be closed next week.\nThe children's room will stay open as usual.",
        "The reading room will be closed all next week.\nThe children's room will stay open as usual.\nThank you",
        "To see the list of all the books, type this:\n    list all the books\n    and then stop.",
        "Name      Town of birth and country of residence\nReader    North Hill, in the north of the country.",
    ],
)
def test_lists_headings_addresses_and_indented_blocks_keep_their_lines(text, shown):
    assert shown(txt.read(text, Bounds())) == text.split("\n")


def test_page_breaks_and_other_controls_are_kept(rendered):
    document = txt.read("\fChapter two\n\n\x1b[1mStop\x1b[0m\n", Bounds())
    assert rendered(document, "\f第二\n章", "\x1b[1m停\x1b[0m") == "\f第二 章\n\n\x1b[1m停\x1b[0m\n"
