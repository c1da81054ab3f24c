#!/usr/bin/env python3
"""Runs clang-tidy on many files at the cost of a few.

    tidy.py BUILD FILE.cpp...

Most of clang-tidy's time goes on the standard library's headers, so files are checked in batches, each one translation
unit. Private names may clash there, so a batch can only clear a file: those that it finds fault with are batched again,
and at last checked alone.
"""
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

BATCH_FILES = 24
ENTRY_POINT = re.compile(r"^(?:int|void) (main|Describe)\(", re.MULTILINE)
DIAGNOSTIC = re.compile(r"^(.+?):\d+:\d+: (error|note): ", re.MULTILINE)


def compiler_flags(build: Path) -> list[str]:
    """The include folders and macros of all the build's commands together."""
    flags = dict.fromkeys(["-std=c++20", "-w", "-ferror-limit=0", "-DVM_TRACE=1", "-DVERILATED=Vharness",
                           "-DVERILATED_HEADER=<Vharness.h>", f"-isystem{build / 'lint'}",
                           f"-isystem{build / 'lint/verilator'}", f"-isystem{build / 'lint/verilator/vltstd'}"])
    for entry in json.loads((build / "compile_commands.json").read_text()):
        for word in shlex.split(entry["command"]):
            if word.startswith(("-D", "-isystem", "-idirafter")):
                flags[word] = None
            elif word.startswith("-I") and not word.endswith(".p"):
                flags[f"-I{(build / word[2:]).resolve()}"] = None
    return list(flags)


def tidy(files: list[Path], build: Path, flags: list[str]) -> str:
    """What clang-tidy says of the files together; nothing if they are clean."""
    with tempfile.NamedTemporaryFile("w", suffix=".cpp", dir=build) as unit:
        for number, file in enumerate(files):
            entries = ENTRY_POINT.findall(file.read_text())
            unit.writelines(f"#define {name} {name}{number}\n" for name in entries)
            unit.write(f'#include "{file}"\n')
            unit.writelines(f"#undef {name}\n" for name in entries)
        unit.flush()
        source = str(files[0]) if len(files) == 1 else unit.name
        done = subprocess.run(["clang-tidy-16", "--quiet", "--config-file=.clang-tidy", source, "--", *flags],
                              capture_output=True, text=True, check=False)
    return "" if done.returncode == 0 else done.stdout or done.stderr or f"{source}: clang-tidy failed\n"


def suspects(files: list[Path], output: str) -> list[Path]:
    """For each error the first of the files that it or its notes lie in; all of them if an error cannot be placed."""
    errors: list[list[Path]] = []
    for path, kind in DIAGNOSTIC.findall(output):
        if kind == "error":
            errors.append([])
        errors[-1] += [Path(path)] if Path(path) in files else []
    if not errors or not all(errors) or "file not found" in output:
        return files
    return sorted({places[0] for places in errors})


def check(files: list[Path], build: Path, flags: list[str]) -> list[str]:
    output = tidy(files, build, flags)
    if not output or len(files) == 1:
        return [output] if output else []
    again = suspects(files, output)
    parts = [again] if len(again) < len(files) else [files[:len(files) // 2], files[len(files) // 2:]]
    return [finding for part in parts for finding in check(part, build, flags)]


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    files = sorted(Path(name).resolve() for name in sys.argv[2:])
    flags = compiler_flags(build)
    batches = [files[first:first + BATCH_FILES] for first in range(0, len(files), BATCH_FILES)]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        findings = {text for found in pool.map(lambda batch: check(batch, build, flags), batches) for text in found}
    print(*sorted(findings), sep="", end="")
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
