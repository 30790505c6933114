"""`xinda train translator`: parallel text in, model folder out."""

import sys
import time
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch

from model.checkpoint import SHIPPED, Checkpoint, build_network
from model.errors import InputError
from model.networks.seq2seq import Seq2Seq
from model.networks.transformer import Transformer
from model.runtimes.int8 import Ranges, calibrate
from model.text.languages import parse_pair
from model.text.parallel import Pair
from model.translator import Translator, engines_of
from model.vocabulary import RESERVED, Vocabulary
from training import card
from training.corpus import Source, read_corpus, read_sources
from training.distillation import Teacher
from training.evaluate import Report, evaluate
from training.examples import Examples, Tokeniser
from training.loop import Progress, Task, Trainer
from training.optimiser import fast_type
from training.packing import Packed
from training.preparation import (
    HELD_OUT,
    Recipe,
    Weighted,
    filtered,
    kept_examples,
    kept_shortlist,
    learn_vocabulary,
    make_examples,
    split,
)
from training.recipe import read_recipe, recipe_faults
from training.rehearsal import Rehearsal, affordable, rehearsal_pairs
from training.run import Run
from training.sampling import Splitter
from training.translation import TranslationTask

_PROBE = 10  # Pairs.
FINISHING = 25  # Seconds kept back for calibrating, scoring and writing.


def train_translator(
    run: Run,
    data: list[str],
    recipe_name: str | None,
    codes: str | None,
    dev_path: Path | None,
    init: str | None,
    teacher_path: Path | None = None,
) -> str:
    """Returns the scores on the dev pairs, as text."""
    recipe_name = recipe_name or ("fine-tune" if init else "transformer")
    recipe = read_recipe(recipe_name, "translator", Recipe)
    base = Checkpoint.read(SHIPPED if init == "default" else Path(init)) if init else None
    elder = _teacher(teacher_path, base) if teacher_path else base  # Its languages and its vocabulary are taken over.
    languages = _languages(codes, elder)
    sources = read_sources(data, languages, recipe.weights)
    judge = _judge(base, languages, bool(teacher_path)) if any(map(recipe.dropped, sources)) else None
    given = read_corpus(dev_path, languages) if dev_path else None
    pairs, dev = split(sources, given, recipe.schedule.seed)

    settings: list[object] = [
        asdict(recipe) | {"credits": ""},
        languages,
        [source.weights for source in sources],
        given,
    ]
    settings += [model and model.folder.digests for model in (base, elder)]
    _network(recipe, recipe_name, len(RESERVED), base)  # A wrong recipe is refused before any state is dropped.
    with run.opened(settings, [path for source in sources for path in source.paths]):
        if judge:
            pairs, _ = split(filtered(run, recipe, sources, judge), dev, recipe.schedule.seed)
        if elder and len(elder.shortlists) < 2:
            pairs = [(pair, (a * (0 in elder.shortlists), b * (1 in elder.shortlists))) for pair, (a, b) in pairs]
        vocabulary = elder.vocabulary if elder else learn_vocabulary(run, recipe, pairs, languages)
        teacher = Teacher(teacher_path, run.device.type, recipe.teacher_beam) if teacher_path else None
        task = _task(run, recipe, pairs, dev, vocabulary, languages, base, teacher)
        before = _scores(base, dev[:HELD_OUT], run, timed=True) if base and run.replicas.is_first else None

        network = _network(recipe, recipe_name, len(vocabulary), base)
        progress = _train(network, task, recipe, run, base)
        slots = base.slots if base else True
        # An imported network's activations have outliers, which fixed scales would cut off.
        ranges = _ranges(network, task.examples) if slots else {}
        checkpoint = Checkpoint.of(network, vocabulary, languages, task.shortlists, ranges, slots)

        def write(scores: str) -> None:
            origins = _data(sources, recipe, bool(init), bool(teacher), bool(judge))
            sections = {"Scores": scores, "Data": origins, "Recipe": _settings(recipe, network)}
            title = f"Xinda translator: {' and '.join(languages)}"
            checkpoint.folder.write(run.out, card.documents(title, sections, progress, task.unit, run.device))

        write("Not scored.")  # The model is safe, whatever becomes of the scoring.
        after = _scores(checkpoint, dev[: before.pairs if before else HELD_OUT], run, timed=not before)
        scores = f"On {after.pairs} pairs {f'of {dev_path.name}' if dev_path else 'held out of the data'}, beam 4.\n\n"
        scores += f"Before:\n\n{before.text()}\n\nAfter:\n\n{after.text()}" if before else after.text()
        write(scores)
    return scores


def _teacher(path: Path, base: Checkpoint | None) -> Checkpoint:
    teacher = Checkpoint.read(path)
    if not teacher.slots:
        raise InputError(f"{path} was imported, and knows no slots. A teacher must be a model that Xinda trained.")
    if base and (base.languages, base.vocabulary.files()) != (teacher.languages, teacher.vocabulary.files()):
        raise InputError("The models of --init and --teacher must have the same languages and vocabulary.")
    return teacher


def _judge(base: Checkpoint | None, languages: Pair, taught: bool) -> Checkpoint | None:
    """The model that filters noisy files. A teacher translates their pairs anew, which is better than dropping them."""
    if base or taught:
        return None if taught else base
    return shipped if (shipped := Checkpoint.read(SHIPPED)).languages == languages else None


def _languages(codes: str | None, elder: Checkpoint | None) -> Pair:
    given = parse_pair(codes) if codes else elder.languages if elder else ("en", "zh")
    if elder and given != elder.languages:
        raise InputError(f"The given model is for {','.join(elder.languages)}, so --languages must be the same.")
    return given


