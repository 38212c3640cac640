"""The compiled loops that find puzzles and fields in a large piece of text.

They take only what is beyond doubt. The rest is handed back, for the forgiving readers to read or refuse.
"""
# mypy: disable-error-code="valid-type"

import cython as cy
from cython.cimports.libc.string import memchr, memset

CELLS = cy.declare(cy.int, 81)
LONG_WORD = cy.declare(cy.int, 16)
KEPT_DIGITS = cy.declare(cy.int, 17)  # the most that a spreadsheet keeps of a number; the rest turn to 0
LONGEST_QUOTATION = cy.declare(cy.int, 1 << 17)
NOT_CELLS, OPEN, FULL = cy.declare(cy.int, 0), cy.declare(cy.int, 1), cy.declare(cy.int, 2)
NEWLINE, SPACE = cy.declare(cy.uchar, 10), cy.declare(cy.uchar, 32)
QUOTE, HASH = cy.declare(cy.uchar, 34), cy.declare(cy.uchar, 35)


@cy.cfunc
@cy.inline
@cy.nogil
@cy.exceptval(check=False)
def is_blank(symbol: cy.uchar) -> cy.uchar:
    lower: cy.uchar = symbol | 32
    dash_or_dot: cy.uchar = symbol - ord("-")
    return (dash_or_dot < 2) | (symbol == ord("_")) | (symbol == ord("*")) | (lower == ord("x"))


@cy.cfunc
@cy.inline
@cy.nogil
@cy.exceptval(check=False)
def in_word(symbol: cy.uchar) -> cy.bint:
    return is_blank(symbol) or ord("0") <= symbol <= ord("9") or ord("a") <= symbol | 32 <= ord("z")


@cy.cfunc
@cy.inline
@cy.nogil
@cy.exceptval(check=False)
def read_cells(text: cy.p_const_uchar, cells: cy.p_uchar) -> cy.int:
    """Turn 81 characters into values, without a branch, so that the compiler uses vectors."""
    stray: cy.uchar = 0
    empty: cy.uchar = 0
    given: cy.uchar = 0
    for cell in range(81):
        digit: cy.uchar = text[cell] - ord("0")
        value: cy.uchar = digit if digit < 10 else 0
        stray |= (digit > 9) & (is_blank(text[cell]) ^ 1)
        empty |= value == 0
        given |= value
        cells[cell] = value
    if stray or not given:  # with no digit it may be a grid's border
        return NOT_CELLS
    return OPEN if empty else FULL


@cy.cfunc
@cy.nogil
@cy.exceptval(check=False)
def read_words(line: cy.p_const_uchar, length: cy.Py_ssize_t, cells: cy.p_uchar, wanted: cy.int) -> cy.bint:
    """Read a line with one word that is a grid of the wanted kind, among ids, ratings and the like."""
    spare = cy.declare(cy.uchar[81])
    found: cy.int = 0
    long_words: cy.int = 0
    at: cy.Py_ssize_t = 0
    while at < length and not (found and line[at] == HASH):
        if line[at] > 126 or line[at] == 27 or (not found and (line[at] == HASH or line[at] == ord("/"))):
            return False
        start: cy.Py_ssize_t = at
        if at + CELLS <= length and not in_word(line[at + CELLS]):
            kind = read_cells(line + at, cy.address(spare[0]) if found else cells)
            found += kind == wanted
            at += CELLS if kind != NOT_CELLS else 0
        while in_word(line[at]):
            at += 1
        long_words += at - start >= LONG_WORD
        at += at == start
    if found and wanted == FULL and long_words == 1 and read_cells(line, cy.address(spare[0])) != FULL:
        return False  # the words before it may say whose solution it is
    if found or long_words != 1 or length < CELLS or in_word(line[CELLS]):
        return found == 1
    return read_cells(line, cells) != NOT_CELLS


