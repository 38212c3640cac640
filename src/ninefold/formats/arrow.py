"""Arrow columns, which share their layout with Texts and so pass to and fro without copying the text."""

from __future__ import annotations

from ninefold.errors import import_extra
from ninefold.formats.arrays import as_cells, checked, listed_cells
from ninefold.formats.columns import Texts
from ninefold.formats.joining import Part, join, present, widened
from ninefold.formats.scanning import scan_column
from ninefold.geometry import CELLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

TEXT_TYPES = ("string", "large_string", "string_view")


def column_cells(column: Any) -> memoryview:
    """as_cells for a pandas, Polars or Arrow column."""
    try:
        arrow = import_extra("pyarrow", "tables")
    except ImportError:  # Polars works without it
        return listed_cells(column.to_list())
    chunks = arrow.chunked_array(column if hasattr(column, "__arrow_c_stream__") else [arrow.array(column)])
    if str(chunks.type) not in TEXT_TYPES:
        if getattr(chunks.type, "list_size", 0) == CELLS and not chunks.null_count:
            flat = chunks.combine_chunks().flatten()
            return as_cells(flat.to_numpy(zero_copy_only=False).reshape(-1, CELLS))
        return listed_cells(chunks.to_pylist())
    cells = bytearray()
    for chunk in chunks.chunks:
        more, doubts = scan_column(*texts_of(chunk).spans)
        for row in doubts:
            more[row * CELLS : (row + 1) * CELLS] = checked(chunk[row].as_py(), len(cells) // CELLS + row)
        cells = cells.__iadd__(more) if cells else more
    return memoryview(cells)


def texts_of(array: Any) -> Texts:
    """Any Arrow array as text."""
    arrow = import_extra("pyarrow", "tables")
    if str(array.type) not in ("string", "large_string"):
        try:
            array = array.cast(arrow.large_string())
        except (arrow.ArrowNotImplementedError, arrow.ArrowInvalid):
            return Texts.of(None if value is None else str(value) for value in array.to_pylist())
    if not len(array):
        return Texts.of([])
    if array.null_count:  # a null may hide any bytes
        array = array.fill_null("")
    _, offsets, data = array.buffers()
    size = 4 if str(array.type) == "string" else 8
    offsets = memoryview(offsets).cast("B")[size * array.offset : size * (array.offset + len(array) + 1)]
    offsets = widened(offsets.cast("i")) if size == 4 else offsets.cast("q")
    return Texts.packed(memoryview(data or b"").cast("B"), offsets)


def array_of(texts: Texts) -> Any:
    """Texts as an Arrow array, with null for an empty one."""
    arrow = import_extra("pyarrow", "tables")
    data, offsets = join([Part(texts.spans)]) if texts.offsets is None else (texts.data, texts.offsets)
    buffers = [arrow.py_buffer(part) for part in (present(offsets), offsets, data)]
    return arrow.Array.from_buffers(arrow.large_string(), len(texts), buffers)
