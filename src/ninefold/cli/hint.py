"""`ninefold hint`: show the easiest next step."""

from __future__ import annotations

from ninefold.cli import ANSWER_IS_NO, DONE, check
from ninefold.coaching.hinting import REVEALS, hint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    check.add_arguments(parser)
    parser.add_argument(
        "--reveal",
        choices=REVEALS,
        default="step",
        help="where to look, which technique, or the whole step (the default)",
    )


def run(args: Namespace) -> int:
    advice = hint(*check.position_and_puzzle(args), reveal=args.reveal)
    check.show(advice, args)
    return DONE if advice.mistake is None else ANSWER_IS_NO
