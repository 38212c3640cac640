"""What the commands share, in one place to import from."""

from ninefold.cli.jobs import Job
from ninefold.cli.output import add_output, open_output, open_writer
from ninefold.cli.progress import Progress
from ninefold.cli.sources import add_sources, read_one

__all__ = [
    "Job",
    "Progress",
    "add_output",
    "add_sources",
    "open_output",
    "open_writer",
    "read_one",
]
