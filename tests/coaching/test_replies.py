"""Answers as models really write them."""

import csv
import gzip
import io
import json
from textwrap import wrap

import pytest

import ninefold
from ninefold.cli.main import main
from ninefold.formats.text.prose import last_grid

LABELS = "**Row {}:**", "- **Row {}**:", "row {}:"


def replies(puzzle, solution):
    side = int(len(puzzle) ** 0.5)
    rows, echo = wrap(solution, side), "\n".join(map(" ".join, wrap(puzzle, side)))
    spaced, slip = "\n".join(map(" ".join, rows)), solution[::-1]
    tex = " \\\\ \\hline\n".join(map(" & ".join, rows))
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return [
        f"The answer is {solution}.",
        f"The puzzle:\n```\n{echo}\n```\nRow 1 needs 1, 2, 3.\nStep 2: r1c1=4\n```text\n{spaced}\n```\nDone!",
        f"Given {puzzle} I first got {slip}. Wait, that is wrong.\nFinal answer: **{solution}**",
        f"Easy.\n```\n{solution}\n```\nFor {puzzle}, that is all.",
        f"<think>{slip}?</think><answer>{spaced}</answer>",
        f"Here is the {side}x{side} grid: {spaced}.\nEach row has 1-{side}. You gave me:\n{echo}",
        f"So we have {json.dumps([list(map(int, row)) for row in rows])}, in 2 steps.",
        f"Thus\n$$\\boxed{{\\begin{{array}}{{|c|c|}}\n{tex}\n\\end{{array}}}}$$\nas in\n{echo}",
        f"{echo}\n\nbecomes\n\n{table}\n\nI hope that 1 helps.",
        f"{echo}\n答案是：\n" + "\n".join(f"Row {at}: {', '.join(row)}" for at, row in enumerate(rows, 1)),
    ]


@pytest.mark.parametrize("side", [4, 6, 9])
def test_the_last_full_grid_is_the_answer(side):
    (puzzle,) = ninefold.generate(grid=side, seed=1)
    solution = ninefold.solve(puzzle).solution.line
    for reply in replies(puzzle.line, solution):
        assert getattr(last_grid(reply, side), "line", None) == solution, reply
    rows = [list(map(int, row)) for row in wrap(solution, side)]
    for reply in [
        *(
            "".join(f"{label.format(at)} {str(row)[1:-1]}\n" for at, row in enumerate(rows, 1))
            for label in LABELS
        ),
        *(f"```json\n{json.dumps(value, indent=2)}\n```" for value in (rows, {"solution": rows})),
    ]:
        assert getattr(last_grid(reply, side), "line", None) == solution, reply
    for draft in f"<think>{solution}</think> I give up.", f"<think>{solution}", f"{solution}</think> No.":
        assert last_grid(draft, side) is None
    assert last_grid(f"It is {solution[:-2]}, or {solution}1.", side) is None


def written(path, records):
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            csv.writer(file).writerows([records[0], *(record.values() for record in records)])
        elif path.suffix == ".json":
            json.dump(records, file, indent=1)
        else:
            file.writelines(json.dumps(record) + "\n" for record in records)
    return str(path)


@pytest.mark.parametrize("ending", [".csv", ".jsonl", ".json"])
@pytest.mark.parametrize("options", ["", "--column answer", "--puzzle-column question"])
def test_a_file_of_replies_is_scored_and_scored_again(here, capsys, ending, options):
    records = []
    for puzzle in ninefold.generate(grid="9x9,6x6", seed=1):
        answers = [*replies(puzzle.line, ninefold.solve(puzzle).solution.line), "no idea"]
        records += [{"question": puzzle.line, "answer": each, "output_tokens": 7} for each in answers]
    assert main(["check", written(here / f"in{ending}", records), *options.split(), "-o", "out.csv"]) == 1
    said = capsys.readouterr().err
    assert "20 of 22 puzzles" in said and "'no idea' is not an answer" in said and "a puzzle" not in said
    with open("out.csv", encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["answer"] for row in rows] == [record["answer"] for record in records]
    assert [row["status"] for row in rows] == (["right"] * 10 + ["wrong"]) * 2
    rows[10]["answer"] = rows[0]["answer"]
    assert main(["check", written(here / f"again{ending}", rows), "-o", "out.jsonl"]) == 1
    again = [json.loads(line) for line in (here / "out.jsonl").read_text("utf-8").splitlines()]
    assert again[10]["status"] == "right" and not any("_2" in key for record in again for key in record)


def test_a_text_file_has_a_reply_on_each_line_or_is_one(here, capsys, puzzle, solution):
    line, fenced, *_ = replies(puzzle, solution)
    for text, count, verdict in (line, 1, "Solved"), (fenced, 1, "Solved"), (f"{line}\n{line}", 2, "right"):
        (here / "replies.txt").write_text(text)
        (here / "puzzles.txt").write_text(f"{puzzle}\n" * count)
        assert main(["check", "replies.txt", "--puzzle", "puzzles.txt"]) == 0
        assert capsys.readouterr().out.startswith(verdict)


def test_two_columns_of_answers_need_a_choice(here, capsys, puzzle, solution):
    name = written(here / "in.csv", [{"puzzle": puzzle, "answer": solution, "response": "pass"}] * 2)
    assert main(["check", name]) == 2 and "'answer' and 'response'" in capsys.readouterr().err
    assert [main(["check", name, "--column", each]) for each in ("puzzle", "answer", "response")] == [0, 0, 1]


