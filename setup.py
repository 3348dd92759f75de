"""Finds the packages, and compiles every Cython module. The rest is in pyproject.toml."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

JOBS = os.cpu_count() or 1
# Python's own -O3 and -g make the build much slower. These take about half as long as even -O2,
# and a Deluxe game runs some 5% slower for it. A level in CFLAGS is left to stand.
FLAGS = ["-O1", "-finline-functions", "-finline-small-functions", "-ftree-vectorize"]
FLAGS += ["-fstrict-aliasing", "-fno-plt", "-g0"]
if os.name == "nt" or "-O" in os.environ.get("CFLAGS", ""):
    FLAGS = []

# Bounds and None checks stay on: bad data must raise, never crash.
DIRECTIVES = {
    "language_level": 3,
    "nonecheck": True,
    "wraparound": True,
    "auto_pickle": False,
    "binding": False,
}

if __name__ == "__main__":  # Cython's worker processes import this file on macOS and Windows.
    modules = [
        Extension(".".join(path.with_suffix("").parts), [path.as_posix()], extra_compile_args=FLAGS)
        for path in sorted(Path("empire").rglob("*.pyx"))
    ]
    setup(
        packages=[
            *find_packages(include=["empire", "empire.*"]),
            "empire_cli",
            *(f"empire_cli.{name}" for name in find_packages("cli")),
        ],
        ext_modules=cythonize(
            modules, build_dir="build/c", compiler_directives=DIRECTIVES, nthreads=JOBS
        ),
        options={"build_ext": {"parallel": JOBS}},
    )
