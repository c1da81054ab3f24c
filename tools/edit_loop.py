#!/usr/bin/env python3
"""Times `edgemill run` after one-line edits to a program and to a replaced module, with a cache of its own.

    edit_loop.py EDGEMILL GRAPH
"""
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


@dataclass
class Edit:
    name: str
    file: str
    before: str = ""
    after: str = ""
    replaces: str = ""


# Each is made on top of those before it.
EDITS = [
    Edit("PageRank, with nothing cached", "pagerank.cpp"),
    Edit("  again, unchanged", "pagerank.cpp"),
    Edit("  another update", "pagerank.cpp", "base + damping * incoming", "base + damping * Abs(incoming)"),
    Edit("  another term", "pagerank.cpp", "Reduce(contribution[GetNeighbor(GetEdge(j))],",
         "Reduce(Abs(contribution[GetNeighbor(GetEdge(j))]),"),
    Edit("  a new line, with a new scalar", "pagerank.cpp", "  Float32 even",
         "  damping = damping * 0.999F;\n  Float32 even"),
    Edit("  its carry_accumulator replaced", "pagerank.cpp", replaces="carry_accumulator"),
    Edit("  that module edited", "carry_accumulator.v", "continued & ends", "ends & continued", "carry_accumulator"),
    Edit("  its vertex_cache replaced", "pagerank.cpp", replaces="vertex_cache"),
    Edit("  that module edited", "vertex_cache.v", "BANK_BITS / 2", "(BANK_BITS + 1) / 2", "vertex_cache"),
    Edit("BFS, after those", "bfs.cpp"),
    Edit("  another term", "bfs.cpp", "depth[from], 1)", "depth[from], 2)"),
]


def measure(edgemill: Path, graph: str, folder: Path) -> None:
    def call(*words: str) -> None:
        subprocess.run([edgemill, *words], cwd=folder, env=os.environ | {"EDGEMILL_CACHE": str(folder / "cache")},
                       check=True, capture_output=True)

    print(f"{'':36}{'seconds':>8}{'build':>8}{'simulate':>9}")
    program = ""
    for edit in EDITS:
        file = folder / edit.file
        if file.suffix == ".cpp":
            program = edit.file
            if not file.exists():
                file.write_text((ROOT / "algorithms" / edit.file).read_text())
        if edit.replaces and not (folder / f"{edit.replaces}.v").exists():
            call("module", edit.replaces, "-o", f"{edit.replaces}.v")
        if edit.before not in file.read_text():
            sys.exit(f"{edit.file} no longer holds '{edit.before}'; update EDITS")
        file.write_text(file.read_text().replace(edit.before, edit.after))
        flags = [f"--replace={edit.replaces}={edit.replaces}.v"] if edit.replaces else []
        start = time.monotonic()
        call("run", program, graph, *flags, "--json", "report.json")
        seconds = time.monotonic() - start
        spent = json.loads((folder / "report.json").read_text())["host_seconds"]
        print(f"{edit.name:36}{seconds:8.1f}{spent['build']:8.1f}{spent['simulate']:9.1f}", flush=True)


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    graph = Path(sys.argv[2])
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(sys.argv[1]).resolve(), str(graph.resolve() if graph.exists() else graph), Path(folder))


if __name__ == "__main__":
    main()
