"""`ninefold check`: find the mistake in a position, or score many answers."""

from __future__ import annotations

from ninefold.cli import ANSWER_IS_NO, DONE, advice
from ninefold.cli.jobs import Job
from ninefold.cli.progress import say
from ninefold.cli.sources import add_sources, copies_of_pipes, default_source
from ninefold.cli.workers import add_worker_options
from ninefold.coaching.checking import check
from ninefold.coaching.symbols import written_in
from ninefold.model.rules import IMPOSSIBLE_RULES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    add_sources(parser)
    advice.add_puzzle_options(parser)
    parser.add_argument("--format", choices=("text", "json", "csv"))
    parser.add_argument("-o", "--output", metavar="FILE", help="write to a .txt or .json file, or a table")
    add_worker_options(parser)


def run(args: Namespace) -> int:
    layout = advice.chosen_layout(args, advice.ENDINGS)
    args.sources = args.sources or [default_source()]
    # How replies are read depends on how many there are, and how many puzzles, so both are read twice.
    with copies_of_pipes([*args.sources, args.puzzle] if args.puzzle else []) as args.copies:
        return _check(args, layout)


def _check(args: Namespace, layout: str | None) -> int:
    puzzle, puzzles = advice.only_and_all(advice.original_puzzles(args))
    if puzzles:
        from ninefold.cli.scoring import replies_to

        job, puzzles = replies_to(args, puzzles)
    else:
        job = Job(args)
    with job:
        if job.first.fields:
            from ninefold.cli.scoring import found_columns

            if found_columns(args, job):
                return _check(args, layout)
        if (puzzles and not puzzle) or (position := advice.lone_position(job, layout)) is None:
            from ninefold.cli.scoring import check_all

            return check_all(args, job, layout, puzzles)
    with written_in(job.first.symbols):
        report = check(position, puzzle)
    advice.write(args.output, advice.as_json(report) if layout == "json" else f"{report}\n")
    may_be_an_entry = not (report.ok or report.lost_marks or IMPOSSIBLE_RULES in report.message.lower())
    if may_be_an_entry and not (puzzle or position.givens or layout == "json"):
        say("if some digits are your own, --puzzle ORIGINAL names the wrong ones")
    return DONE if report.ok else ANSWER_IS_NO
