"""Hunts a fault in C++ with generated programs."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from checkout import ROOT
from fault import Fault

SOFTWARE_PROGRAMS = 2400
RTL_PROGRAMS = 120


def generate(build: Path, arguments: list[str], preload: str = "") -> str | None:
    """Returns the first line of the first failure, if there is one."""
    command = [str(build / "tools/generator/generate"), "--fail-fast", "--shrink", "0", "--keep", "", *arguments]
    run = subprocess.run(command, env=os.environ | {"LD_PRELOAD": preload}, capture_output=True, text=True)
    if run.returncode not in (0, 1):
        sys.exit(f"{' '.join(command)} ended with status {run.returncode}:\n{run.stderr}")
    return run.stdout.splitlines()[0] if run.returncode == 1 else None


def library_with(fault: Fault, build: Path, replacement: Path) -> Path:
    """Links libedgemill again beside the replacement, with its unit compiled anew. The library binds its own calls, so
    nothing less would reach them."""
    scratch = replacement.parent
    unit = next(unit for unit in build.glob("libedgemill-part-*/*unity*.cpp") if fault.file in unit.read_text())
    lines = unit.read_text().splitlines()
    (scratch / "unit.cpp").write_text(
        "".join(f'#include "{replacement}"\n' if fault.file in line else line + "\n" for line in lines))
    subprocess.run(["g++", "-std=c++20", "-O1", "-c", "-fPIC", "-w", f"-I{ROOT}", f"-I{ROOT / 'include'}", "unit.cpp"],
                   cwd=scratch, check=True)
    commands = subprocess.check_output(["ninja", "-t", "commands", "libedgemill.so"], cwd=build, text=True)
    link = shlex.split(commands.splitlines()[-1])
    link[link.index(unit.parent.stem)] = str(scratch / "unit.o")
    link[link.index("-o") + 1] = str(scratch / "libedgemill.so")
    subprocess.run(link, cwd=build, check=True)
    for neighbor in ("edgemill-paths.json", "libedgemill-board.a"):
        shutil.copy(build / neighbor, scratch)
    return scratch / "libedgemill.so"


def hunt_with_generator(fault: Fault, build: Path) -> str | None:
    """Returns how the fault showed, if it did."""
    # The faults of the optimiser and of the frontiers' proofs show without hardware.
    needs_rtl = not fault.file.startswith(("ir/passes/", "rtlgen/frontier/"))
    arguments = ["--config", str(ROOT / "tools/generator" / fault.config), *(["--rtl"] if needs_rtl else [])]
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch) / Path(fault.file).name
        source.write_text(fault.planted())
        failure = generate(build, [*arguments, "--programs", str(RTL_PROGRAMS if needs_rtl else SOFTWARE_PROGRAMS)],
                           str(library_with(fault, build, source)))
    if failure is not None:
        seed = failure.split(":")[0].removeprefix("seed-")
        if generate(build, [*arguments, "--seed", seed, "--programs", "1"]) is not None:
            sys.exit(f"seed {seed} fails with no fault planted; fix that first")
    return failure
