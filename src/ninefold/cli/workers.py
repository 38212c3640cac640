"""The --threads and --cluster options of the batch commands."""

from __future__ import annotations

import argparse
from contextlib import contextmanager

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def positive_number(text: str) -> int:
    """An option's value that counts something."""
    try:
        if (number := int(text)) >= 1:
            return number
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected a whole number of at least 1, got {text!r}")


def add_worker_options(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--threads", type=positive_number, metavar="N", help="default: one for each core")
    where.add_argument("--cluster", metavar="ADDRESS", help="run on the workers of this Dask scheduler")


@contextmanager
def workers(args: argparse.Namespace) -> Iterator[dict[str, Any]]:
    """The `threads` and `executor` arguments of a batch function."""
    if args.cluster is None:
        yield {"threads": args.threads, "executor": None}
        return
    from ninefold.cli.cluster import dask_workers

    with dask_workers(args.cluster) as (threads, executor):
        yield {"threads": threads, "executor": executor}