def _task(
    run: Run,
    recipe: Recipe,
    pairs: Weighted,
    dev: list[Pair],
    vocabulary: Vocabulary,
    languages: Pair,
    base: Checkpoint | None,
    teacher: Teacher | None,
) -> TranslationTask:
    examples = kept_examples(run, "examples", lambda: make_examples(recipe, pairs, vocabulary, languages))
    shown = float(0 in examples.into), float(1 in examples.into)
    held = Tokeniser(vocabulary, languages, recipe.longest).plain([(pair, shown) for pair in dev])
    if not len(examples) or not len(held):
        which = "dev pair has" if len(examples) else "pair has a weight above zero and"
        raise InputError(f"No {which} at most {recipe.longest} pieces a side. Give one sentence a row.")
    if teacher:  # The dev pairs too, or else the loss on them would rise as the student learns.
        examples = kept_examples(run, "taught", lambda: teacher.taught(examples))
        held = kept_examples(run, "taught-dev", lambda: teacher.taught(held))
    earlier = base.shortlists if base else {}
    kept = earlier if recipe.keep_shortlists else {}
    shortlists = earlier | {
        into: kept_shortlist(run, examples, into, len(vocabulary), kept.get(into)) for into in (0, 1) if shown[into]
    }
    splitter = Splitter(vocabulary.pieces, recipe.sampling) if recipe.sampling else None
    return TranslationTask(examples, held, shortlists, recipe.schedule.batch, recipe.teacher_forcing, splitter)


def _network(recipe: Recipe, name: str, pieces: int, base: Checkpoint | None) -> Seq2Seq:
    torch.manual_seed(recipe.schedule.seed)
    with recipe_faults(name):
        if base:
            return base.network(dropout=recipe.shape.get("dropout", 0.0))
        return build_network(recipe.network, recipe.shape | {"vocabulary": pieces})


def _rehearsed(task: TranslationTask, recipe: Recipe, run: Run, base: Checkpoint) -> Task:
    if len(base.shortlists) < 2 or not recipe.rehearsal:
        return task

    def made_up() -> Examples:
        pairs = rehearsal_pairs(base, affordable(recipe.rehearsal, run.minutes), run.device.type, recipe.schedule.seed)
        return make_examples(recipe, pairs, base.vocabulary, base.languages)

    old = base.network().to(run.device, fast_type(run.device)).eval()
    return Rehearsal(task, kept_examples(run, "rehearsal", made_up), old)


def _train(network: Seq2Seq, task: TranslationTask, recipe: Recipe, run: Run, base: Checkpoint | None) -> Progress:
    taught = _rehearsed(task, recipe, run, base) if base else task
    is_plain = taught is task and recipe.teacher_forcing == 1 and isinstance(network, Transformer)
    if recipe.compile and is_plain and run.device.type == "cuda":
        taught = Packed(task, recipe.longest)
    progress = Trainer(network, taught, recipe.schedule, run).train(FINISHING)
    network.cpu()
    if base:
        for trained, old in zip(network.parameters(), base.network().parameters(), strict=True):
            trained.data.lerp_(old.data, recipe.retain)
    return progress


def _ranges(network: Seq2Seq, examples: Examples) -> Ranges:
    if not isinstance(network, Transformer):
        return {}
    sample = np.random.default_rng(0).choice(len(examples), 400)
    batches = map(examples.teacher_forced, np.array_split(sample[np.argsort(examples.lengths[sample, 0])], 10))
    return calibrate(
        network, ((torch.from_numpy(source), torch.from_numpy(previous)) for source, previous, _ in batches)
    )


def _scores(checkpoint: Checkpoint, dev: list[Pair], run: Run, timed: bool) -> Report:
    """If `timed`, on only as many pairs as a run with --minutes has time for. A weak model can be very slow."""
    print("Scoring", file=sys.stderr)
    translator = Translator(engines_of(checkpoint, run.device.type))
    if timed and run.minutes and run.device.type == "cpu":
        began = time.monotonic()
        evaluate(translator, dev[:_PROBE], checkpoint.languages)
        seconds = min(FINISHING, run.minutes * 15)  # A whole set goes about twice as fast as the probe.
        dev = dev[: max(_PROBE, int(_PROBE * seconds / (time.monotonic() - began)))]
    return evaluate(translator, dev, checkpoint.languages)


def _data(sources: list[Source], recipe: Recipe, continued: bool, taught: bool, judged: bool) -> str:
    dropped = ", ".join(
        f"{recipe.dropped(source):.0%} of `{source.name}`" for source in sources if recipe.dropped(source)
    )
    rows = [(source.name, f"{len(source.pairs):,}", "{:g}, {:g}".format(*source.weights)) for source in sources]
    paragraphs = [
        "Trained on from another model, whose card gives its data and their terms." * continued,
        "Trained also on a teacher model's translations of this data." * taught,
        f"The pairs that fit worst were left out: {dropped}." * judged,
        recipe.credits.strip() or "The data's terms are not recorded. A recipe's `credits` go here.",
        card.table(["File", "Pairs", "Weight into each language"], rows),
    ]
    return "\n\n".join(filter(None, paragraphs))


def _settings(recipe: Recipe, network: Seq2Seq) -> str:
    names = ("longest", "slots", "sampling", "swaps", "teacher_forcing", "retain", "rehearsal")
    size = sum(parameter.numel() for parameter in network.parameters())
    settings = asdict(recipe.schedule) | {name: getattr(recipe, name) for name in names}
    return (
        f"{size:,} parameters; `config.json` has their shape.\n\n{card.table(['Setting', 'Value'], settings.items())}"
    )
