"""The command lines of `./workbook grade`, `handout` and `autograder`. The runner starts this."""

from __future__ import annotations

import argparse
import io
import math
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path

from basics import UsageError, require_module, say
from exports.autograder import autograder
from exports.handout import handout
from intake.platforms import PLATFORMS
from intake.roster import ROLES
from overlay import overlay

VISIBILITIES = ["visible", "after_due_date", "after_published", "hidden"]


def grade(options: argparse.Namespace) -> int:
    """Grades submissions in a sandbox. docs/grading.md is the manual."""
    require_module("jinja2", "Grading")
    import grade

    return grade.grade(options)


def whole(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isascii() and text.isdigit() and low <= int(text[:20]) <= high):
            raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from {low} to {high}")
        return int(text)

    return parse


def points(text: str) -> tuple[str, float]:
    name, _, number = text.rpartition("=")
    try:
        value = float(number)
    except ValueError:
        value = math.nan
    if not name or not 0 <= value <= 10000:
        raise argparse.ArgumentTypeError(f"'{text}' is not ID=POINTS, such as swap_channels=2.5")
    return name, value


def shard(text: str) -> tuple[int, int]:
    index, _, count = text.partition("/")
    total = whole(1, 10000)(count)
    return whole(0, total - 1)(index), total


def column(text: str) -> tuple[str, str]:
    role, equals, heading = text.partition("=")
    if not equals or role not in ROLES:
        raise argparse.ArgumentTypeError(
            f"'{text}' is not ROLE=HEADING, where ROLE is one of {', '.join(ROLES)}"
        )
    return role, heading


def encoding(text: str) -> str:
    try:
        "".encode(text)
    except LookupError as error:
        raise argparse.ArgumentTypeError(f"'{text}' is no encoding, such as cp1252") from error
    return text


def path(text: str) -> Path:
    """Absolute, and under the name that it was given."""
    return Path(os.path.abspath(text))


def add_choice(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add(
        "--only",
        nargs="+",
        action="extend",
        metavar="ID",
        help="exercises or chapters; all by default",
    )
    add(
        "--private", type=os.path.abspath, metavar="DIR", help="your own exercises and hidden tests"
    )
    add(
        "--points",
        type=points,
        action="append",
        metavar="ID=N",
        help="for an exercise, or each of a chapter's",
    )
    add("--device", choices=["cpu", "gpu"], help="where answers run; the CPU device by default")


def add_limits(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add(
        "--seed",
        type=whole(0, 2**31 - 1),
        metavar="N",
        help="of the tests' inputs; drawn once by default",
    )
    add(
        "--time-limit", type=whole(1, 3600), metavar="SECONDS", help="for one call of an answer; 10"
    )
    add("--memory", type=whole(64, 1 << 20), metavar="MIB", help="for one answer; 512")


def add_course(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--exercises", nargs="+", metavar="ID", help="replace those that an earlier run set")
    add("--roster", type=path, metavar="FILE.csv", help="the students' names and IDs")
    add("--encoding", type=encoding, default="utf-8", metavar="NAME", help="of the roster; utf-8")
    add("--column", type=column, action="append", metavar="ROLE=HEADING", help="of the roster")
    add("--policy", type=os.path.abspath, metavar="FILE", help="in place of DIR/policy.ini")
    add("--export", choices=PLATFORMS, help="write the files that this platform imports")
    add("--similarity", action="store_true", help="show answers that are alike")


def add_visibility(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--visibility", choices=VISIBILITIES, help="when Gradescope shows the results")
    add("--hidden-visibility", choices=VISIBILITIES, help="when it shows those of hidden cases")


def command_line() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="./workbook")
    parser.add_argument("--tree", type=Path, required=True, help=argparse.SUPPRESS)
    commands = parser.add_subparsers(required=True)

    def command(
        run: Callable[[argparse.Namespace], int], out: str, text: str
    ) -> argparse.ArgumentParser:
        made = commands.add_parser(run.__name__, description=run.__doc__, allow_abbrev=False)
        made.set_defaults(run=run)
        made.add_argument("--out", type=path, required=True, metavar=out, help=text)
        add_choice(made)
        return made

    grading = command(grade, "DIR", "for the results; it remembers submissions and options")
    add_limits(grading)
    add = grading.add_argument
    add(
        "submissions",
        nargs="*",
        type=path,
        metavar="SUBMISSION",
        help="a folder or a zip; or a class from Canvas, Moodle or Blackboard",
    )
    add_course(grading)
    add("--jobs", type=whole(1, 1000), metavar="N", help="answers at once; one for each core")
    add(
        "--deadline",
        type=whole(1, 10**7),
        metavar="SECONDS",
        help="stop after this long, slow answers last",
    )
    add("--container-is-sandbox", action="store_true", help="do without bubblewrap")
    add(
        "--results",
        type=path,
        metavar="FILE",
        help="there is one student; keep a copy of results.json here",
    )
    add("--classroom50", type=path, metavar="FILE", help="the same, for Classroom 50's result.json")
    add_visibility(grading)
    modes = grading.add_mutually_exclusive_group()
    modes.add_argument(
        "--prepare", action="store_true", help="build and try the starters, but grade nothing"
    )
    modes.add_argument(
        "--slurm", type=whole(1, 1000), metavar="TASKS", help="submit the work as a job array"
    )
    modes.add_argument(
        "--shard",
        type=shard,
        metavar="I/N",
        help="do one share of what DIR holds, for a later run to merge",
    )

    handing = command(handout, "PATH", "a new folder, or a .zip or .tar.gz")
    handing.add_argument(
        "--github", action="store_true", help="add a workflow that grades every push"
    )

    exporting = command(autograder, "FILE.zip", "the archive to upload")
    add_limits(exporting)
    exporting.add_argument(
        "--deadline",
        type=whole(30, 10**5),
        default=540,
        metavar="SECONDS",
        help="a little under the assignment's timeout; 540",
    )
    add_visibility(exporting)
    exporting.add_argument("--classroom50", action="store_true", help="in place of Gradescope")

    copying = commands.add_parser("overlay")
    copying.set_defaults(run=overlay)
    copying.add_argument("folder", type=path)
    return parser


def main() -> int:
    options = command_line().parse_args()
    for stream in (sys.stdout, sys.stderr):
        assert isinstance(stream, io.TextIOWrapper)
        stream.reconfigure(errors="replace")
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    try:
        return int(options.run(options))
    except UsageError as error:
        say(str(error))
    except OSError as error:
        say(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        say("stopped; the same command goes on from here")
    return 2


if __name__ == "__main__":
    sys.exit(main())
