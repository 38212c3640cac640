"""Pictures that the tests draw themselves: photos, screenshots, other puzzles and bad files."""

import io
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from pictures import DARK, Style, drawn, photographed, saved
from PIL import Image, ImageDraw
from support import run

import ninefold
from ninefold import ParseError
from ninefold.photo.mesh import Pyramid
from ninefold.photo.reading import scan

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
PLAYED = "5346789..672195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
MISTAKEN = "531" + PLAYED[3:]  # r1c3 clashes with nothing, but should be 4
PAPER = Style(paper="#eeeae0", thin="#444444", cell=44, by_hand=True, entry="#223388")


def read(image, kind="PNG", **options):
    (only,) = scan(saved(image, kind, **options))
    return only


@pytest.mark.parametrize("turn", [0, 37, 90, 180, 250])
def test_a_photo_at_any_turn_with_slant_curl_and_shadow(turn):
    photo = photographed(drawn(PUZZLE, PAPER), seed=turn, turn=turn, slant=0.1)
    assert read(photo, "JPEG").grid == ninefold.Grid.parse(PUZZLE)


def test_a_stale_exif_turn_does_not_mislead():
    exif = Image.Exif()
    exif[274] = 6
    assert read(drawn(PUZZLE), "JPEG", exif=exif).grid.line == PUZZLE


@pytest.mark.parametrize(
    "style",
    [
        Style(),
        DARK,
        replace(DARK, border=False),
        Style(thin=None),
        Style(height=0.36, cell=70),
        Style(shades=(*((cell, "#e2ebf3") for cell in range(9)), (4, "#ffdd55"), (80, "#ff9999"))),
    ],
    ids=["light", "dark", "borderless", "boxes only", "tiny digits", "coloured cells"],
)
def test_a_screenshot_gives_givens_entries_and_marks(style):
    marks = {15: {3, 8}, 18: {1}, 22: {3, 4}, 28: {1, 2, 5}, 40: {5}}
    grid = read(drawn(PUZZLE, style, MISTAKEN, marks)).grid
    assert (grid.line, grid.givens.line) == (MISTAKEN, PUZZLE)
    assert {cell: digits for cell, digits in enumerate(grid.marks) if digits} == marks


def test_a_wrong_entry_that_clashes_is_not_taken_for_the_given():
    """Both sevens are red, and the cells of givens are shaded."""
    shades = tuple((cell, "#cccccc") for cell, digit in enumerate(PUZZLE) if digit != ".")
    played, unlit = "537" + PUZZLE[3:], "53..." + PUZZLE[5:]
    grid = read(drawn(unlit, Style(entry="#dd0000", shades=shades), played)).grid
    assert (grid.line, grid.givens.line) == (played, PUZZLE)


def test_commands_show_the_reading_and_see_through_a_handwritten_mistake(here):
    photographed(drawn(PUZZLE, PAPER, MISTAKEN), seed=1, turn=8).save("photo.jpg")
    checked = run("check", "photo.jpg")
    assert "Wrong entry: r1c3" in checked.stdout
    assert "| 5 3 1 | 6 7 8 | 9 . . |   | 5 3 . | . 7 . | . . . |" in checked.stderr
    record = json.loads(run("solve", "photo.jpg", "--format", "json").stdout)
    assert record["solution"] == ninefold.solve(PUZZLE).solution.line
    assert "r1c3" in record["doubtful"]


def test_a_blot_is_named_as_doubtful():
    image = drawn(PUZZLE)
    strokes = np.random.default_rng(1).uniform(66, 102, (14, 2))
    ImageDraw.Draw(image).line([tuple(point) for point in strokes], "black", 3)
    assert read(image).doubtful == ("r1c1",)


def test_the_straightened_picture_is_upright():
    found = read(drawn(PUZZLE).rotate(90))
    picture = np.asarray(Image.open(io.BytesIO(found.picture)).convert("L").resize((90, 90)))
    inked = picture.reshape(9, 10, 9, 10)[:, 3:7, :, 3:7].min(axis=(1, 3)) < 220
    assert inked.ravel().tolist() == [digit != "." for digit in PUZZLE]


