"""Runs a trial in its own testbench, built by Verilator to count what is reached."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from checkout import HERE, TEMPLATES
from trials import MODULE_PREFIX, Trial, must_run

TESTBENCH = f"{MODULE_PREFIX}em_testbench"
FILE_LISTS = ("files.f", "testbench/files.f")
# The testbench's parameters that depend on the graph, and the files whose lines they count.
SIZES = {"BEATS": ("memory",), "CHECKS": ("expected", "checks"), "ARGUMENTS": ("arguments",), "BUFFERS": ("buffers",)}


class Kind(Enum):
    GENERATE = "generate blocks"
    LINE = "line points"
    TOGGLE = "toggle points"


@dataclass(frozen=True)
class Point:
    """The same point in all instances of a template, whatever their parameters."""
    kind: Kind
    template: str
    line: int
    name: str  # The block, the branch, or the signal with its bit.
    column: int = 0


def template_of(file: str) -> str:
    return Path(file).stem.removeprefix(MODULE_PREFIX)


def generate_blocks(template: str) -> Iterator[Point]:
    """But for the blocks that refuse a parameter, which no design can hold."""
    for number, line in enumerate(TEMPLATES[template].read_text().splitlines(), 1):
        for name in re.findall(r"begin : (g_(?!bad)\w+)", line):
            yield Point(Kind.GENERATE, template, number, name)


def elaborated_blocks(folder: Path) -> Iterator[Point]:
    """Verilator has no points in a generate block that was not taken, and so would never miss them."""
    must_run(["iverilog", "-g2005", "-o", "elaborated", *(f"-c{name}" for name in FILE_LISTS)], folder)
    scopes, _, table = (folder / "elaborated").read_text().rpartition(":file_names")
    files = re.findall(r'"(.*)";', table)
    for name, file, line in set(re.findall(r'\.scope generate, "(g_\w+)[^"]*" "[^"]*" (\d+) (\d+)', scopes)):
        template = template_of(files[int(file)])
        if template in TEMPLATES:
            # Icarus gives an else the line of its if.
            yield next(block for block in generate_blocks(template) if block.name == name and block.line >= int(line))


def share_sizes(folders: list[Path]) -> None:
    """Pads the data of each testbench to that of the largest, so that the first one's simulator serves them all."""
    top = folders[0] / f"testbench/{TESTBENCH}.v"
    for parameter, names in SIZES.items():
        files = {path: path.read_text().splitlines(keepends=True)
                 for folder in folders for name in names for path in [folder / f"testbench/{name}.hex"]}
        most = max(map(len, files.values()))
        for path, lines in files.items():
            path.write_text("".join(lines + lines[-1:] * (most - len(lines))))
        top.write_text(re.sub(rf"\.{parameter}\(\d+\)", f".{parameter}({most})", top.read_text()))


def build_simulator(folder: Path, widest: int) -> Path:
    generated = [file for name in FILE_LISTS for file in (folder / name).read_text().split()
                 if template_of(file) not in TEMPLATES]
    (folder / "uncounted.vlt").write_text(
        "`verilator_config\n" + "".join(f'coverage_off -file "{file}"\n' for file in generated))
    # Nearly all the time is the C++ compiler's. It is least for one unoptimised file, in which instances share code.
    quickly = ["-fno-inline", "--output-split", "0", "--output-split-cfuncs", "1000",
               "-MAKEFLAGS", "OPT_FAST=-O0 OPT_GLOBAL=-O0 VM_PARALLEL_BUILDS=0"]
    must_run(["verilator", "--cc", "--exe", "--build", "--timing", "-Wno-fatal", "--prefix", "Vbench", *quickly,
              "--coverage-line", "--coverage-toggle", "--coverage-max-width", str(widest), "--top-module", TESTBENCH,
              "uncounted.vlt", *(word for name in FILE_LISTS for word in ("-f", name)), HERE / "coverage_main.cpp"],
             folder)
    return folder / "obj_dir/Vbench"


def counted_points(data: Path) -> Iterator[tuple[Point, bool]]:
    for keys, count in re.findall(r"^C '(.*)' (\d+)$", data.read_text(), re.MULTILINE):
        fields = dict(re.findall("\x01(\\w+)\x02([^\x01]*)", keys))
        kind = Kind.TOGGLE if fields["page"].startswith("v_toggle") else Kind.LINE
        yield Point(kind, template_of(fields["f"]), int(fields["l"]), fields["o"], int(fields["n"])), int(count) > 0


def run_covered(trial: Trial, edgemill: Path, widest: int, scratch: Path) -> Iterator[tuple[Point, bool]]:
    """Gives points with whether they were reached, each perhaps many times. The testbench must pass on every graph."""
    folders = [scratch / str(graph) for graph in trial.graphs]
    for folder, graph in zip(folders, trial.graphs):
        trial.compile(edgemill, folder, graph)
    share_sizes(folders)
    yield from ((block, True) for block in elaborated_blocks(folders[0]))
    simulator = build_simulator(folders[0], widest)
    for folder in folders:
        must_run([simulator], folder)
        yield from counted_points(folder / "coverage.dat")
