"""Cells, houses and peers. A cell is a number from 0 to 80, in reading order."""

SIDE = 9
CELLS = SIDE * SIDE
DIGITS = range(1, SIDE + 1)

ROWS = tuple(tuple(range(row * SIDE, (row + 1) * SIDE)) for row in range(SIDE))
COLUMNS = tuple(tuple(range(column, CELLS, SIDE)) for column in range(SIDE))
BOXES = tuple(
    ROWS[top][left : left + 3] + ROWS[top + 1][left : left + 3] + ROWS[top + 2][left : left + 3]
    for top in (0, 3, 6)
    for left in (0, 3, 6)
)
HOUSES = ROWS + COLUMNS + BOXES


def houses_of(cell: int) -> tuple[int, int, int]:
    """The row, column and box of a cell, as indexes into HOUSES."""
    row, column = divmod(cell, SIDE)
    return row, SIDE + column, 2 * SIDE + row // 3 * 3 + column // 3


def peers_of(cell: int) -> frozenset[int]:
    """The twenty other cells that share a house with a cell."""
    return frozenset(peer for house in houses_of(cell) for peer in HOUSES[house]) - {cell}


def cells_at(puzzles: bytes | bytearray | memoryview, index: int) -> bytes:
    """The cells of one puzzle, where many lie end to end."""
    return bytes(puzzles[index * CELLS : (index + 1) * CELLS])


def cell_name(cell: int) -> str:
    return f"r{cell // SIDE + 1}c{cell % SIDE + 1}"


def house_name(house: int) -> str:
    return f"{('row', 'column', 'box')[house // SIDE]} {house % SIDE + 1}"