def test_grids_side_by_side_come_in_reading_order_and_a_small_one_is_noted():
    page = Image.new("RGB", (1300, 900), "white")
    page.paste(drawn(PUZZLE), (0, 20))
    page.paste(drawn(PUZZLE[::-1]), (640, 0))
    page.paste(drawn(PLAYED, Style(cell=22)), (300, 640))
    scans = list(scan(saved(page.rotate(180))))
    assert [found.grid.line for found in scans] == [PUZZLE, PUZZLE[::-1]]
    assert scans[0].notes == ("A much smaller grid beside it was left out.",)


@pytest.mark.parametrize(("kind", "mode"), [("WEBP", "RGB"), ("GIF", "P"), ("TIFF", "CMYK"), ("AVIF", "RGB")])
def test_other_kinds_of_file(kind, mode):
    assert [grid.line for grid in ninefold.read(saved(drawn(PUZZLE).convert(mode), kind))] == [PUZZLE]


def test_transparent_and_sixteen_bit_pictures():
    grey = np.asarray(drawn(PUZZLE).convert("L"))
    clear = Image.fromarray(np.dstack([grey * 0, 255 - grey]))
    deep = Image.fromarray(grey.astype(np.uint16) * 200 + 5000)
    assert read(clear).grid.line == read(deep).grid.line == PUZZLE


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (2, 5), (3, 4), (4, 4)])
def test_another_size_is_said_to_be_so(box):
    side = box[0] * box[1]
    cells = "".join("1.2..3.4..."[cell % 11] for cell in range(side * side))
    with pytest.raises(ParseError, match=f"grid is {side}×{side}"):
        read(drawn(cells, Style(cell=40), box=box))


def test_a_diagonal_is_refused_unless_the_variant_is_named():
    image = drawn(PUZZLE)
    ImageDraw.Draw(image).line([(56, 56), (560, 560)], "#8888cc", 2)
    with pytest.raises(ParseError, match="has lines on it"):
        read(image)
    (grid,) = ninefold.read(saved(image), variant="diagonal")
    assert (grid.line, grid.rules) == (PUZZLE, ninefold.Rules().with_variants(["diagonal"]))


def test_shaded_windows_are_refused():
    shades = tuple((cell, "#dddddd") for cell in range(81) if cell // 9 % 4 and cell % 9 % 4)
    with pytest.raises(ParseError, match="shaded windows"):
        read(drawn(PUZZLE, Style(shades=shades)))


def test_a_grid_that_is_cut_off_is_refused():
    with pytest.raises(ParseError, match="7 rows of 9 cells"):
        read(drawn(PUZZLE).crop((0, 0, 616, 455)))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", [(1, 1), (2, 9), (4000, 2), (500, 400)])
def test_no_grid(size):
    noise = np.random.default_rng(0).integers(0, 256, size[::-1], np.uint8)
    with pytest.raises(ParseError, match="no Sudoku grid found"):
        read(Image.fromarray(noise))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "PDF"])
@pytest.mark.parametrize("kept", [30, 3000])
def test_a_damaged_file(kind, kept):
    with pytest.raises(ParseError, match="is damaged"):
        list(ninefold.read(io.BytesIO(saved(drawn(PUZZLE), kind).read(kept))))


@pytest.mark.parametrize("side", [9000, 14000])
def test_too_many_pixels(side):
    file = bytearray(saved(drawn(PUZZLE), "JPEG").read())
    size = file.index(b"\xff\xc0") + 5
    file[size : size + 4] = side.to_bytes(2) * 2
    with pytest.raises(ParseError, match="more than 80 million pixels"):
        list(scan(io.BytesIO(file)))


def test_heic():
    """The file is `drawn(PUZZLE)`, saved ahead, since the extra's library only decodes."""
    assert [grid.line for grid in ninefold.read(Path(__file__).with_name("puzzle.heic"))] == [PUZZLE]


