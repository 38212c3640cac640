"""The --threads and --cluster options of the batch commands."""

from __future__ import annotations

import argparse

from ninefold.errors import NinefoldError, import_extra

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CONNECT_SECONDS = 3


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


class workers:
    """A context that gives the `threads` and `executor` arguments of a batch function."""

    def __init__(self, args: argparse.Namespace) -> None:
        self._args = args
        self._client: Any = None

    def __enter__(self) -> dict[str, Any]:
        if self._args.cluster is None:
            return {"threads": self._args.threads, "executor": None}
        distributed = import_extra("distributed", "cluster")
        try:
            self._client = distributed.Client(self._args.cluster, timeout=CONNECT_SECONDS)
        except (OSError, ValueError) as error:
            raise NinefoldError(f"cannot reach a Dask scheduler at {self._args.cluster}") from error
        threads = sum(self._client.nthreads().values())
        return {"threads": threads or None, "executor": self._client.get_executor(pure=False)}

    def __exit__(self, *failure: object) -> None:
        if self._client is not None:
            self._client.close()
