"""The generators' command line, as firmware/CMakeLists.txt uses it."""

import argparse
import sys
from pathlib import Path

from firmware.gen.curves import CurveError, load_curves
from firmware.gen.plan import Plan, find_images, generated_files, manifests


def _update(path: Path, text: str) -> None:
    """Leaves a file that already has this text untouched, so that nothing is rebuilt from it."""
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def _plan(args: argparse.Namespace) -> None:
    curves = load_curves(args.curves)
    images = find_images(curves)
    _update(args.work / "rules.cmake", Plan(curves, args.work, args.out).cmake(images))
    for name, text in manifests(images):
        _update(args.out / name, text)


def _emit(args: argparse.Namespace) -> None:
    units = (unit for image in find_images(load_curves(args.curves), args.isa) for unit in image.units)
    _update(args.output, next(file for file in generated_files(units) if file.name == args.name).render())


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m firmware.gen", description=__doc__)
    commands = parser.add_subparsers(required=True)
    plan = commands.add_parser("plan", help="write the build rules and the manifest")
    plan.add_argument("work", type=Path, help="folder for rules.cmake, generated sources and objects")
    plan.add_argument("out", type=Path, help="folder for the images and their manifests")
    plan.set_defaults(run=_plan)
    emit = commands.add_parser("emit", help="write one generated source")
    emit.add_argument("isa")
    emit.add_argument("name")
    emit.add_argument("output", type=Path)
    emit.set_defaults(run=_emit)
    for command in (plan, emit):
        command.add_argument("curves", type=Path, nargs="+", help="curve files")
    args = parser.parse_args()
    try:
        args.run(args)
    except CurveError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