@cy.cfunc
@cy.inline
@cy.nogil
@cy.exceptval(check=False)
def find(text: cy.p_const_uchar, symbol: cy.uchar, start: cy.Py_ssize_t, end: cy.Py_ssize_t) -> cy.Py_ssize_t:
    found = cy.cast(cy.p_const_uchar, memchr(text + start, symbol, end - start))
    return found - text if found else end


def scan_lines(data: bytes, answers: bool) -> tuple[bytearray, list[tuple[int, int, bytes]]]:
    """The cells of each line that plainly holds a puzzle; (puzzles above, lines above, text) for others."""
    if not data.endswith(b"\n"):
        raise ValueError("the text must end with a line end")
    text: cy.p_const_uchar = data
    size: cy.Py_ssize_t = len(data)
    result = bytearray(size + CELLS)
    cells: cy.p_uchar = result
    wanted: cy.int = FULL if answers else OPEN
    others = []
    count: cy.Py_ssize_t = 0
    passed: cy.Py_ssize_t = 0
    at: cy.Py_ssize_t = 0
    end: cy.Py_ssize_t = 0
    while at < size:
        with cy.nogil:
            while at < size:
                end = at + CELLS
                if end >= size or text[end] != NEWLINE or not read_cells(text + at, cells + count * CELLS):
                    end = find(text, NEWLINE, at, size)
                    if end - at < CELLS or not read_words(text + at, end - at, cells + count * CELLS, wanted):
                        break
                count += 1
                at = end + 1
        if at < size:
            if at < 3 or end > at or text[at - 2] != NEWLINE or text[at - 3] != NEWLINE:  # two empty ones do
                others.append((count, count + passed, data[at:end]))
            passed += 1
            at = end + 1
    del result[count * CELLS :]
    return result, others


def scan_column(
    data: cy.const[cy.uchar][::1], starts: cy.const[cy.longlong][:], ends: cy.const[cy.longlong][:]
) -> tuple[bytearray, list[int]]:
    """The cells of each text that is plainly a puzzle, and the rows of the other texts."""
    rows: cy.Py_ssize_t = min(len(starts), len(ends))
    result, doubts = bytearray(rows * CELLS), bytearray(rows)
    cells: cy.p_uchar = result
    doubtful: cy.p_uchar = doubts
    with cy.nogil:
        for row in range(rows):
            start, end = starts[row], ends[row]
            if 0 <= start <= end <= data.shape[0]:
                while end - start > CELLS and (data[start] == SPACE or data[start] == ord("'")):
                    start += 1
                while end - start > CELLS and data[end - 1] == SPACE:
                    end -= 1
                if end - start == CELLS and read_cells(cy.address(data[start]), cells + row * CELLS):
                    while end > start and data[end - 1] == ord("0"):
                        end -= 1
                    if end - start > KEPT_DIGITS:
                        continue
            doubtful[row] = 1
    return result, [index for index in range(rows) if doubtful[index]]


