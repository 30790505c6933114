import random

from model.text.chinese_words import cut, jieba


def test_words_are_cut_as_with_the_whole_dictionary():
    whole = jieba.Tokenizer()
    whole.FREQ, whole.total = whole.gen_pfdict(whole.get_dict_file())
    whole.initialized = True
    choose, words = random.Random(0), [*whole.FREQ, *["B超", "c++", " ", "。", "😀"] * 5000]
    for _ in range(300):
        text = "".join(choose.choices(words, k=6))
        assert cut(text) == whole.lcut(text, HMM=False)
