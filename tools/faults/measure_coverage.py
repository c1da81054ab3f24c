#!/usr/bin/env python3
"""Prints what the trials never reach of the templates, and then how much they do."""

import argparse
import os
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from checkout import ROOT, TEMPLATES
from covered_run import Kind, Point, generate_blocks, run_covered
from trials import TRIALS


def place(point: Point) -> str:
    return f"{TEMPLATES[point.template].relative_to(ROOT)}:{point.line}"


def print_share(what: str, outcomes: list[bool]) -> None:
    print(f"{what}: {sum(outcomes)} of {len(outcomes)} ({sum(outcomes) / len(outcomes):.1%})")


def report(reached: dict[Point, bool]) -> None:
    signals: dict[str, bool] = defaultdict(bool)
    for point in sorted(reached, key=lambda point: (TEMPLATES[point.template], point.line, point.column)):
        if point.kind is Kind.TOGGLE:
            signals[f"{place(point)}: {point.name.split('[')[0]}"] |= reached[point]
        elif not reached[point]:
            source = TEMPLATES[point.template].read_text().splitlines()[point.line - 1].strip()
            print(f"{place(point)}: never reaches the {point.name}: {source}")
    print(*(f"{signal} never toggles" for signal, toggles in signals.items() if not toggles), sep="\n")
    for kind in Kind:
        print_share(kind.value, [outcome for point, outcome in reached.items() if point.kind is kind])
    print_share("signals of which some bit toggles", list(signals.values()))


def measure(name: str, edgemill: Path, widest: int) -> set[tuple[Point, bool]]:
    with tempfile.TemporaryDirectory() as scratch:
        points = set(run_covered(TRIALS[name], edgemill, widest, Path(scratch)))
    print(f"ok      {name}", flush=True)
    return points


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"the trials to run; by default, all of {', '.join(TRIALS)}")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="it holds edgemill")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many trials to run at once")
    parser.add_argument("--widest", type=int, default=32, metavar="BITS",
                        help="count the toggles of signals up to this wide (32); the time grows with it")
    options = parser.parse_args()
    if unknown := set(options.names) - set(TRIALS):
        parser.error(f"there is no trial {', '.join(sorted(unknown))}; choose from {', '.join(TRIALS)}")
    edgemill = options.build.resolve() / "edgemill"
    reached = {block: False for template in TEMPLATES for block in generate_blocks(template)}
    with ThreadPoolExecutor(options.jobs) as pool:
        for points in pool.map(lambda name: measure(name, edgemill, options.widest), options.names or TRIALS):
            for point, is_reached in points:
                if point.template in TEMPLATES:
                    reached[point] = is_reached or reached.get(point, False)
    report(reached)


if __name__ == "__main__":
    main()
