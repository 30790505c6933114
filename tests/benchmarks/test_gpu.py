from benchmarks.gpu import Peer
from model.checkpoint import SHIPPED, Checkpoint
from model.translator import Options, Translator, engines_of

TEXTS = ["My mother is very busy today.", "I like music.", "He bought a red car last year."]


def test_the_peer_has_the_same_weights():
    checkpoint = Checkpoint.read(SHIPPED)
    ours = Translator(engines_of(checkpoint, "cpu", int8=False)).translate(TEXTS, Options(beam_size=1))
    assert Peer(checkpoint, "cpu").translate(TEXTS, 1, 1, 2) == ours
