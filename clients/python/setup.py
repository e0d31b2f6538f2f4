"""Puts libroomtone inside the package: the one that ROOMTONE_LIBRARY names, or one built from ../c."""

import os
import shutil
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

FILE_NAME = "roomtone.dll" if sys.platform == "win32" else "libroomtone.so"


class BuildLibrary(build_ext):
    def get_ext_filename(self, fullname: str) -> str:
        return str(Path(*fullname.split(".")).with_name(FILE_NAME))

    def build_extension(self, ext: Extension) -> None:
        target = Path(self.get_ext_fullpath(ext.name))  # type: ignore[no-untyped-call]
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(os.environ.get("ROOMTONE_LIBRARY") or self.compile_library(), target)

    def compile_library(self) -> Path:
        source = Path(__file__).resolve().parent.parent / "c"
        if not (source.is_dir() and shutil.which("cmake")):
            sys.exit(
                f"Building libroomtone needs {source}, cmake, a C++23 compiler and protozero's headers. "
                f"Or set ROOMTONE_LIBRARY to the path of a built {FILE_NAME}."
            )
        folder = self.build_temp
        self.spawn(["cmake", "-S", str(source), "-B", folder])
        self.spawn(["cmake", "--build", folder, "--target", "roomtone_client", "-j", str(os.cpu_count())])
        return next(Path(folder).rglob(FILE_NAME))


setup(ext_modules=[Extension("roomtone.library", sources=[])], cmdclass={"build_ext": BuildLibrary})
