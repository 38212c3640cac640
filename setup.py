"""Compile the hot modules: every .py file that imports cython.

Files in a folder named `kernel` are not compiled on their own. They are pasted into each module that
imports from them, so that the C compiler inlines across files and no signature is declared twice.
"""

import ast
import os
import platform
import re
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SOURCE = Path("src")
JOINED = Path("build/joined")
FLAGS = ["-O3", "-fno-wrapv", "-g0"]
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "infer_types": True,
}


def join_kernels(path: Path, pasted: set[Path]) -> str:
    """The text of a module, with the kernel files that it imports in place of those imports."""
    lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
    for node in ast.parse("".join(lines)).body:
        if isinstance(node, ast.ImportFrom) and node.module and "kernel" in node.module.split("."):
            kernel = SOURCE.joinpath(*node.module.split(".")).with_suffix(".py")
            lines[node.lineno - 1 : node.end_lineno] = [""] * (node.end_lineno - node.lineno + 1)
            if kernel not in pasted:
                pasted.add(kernel)
                lines[node.lineno - 1] = f"# {kernel.as_posix()}\n{join_kernels(kernel, pasted)}\n"
    return "".join(lines)


def extension(path: Path, suffix: str = "", flags: tuple[str, ...] = ()) -> Extension:
    name = path.relative_to(SOURCE).with_stem(path.stem + suffix)
    joined, text = JOINED / name, join_kernels(path, set())
    if not joined.exists() or joined.read_text(encoding="utf-8") != text:
        joined.parent.mkdir(parents=True, exist_ok=True)
        joined.write_text(text, encoding="utf-8")
    module = ".".join(name.with_suffix("").parts)
    return Extension(module, [joined.as_posix()], extra_compile_args=[*FLAGS, *flags])


def hot_modules() -> list[Path]:
    return [
        path
        for path in sorted(SOURCE.rglob("*.py"))
        if "kernel" not in path.parts and re.search(r"^import cython\b", path.read_text("utf-8"), re.M)
    ]


def wider_engines() -> list[Extension]:
    """The engine again for each wider register. Other processors build them only to test their logic."""
    engine = SOURCE / "ninefold/engine/native.py"
    on_x86 = platform.machine().lower() in ("x86_64", "amd64")
    if not on_x86 and not os.environ.get("NINEFOLD_ALL_WIDTHS"):
        return []
    avx2 = ("-mavx2", "-mbmi", "-mbmi2", "-mpopcnt")
    avx512 = (*avx2, "-mavx512f", "-mavx512bw", "-mavx512vl")
    return [
        extension(engine, str(bits), (f"-DLANES={bits}", *(flags if on_x86 else ["-Wno-psabi"])))
        for bits, flags in ((256, avx2), (512, avx512))
    ]


setup(
    ext_modules=cythonize(
        [*map(extension, hot_modules()), *wider_engines()],
        include_path=[str(SOURCE)],
        compiler_directives=DIRECTIVES,
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
