"""Lines that could not be read: which are titles, which are damaged, and what is wrong with those."""

from __future__ import annotations

import re

from ninefold.formats import symbols
from ninefold.formats.line import LABEL, NUMBER, PUZZLE, ROW, TOKEN, Line
from ninefold.formats.symbols import CELL, VALUES, strays
from ninefold.geometry import CELLS, SIDE


def explain(line: Line, text: str, tokens: list[str], joined: str) -> None:
    """Tell a damaged row or puzzle from a title, and say what is wrong with it."""
    others = strays(joined)
    count = len(joined) - len(others)
    spaced = (
        len(tokens) >= 4 and sum(len(token) <= 2 or token in VALUES for token in tokens) >= len(tokens) - 1
    )
    label = re.match(LABEL, text)
    wordy = any(
        len(strays(token)) == len(token) > 1 for token in TOKEN.findall(text, label.end() if label else 0)
    )
    if ruined := re.search(rf"(?<![\w.]){symbols.RUINED}\b", text):
        line.fail(PUZZLE, f"{ruined[0]} {symbols.RUINED_CAUSE}", ruined.start() + 1)
    elif len(joined) == CELLS // 3 and not others:
        line.width = len(joined)
        line.fail(ROW, symbols.row_cause(line.width))
    elif len(tokens) != SIDE and (others or len(tokens) < 4) and (damaged := damaged_word(text, not wordy)):
        fail_word(line, damaged)
    elif len(joined) == 16 and count > 4 and re.fullmatch("[A-G]+|[a-g]+", others):
        line.width = len(joined)
        line.fail(ROW, symbols.other_size_cause(line.width))
    elif (count >= 4 and count >= 2 * len(others) and not wordy) or (spaced and count > 2 * wordy):
        line.width = len(tokens) if spaced or len(tokens) > 6 else len(joined)
        odd = [token for token in tokens if token not in VALUES] if line.width == len(tokens) else others
        kind = PUZZLE if line.width > 70 else ROW
        if re.fullmatch(r"[1-9]\d{3,7}|\d{1,4}([-./])\d\d?\1\d{2,4}([ T][\d:]+)?", text.strip(" \t,;")):
            kind = NUMBER
        if odd:
            at = next(
                match.start() for match in TOKEN.finditer(text) if _holds(match[0], odd[0], odd is others)
            )
            line.fail(kind, symbols.stray_cause(odd[0]), text.index(odd[0], at) + 1)
        elif line.width in (SIDE, CELLS):
            line.fail(kind, "the cells are unevenly grouped, so one may be missing or doubled")
        else:
            line.fail(
                kind, symbols.row_cause(line.width) if kind != PUZZLE else symbols.length_cause(line.width)
            )


def _holds(token: str, part: str, anywhere: bool) -> bool:
    return part in token if anywhere else part == token


def damaged_word(text: str, alone: bool = False) -> re.Match[str] | None:
    """A long word that was plainly meant as a puzzle."""
    for match in re.finditer(r"""[^\s,;:|"'=\[\]]{16,}""", text):
        word = match[0]
        if len(word) in (CELLS, 256) and "/" not in word and word.strip(".-_*"):
            return match
        mostly_cells = len(strays(word)) * 5 <= len(word) and word.strip(".-_*+")
        if mostly_cells and (len(word) >= 24 or (alone and not strays(word))):
            return match
    return None


def fail_word(line: Line, match: re.Match[str]) -> None:
    word = match[0]
    if strays(word) and len(word) not in (144, 256, 625):
        line.fail(
            PUZZLE, symbols.stray_cause(strays(word)[0]), match.start() + word.index(strays(word)[0]) + 1
        )
    elif (stray := re.match(rf"(.){CELL}+", match.string[match.end() :])) and len(word + stray[0]) == CELLS:
        line.fail(PUZZLE, symbols.stray_cause(stray[1]), match.end() + 1)
    else:
        line.fail(PUZZLE, symbols.length_cause(len(word)), match.start() + 1 if match.start() else None)
        line.width = len(word)
