"""The offline commands. Each imports its heavy libraries only when it runs."""

import argparse
import io
import json
import math
import os
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from model.devices import DEVICES, cpu_count, pick_device
from model.errors import InputError

if TYPE_CHECKING:
    from training.run import Run


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")

    def execute(self, arguments: Sequence[str] | None) -> int:
        """Run the command that the arguments choose, and turn the user's faults into one message."""
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # Whatever the locale, since results are often Chinese.
        try:
            options = self.parse_args(arguments)
            options.command(options)
            sys.stdout.flush()
        except InputError as error:
            print(f"{self.prog}: {error}", file=sys.stderr)
        except BrokenPipeError:  # As in `xinda translate | head`.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except OSError as error:
            print(f"{self.prog}: {error.filename or 'Error'}: {error.strerror}.", file=sys.stderr)
        except KeyboardInterrupt:
            print(f"\n{self.prog}: Stopped.", file=sys.stderr)
            return 130
        else:
            return 0
        return 1


def add_commands(commands: Any) -> None:
    train = commands.add_parser("train", help="train a model").add_subparsers(required=True, metavar="MODEL")
    evaluate = commands.add_parser("evaluate", help="score a model").add_subparsers(required=True, metavar="MODEL")

    parser = _add_training(train, "translator", "TSV, CSV, TMX or pairs of aligned files; FILE=3 gives one a weight")
    parser.add_argument("--languages", help="the two languages, in the order of the columns (default: en,zh)")
    parser.add_argument("--teacher", type=Path, metavar="DIR", help="learn from this larger model's translations too")
    parser.set_defaults(command=_train_translator)

    parser = _add_evaluation(evaluate, "translator", "a file of parallel text")
    parser.add_argument(
        "--model", type=Path, action="append", default=[], metavar="DIR", help="default: the shipped one"
    )
    parser.add_argument("--beam-size", type=int, default=4, metavar="N", help="1 is greedy (default: 4)")
    parser.add_argument("--show", type=int, default=0, metavar="N", help="print this many translations")
    parser.set_defaults(command=_evaluate_translator)

    parser = _add_training(train, "classifier", "CSV, TSV or JSON Lines files of texts and labels, or folders of them")
    parser.set_defaults(command=_train_classifier)

    parser = _add_evaluation(evaluate, "classifier", "a file of texts and labels")
    parser.add_argument("--classifier", type=Path, metavar="DIR", help="default: the shipped one")
    parser.add_argument("--picture", type=Path, metavar="FILE", help="where to draw the confusion matrix")
    parser.set_defaults(command=_evaluate_classifier)

    parser = commands.add_parser("import", help="turn a Marian checkpoint, such as OPUS-MT's, into a model folder")
    parser.add_argument("name", metavar="HUB_NAME_OR_DIR")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the model folder to write")
    parser.add_argument("--languages", help="source and target, as in en,zh, where the checkpoint does not say")
    parser.add_argument("--prefix", help="the piece that names the target language, such as '>>fra<<'")
    parser.add_argument("--overwrite", action="store_true", help="replace a model")
    parser.set_defaults(command=_import)


def _add_training(commands: Any, task: str, data: str) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = commands.add_parser(task, help=f"train a {task}")
    parser.add_argument("data", nargs="+", metavar="DATA", help=data)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the model folder to write")
    parser.add_argument("--recipe", metavar="NAME|FILE", help="a built-in recipe, or a TOML file")
    parser.add_argument("--dev", type=Path, metavar="FILE", help="data to score on (default: held out from DATA)")
    parser.add_argument("--minutes", type=_positive, metavar="N", help="fit the whole run into this time")
    parser.add_argument("--init", metavar="DIR|default", help="start from this model, or from the shipped one")
    parser.add_argument("--device", choices=DEVICES, default="auto")
    again = parser.add_mutually_exclusive_group()
    again.add_argument("--overwrite", action="store_true", help="replace a finished model")
    again.add_argument("--extend", action="store_true", help="train a finished run on, from before its rate fell")
    return parser


def _add_evaluation(commands: Any, task: str, data: str) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = commands.add_parser(task, help=f"score a {task}")
    parser.add_argument("data", type=Path, metavar="DATA", help=data)
    parser.add_argument("--device", choices=DEVICES, default="auto")
    parser.add_argument("--json", action="store_true", help="print JSON")
    return parser


def _positive(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError("must be a number above zero")
    return float(text)


def _run(options: argparse.Namespace) -> "Run":
    began = time.monotonic()  # The imports count towards --minutes.
    import torch

    from training.replicas import Replicas
    from training.run import Run

    device = pick_device(options.device)
    torch.set_num_threads(min(torch.get_num_threads(), cpu_count()))
    print(f"Training on {device}", file=sys.stderr)
    replicas = Replicas.join(device)
    return Run(options.out, options.minutes, torch.device(device), options.overwrite, options.extend, began, replicas)


def _train_translator(options: argparse.Namespace) -> None:
    run = _run(options)
    from training.translator import train_translator

    given = options.data, options.recipe, options.languages, options.dev, options.init, options.teacher
    print(train_translator(run, *given))


def _evaluate_translator(options: argparse.Namespace) -> None:
    from training.evaluate import evaluate_translator

    report = evaluate_translator(options.data, options.model, pick_device(options.device), options.beam_size)
    print(json.dumps(report.json(options.show), ensure_ascii=False) if options.json else report.text(options.show))


def _train_classifier(options: argparse.Namespace) -> None:
    run = _run(options)
    from training.classifier.cli import train

    train(run, options)


def _evaluate_classifier(options: argparse.Namespace) -> None:
    from training.classifier.cli import evaluate

    evaluate(options)


def _import(options: argparse.Namespace) -> None:
    from training.marian import import_marian

    source, target = import_marian(options.name, options.out, options.languages, options.prefix, options.overwrite)
    print(f"{options.out} translates {source} to {target}.")