def scan_strings(puzzles: list[object], grid_type: type) -> tuple[bytearray, list[int]]:
    """As scan_column, for a list of strs and Grids."""
    result = bytearray(len(puzzles) * CELLS)
    cells: cy.p_uchar = result
    doubts = []
    encoded: bytes
    for row in range(len(result) // CELLS):
        puzzle = puzzles[row]
        if type(puzzle) is grid_type:
            result[row * CELLS : (row + 1) * CELLS] = puzzle._cells  # type: ignore[attr-defined]
            continue
        if type(puzzle) is str:
            encoded = cy.cast(str, puzzle).encode("ascii", "replace")
            plain = len(encoded) == CELLS or (len(encoded) == CELLS + 1 and encoded[CELLS] == NEWLINE)
            if plain and read_cells(encoded, cells + row * CELLS):
                continue
        doubts.append(row)
    return result, doubts


def highest(values: cy.const[cy.uchar][::1]) -> int:
    top: cy.uchar = 0
    with cy.nogil:
        for at in range(values.shape[0]):
            top = max(top, values[at])
    return top


def count_lines(data: bytes) -> int:
    text: cy.p_const_uchar = data
    count: cy.uint = 0
    for at in range(len(data)):
        count += text[at] == NEWLINE
    return count


@cy.cfunc
@cy.nogil
@cy.exceptval(check=False)
def closing_quote(
    text: cy.p_uchar, at: cy.Py_ssize_t, size: cy.Py_ssize_t, delimiter: cy.uchar
) -> cy.Py_ssize_t:
    """Where the field that opens with a quote closes: `size` if not yet, and 0 if the quote is a stray."""
    limit = min(size, at + LONGEST_QUOTATION)
    while True:
        at = find(text, QUOTE, min(at + 1, limit), limit)
        if at == limit:
            return size if limit == size else 0
        if text[at + 1] != QUOTE:
            after = at + 1
            while text[after] == SPACE:
                after += 1
            return at if text[after] == delimiter or text[after] == NEWLINE else 0
        at += 1


@cy.cfunc
@cy.nogil
@cy.exceptval(check=False)
def unquote(text: cy.p_uchar, start: cy.Py_ssize_t, end: cy.Py_ssize_t) -> cy.Py_ssize_t:
    """Halve each doubled quote in place, and give the new end."""
    at: cy.Py_ssize_t = find(text, QUOTE, start, end)
    kept = at
    while at < end:
        text[kept] = text[at]
        kept += 1
        at += 1 + (text[at] == QUOTE)
    return kept


def split_fields(
    data: bytearray, delimiter: cy.uchar, width: cy.Py_ssize_t, most: cy.Py_ssize_t, final: cy.bint
) -> tuple[bytearray, int]:
    """Split up to `most` rows of CSV, skipping empty ones, and say how many bytes that took.

    Each row is given as 64-bit offsets:  | row start | start 0 | end 0 | start 1 | end 1 | ...
    Missing fields are empty, and surplus ones stay in the last, so that no text is lost.
    """
    if not data.endswith(b"\n") or width < 1:
        raise ValueError("the text must end with a line end")
    text: cy.p_uchar = data
    size: cy.Py_ssize_t = len(data)
    stride: cy.Py_ssize_t = 2 * width + 1
    result = bytearray(most * stride * 8)
    first: cy.p_uchar = result
    row = cy.cast(cy.p_longlong, first)
    rows: cy.Py_ssize_t = 0
    at: cy.Py_ssize_t = 0
    with cy.nogil:
        while at < size and rows < most:
            memset(row, 0, stride * 8)
            row[0] = at
            line_end = find(text, NEWLINE, at, size)
            filled: cy.bint = False
            for column in range(0 if text[at] == HASH and text[at + 1] == SPACE else width):
                start = at
                opening = at
                while text[opening] == SPACE:
                    opening += 1
                closing = closing_quote(text, opening, size, delimiter) if text[opening] == QUOTE else 0
                if closing == size and not final:
                    line_end = size
                    break
                if 0 < closing < size:
                    line_end = find(text, NEWLINE, closing, size) if closing > line_end else line_end
                    at = find(text, delimiter, closing, line_end)
                    start, end = opening + 1, unquote(text, opening + 1, closing)
                    filled |= end > start
                else:
                    at = find(text, delimiter, at, line_end)
                    end = at
                    filled |= end > opening
                row[1 + 2 * column], row[2 + 2 * column] = start, end
                if at == line_end:
                    break
                while column == width - 1 and at < line_end:
                    if text[at] != delimiter and text[at] != SPACE:
                        row[2 + 2 * column], filled = line_end, True
                    at += 1
                at += 1
            if line_end == size:  # a quoted field goes on in the next piece
                at = row[0]
                break
            at = line_end + 1
            rows += filled
            row += stride if filled else 0
    del result[rows * stride * 8 :]
    return result, at