def test_a_mirrored_photo():
    assert (
        read(photographed(drawn(PUZZLE, PAPER), seed=2).transpose(Image.Transpose.FLIP_LEFT_RIGHT)).grid.line
        == PUZZLE
    )


def test_coloured_type_is_told_from_givens_across_a_shadow():
    photo = photographed(drawn(PUZZLE, replace(PAPER, by_hand=False), MISTAKEN), seed=3, shadow=0.55)
    assert read(photo, "JPEG").grid.givens.line == PUZZLE


def test_a_covered_cell_is_doubtful():
    image = drawn(PUZZLE, PAPER)
    ImageDraw.Draw(image).ellipse([205, 30, 279, 100], "#d09060")
    assert "r1c5" in read(photographed(image, seed=4)).doubtful


@pytest.mark.parametrize("seed", range(3))
def test_sharply_curled_paper(seed):
    assert read(photographed(drawn(PUZZLE, PAPER), seed, turn=30, curl=0.033)).grid.line == PUZZLE


def cell_box(cell, inset):
    """In a picture of the plain Style."""
    left, top = 56 * (cell % 9 + 1), 56 * (cell // 9 + 1)
    return left + inset, top + inset, left + 55 - inset, top + 55 - inset


def test_rings_around_digits_are_not_taken_for_lines():
    image = drawn(PUZZLE, Style(height=0.5))
    for cell in (cell for cell, digit in enumerate(PUZZLE) if digit != "."):
        ImageDraw.Draw(image).ellipse(cell_box(cell, 4), None, "#106860", 2)
    assert read(image).grid.line == PUZZLE


def test_a_line_through_filled_cells_is_still_refused():
    image = drawn(PUZZLE)
    ImageDraw.Draw(image).line([(252, 140), (364, 140)], "#8888cc", 3)
    with pytest.raises(ParseError, match="has lines on it"):
        read(image)


def test_rows_ruled_more_heavily_than_columns_are_not_irregular_regions():
    image = drawn(PUZZLE, Style(thick="#999999"))
    for line in range(1, 11):
        ImageDraw.Draw(image).line([(56, 56 * line), (560, 56 * line)], "black", 4)
    assert read(image).grid.line == PUZZLE


def test_grey_entries_are_told_from_givens_where_a_mistake_is_red():
    image = drawn(PUZZLE, Style(entry="#888888"), PLAYED)
    image.paste(drawn(PUZZLE, Style(entry="red"), MISTAKEN).crop(cell_box(2, 4)), cell_box(2, 4))
    grid = read(image).grid
    assert (grid.line, grid.givens.line) == (MISTAKEN, PUZZLE)


def test_a_figure_between_a_digit_and_a_mark_in_size_is_doubtful():
    image = drawn(PUZZLE, Style(height=0.64))
    image.paste(drawn(PLAYED, Style(height=0.45)).crop(cell_box(2, 4)), cell_box(2, 4))
    assert read(image).doubtful == ("r1c3",)


def test_tiny_digits_are_read_without_doubt():
    found = read(drawn(PUZZLE, Style(height=0.3, cell=80)))
    assert (found.grid.line, found.doubtful) == (PUZZLE, ())


def test_framed_boxes_on_a_textured_ground_are_not_taken_for_cages():
    board = drawn(PUZZLE, replace(DARK, thick=DARK.thin, height=0.5))
    grain = np.random.default_rng(0).integers(10, 90, (150, 150), np.uint8)
    image = Image.fromarray(grain).resize((600, 600)).convert("RGB")
    for row, column in np.ndindex(3, 3):
        left, top = 55 + 168 * column, 55 + 168 * row
        image.paste(board.crop((left, top, left + 170, top + 170)), (36 + 178 * column, 36 + 178 * row))
    ImageDraw.Draw(image).rectangle((24, 24, 574, 574), None, "#d0a050", 3)
    found = read(image)
    assert (found.grid.line, found.doubtful) == (PUZZLE, ())


def test_a_centre_mark_with_a_corner_mark_is_no_digit():
    image = drawn(PUZZLE, Style(height=0.8))
    pen = ImageDraw.Draw(image)
    pen.text((196, 84), "2", "black", anchor="mm", font_size=20)
    pen.text((176, 66), "1", "black", anchor="mm", font_size=16)
    grid = read(image).grid
    assert (grid.line, grid.marks[2]) == (PUZZLE, {1, 2})


def test_hatched_cells_are_not_taken_for_lines():
    image, stripes = drawn(PUZZLE, DARK), np.indices((616, 616)).sum(axis=0) % 16 < 5
    hatched = Image.fromarray(np.maximum(image, stripes[..., None] * np.uint8(90)))
    for cell in 0, 1, 9, 19, 20:
        image.paste(hatched.crop(cell_box(cell, 1)), cell_box(cell, 1))
    assert read(image).grid.line == PUZZLE


@pytest.mark.parametrize("puzzle", [PUZZLE, "." * 9 + PUZZLE[9:]], ids=["proper", "improper"])
def test_buttons_close_beside_a_grid_without_thick_lines(puzzle):
    image = Image.new("RGB", (800, 616), "white")
    image.paste(drawn(puzzle, Style(thin="black", thick=None)))
    pen = ImageDraw.Draw(image)
    for line in range(56, 561, 56):
        pen.line([(56, line), (560, line)], "black", 2)
        pen.line([(line, 56), (line, 560)], "black", 2)
    for top in range(112, 449, 56):
        pen.rectangle((568, top, 728, top + 50), "#dddddd", "#555555")
        pen.text((576, top + 25), "Start a new game", "black", anchor="lm", font_size=18)
    assert read(image).grid.line == puzzle


@pytest.mark.parametrize(("badge", "ink"), [("#4db6ac", "black"), ("#204080", "white")])
def test_marks_on_round_badges(badge, ink):
    image, marks = drawn(PUZZLE, Style(height=0.8)), {2: 4, 10: 7, 11: 2}
    pen = ImageDraw.Draw(image)
    for cell, digit in marks.items():
        left, top, right, bottom = cell_box(cell, 16)
        pen.ellipse((left, top, right, bottom), badge)
        pen.text((left + 12, top + 12), str(digit), ink, anchor="mm", font_size=18)
    grid = read(image).grid
    assert (grid.line, [grid.marks[cell] for cell in marks]) == (PUZZLE, [{4}, {7}, {2}])


def test_names_printed_in_every_cell_are_not_marks():
    image = drawn(PUZZLE, Style(height=0.55), marks={2: {4}, 10: {4, 7}})
    for cell in range(81):
        ImageDraw.Draw(image).text(cell_box(cell, 4)[:2], f"{cell // 9},{cell % 9}", "#777777", font_size=11)
    found = read(image)
    marks = {cell: digits for cell, digits in enumerate(found.grid.marks) if digits}
    assert (found.grid.line, marks, found.doubtful) == (PUZZLE, {2: {4}, 10: {4, 7}}, ())


def test_a_mistake_with_only_a_red_background_is_an_entry():
    grid = read(drawn(MISTAKEN[:3] + PUZZLE[3:], Style(shades=((2, "#ff8888"),)))).grid
    assert (grid.cells[2], grid.givens.line) == (1, PUZZLE)


def test_a_lit_given_in_a_rounded_corner_is_no_entry():
    style = Style(paper="#181818", ink="#cd7100", entry="white", shades=((0, "#6a4010"),))
    image, board = Image.new("RGB", (616, 616)), Image.new("1", (616, 616))
    ImageDraw.Draw(board).rounded_rectangle((56, 56, 560, 560), 42, 1)
    image.paste(drawn(PLAYED, replace(style, thick="#666666", thin="#444444"), PLAYED[:-3] + "179"), board)
    assert read(image).grid.givens.line == PLAYED


def test_a_chequerboard_is_not_taken_for_shaded_diagonals():
    shades = tuple((cell, "#dddddd") for cell in range(0, 81, 2))
    assert read(drawn(PUZZLE, Style(shades=shades))).grid.line == PUZZLE


def test_tiles_with_wide_gaps_and_givens_on_the_bare_ground():
    puzzle = PUZZLE[54:] + PUZZLE[:54]
    image = drawn(puzzle, Style(paper="#b496dc", ink="white", thin=None, thick=None, height=0.55))
    for cell in (cell for cell, digit in enumerate(puzzle) if digit == "."):
        ImageDraw.Draw(image).rectangle(cell_box(cell, 6), "white")
    found = read(image)
    assert found.grid.line == puzzle
    assert len(found.doubtful) < 4


def test_a_grey_mistake_is_an_entry_where_others_look_handwritten():
    image = drawn(PUZZLE, Style(entry="#666666", by_hand=True), PLAYED)
    image.paste(drawn(PUZZLE, Style(entry="#888888"), MISTAKEN).crop(cell_box(2, 4)), cell_box(2, 4))
    grid = read(image).grid
    assert (grid.line, grid.givens.line) == (MISTAKEN, PUZZLE)


def test_slight_grain_is_a_screenshots_only_if_the_grid_is_truly_square():
    page = Pyramid(np.random.default_rng(0).normal(200, 1.5, (300, 300)).astype(np.uint8))
    mesh = np.dstack(np.meshgrid(*[np.arange(10) * 32 + 0.5] * 2))
    assert page.is_drawn(mesh)
    assert not page.is_drawn(mesh + 0.02 * mesh[..., ::-1])


def test_a_highlighted_row_and_column_of_a_nearly_full_grid_are_not_entries():
    line = "." + ninefold.solve(PUZZLE).solution.line[1:]
    shades = tuple((cell, "#cccccc") for cell in range(81) if cell < 9 or cell % 9 == 0)
    assert read(drawn(line, Style(shades=shades))).grid == ninefold.Grid.parse(line)


def test_a_text_cursor_is_doubtful():
    image = drawn(PUZZLE)
    ImageDraw.Draw(image).line([(196, 68), (196, 99)], "black")
    found = read(image)
    assert (found.grid.line, found.doubtful) == (PUZZLE, ("r1c3",))


def tiled(rows, inset, size):
    """Outlined tiles, 58 pixels apart, from each row's top and its digits."""
    image = Image.new("RGB", (620, 700), "#eeeeee")
    pen = ImageDraw.Draw(image)
    for top, digits in rows:
        for left, digit in zip(range(40, 560, 58), digits, strict=True):
            tile = left + inset, top + inset, left + 58 - inset, top + 58 - inset
            pen.rounded_rectangle(tile, 4, "white", "#cccccc" if digit == "." else "#777777", 2)
            pen.text((left + 29, top + 29), digit.strip("."), "black", anchor="mm", font_size=size)
    return image


@pytest.mark.parametrize(("inset", "size"), [(2, 30), (5, 17), (6, 22)])
@pytest.mark.parametrize("keypad_top", [None, 16, 608])
def test_spaced_tiles_with_a_keypad_like_a_tenth_row(inset, size, keypad_top):
    rows = [(80 + 58 * row, PUZZLE[9 * row : 9 * row + 9]) for row in range(9)]
    keypad = [(keypad_top, "123456789")] if keypad_top else []
    assert read(tiled(rows + keypad, inset, size)).grid.line == PUZZLE


def test_a_box_to_type_in_is_an_empty_cell():
    image = drawn(PUZZLE, Style(paper="#fffff0", height=0.5))
    for cell in (cell for cell, digit in enumerate(PUZZLE) if digit == "."):
        ImageDraw.Draw(image).rounded_rectangle(cell_box(cell, 9), 3, "white", "#444444", 2)
    found = read(image)
    assert (found.grid.line, found.doubtful) == (PUZZLE, ())


def test_givens_through_which_a_highlight_shows_are_still_givens():
    shades = tuple((cell, "#69f0ae" if cell % 2 else "#8bc34a") for cell in range(27, 63))
    style = Style(paper="#f3d8df", entry="#f44336", shades=shades, height=0.36)
    grid = read(Image.blend(drawn(PUZZLE, style, "531" + PUZZLE[3:]), drawn("." * 81, style), 0.15)).grid
    assert grid.givens.line == PUZZLE
