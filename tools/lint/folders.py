#!/usr/bin/env python3
"""Fails if a file includes a folder that its own may not use.

    folders.py FILE...

Run it from the top of the checkout. The table under "Folders" in docs/contributing.md is the rule, so the two cannot
differ. A public header, include/edgemill/FOLDER/..., counts as part of FOLDER.
"""
import re
import sys
from pathlib import Path

ROW = re.compile(r"^\| `(\w+)/` \|[^|]*\|([^|]*)\|$", re.MULTILINE)
INCLUDE = re.compile(r'#include ["<](.*)[">]')
UMBRELLAS = {"dsl.h": "dsl", "short.h": "dsl", "vectors.h": "dsl", "edgemill.h": "api"}
USERS_CODE = ("include", "algorithms", "examples")


def allowed_folders() -> dict[str, set[str]]:
    """For each folder: itself, those that its row names, and all that they may use."""
    allowed: dict[str, set[str]] = {}
    for folder, uses in ROW.findall(Path("docs/contributing.md").read_text()):
        # A row can name only earlier ones, which rules out a cycle.
        allowed[folder] = {folder}.union(*(allowed[name] for name in re.findall(r"`(\w+)`", uses)))
    return allowed


def folder_of(path: str) -> str:
    first = path.removeprefix("include/").removeprefix("edgemill/").split("/")[0]
    return UMBRELLAS.get(first, first)


def complaint(file: str, header: str, allowed: dict[str, set[str]]) -> str:
    folder, used = folder_of(file), folder_of(header)
    is_public = header.startswith("edgemill/")
    if ".." in Path(header).parts:
        return "name a header from the top of the checkout"
    if not is_public and not Path(header).is_file():
        return ""
    if file.startswith(USERS_CODE) and not is_public:
        return "only the headers of include/edgemill/ are installed"
    if file.startswith(("tests/", "tools/", "algorithms/", "examples/")) or used in allowed.get(folder, ()):
        return ""
    return f"{folder}/ may not use {used}/; see the table in docs/contributing.md"


def main() -> int:
    allowed = allowed_folders()
    faults = [f"{file}:{number}: includes {match[1]}, but {why}"
              for file in sys.argv[1:]
              for number, line in enumerate(Path(file).read_text().splitlines(), 1)
              if (match := INCLUDE.match(line)) and (why := complaint(file, match[1], allowed))]
    print(*faults, sep="\n", end="\n" if faults else "")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
