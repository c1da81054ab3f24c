#!/usr/bin/env python3
"""Plants each fault of faults.json in turn, and shows that generated programs catch it. No source file is changed."""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOFTWARE_PROGRAMS = 2400
RTL_PROGRAMS = 120


@dataclass
class Fault:
    name: str
    file: str
    right: str
    wrong: str
    config: str = "default.json"

    def is_template(self) -> bool:
        return self.file.endswith(".v")

    def arguments(self) -> list[str]:
        """The faults of the optimiser and of the frontiers' proofs show without hardware."""
        levels = [] if self.file.startswith(("ir/passes/", "rtlgen/frontier/")) else ["--rtl"]
        return ["--config", str(ROOT / "tools/generator" / self.config), *levels]

    def planted(self) -> str:
        text = (ROOT / self.file).read_text()
        if text.count(self.right) != 1:
            sys.exit(f"{self.name}: {self.file} must hold '{self.right}' once; update faults.json")
        return text.replace(self.right, self.wrong)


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


def hunt(fault: Fault, build: Path, scratch: Path) -> str | None:
    arguments = fault.arguments()
    arguments += ["--programs", str(RTL_PROGRAMS if "--rtl" in arguments else SOFTWARE_PROGRAMS)]
    source = scratch / Path(fault.file).name
    source.write_text(fault.planted())
    if fault.is_template():
        return generate(build, [*arguments, "--verilog", str(scratch)])
    return generate(build, arguments, str(library_with(fault, build, source)))


def is_caught(fault: Fault, build: Path) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        failure = hunt(fault, build, Path(scratch))
    if failure is None:
        print(f"MISSED {fault.name}", flush=True)
        return False
    seed = failure.split(":")[0].removeprefix("seed-")
    if generate(build, ["--seed", seed, "--programs", "1", *fault.arguments()]) is not None:
        sys.exit(f"seed {seed} fails with no fault planted; fix that first")
    print(f"caught {fault.name}: {failure[:160]}", flush=True)
    return True


def main() -> int:
    entries = json.loads(Path(__file__).with_name("faults.json").read_text())
    faults = {entry["name"]: Fault(**entry) for entry in entries}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="the faults to plant; by default, all")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="it must hold tools/generator/generate")
    options = parser.parse_args()
    if unknown := set(options.names) - set(faults):
        parser.error(f"there is no fault {', '.join(sorted(unknown))}; choose from {', '.join(faults)}")
    results = [is_caught(faults[name], options.build.resolve()) for name in options.names or faults]
    print(f"{sum(results)} of {len(results)} faults caught")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
