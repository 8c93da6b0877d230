"""How sources become images: the commands of each compiler."""

import shutil
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

FIRMWARE = Path(__file__).resolve().parents[1]

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Step:
    """A build rule."""

    output: Path
    inputs: Sequence[Path]
    commands: Sequence[Command]
    depfile: Path | None = None


@dataclass(frozen=True)
class Toolchain(ABC):
    isa: str  # as in the manifest, and the name of its folder under arch/
    programs: tuple[str, ...]  # without these installed, the ISA's images are listed but not built

    object_suffix = ".o"
    image_suffix = ".elf"

    def missing_programs(self) -> list[str]:
        return [program for program in self.programs if not shutil.which(program)]

    @abstractmethod
    def compile(self, source: Path, output: Path, includes: Sequence[Path], defines: Sequence[str]) -> Step: ...

    @abstractmethod
    def link(self, objects: Sequence[Path], output: Path) -> Step: ...


_C_FLAGS = ("-std=gnu11", "-g", "-ffreestanding", "-ffunction-sections", "-fdata-sections", "-fno-common")
_WARNINGS = ("-Wall", "-Wextra", "-Wshadow", "-Werror")


@dataclass(frozen=True)
class GnuToolchain(Toolchain):
    """gcc or clang, with a linker that takes GNU scripts."""

    compiler: tuple[str, ...]  # with its options for the processor and for optimisation
    linker: tuple[str, ...]  # with its options, among them the one that drops unused sections
    script: Path | None = None
    libraries: tuple[str, ...] = ()

    def compile(self, source: Path, output: Path, includes: Sequence[Path], defines: Sequence[str]) -> Step:
        depfile = output.with_suffix(".d")
        options = [
            *(_C_FLAGS + _WARNINGS if source.suffix == ".c" else ()),
            *(f"-I{folder}" for folder in includes),
            *(f"-D{define}" for define in defines),
        ]
        command: Command = [*self.compiler, *options, "-MMD", "-MF", depfile, "-c", source, "-o", output]
        return Step(output, [source], [command], depfile)

    def link(self, objects: Sequence[Path], output: Path) -> Step:
        scripts = [self.script] if self.script else []
        command: Command = [*self.linker, *(f"-T{path}" for path in scripts), *objects, *self.libraries, "-o", output]
        return Step(output, [*objects, *scripts], [command])