def restating(puzzle, solution):
    forms = [lambda cells: cells, lambda cells: "\n".join(map(" ".join, wrap(cells, 9)))]
    frames = ["Puzzle: {}\nSolution: {}", "<think>{}</think><answer>{}</answer>", "{}\n\n{}"]
    frames += ["Given\n```\n{}\n```\nThe answer:\n```\n{}\n```\nDone in 3 steps."]
    texts = [frame.format(a(puzzle), b(solution)) for frame in frames for a in forms for b in forms]
    return [*texts, f"For {puzzle} it is {solution}", f"First {solution[::-1]} but then {solution}"]


@pytest.mark.parametrize("ending", [".csv", ".jsonl"])
def test_a_reply_may_restate_its_puzzle(here, capsys, puzzle, solution, ending):
    texts = [*restating(puzzle, solution), f"For {puzzle} so far {solution[:80]}0 is all"]
    name = written(here / f"in{ending}", [{"puzzle": puzzle, "response": text} for text in texts])
    assert main(["check", name, "--format", "json"]) == 1
    found = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [each["status"] for each in found] == ["right"] * (len(texts) - 1) + ["incomplete"]
    assert found[-1]["cells_right"] == puzzle[:80].count(".")


def test_a_text_file_may_restate_its_puzzle(here, capsys, puzzle, solution):
    texts = restating(puzzle, solution)
    for text in texts[0], *texts[8:]:
        (here / "reply.txt").write_text(text)
        assert main(["check", "reply.txt", "--puzzle", puzzle]) == 0, text
        assert capsys.readouterr().out.startswith("Solved"), text


def thinking(puzzle, solution):
    return [
        f"<think>\nRow 1 lacks 3 & 4.\n{solution[::-1]}\n</think>\n{solution}",
        f"<think>hmm</think> {solution}",
        f"<answer>\n{solution}\n</answer>",
        f"Let me see.\n<think>\n{puzzle}\nNo.\n</think>\nIt is {solution}.",
        "".join(f"**Row {at}:** {', '.join(row)}\n" for at, row in enumerate(wrap(solution, 9), 1)),
    ]


@pytest.mark.parametrize("way", ["reply.txt", "reply.log", "wide", "packed", "piped", "puzzle piped"])
def test_a_reply_is_read_alike_however_it_comes(here, capsys, monkeypatch, puzzle, solution, way):
    texts = restating(puzzle, solution)
    for text in texts[0], *texts[4:], *thinking(puzzle, solution):
        data = text.encode("utf-16" if way == "wide" else "utf-8")
        (here / way).write_bytes(gzip.compress(data) if way == "packed" else data)
        piped = puzzle.encode() if way == "puzzle piped" else data
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(piped)))
        ways = {"piped": ["--puzzle", puzzle], "puzzle piped": [way, "--puzzle", "-"]}
        assert main(["check", *ways.get(way, [way, "--puzzle", puzzle])]) == 0, text
        assert capsys.readouterr().out.startswith("Solved"), text


def test_replies_may_have_a_file_or_a_line_each(here, capsys):
    puzzles = [puzzle.line for puzzle in ninefold.generate(6, seed=1)]
    (here / "puzzles.txt").write_text("\n".join(puzzles))
    forms = [
        [*restating(*pair)[::15], *thinking(*pair)] for pair in zip(puzzles, solved(puzzles), strict=True)
    ]
    for at, texts in enumerate(forms):
        (here / f"{at}.txt").write_text(texts[at])
    (here / "lines.txt").write_text("".join(f"{texts[3]}\n" for texts in forms[:5]) + "<think>no idea\n")
    for names, right in ([f"{at}.txt" for at in range(6)], 6), (["lines.txt"], 5):
        main(["check", *names, "--puzzle", "puzzles.txt"])
        assert f"{right} of 6 puzzles" in capsys.readouterr().err
    (here / "samples.txt").write_text(f"{forms[0][3]}\n{forms[1][3]}\n<think>no idea\n")
    assert main(["check", "samples.txt", "--puzzle", puzzles[0]]) == 1
    assert "1 of 3 puzzles" in capsys.readouterr().err


def solved(puzzles):
    return [ninefold.solve(puzzle).solution.line for puzzle in puzzles]


@pytest.mark.parametrize("is_piped", [False, True])
@pytest.mark.parametrize(
    ("name", "frame", "code", "said"),
    [
        ("in.json", '["<answer>{}</answer>",\n "{}"]', 1, "1 of 2 puzzles"),
        ("in.jsonl", '"{}"\n"<answer>{}</answer>"', 1, "1 of 2 puzzles"),
        ("in.jsonl", '{{"grid": "```{}```"}}\n{{"grid": "{}"}}', 1, "1 of 2 puzzles"),
        ("in.csv", "id,answer\n1,<answer>{}</answer>\n2,```{}```", 2, "choose --column"),
        ("in.txt", "A: <answer>{}</answer>\nB: <answer>{}</answer>", 1, "1 of 2 puzzles"),
        ("in.txt", "First ```{}```\nNo, it is ```{}```", 0, "Solved"),
    ],
)
def test_markup_joins_the_lines_of_one_reply_but_never_several_answers(
    here, capsys, monkeypatch, puzzle, solution, is_piped, name, frame, code, said
):
    data = frame.format(solution[::-1], solution).encode()
    (here / name).write_bytes(data)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert main(["check", "-" if is_piped else name, "--puzzle", puzzle]) == code
    assert said in "".join(capsys.readouterr())
