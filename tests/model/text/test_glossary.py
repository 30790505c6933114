import pytest

from model.text.glossary import Glossary

TERMS = {"a part": "1", "apart": "2", "Apple": "3", "apple": "4", "apple pie": "5", "軟體 包": "6", "it’s": "7"}


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Apart, a\xa0part", [("a\xa0part", "1"), ("Apart", "2")]),
        ("apple  PIE, APPLE", [("apple  PIE", "5"), ("apple", "4"), ("APPLE", "3")]),
        ("apples, app le, applepie", []),
        ("这软体包 It's", [("It's", "7"), ("软体包", "6")]),
    ],
)
def test_whole_words_match_in_any_case_and_script_and_the_longest_comes_first(text, found):
    assert [(text[term.start : term.end], term.target) for term in Glossary(TERMS).find(text)] == found
