"""Compiles every module that has a `.pxd` beside it or starts with `# cython:`. All else is in pyproject.toml."""

import os
import platform
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# Every x86-64 CPU made since 2008 has POPCNT; nothing newer is assumed.
FLAGS = ["-O3", "-g0", *(["-mpopcnt"] if platform.machine() == "x86_64" else [])]
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "initializedcheck": False,
    "auto_pickle": False,
}

sources = [
    source
    for source in sorted(Path("matein").rglob("*.py"))
    if source.with_suffix(".pxd").exists() or source.read_bytes().startswith(b"# cython:")
]
extensions = [
    Extension(".".join(source.with_suffix("").parts), [str(source)], extra_compile_args=FLAGS) for source in sources
]
setup(
    ext_modules=cythonize(extensions, build_dir="build", nthreads=os.cpu_count() or 0, compiler_directives=DIRECTIVES),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
