"""What Python users pick today. Each gives (count up to two, solution) for a line."""


def py_sudoku(line):
    from sudoku import Sudoku

    puzzle = Sudoku(
        3, 3, board=[[int(c) if c != "." else 0 for c in line[i : i + 9]] for i in range(0, 81, 9)]
    )
    solution = "".join(str(digit) for row in puzzle.solve().board for digit in row)
    return 1 + puzzle.has_multiple_solutions(), solution


def or_tools(line):
    from ortools.sat.python import cp_model

    model, found = cp_model.CpModel(), []
    cells = [model.new_int_var(*((1, 9) if c == "." else (int(c), int(c))), "") for c in line]
    for i in range(9):
        corner = i // 3 * 27 + i % 3 * 3
        model.add_all_different(cells[i * 9 : i * 9 + 9])
        model.add_all_different(cells[i::9])
        model.add_all_different(cells[corner + k // 3 * 9 + k % 3] for k in range(9))

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self):
            found.append("".join(str(self.value(cell)) for cell in cells))
            if len(found) == 2:
                self.stop_search()

    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions, solver.parameters.num_workers = True, 1
    solver.solve(model, Collector())
    return len(found), found[0]


PYTHON_SOLVERS = {"py-sudoku": py_sudoku, "OR-Tools": or_tools}
